//! The rat lab's format: the size, then that many rows of that many cells.
//!
//! ```text
//! 3
//! H H H      H is wall, X is open, D is the cheese,
//! H D H      and the start is the only X in the bottom row.
//! H X H
//! ```

mod cells;
mod scan;
mod shape;

use super::lines::Lines;
use super::{MazeFile, Overrides, ParseError, ReadError, Style, Tile};
use crate::grid::{Cell, Direction, Maze, Position, Size, parse};
use crate::support::memory;
use scan::Scan;

pub fn is_cell(character: char) -> bool {
    matches!(character, 'H' | 'X' | 'D' | 'h' | 'x' | 'd')
}

pub fn allows_walls(overrides: &Overrides) -> bool {
    overrides.walls.iter().all(|wall| wall.chars().all(|symbol| matches!(symbol, 'H' | 'h')))
}

pub fn symbol(tile: Tile) -> u8 {
    match tile {
        Tile::Wall => b'H',
        Tile::Open => b'X',
        Tile::Goal => b'D',
        Tile::Mark | Tile::Start => b'*',
        Tile::Arrived | Tile::Stopped => b'&',
    }
}

/// With a space between symbols, and none after the last.
pub fn spell_spaced(symbols: impl Iterator<Item = u8>, line: &mut Vec<u8>) {
    line.extend(symbols.flat_map(|symbol| [symbol, b' ']));
    line.pop();
}

pub fn read(lines: &mut Lines, overrides: &Overrides) -> Result<MazeFile, ReadError> {
    if !allows_walls(overrides) {
        let hint = "leave out --wall, or read the file with --format text";
        return Err(ParseError::new("the wall of a rat maze is always `H`", hint).into());
    }
    if overrides.start.is_none()
        && overrides.goals.is_empty()
        && overrides.heading.is_none()
        && let Some(maze) = lines.whole_text().as_deref().and_then(parse::parse)
    {
        return Ok(MazeFile { maze, style: Style::Rat, notes: Vec::new() });
    }
    let mut scan = Scan::of(lines)?;
    let size = shape::settle(&scan)?;
    let grid = Grid { rows: scan.cells.take_rows(size)?, size, scan };

    let locate = |symbol: &str| grid.locate(symbol);
    let start = match overrides.given_start(&locate)? {
        Some(start) => start,
        None => grid.start()?,
    };
    let mut goals = overrides.given_goals(&locate)?;
    if goals.is_empty() {
        goals.push(grid.cheese()?);
    }
    let start = start.headed(overrides.heading.unwrap_or(Direction::North));
    let maze = Maze::new(grid.rows, start, goals).map_err(ParseError::from)?;
    Ok(MazeFile { maze, style: Style::Rat, notes: grid.scan.skipped.into_notes() })
}

struct Grid {
    rows: Vec<Vec<Cell>>,
    size: Size,
    scan: Scan,
}

impl Grid {
    fn locate(&self, symbol: &str) -> Result<Vec<Position>, ReadError> {
        let spelled = |position: &Position| symbol.eq_ignore_ascii_case(self.letter(*position));
        Ok(memory::collect(self.size.positions().filter(spelled))?)
    }

    fn letter(&self, position: Position) -> &'static str {
        match self.rows[position.row][position.column] {
            Cell::Wall => "H",
            _ if self.scan.cheeses.binary_search(&self.size.index(position)).is_ok() => "D",
            _ => "X",
        }
    }

    fn start(&self) -> Result<Position, ReadError> {
        let row = self.size.rows - 1;
        let bottom_row = (0..self.size.columns).map(|column| Position { row, column });
        let mut openings = bottom_row.filter(|&position| self.letter(position) == "X");
        let (cause, hint, column) = match (openings.next(), openings.next()) {
            (Some(start), None) => return Ok(start),
            (None, _) => (
                "the bottom row has no `X` for the rat to start on".to_owned(),
                "open one of its cells, or give --start ROW,COLUMN".to_owned(),
                0,
            ),
            (Some(first), Some(second)) => (
                "the bottom row has more than one `X`, so the start is unclear".to_owned(),
                format!("wall up all but one, or name one, such as --start {row},{}", first.column),
                second.column,
            ),
        };
        let place = self.scan.place_from_end(self.size.columns - 1 - column);
        Err(ParseError::new(cause, hint).at(place).into())
    }

    fn cheese(&self) -> Result<Position, ReadError> {
        let fault = match self.scan.cheeses[..] {
            [cheese] => return Ok(self.size.position(cheese)),
            [] => ParseError::new(
                "the maze ends without a cheese",
                "turn one `X` into `D`, or give --goal ROW,COLUMN",
            )
            .at(self.scan.last_row.ending()),
            [first, ..] => ParseError::new(
                format!("here is a second cheese; the first is at {}", self.size.position(first)),
                "keep one `D`, or give --goal D to let any of them do",
            )
            .at(self.scan.second_cheese.clone()),
        };
        Err(fault.into())
    }
}
