//! A set of guesses about a lab, as a lab file and as notes for the teacher.

use std::sync::Arc;

use anyhow::Result;

use super::delivery::Delivery;
use super::form;
use crate::grid::Size;
use crate::lab::{self, Counts, EndPlace, Lab, MazeForm, Rule};
use crate::route::Notation;
use crate::support::text;
use crate::walk::Order;

#[derive(Clone)]
pub struct LabDraft {
    pub maze: MazeForm,
    pub delivery: Delivery,
    pub answer: DraftAnswer,
    /// A length that is printed beside a route.
    pub count: Option<DraftAnswer>,
    pub rule: Rule,
    pub no_route: Option<String>,
}

#[derive(Clone)]
pub enum DraftAnswer {
    /// With these symbols.
    Marks(String),
    /// The same, but on every cell that was tried.
    Visited(String),
    Moves(Notation),
    Cells {
        pattern: String,
        count_from: usize,
        is_backwards: bool,
    },
    Length {
        pattern: String,
        counts: Counts,
    },
    /// These words say yes.
    YesNo(String),
}

impl Default for DraftAnswer {
    fn default() -> Self {
        DraftAnswer::Moves(Notation::Compass)
    }
}

impl LabDraft {
    pub fn new(maze: &MazeForm, delivery: &Delivery, answer: &DraftAnswer) -> Self {
        let (maze, delivery, answer) = (maze.clone(), delivery.clone(), answer.clone());
        LabDraft { maze, delivery, answer, count: None, rule: Rule::Any, no_route: None }
    }

    /// Gives `None` if the guesses make no valid lab, as when the mark is the wall.
    pub fn lab(&self) -> Option<Arc<Lab>> {
        lab::file::parse("lab.toml", &self.keys()).ok().map(Arc::new)
    }

    /// The same with the fewest promises that make a lab, and the first of these templates that does.
    pub fn widest(&self, forms: &[MazeForm]) -> Result<LabDraft> {
        // The default answer is quick, since it has no pattern to compile.
        let lab = |form: &MazeForm| LabDraft::new(form, &self.delivery, &Default::default()).lab();
        let maze = form::widest(forms, &mut |form| Ok(lab(form).is_some()))?;
        Ok(LabDraft { maze, ..self.clone() })
    }

    /// How many promises it makes that few handouts do. They may only hide a wrong guess.
    pub fn promises(&self) -> usize {
        let maze = &self.maze;
        let is_small = maze.max_size < MazeForm::default().max_size;
        let is_told_in_vain = self.delivery.tells_an_end() && maze.start_at.is_one_cell();
        let is_fixed = maze.size.is_some();
        let promises = [is_fixed, is_fixed || is_small, !maze.may_have_loops, is_told_in_vain];
        promises.into_iter().filter(|&it| it).count()
    }

    pub fn to_toml(&self) -> String {
        let heading = "# Written by `maze-runner learn`. The solution that it was given passes every maze of this lab.";
        format!("{heading}\n\n{}\n", self.keys())
    }

    pub fn keys(&self) -> String {
        [self.maze_keys(), self.run_keys(), self.answer_keys()].join("\n\n")
    }

    pub fn maze_keys(&self) -> String {
        let maze = &self.maze;
        let mut lines =
            vec!["[maze]".to_owned(), commented(key("template", maze.template.text()), "the file")];
        let symbols = [
            ("wall", &maze.wall),
            ("floor", &maze.floor),
            ("start", &maze.start),
            ("goal", &maze.goal),
        ];
        lines.extend(symbols.map(|(name, symbol)| key(name, symbol)));
        let count_from = match self.answer {
            DraftAnswer::Cells { count_from, .. } => count_from,
            _ => maze.count_from,
        };
        lines.extend([
            commented(key("separator", &maze.separator), "between cells"),
            key("start_at", &maze.start_at.to_string()),
            key("goal_at", &maze.goal_at.to_string()),
            commented(format!("outer_wall = {}", maze.has_outer_wall), "as in the sample"),
            commented(format!("last_line_end = {}", maze.has_last_line_end), "as in the sample"),
            match maze.size {
                Some(Size { rows, columns }) => {
                    commented(key("size", &format!("{rows}x{columns}")), "of every maze")
                }
                None => {
                    format!("square = {}\n", maze.is_square)
                        + &commented(format!("max_size = {}", maze.max_size), "the longest side")
                }
            },
            commented(format!("loops = {}", maze.may_have_loops), "false promises one route only"),
            commented(
                format!("count_from = {count_from}"),
                "the number of the first row and column",
            ),
        ]);
        if maze.most_goals > 1 {
            lines.push(commented(format!("goals = {}", maze.most_goals), "at most; any will do"));
        }
        lines.join("\n")
    }

