//! Making the maze, once it is known how its file is written. Nothing here guesses.

use super::roles::SymbolRoles;
use super::separator::Separator;
use super::symbol_grid::{Layout, SymbolGrid};
use crate::formats::cells::Cells;
use crate::formats::ends::Ends;
use crate::formats::error::{ParseError, ReadError};
use crate::formats::line::Line;
use crate::formats::symbols::SPACE;
use crate::grid::{Cell, Costs, Maze};
use crate::support::memory;

/// How a file is written.
pub struct Guess {
    pub layout: Layout,
    pub roles: SymbolRoles,
    /// What fills a short row.
    pub padding: Cell,
    pub ends: Ends,
}

pub fn parse(lines: &[Line], guess: Guess) -> Result<Maze, ReadError> {
    let Guess { layout, roles, padding, ends } = guess;
    let grid = SymbolGrid { lines, layout };
    let columns = layout.size.columns;
    let cell_of =
        Meaning::new(|symbol| if roles.is_wall(symbol) { Cell::Wall } else { Cell::Open });
    let mut cells = Cells::in_blocks_of(columns);
    let mut row = Vec::new();
    for text in grid.rows() {
        row.clear();
        cell_of.add_row(text, layout.separator, &mut row);
        row.resize(columns, padding);
        cells.append(&row)?;
    }
    let maze =
        Maze::new(cells.take_rows(columns)?, ends.start, ends.goals).map_err(ParseError::from)?;
    if roles.terrain.is_none() {
        return Ok(maze);
    }
    let cost = |symbol: &str| roles.cost(symbol).unwrap_or(1);
    let cost_of = Meaning::new(cost);
    let mut costs = memory::with_capacity(layout.size.cells())?;
    for (row, text) in grid.rows().enumerate() {
        cost_of.add_row(text, layout.separator, &mut costs);
        costs.resize((row + 1) * columns, cost(SPACE));
    }
    Ok(maze.with_costs(Costs::new(layout.size, costs)))
}

/// A function of a symbol, with a table of its values that makes the usual rows fast.
struct Meaning<T, F> {
    of_byte: [T; 256],
    of_symbol: F,
}

impl<T: Copy, F: Fn(&str) -> T> Meaning<T, F> {
    fn new(of_symbol: F) -> Self {
        let of_byte = |byte| of_symbol(char::from(byte as u8).encode_utf8(&mut [0; 4]));
        Meaning { of_byte: std::array::from_fn(of_byte), of_symbol }
    }

    fn add_row(&self, row: &str, separator: Separator, values: &mut Vec<T>) {
        match separator.ascii_symbols(row) {
            Some(bytes) => values.extend(bytes.iter().map(|&byte| self.of_byte[usize::from(byte)])),
            None => values.extend(separator.symbols(row).map(&self.of_symbol)),
        }
    }
}
