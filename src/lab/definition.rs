//! A lab as a value. The grader reads its fields, and never asks which lab it is.

use super::answer_form::{AnswerForm, Rule};
use super::maze_form::MazeForm;
use super::mistake::Mistake;
use super::phrase::Phrase;
use super::run_form::RunForm;
use super::samples::Sample;
use super::template::Field;
use crate::formats::Format;
use crate::grid::{Direction, Size};

pub struct Lab {
    /// As it is typed after `--lab`.
    pub name: String,
    pub maze: MazeForm,
    pub run: RunForm,

    pub answer: AnswerForm,
    pub rule: Rule,
    /// The words that say that there is no route, if the lab has such mazes.
    pub no_route: Option<Phrase>,
    /// What a program has to print besides its route.
    pub message: Option<String>,

    /// The format of its files, for a lab that is built in.
    pub format: Option<Format>,
    pub symbols: Symbols,
    pub start_mark: StartMark,
    /// Who goes through the maze, such as "rat".
    pub walker: &'static str,
    /// The handout's word for a direction.
    pub direction_name: fn(Direction) -> &'static str,
    /// The Java classes that most likely hold `main`, the likeliest first.
    pub main_classes: [&'static str; 2],
    /// The mistakes that the diagnosis looks for.
    pub mistakes: &'static [Mistake],

    /// Open rooms, which each known mistake finishes by a route of its own. Corridors would hide
    /// most mistakes. They run first, before a cornered program can use up its time-outs.
    pub probes: &'static [Sample],
    /// The handout's own mazes.
    pub samples: &'static [Sample],
    pub generated: Vec<GeneratedMaze>,
}

impl Lab {
    pub fn is_built_in(&self) -> bool {
        self.format.is_some()
    }

    /// Whether a program is told which way the start faces.
    pub fn tells_the_heading(&self) -> bool {
        self.run.templates().chain([&self.maze.template]).any(|text| text.has(Field::Heading))
    }
}

/// How a printed maze is spelled. A letter may be in either case.
pub struct Symbols {
    pub wall: char,
    pub floor: char,
    /// `None` if the goal looks like floor.
    pub goal: Option<char>,
    /// Any of these marks the route. The first is the handout's.
    pub marks: Vec<char>,
    /// What stands on the goal at the end, if not a mark.
    pub walker: Option<char>,
    /// What stands between cells.
    pub separator: Option<char>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StartMark {
    Required,
    Optional,
}

/// A maze that the suite generates from its seed.
pub struct GeneratedMaze {
    pub size: Size,
    /// `None` if it may start anywhere.
    pub start_column: Option<usize>,
}
