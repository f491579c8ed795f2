//! The mouse lab's format: a header, then a line for each row. `#` is wall, all else is floor.
//!
//! ```text
//! 3 4 1 1 east 1 3
//! ####
//! #
//! ####
//! ```

mod header;

pub use header::opens;

use super::asides::{Gap, Skipped};
use super::lines::{Line, Lines};
use super::{MazeFile, Overrides, ParseError, ReadError, Style, Tile};
use crate::grid::{Cell, End, Maze, Misplaced, Position};
use crate::support::memory::{self, TryPush};
use crate::support::text::count;
use header::Header;

pub const WALL: char = '#';
pub const FLOOR: char = ' ';
pub const CRUMB: char = '.';

pub fn symbol(tile: Tile) -> u8 {
    match tile {
        Tile::Wall => WALL as u8,
        Tile::Open | Tile::Goal => FLOOR as u8,
        Tile::Mark | Tile::Start | Tile::Arrived | Tile::Stopped => CRUMB as u8,
    }
}

pub fn read(lines: &mut Lines, overrides: &Overrides) -> Result<MazeFile, ReadError> {
    let mut skipped = Skipped::default();
    let header = Header::read(lines, &mut skipped)?;
    let mut grid = Grid { header: &header, overrides, cells: Vec::new(), markers: Vec::new() };
    grid.read_rows(lines)?;
    grid.read_remarks(lines, &mut skipped)?;

    let locate = |symbol: &str| {
        let matching = grid.markers.iter().filter(|marker| marker.symbol == symbol);
        Ok(memory::collect(matching.map(|marker| marker.position))?)
    };
    let start = overrides.given_start(&locate)?.unwrap_or(header.start.position);
    let heading = overrides.heading.unwrap_or(header.start.heading);
    let mut goals = overrides.given_goals(&locate)?;
    if goals.is_empty() {
        goals.push(header.exit);
    }
    let maze = Maze::new(grid.cells, start.headed(heading), goals)
        .map_err(|misplaced| blame(misplaced, &header, overrides))?;
    Ok(MazeFile { maze, style: Style::Mouse, notes: skipped.into_notes() })
}

struct Grid<'a> {
    header: &'a Header,
    overrides: &'a Overrides,
    cells: Vec<Vec<Cell>>,
    markers: Vec<Marker<'a>>,
}

/// A cell whose symbol `--start` or `--goal` names.
struct Marker<'a> {
    symbol: &'a str,
    position: Position,
}

impl Grid<'_> {
    fn read_rows(&mut self, lines: &mut Lines) -> Result<(), ReadError> {
        let rows = self.header.size.rows;
        while self.cells.len() < rows {
            let Some(line) = lines.next()? else {
                let found = self.cells.len();
                let cause =
                    format!("the header says {}, but the file has {found}", count(rows, "row"));
                let fault = ParseError::new(cause, "add the missing rows, or correct the header");
                return Err(fault.at(self.header.size_place.clone()).into());
            };
            self.check_row(&line)?;
            self.take_row(&line)?;
        }
        Ok(())
    }

    fn check_row(&self, line: &Line) -> Result<(), ReadError> {
        let columns = self.header.size.columns;
        let width = line.text.char_indices().nth(columns).map_or(line.text.len(), |(byte, _)| byte);
        let beyond = &line.text[width..];
        let excess = beyond.trim_start();
        line.refuse_tab_before(if excess.is_empty() { width } else { line.text.len() })?;
        if !excess.is_empty() {
            let cause =
                format!("this row is longer than the header's {}", count(columns, "column"));
            let hint = "shorten the row, or correct the header: it gives rows first, then columns";
            return Err(ParseError::new(cause, hint).at(line.place_of(excess)).into());
        }
        Gap::default().widen(beyond.len(), line)
    }

    /// A short row has lost its trailing spaces, and gets them back.
    fn take_row(&mut self, line: &Line) -> Result<(), ReadError> {
        let columns = self.header.size.columns;
        let symbols = || line.text.chars().take(columns);
        let overrides = self.overrides;
        let is_wall = |symbol| match overrides.walls.is_empty() {
            true => symbol == WALL,
            false => overrides.names_as_wall(symbol),
        };
        let mut row = memory::with_capacity(columns)?;
        row.extend(symbols().map(|symbol| if is_wall(symbol) { Cell::Wall } else { Cell::Open }));
        row.resize(columns, Cell::Open);
        for symbol in overrides.markers() {
            let is_named = |(_, found): &(usize, char)| symbol.chars().eq([*found]);
            for (column, _) in symbols().enumerate().filter(is_named) {
                let position = Position { row: self.cells.len(), column };
                self.markers.try_push(Marker { symbol, position })?;
            }
        }
        Ok(self.cells.try_push(row)?)
    }

    fn read_remarks(&self, lines: &mut Lines, skipped: &mut Skipped) -> Result<(), ReadError> {
        let mut gap = Gap::default();
        while let Some(line) = lines.next()? {
            if !skipped.has_remark() && looks_like_a_row(&line) {
                let rows = count(self.header.size.rows, "row");
                let cause = format!("the header says {rows}, but here is another");
                let hint = "correct the header, or remove a line: an empty one counts as a row too";
                return Err(ParseError::new(cause, hint).at(line.beginning()).into());
            }
            gap.pass(&line)?;
            skipped.remark(&line);
        }
        Ok(())
    }
}

/// It has a wall and no word.
fn looks_like_a_row(line: &Line) -> bool {
    let mut words = line.text.split(|character: char| !character.is_alphabetic());
    line.text.contains(WALL) && words.all(|word| word.len() < 2)
}

/// Points at the header, unless an option put the start or goal there.
fn blame(misplaced: Misplaced, header: &Header, overrides: &Overrides) -> ParseError {
    let (subject, place) = match misplaced.end {
        End::Start if overrides.start.is_none() => ("the mouse starts", &header.start_place),
        End::Goal if overrides.goals.is_empty() => ("the exit is", &header.exit_place),
        End::Start | End::Goal => return misplaced.into(),
    };
    let Misplaced { position, size, .. } = misplaced;
    let fault = if size.contains(position) { "in a wall" } else { "off the grid" };
    let hint =
        format!("name a floor cell of the {size} maze: row first, then column, counted from 0");
    ParseError::new(format!("{subject} {fault}, at {position}"), hint).at(place.clone())
}
