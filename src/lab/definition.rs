//! A lab as a value. The grader reads its fields, and never asks which lab it is.

use super::mistake::Mistake;
use super::samples::Sample;
use crate::formats::Format;
use crate::grid::{Direction, Size};
use crate::strategies::StrategyName;

pub struct Lab {
    /// Who goes through the maze, such as "rat".
    pub walker: &'static str,
    /// The handout's word for a direction.
    pub direction_name: fn(Direction) -> &'static str,

    pub format: Format,
    pub symbols: Symbols,

    pub input: Input,
    /// The Java classes that most likely hold `main`, the likeliest first.
    pub main_classes: [&'static str; 2],

    pub rule: StrategyName,
    pub start_mark: StartMark,
    /// What a program has to print besides the maze.
    pub message: Option<&'static str>,
    /// The mistakes that the diagnosis looks for.
    pub mistakes: &'static [Mistake],

    /// Open rooms, which each known mistake finishes by a route of its own. Corridors would hide
    /// most mistakes. They run first, before a cornered program can use up its time-outs.
    pub probes: &'static [Sample],
    /// The handout's own mazes.
    pub samples: &'static [Sample],
    pub generated: Vec<GeneratedMaze>,
}

/// How a printed maze is spelled. A letter may be in either case.
pub struct Symbols {
    pub wall: char,
    pub floor: char,
    /// `None` if the goal looks like floor.
    pub goal: Option<char>,
    /// Any of these marks the route. The first is the handout's.
    pub marks: &'static [char],
    /// What stands on the goal at the end, if not a mark.
    pub walker: Option<char>,
    /// What stands between cells.
    pub separator: Option<char>,
}

/// How a program is given the name of the maze's file.
#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Typed,
    LastArgument,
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
