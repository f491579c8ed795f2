//! The grids of other courses and puzzles. Nothing about them is fixed, so the reader first
//! guesses how the file is written, and then parses it. `docs/text-mazes.md` lists the rules.
//!
//! ```text
//! sections.rs    which lines are titles, header and rows    ┐
//! layout.rs      how the rows split into cells              │ a Guess ── parse.rs ── a Maze
//! roles.rs       which symbols are wall, floor and markers  │
//! guess.rs       where the start and the goals are          ┘
//! ```
//!
//! If the rules can't make a guess, `offer.rs` looks for options to offer the user. A drawing with
//! thin walls goes to `rooms/`.

mod counts;
mod guess;
mod header;
mod layout;
pub mod legend;
mod line_kinds;
mod marked_ends;
mod markers;
mod moving_ai;
mod notes;
mod offer;
mod parse;
mod roles;
pub mod rooms;
mod sections;
mod separator;
mod separator_guess;
mod symbol_grid;
mod wall;

use super::error::ReadError;
use super::format::Format;
use super::line::Line;
use super::lines::Lines;
use super::maze_file::MazeFile;
use super::overrides::Overrides;
use super::style::Style;
use guess::{Contents, Reading};
use legend::Legend;
use moving_ai::MapHeader;
use sections::Sections;

pub fn read(lines: &mut Lines, given: &Overrides) -> Result<MazeFile, ReadError> {
    let map = MapHeader::read(lines)?;
    let is_row =
        |line: &Line| given.lines.is_some() || map.as_ref().is_some_and(|map| map.is_row(line));
    let sections = Sections::read(lines, given, is_row)?;
    if map.is_none() && is_rooms(&sections, given) {
        return rooms::read::read(sections, given);
    }
    let contents = Contents::of(&sections, map, given)?;
    let Reading { maze, roles, notes } = match contents.guess_and_parse(given) {
        Err(ReadError::Parse(error)) => return Err(offer::add_to(*error, &contents, given)?.into()),
        result => result?,
    };
    let legend = Legend::new(contents.grid, &contents.counts, roles, &maze);
    let legend = legend.with_text_of(sections.lines);
    Ok(MazeFile { maze, style: Style::Text(Box::new(legend)), notes })
}

/// With `--wall`, even a drawing is read a character to a cell.
fn is_rooms(sections: &Sections, given: &Overrides) -> bool {
    match given.format {
        Some(format) => format == Format::Rooms,
        None => given.walls.is_empty() && rooms::lattice::has_thin_walls(sections.row_lines()),
    }
}
