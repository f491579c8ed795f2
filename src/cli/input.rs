//! Reading the maze that a user named.

use super::error::UserError;
use super::retry::Retry;
use super::source::Source;
use super::{console, file_errors};
use crate::formats::{self, MazeFile, Overrides, ReadError, Style};

/// Also prints the reader's notes.
pub fn read(source: &Source, overrides: &Overrides, retry: &Retry) -> Result<MazeFile, UserError> {
    let file = source
        .open()
        .map_err(ReadError::from)
        .and_then(|mut input| formats::read(&mut input, overrides))
        .map_err(|error| file_errors::of_reading(source, error, retry))?;
    for note in &file.notes {
        let line = note.line.map_or(String::new(), |line| format!(":{line}"));
        console::note(format!("{}{line}: {}", source.name(), note.text));
    }
    Ok(file)
}

/// When a text maze has no route, the wrong symbol may have been taken for its wall.
pub fn note_the_wall(file: &MazeFile) {
    if let Style::Text(legend) = &file.style {
        console::note(format!("{} was taken for wall; --wall names another", legend.walls()));
    }
}
