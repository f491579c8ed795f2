//! Every spelling of the rat lab's file. `grid/parse.rs` reads the handout's own form. This reader
//! takes the rest: other separators, wrapped lines, no size, a very large file, or a mistake.

mod declared_size;
mod line_lengths;
mod scan;
mod shape;
pub mod symbols;

use super::ends;
use super::error::{ParseError, ReadError};
use super::lines::Lines;
use super::maze_file::MazeFile;
use super::overrides::Overrides;
use super::style::Style;
use crate::grid::{Cell, Direction, Maze, Position, Size, parse};
use scan::Scan;

pub fn allows_walls(overrides: &Overrides) -> bool {
    let mut symbols = overrides.walls.iter().flat_map(|wall| wall.chars());
    symbols.all(|symbol| symbol.eq_ignore_ascii_case(&parse::WALL))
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
    let size = shape::size_of(&scan)?;
    let mut rows = scan.cells.take_rows(size.columns)?;

    let find = |symbol| cells_holding(symbol, &rows, size);
    let start = match ends::start(overrides, find)? {
        Some(start) => start,
        None => only_start(&rows, &scan)?,
    };
    let cheese = overrides.goals.is_empty().then(|| only_cheese(size, &scan)).transpose()?;
    let goals = ends::goals(overrides, find, cheese)?;
    if cheese.is_none() {
        let cheeses = rows.iter_mut().flatten().filter(|cell| **cell == Cell::Goal);
        cheeses.for_each(|cell| *cell = Cell::Open);
    }
    let start = start.headed(overrides.heading.unwrap_or(Direction::North));
    let maze = Maze::new(rows, start, goals).map_err(ParseError::from)?;
    Ok(MazeFile { maze, style: Style::Rat, notes: scan.skipped.into_notes() })
}

fn cells_holding(symbol: &str, rows: &[Vec<Cell>], size: Size) -> impl Iterator<Item = Position> {
    let letter = |at: &Position| symbols::symbol(rows[at.row][at.column].into());
    size.positions().filter(move |at| symbol.as_bytes().eq_ignore_ascii_case(&[letter(at)]))
}

fn only_start(rows: &[Vec<Cell>], scan: &Scan) -> Result<Position, ParseError> {
    let row = rows.len() - 1;
    let columns = rows[row].len();
    let location = |column| scan.location_from_end(columns - 1 - column);
    let mut open = (0..columns).filter(|&column| rows[row][column] == Cell::Open);
    match (open.next(), open.next()) {
        (Some(column), None) => Ok(Position { row, column }),
        (None, _) => Err(ParseError::new(
            "the bottom row has no `X` for the rat to start on",
            "open one of its cells, or give --start ROW,COLUMN",
        )
        .at(location(0))),
        (Some(first), Some(second)) => Err(ParseError::new(
            "the bottom row has more than one `X`, so the start is unclear",
            format!("wall up all but one, or name one, such as --start {row},{first}"),
        )
        .at(location(second))),
    }
}

fn only_cheese(size: Size, scan: &Scan) -> Result<Position, ParseError> {
    match (scan.first_cheese.map(|index| size.position(index)), &scan.second_cheese) {
        (Some(cheese), None) => Ok(cheese),
        (None, _) => Err(ParseError::new(
            "the maze ends without a cheese",
            "turn one `X` into `D`, or give --goal ROW,COLUMN",
        )
        .at(scan.last_row.end())),
        (Some(first), Some(second)) => Err(ParseError::new(
            format!("here is a second cheese; the first is at {first}"),
            "keep one `D`, or give --goal D to let any of them do",
        )
        .at(second.clone())),
    }
}
