//! Why a file was refused, where, and what would mend it.

use std::collections::TryReserveError;
use std::io;

use super::Overrides;
use crate::grid::{End, Misplaced, TooLarge};
use crate::support::memory::OutOfMemory;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Holds nothing, so that it can be made when no memory is left.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error(transparent)]
    Parse(Box<ParseError>),
}

impl From<ParseError> for ReadError {
    fn from(fault: ParseError) -> Self {
        ReadError::Parse(Box::new(fault))
    }
}

impl From<TryReserveError> for ReadError {
    fn from(_: TryReserveError) -> Self {
        OutOfMemory.into()
    }
}

/// Something wrong with what a file says. Its texts are already printable.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ParseError {
    pub cause: String,
    pub hint: String,
    pub location: Option<SourceLocation>,
    /// Options that, added to those given, let the file be read.
    pub suggestion: Option<Box<Overrides>>,
}

impl ParseError {
    pub(super) fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        ParseError { cause: cause.into(), hint: hint.into(), location: None, suggestion: None }
    }

    pub(super) fn at(self, place: impl Into<Option<SourceLocation>>) -> Self {
        ParseError { location: place.into(), ..self }
    }
}

impl From<TooLarge> for ParseError {
    fn from(limit: TooLarge) -> Self {
        ParseError::new(limit.to_string(), "use a smaller maze, or correct its size")
    }
}

/// For a start or goal that came from an option: a file's own are mended in the file.
impl From<Misplaced> for ParseError {
    fn from(misplaced: Misplaced) -> Self {
        let end = match misplaced.end {
            End::Start => "start",
            End::Goal => "goal",
        };
        ParseError::new(
            format!("the {end} at {misplaced}"),
            format!(
                "give --{end} a floor cell of this {} maze, as ROW,COLUMN counted from 0",
                misplaced.size
            ),
        )
    }
}

/// A character of a file, with its line, or a window of the line if that is long.
#[derive(Clone, Debug)]
pub struct SourceLocation {
    /// Both counted from 1, as editors do.
    pub line: usize,
    pub column: usize,
    pub before: String,
    /// Begins with the character itself.
    pub after: String,
}
