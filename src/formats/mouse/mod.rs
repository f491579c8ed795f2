//! The mouse lab's format: a header, then a line for each row. `#` is wall, all else is floor.
//!
//! ```text
//! 3 4 1 1 east 1 3
//! ####
//! #
//! ####
//! ```

mod body;
mod header;
pub(super) mod symbols;
mod wall;

pub(super) use header::begins_with_header;
pub use symbols::{CRUMB, FLOOR, WALL};

use super::ends;
use super::error::{ParseError, ReadError};
use super::filler::FillerCount;
use super::line::Line;
use super::lines::Lines;
use super::maze_file::MazeFile;
use super::overrides::Overrides;
use super::style::Style;
use super::titles::{Rows, Skipped, is_title};
use crate::grid::{End, Maze, Misplaced, Position};
use crate::support::text::count;
use body::Body;
use header::Header;

pub(super) fn read(lines: &mut Lines, overrides: &Overrides) -> Result<MazeFile, ReadError> {
    let mut skipped = Skipped::default();
    let header = Header::read(lines, &mut skipped)?;
    let Body { mut cells, texts, walls, wall_note } = Body::read(lines, &header, overrides)?;
    skip_remarks(lines, &header, if wall_note.is_some() { &walls } else { "" }, &mut skipped)?;

    let find = |symbol| cells_holding(symbol, &texts);
    let start = ends::start(overrides, find)?.unwrap_or(header.start.position);
    let start = start.headed(overrides.heading.unwrap_or(header.start.heading));
    let goals = ends::goals(overrides, find, [header.exit])?;
    let maze = Maze::new(cells.take_rows(header.size.columns)?, start, goals)
        .map_err(|misplaced| misplaced_error(misplaced, &header, overrides))?;
    let notes = skipped.into_notes().into_iter().chain(wall_note).collect();
    Ok(MazeFile { maze, style: Style::Mouse { walls }, notes })
}

fn cells_holding(symbol: &str, rows: &[Line]) -> impl Iterator<Item = Position> {
    rows.iter().enumerate().flat_map(move |(row, line)| {
        let matches = line.text.chars().enumerate().filter(|&(_, c)| symbol.chars().eq([c]));
        matches.map(move |(column, _)| Position { row, column })
    })
}

/// `guessed_wall` is what the file has in place of `#`, if anything.
fn skip_remarks(
    lines: &mut Lines,
    header: &Header,
    guessed_wall: &str,
    skipped: &mut Skipped,
) -> Result<(), ReadError> {
    let mut filler = FillerCount::default();
    while let Some(line) = lines.next()? {
        let text = line.text.replace(|c| guessed_wall.contains(c), &WALL.to_string());
        if !skipped.has_remark() && !is_title(&text, Rows::Mouse) {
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
