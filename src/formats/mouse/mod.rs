//! The mouse lab's format: a header, then a line for each row. `#` is wall, all else is floor.
//!
//! ```text
//! 3 4 1 1 east 1 3
//! ####
//! #
//! ####
//! ```

mod header;
pub(super) mod symbols;

pub(super) use header::begins_with_header;
pub use symbols::{CRUMB, FLOOR, WALL};

use super::cells::Cells;
use super::error::{ParseError, ReadError};
use super::filler::FillerCount;
use super::given_ends;
use super::lines::{self, Line, Lines};
use super::maze_file::MazeFile;
use super::overrides::Overrides;
use super::style::Style;
use super::titles::{Rows, Skipped, is_title};
use crate::grid::{Cell, End, Maze, Misplaced, Position};
use crate::support::text::count;
use header::Header;

pub(super) fn read(lines: &mut Lines, overrides: &Overrides) -> Result<MazeFile, ReadError> {
    let mut skipped = Skipped::default();
    let header = Header::read(lines, &mut skipped)?;
    let columns = header.size.columns;
    let mut cells = Cells::in_blocks_of(columns);
    let mut row_texts = Vec::new();
    for row in 0..header.size.rows {
        let line = next_row(lines, row, &header)?;
        cells.append(&parse_row(&line.text, columns, overrides))?;
        if overrides.markers().next().is_some() {
            lines::keep(&mut row_texts, line)?;
        }
    }
    skip_remarks(lines, &header, &mut skipped)?;

    let find = |symbol| cells_holding(symbol, &row_texts);
    let start = given_ends::start(overrides, find)?.unwrap_or(header.start.position);
    let start = start.headed(overrides.heading.unwrap_or(header.start.heading));
    let goals = given_ends::goals(overrides, find, [header.exit])?;
    let maze = Maze::new(cells.take_rows(columns)?, start, goals)
        .map_err(|misplaced| misplaced_error(misplaced, &header, overrides))?;
    Ok(MazeFile { maze, style: Style::Mouse, notes: skipped.into_notes() })
}

/// The line is no wider than the header says.
fn next_row(lines: &mut Lines, row: usize, header: &Header) -> Result<Line, ReadError> {
    let Some(mut line) = lines.next()? else {
        let rows = count(header.size.rows, "row");
        let cause = format!("the header says {rows}, but the file has {row}");
        let error = ParseError::new(cause, "add the missing rows, or correct the header");
        return Err(error.at(header.size_location.clone()).into());
    };
    let columns = header.size.columns;
    let end = line.text.char_indices().nth(columns).map_or(line.text.len(), |(byte, _)| byte);
    let excess = line.text[end..].trim_start();
    line.refuse_tab_before(if excess.is_empty() { end } else { line.text.len() })?;
    if !excess.is_empty() {
        let cause = format!("this row is longer than the header's {}", count(columns, "column"));
        let hint = "shorten the row, or correct the header: it gives rows first, then columns";
        return Err(ParseError::new(cause, hint).at(line.location_of(excess)).into());
    }
    FillerCount::default().add(line.text.len() - end, &line)?;
    line.text.truncate(end);
    Ok(line)
}

/// A short row has lost its trailing spaces, and gets them back.
fn parse_row(text: &str, columns: usize, overrides: &Overrides) -> Vec<Cell> {
    let is_wall = |symbol| match overrides.walls.is_empty() {
        true => symbol == WALL,
        false => overrides.names_as_wall(symbol),
    };
    let mut row = Vec::with_capacity(columns);
    row.extend(text.chars().map(|symbol| if is_wall(symbol) { Cell::Wall } else { Cell::Open }));
    row.resize(columns, Cell::Open);
    row
}

fn cells_holding(symbol: &str, rows: &[Line]) -> impl Iterator<Item = Position> {
    rows.iter().enumerate().flat_map(move |(row, line)| {
        let matches = line.text.chars().enumerate().filter(|&(_, c)| symbol.chars().eq([c]));
        matches.map(move |(column, _)| Position { row, column })
    })
}

fn skip_remarks(
    lines: &mut Lines,
    header: &Header,
    skipped: &mut Skipped,
) -> Result<(), ReadError> {
    let mut filler = FillerCount::default();
    while let Some(line) = lines.next()? {
        if !skipped.has_remark() && !is_title(&line.text, Rows::Mouse) {
            let rows = count(header.size.rows, "row");
            let cause = format!("the header says {rows}, but here is another");
            let hint = "correct the header, or remove a line: an empty one counts as a row too";
            return Err(ParseError::new(cause, hint).at(line.beginning()).into());
        }
        filler.add_line(&line)?;
        skipped.add_remark(&line);
    }
    Ok(())
}

/// Points at the header, unless an option put the start or goal there.
fn misplaced_error(misplaced: Misplaced, header: &Header, overrides: &Overrides) -> ParseError {
    let (subject, location) = match misplaced.end {
        End::Start if overrides.start.is_none() => ("the mouse starts", &header.start_location),
        End::Goal if overrides.goals.is_empty() => ("the exit is", &header.exit_location),
        End::Start | End::Goal => return misplaced.into(),
    };
    let Misplaced { position, size, .. } = misplaced;
    let problem = if size.contains(position) { "in a wall" } else { "off the grid" };
    let hint =
        format!("name a floor cell of the {size} maze: row first, then column, counted from 0");
    ParseError::new(format!("{subject} {problem}, at {position}"), hint).at(location.clone())
}
