//! What reading a file gives.

use super::error::Note;
use super::format::Format;
use super::style::Style;
use crate::grid::Maze;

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
