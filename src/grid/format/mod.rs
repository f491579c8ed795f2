//! Maze files. One rule covers every format: a file is read as its author meant it, or refused
//! with the cause and the cure.

mod asides;
mod detect;
mod error;
mod lines;
mod mouse;
mod overrides;
mod rat;
mod style;

use std::io::Read;

pub use asides::Note;
pub use error::{Fault, Place, ReadError};
pub use overrides::{Overrides, Where};
pub use style::{Style, Tile};

use super::Maze;
use lines::Lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// The rat lab's: a size, then H, X and D
    Rat,
    /// The mouse lab's: a header, then rows of # and space
    Mouse,
    /// Any other grid of symbols
    Text,
}
crate::words::display_as_typed!(Format);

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
        Format::Text => {
            Err(Fault::new("this is neither lab's maze", "give a rat or mouse file").into())
        }
    }
}
