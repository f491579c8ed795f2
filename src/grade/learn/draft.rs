//! A set of guesses about a lab, and the lab file that says them.

use std::sync::Arc;

use crate::lab::{self, EndPlace, Lab};
use crate::view::route::Notation;

#[derive(Clone)]
pub struct Draft {
    pub maze: MazeKeys,
    pub delivery: Delivery,
    pub form: Form,
    pub rule: &'static str,
    pub no_route: Option<String>,
}

#[derive(Clone)]
pub struct MazeKeys {
    pub template: String,
    pub wall: String,
    pub floor: String,
    pub start: String,
    pub goal: String,
    pub separator: &'static str,
    pub start_at: EndPlace,
    pub goal_at: EndPlace,
    pub has_outer_wall: bool,
    pub has_last_line_end: bool,
    pub is_square: bool,
    pub max_size: usize,
    pub may_have_loops: bool,
    pub count_from: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Delivery {
    Arguments(Vec<String>),
    TypedName,
    TypedMaze,
    FixedFile(String),
}

#[derive(Clone)]
pub enum Form {
    Marks(String),
    Moves(Notation),
}

impl Draft {
    /// Gives `None` if the guesses make no valid lab, as when the mark is the wall.
    pub fn lab(&self) -> Option<Arc<Lab>> {
        lab::file::parse("lab.toml", &self.to_toml()).ok().map(Arc::new)
    }

    pub fn to_toml(&self) -> String {
        let heading = "# Written by `maze-runner learn`. The solution that it was given passes every maze of this lab.";
        [heading.to_owned(), self.maze.to_toml(), self.delivery.to_toml(), self.answer_toml()]
            .join("\n\n")
            + "\n"
    }

    fn answer_toml(&self) -> String {
        let mut lines = vec!["[answer]".to_owned()];
        lines.extend(match &self.form {
            Form::Marks(mark) => {
                [key("form", "marks"), commented(key("mark", mark), "marks the route")]
            }
            Form::Moves(notation) => [key("form", "moves"), key("notation", &notation.to_string())],
        });
        let looser = match self.rule {
            "any" => "any route from the start to the goal passes",
            _ => "write \"any\" to pass every route from the start to the goal",
        };
        lines.push(commented(key("rule", self.rule), looser));
        lines.push(match &self.no_route {
            Some(words) => commented(key("no_route", words), "said when the maze has no route"),
            None => commented(
                "# no_route = \"No path\"".to_owned(),
                "this would add mazes that have no route",
            ),
        });
        lines.push(commented(
            "# message = \"Solved\"".to_owned(),
            "words that every answer would need",
        ));
        lines.join("\n")
    }
}

impl MazeKeys {
    fn to_toml(&self) -> String {
        let mut lines =
            vec!["[maze]".to_owned(), commented(key("template", &self.template), "the file")];
        let symbols = [
            ("wall", &self.wall),
            ("floor", &self.floor),
            ("start", &self.start),
            ("goal", &self.goal),
        ];
        lines.extend(symbols.map(|(name, symbol)| key(name, symbol)));
        lines.extend([
            commented(key("separator", self.separator), "between cells"),
            commented(key("start_at", &self.start_at.to_string()), "as in the sample"),
            commented(key("goal_at", &self.goal_at.to_string()), "as in the sample"),
            commented(format!("outer_wall = {}", self.has_outer_wall), "as in the sample"),
            commented(format!("last_line_end = {}", self.has_last_line_end), "as in the sample"),
            format!("square = {}", self.is_square),
            commented(format!("max_size = {}", self.max_size), "the longest side"),
            commented(format!("loops = {}", self.may_have_loops), "false promises one route only"),
            commented(
                format!("count_from = {}", self.count_from),
                "the number of the first row and column",
            ),
        ]);
        lines.join("\n")
    }
}

impl Delivery {
    fn to_toml(&self) -> String {
        let line = match self {
            Delivery::Arguments(words) => {
                let words = Vec::from_iter(words.iter().map(|word| quoted(word))).join(", ");
                commented(format!("arguments = [{words}]"), "{} is the name of the maze's file")
            }
            Delivery::TypedName => {
                commented(key("stdin", "{}"), "the name of the maze's file is typed")
            }
            Delivery::TypedMaze => commented(key("stdin", "{maze}"), "the maze itself is typed"),
            Delivery::FixedFile(name) => commented(key("file", name), "programs open this file"),
        };
        format!("[run]\n{line}")
    }
}

fn key(name: &str, value: &str) -> String {
    format!("{name} = {}", quoted(value))
}

/// A JSON string is a TOML string too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn commented(line: String, comment: &str) -> String {
    format!("{line:36} # {comment}")
}
