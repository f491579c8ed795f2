//! What a reader tells the user: why a file was refused, what was assumed about it, or what the
//! user needs to see in order to answer questions about it.

use std::fmt::Display;
use std::io;

use super::options::{Overrides, Where};
use crate::grid::{Maze, Misplaced, Size, TooLarge};
use crate::support::memory::OutOfMemory;
use crate::support::text::Printable;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Holds nothing, so that it can be made when no memory is left.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// With `--ask`, a reader stops here, before it has settled the wall and the ends.
    #[error("the wall and the ends have yet to be asked for")]
    Questions(Box<Survey>),
}

/// For trying one way to read a file: `None` if it is refused. Lack of memory is still an error.
pub fn unless_refused<T>(result: Result<T, ReadError>) -> Result<Option<T>, ReadError> {
    match result {
        Err(ReadError::Parse(_)) => Ok(None),
        result => result.map(Some),
    }
}

/// Something wrong with what a file says.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ParseError {
    pub cause: Printable,
    pub hint: Printable,
    pub location: Option<Box<SourceLocation>>,
    /// Options that, added to those given, let the file be read.
    pub suggestion: Option<Box<Overrides>>,
    /// The grid was found, so the answers to `--ask` would let the file be read.
    pub is_askable: bool,
}

impl ParseError {
    pub fn new(cause: impl Display, hint: impl Display) -> Self {
        let (cause, hint) = (Printable::new(cause), Printable::new(hint));
        ParseError { cause, hint, location: None, suggestion: None, is_askable: false }
    }

    pub(super) fn askable(self) -> Self {
        ParseError { is_askable: true, ..self }
    }

    pub(super) fn at(self, location: impl Into<Option<SourceLocation>>) -> Self {
        ParseError { location: location.into().map(Box::new), ..self }
    }
}

/// Refuses a size that passes the limits, and points at where it came from.
pub fn check_size(size: Size, source: impl FnOnce() -> SourceLocation) -> Result<Size, ParseError> {
    size.within_limits().map_err(|limit| ParseError::from(limit).at(source()))
}

impl From<TooLarge> for ParseError {
    fn from(limit: TooLarge) -> Self {
        ParseError::new(limit, "use a smaller maze, or correct its size")
    }
}

/// For a start or goal that came from an option, and not from the file.
impl From<Misplaced> for ParseError {
    fn from(misplaced: Misplaced) -> Self {
        let Misplaced { end, size, .. } = misplaced;
        let hint =
            format!("give --{end} a floor cell of this {size} maze, as ROW,COLUMN counted from 0");
        ParseError::new(format!("the {end} at {misplaced}"), hint)
    }
}

/// A character of a file, with the text on each side of it.
#[derive(Clone, Debug)]
pub struct SourceLocation {
    /// The line and the column are counted from 1, as editors do.
    pub line: usize,
    pub column: usize,
    pub before: String,
    /// Begins with the character itself.
    pub after: String,
}

/// Something the user should know about how a file was read.
#[derive(Clone, Debug)]
pub struct Note {
    pub line: Option<usize>,
    pub text: Printable,
}

impl Note {
    pub(super) fn new(line: impl Into<Option<usize>>, text: impl Display) -> Self {
        Note { line: line.into(), text: Printable::new(text) }
    }
}

/// What a file shows before its wall and ends are settled.
#[derive(Debug, Default)]
pub struct Survey {
    pub size: Size,
    /// The text of the cells at the top left, line by line.
    pub corner: Vec<Vec<String>>,
    /// For a drawing of rooms, the characters from one post to the next. `corner` then has a
    /// character to a cell, and only every second line is a row.
    pub pitch: Option<usize>,
    /// Each symbol with its count, in words. A picture has none.
    pub listed_symbols: Option<String>,
    /// The symbols that `--wall` could name. A drawing or a picture has none.
    pub symbols: Vec<String>,
    /// The likely answers, where there are any. An open field's walls are `Some` and empty.
    pub walls: Option<Vec<String>>,
    pub start: Option<Where>,
    pub goals: Vec<Where>,
}

impl Survey {
    /// More than a terminal shows.
    pub const CORNER: Size = Size { rows: 60, columns: 1000 };

    pub(super) fn of(
        size: Size,
        rows: impl Iterator<Item = impl Iterator<Item: ToString>>,
    ) -> Self {
        let Size { rows: height, columns: width } = Survey::CORNER;
        let corner = rows.take(height).map(|row| row.take(width).map(|c| c.to_string()).collect());
        Survey { size, corner: corner.collect(), ..Survey::default() }
    }

    /// Proposes the ends of this maze, but no goal if there are too many to list.
    pub(super) fn propose(&mut self, maze: &Maze) {
        self.start = Some(Where::At(maze.start().position));
        if maze.goals().len() <= 4 {
            self.goals = maze.goals().iter().copied().map(Where::At).collect();
        }
    }
}
