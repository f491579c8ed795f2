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
        let lab = |form: &MazeForm| LabDraft::new(form, &self.delivery, &DraftAnswer::PLAIN).lab();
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

    pub fn keys(&self) -> String {
        [self.maze_keys(), self.run_keys(), self.answer_keys()].join("\n\n") + "\n"
    }

    pub fn maze_keys(&self) -> String {
        let maze = &self.maze;
        let count_from = match self.answer {
            DraftAnswer::Cells { count_from, .. } => count_from,
            _ => maze.count_from,
        };
        let mut lines = vec![
            "[maze]".to_owned(),
            key("template", maze.template.text(), "the file"),
            key("wall", &*maze.wall, ""),
            key("floor", &*maze.floor, ""),
            key("start", &*maze.start, ""),
            key("goal", &*maze.goal, ""),
            key("separator", &*maze.separator, "between cells"),
            key("start_at", maze.start_at.to_string(), ""),
            key("goal_at", maze.goal_at.to_string(), ""),
            key("outer_wall", maze.has_outer_wall, "as in the sample"),
            key("last_line_end", maze.has_last_line_end, "as in the sample"),
        ];
        if let Some(Size { rows, columns }) = maze.size {
            lines.push(key("size", format!("{rows}x{columns}"), "of every maze"));
        } else {
            lines.push(key("square", maze.is_square, ""));
            lines.push(key("max_size", maze.max_size, "the longest side"));
        }
        lines.push(key("loops", maze.may_have_loops, "false promises one route only"));
        lines.push(key("count_from", count_from, "the number of the first row and column"));
        lines.extend((maze.most_goals > 1).then(|| key("goals", maze.most_goals, "at most")));
        lines.join("\n")
    }

    fn run_keys(&self) -> String {
        let Delivery { arguments, stdin, file, .. } = self.delivery.clone();
        let mut lines = vec!["[run]".to_owned()];
        if !arguments.is_empty() {
            lines.push(key("arguments", arguments, "{} is the name of the maze's file"));
        }
        let typed = "this is typed: {} is the name of the maze's file, {maze} its text";
        lines.extend(stdin.map(|text| key("stdin", text, typed)));
        lines.extend(file.map(|name| key("file", name, "programs open this file")));
        lines.join("\n")
    }

    fn answer_keys(&self) -> String {
        let heading = if self.count.is_some() { "[[answer]]" } else { "[answer]" };
        let file = self.delivery.answer_file.as_deref();
        let file = Vec::from_iter(file.map(|name| key("file", name, "programs write this file")));
        let mut lines = [&[heading.to_owned()][..], &self.answer.keys(), &file].concat();
        let looser = match self.rule {
            _ if !self.answer.is_a_route() => "",
            Rule::Any => "any route from the start to the goal passes",
            _ => "write \"any\" to pass every route from the start to the goal",
        };
        if !matches!(self.answer, DraftAnswer::YesNo(_)) {
            lines.push(key("rule", self.rule_name(), looser));
        }
        if let Rule::Strategy(config) = self.rule
            && config.order != Order::UP_LEFT_RIGHT_DOWN
        {
            lines.push(key("order", config.order.to_string(), ""));
        }
        lines.push(match self.no_route.as_deref() {
            Some(words) => key("no_route", words, "said when the maze has no route"),
            None => key("# no_route", "No path", "this would add mazes that have no route"),
        });
        lines.push(key("# message", "Solved", "words that every answer would need"));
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
        let mut notes = vec![self.rule_note(), self.no_route_note()];
        if let Some(DraftAnswer::Length { counts, .. }) = self.count {
            notes.push(format!("a program must also count the route's {counts}, as the solution did; if the handout does not ask for that, remove the second [[answer]]"));
        }
        if self.delivery.arguments.len() > 1 {
            let words = text::clipped(&self.delivery.arguments.join(" "), 100);
            notes.push(format!("the lab gives every program the arguments `{words}`, so leave them out of a command for `grade`"));
        }
        notes.extend(self.delivery.file.iter().map(|name| {
            format!("every program must open {}, as the solution does", text::name(name))
        }));
        if let Some(typed) = self.delivery.stdin.as_ref().filter(|typed| typed.contains('\n')) {
            notes.push(format!(
                "the solution asks several questions, so every program is answered {typed:?}"
            ));
        }
        // Such a promise is made only if the solution failed without it.
        let ends = [("start", &maze.start, maze.start_at), ("goal", &maze.goal, maze.goal_at)];
        let fixed = ends.into_iter().filter(|&(_, symbol, place)| {
            *symbol != maze.floor && place != EndPlace::Inside
                || place.is_one_cell() && !place.is_a_corner()
        });
        let is_small = maze.max_size < MazeForm::default().max_size;
        let promises = [
            (!maze.may_have_loops, "mazes with loops, so the lab promises none"),
            (maze.size.is_some(), "other sizes, so every maze has the sample's"),
            (maze.size.is_none() && is_small, "larger mazes, so the lab has a small `max_size`"),
        ];
        notes.extend(fixed.map(|(name, _, place)| {
            format!("the solution failed with the {name} elsewhere, so the lab promises {name}_at = \"{place}\"")
        }));
        let kept = promises.into_iter().filter(|&(is_kept, _)| is_kept);
        notes.extend(kept.map(|(_, mazes)| format!("the solution failed on {mazes}")));
        let never = "a `message`, or marks on the start and the goal, are never learnt; add them if \
                     the handout asks for them";
        notes.push(never.to_owned());
        notes
    }

    fn no_route_note(&self) -> String {
        let Some(words) = self.no_route.as_ref().map(|it| text::clipped(it, 100)) else {
            return "could not learn `no_route`: the solution prints no line of its own when a \
                    maze has no route, so the suite has no such maze"
                .to_owned();
        };
        format!(
            "on a maze with no route, a program must say `{words}`, as the solution did; if \
             the handout does not ask for those words, change `no_route` or remove it"
        )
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
    /// For a draft whose answer does not matter. It has no pattern to compile.
    pub const PLAIN: Self = DraftAnswer::Moves(Notation::Compass);

    pub fn is_a_route(&self) -> bool {
        !matches!(self, DraftAnswer::Length { .. } | DraftAnswer::YesNo(_))
    }

    fn keys(&self) -> Vec<String> {
        // In single quotes, a pattern's backslashes need no doubling.
        let pattern_key = |text: &str| match text.contains(|c: char| c == '\'' || c.is_control()) {
            true => key("pattern", text, ""),
            false => format!("pattern = '{text}'"),
        };
        let form = |name: &str| key("form", name, "");
        match self {
            DraftAnswer::Marks(mark) => vec![form("marks"), key("mark", &**mark, "on the route")],
            DraftAnswer::Visited(mark) => {
                vec![form("marks"), key("mark", &**mark, ""), key("dead_ends", true, "")]
            }
            DraftAnswer::Moves(it) => vec![form("moves"), key("notation", it.to_string(), "")],
            DraftAnswer::Cells { pattern, is_backwards, .. } => {
                let backwards = is_backwards.then(|| key("backwards", true, "from the goal"));
                [form("cells"), pattern_key(pattern)].into_iter().chain(backwards).collect()
            }
            DraftAnswer::Length { pattern, counts } => {
                vec![form("length"), pattern_key(pattern), key("counts", counts.to_string(), "")]
            }
            DraftAnswer::YesNo(words) => {
                let words = regex::escape(words.trim_matches(|c: char| !c.is_alphanumeric()));
                vec![form("yes-no"), pattern_key(&format!(r"\b{words}\b"))]
            }
        }
    }
}

/// One line of a lab file. These values are written the same in JSON and in TOML.
fn key(name: &str, value: impl Into<serde_json::Value>, comment: &str) -> String {
    let line = format!("{name} = {}", value.into());
    if comment.is_empty() { line } else { format!("{line:36} # {comment}") }
}
