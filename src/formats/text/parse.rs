//! Making the maze, once it is known how its file is written. Nothing here guesses.

use super::roles::SymbolRoles;
use super::symbol_grid::{Layout, SymbolGrid};
use crate::formats::cells::Cells;
use crate::formats::error::{ParseError, ReadError};
use crate::formats::lines::Line;
use crate::formats::symbols::SPACE;
use crate::grid::{Cell, Maze, Pose, Position};

/// How a file is written.
pub struct Guess {
    pub layout: Layout,
    pub roles: SymbolRoles,
    pub start: Pose,
    pub goals: Vec<Position>,
}

/// A short row is padded with spaces.
pub fn parse(lines: &[Line], guess: Guess) -> Result<Maze, ReadError> {
    let grid = SymbolGrid { lines, layout: guess.layout };
    let columns = guess.layout.size.columns;
    let cell = |symbol| if guess.roles.is_wall(symbol) { Cell::Wall } else { Cell::Open };
    let mut cells = Cells::in_blocks_of(columns);
    let mut row = Vec::new();
    for text in grid.rows() {
        row.clear();
        row.extend(guess.layout.separator.symbols(text).map(cell));
        row.resize(columns, cell(SPACE));
        cells.append(&row)?;
    }
    Ok(Maze::new(cells.take_rows(columns)?, guess.start, guess.goals).map_err(ParseError::from)?)
}