    fn run_keys(&self) -> String {
        let Delivery { arguments, stdin, file, .. } = &self.delivery;
        let mut lines = vec!["[run]".to_owned()];
        if !arguments.is_empty() {
            let words = Vec::from_iter(arguments.iter().map(|word| quoted(word))).join(", ");
            lines.push(commented(
                format!("arguments = [{words}]"),
                "{} is the name of the maze's file",
            ));
        }
        let typed = "this is typed: {} is the name of the maze's file, {maze} its text";
        lines.extend(stdin.iter().map(|text| commented(key("stdin", text), typed)));
        lines.extend(
            file.iter().map(|name| commented(key("file", name), "programs open this file")),
        );
        lines.join("\n")
    }

    fn answer_keys(&self) -> String {
        let heading = if self.count.is_some() { "[[answer]]" } else { "[answer]" };
        let file = self.delivery.answer_file.iter();
        let file = Vec::from_iter(
            file.map(|name| commented(key("file", name), "programs write this file")),
        );
        let mut lines = [&[heading.to_owned()][..], &self.answer.keys(), &file].concat();
        let looser = match self.rule {
            Rule::Any => "any route from the start to the goal passes",
            _ => "write \"any\" to pass every route from the start to the goal",
        };
        match self.answer {
            DraftAnswer::YesNo(_) => {}
            DraftAnswer::Length { .. } => lines.push(key("rule", &self.rule_name())),
            _ => lines.push(commented(key("rule", &self.rule_name()), looser)),
        }
        if let Rule::Strategy(config) = self.rule
            && config.name.takes_an_order()
            && config.order != Order::UP_LEFT_RIGHT_DOWN
        {
            lines.push(key("order", &config.order.to_string()));
        }
        lines.push(match &self.no_route {
            Some(words) => commented(key("no_route", words), "said when the maze has no route"),
            None => {
                commented(key("# no_route", "No path"), "this would add mazes that have no route")
            }
        });
        lines.push(commented(key("# message", "Solved"), "words that every answer would need"));
        if let Some(count) = &self.count {
            lines.extend([&[format!("\n{heading}")][..], &count.keys(), &file].concat());
        }
        lines.join("\n")
    }

    fn rule_name(&self) -> String {
        match self.rule {
            Rule::Any if self.answer.is_a_route() => "any".to_owned(),
            Rule::Any | Rule::Shortest => "shortest".to_owned(),
            Rule::Strategy(config) => config.name.to_string(),
        }
    }

