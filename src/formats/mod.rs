//! Maze files. One rule covers every format: a file is read as its author meant it, or refused
//! with the cause and the hint.

mod asides;
mod detect;
mod error;
#[cfg(test)]
pub mod fuzz;
mod lines;
pub mod mouse;
mod overrides;
mod rat;
mod style;
mod text;
mod write;

use std::io::Read;

pub use asides::Note;
pub use error::{ParseError, ReadError, SourceLocation};
pub use overrides::{Overrides, Where};
pub use style::{Style, Tile};
pub use write::{Unfit, convert, loses_heading, write};

use crate::grid::Maze;
use crate::strategies::StrategyName;
use lines::Lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    /// The rat lab's: a size, then H, X and D
    Rat,
    /// The mouse lab's: a header, then rows of # and space
    Mouse,
    /// Any other grid of symbols
    Text,
}

impl Format {
    pub fn default_strategy(self) -> StrategyName {
        match self {
            Format::Rat => StrategyName::Rat,
            Format::Mouse => StrategyName::RightWall,
            Format::Text => StrategyName::Bfs,
        }
    }

    /// The rule that the handout teaches, if this is a lab's format.
    pub fn lab_rule(self) -> Option<StrategyName> {
        match self {
            Format::Rat => Some(StrategyName::StrictRat),
            Format::Mouse => Some(StrategyName::RightWall),
            Format::Text => None,
        }
    }
}

/// A maze, and how its file spelled it.
pub struct MazeFile {
    pub maze: Maze,
    pub style: Style,
    /// What the reader skipped or assumed.
    pub notes: Vec<Note>,
}

impl MazeFile {
    pub fn format(&self) -> Format {
        self.style.format()
    }
}

/// Reads as the input arrives, and stops as soon as it passes a limit.
pub fn read(input: &mut dyn Read, overrides: &Overrides) -> Result<MazeFile, ReadError> {
    let mut lines = Lines::new(input)?;
    let format = match overrides.format {
        Some(format) => format,
        None => detect::format(&mut lines, overrides)?,
    };
    match format {
        Format::Rat => rat::read(&mut lines, overrides),
        Format::Mouse => mouse::read(&mut lines, overrides),
        Format::Text => text::read(&mut lines, overrides),
    }
}