    /// The guesses that the teacher should check against the handout, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        let maze = &self.maze;
        let mut notes = vec![self.rule_note(), no_route_note(self.no_route.as_deref())];
        if let Some(DraftAnswer::Length { counts, .. }) = self.count {
            notes.push(format!("a program must also count the route's {counts}, as the solution did; if the handout does not ask for that, remove the second [[answer]]"));
        }
        if self.delivery.arguments.len() > 1 {
            let words = text::clipped(&self.delivery.arguments.join(" "), 100);
            notes.push(format!("every program will be given the arguments `{words}`"));
        }
        notes.extend(self.delivery.file.iter().map(|name| {
            format!("every program must open {}, as the solution does", text::name(name))
        }));
        if let Some(typed) = self.delivery.stdin.as_ref().filter(|typed| typed.contains('\n')) {
            notes.push(format!(
                "the solution asks several questions, so every program is answered {}",
                quoted(typed)
            ));
        }
        // Such a promise is made only if the solution failed without it.
        let ends = [("start", &maze.start, maze.start_at), ("goal", &maze.goal, maze.goal_at)];
        let fixed = ends.into_iter().filter(|&(_, symbol, place)| {
            *symbol != maze.floor && place != EndPlace::Inside
                || place.is_one_cell() && !place.is_a_corner()
        });
        let promises = [
            (!maze.may_have_loops, "mazes with loops, so the lab promises none"),
            (maze.size.is_some(), "other sizes, so every maze has the sample's"),
            (
                maze.size.is_none() && maze.max_size < MazeForm::default().max_size,
                "larger mazes, so the lab has a small `max_size`",
            ),
        ];
        notes.extend(fixed.map(|(name, _, place)| {
            format!("the solution failed with the {name} elsewhere, so the lab promises {name}_at = \"{place}\"")
        }));
        notes.extend(
            promises.iter().filter(|it| it.0).map(|it| format!("the solution failed on {}", it.1)),
        );
        let never = "a `message`, or marks on the start and the goal, are never learnt; add them if \
                     the handout asks for them";
        notes.push(never.to_owned());
        notes
    }

    fn rule_note(&self) -> String {
        let (name, to_pass_any) = (self.rule_name(), "to pass any route, write rule = \"any\"");
        match (&self.answer, self.rule) {
            (DraftAnswer::YesNo(words), _) => format!(
                "only a yes (`{}`) or a no is checked, since we found no route or length in what the solution printed",
                text::clipped(words, 100)
            ),
            (DraftAnswer::Length { counts, .. }, _) => format!(
                "only the number of {counts} on the {name} route is checked, since we found no route in what the solution printed"
            ),
            (DraftAnswer::Visited(_), _) => "the solution leaves marks in dead ends, so any marks \
                pass that join the start to the goal, even on all the floor"
                .to_owned(),
            (_, Rule::Any) => {
                "any route passes, since the solution follows no rule that we know".to_owned()
            }
            (_, Rule::Shortest) => format!(
                "only a shortest route passes, since the solution always took one; {to_pass_any}"
            ),
            _ => format!(
                "only the route of {name} passes, since the solution always took it; {to_pass_any}"
            ),
        }
    }
}

impl DraftAnswer {
    pub fn is_a_route(&self) -> bool {
        !matches!(self, DraftAnswer::Length { .. } | DraftAnswer::YesNo(_))
    }

    fn keys(&self) -> Vec<String> {
        // In single quotes, a pattern's backslashes need no doubling.
        let pattern_key = |text: &str| match text.contains(|c: char| c == '\'' || c.is_control()) {
            true => key("pattern", text),
            false => format!("pattern = '{text}'"),
        };
        match self {
            DraftAnswer::Marks(mark) => {
                vec![key("form", "marks"), commented(key("mark", mark), "marks the route")]
            }
            DraftAnswer::Visited(mark) => {
                vec![key("form", "marks"), key("mark", mark), "dead_ends = true".to_owned()]
            }
            DraftAnswer::Moves(notation) => {
                vec![key("form", "moves"), key("notation", &notation.to_string())]
            }
            DraftAnswer::Cells { pattern, is_backwards, .. } => {
                let backwards =
                    commented("backwards = true".to_owned(), "it may run from the goal");
                let keys = [key("form", "cells"), pattern_key(pattern)];
                keys.into_iter().chain(is_backwards.then_some(backwards)).collect()
            }
            DraftAnswer::Length { pattern, counts } => vec![
                key("form", "length"),
                pattern_key(pattern),
                key("counts", &counts.to_string()),
            ],
            DraftAnswer::YesNo(words) => {
                let words = regex::escape(words.trim_matches(|c: char| !c.is_alphanumeric()));
                vec![key("form", "yes-no"), pattern_key(&format!(r"\b{words}\b"))]
            }
        }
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

fn no_route_note(words: Option<&str>) -> String {
    match words {
        Some(words) => format!(
            "on a maze with no route, a program must say `{}`, as the solution did; if the handout \
             does not ask for those words, change `no_route` or remove it",
            text::clipped(words, 100)
        ),
        None => "could not learn `no_route`: the solution prints no line of its own when a maze \
                 has no route, so the suite has no such maze"
            .to_owned(),
    }
}
