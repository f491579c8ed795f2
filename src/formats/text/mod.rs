//! The grids of other courses and puzzles. Nothing about them is fixed, so the reader first
//! guesses how the file is written, and then parses it. `docs/text-mazes.md` lists the rules.
//!
//! ```text
//! sections.rs   which lines are titles, header and rows
//! layout.rs     where the rows begin, and whether the header is their size
//! separator.rs  how a row splits into cells
//! grid.rs       the result so far: a grid of symbols, and how often each occurs
//! roles.rs      which symbols are wall, floor, terrain (floor with a cost) and markers
//! guess.rs      those guesses in order, the maze that they give, and the notes on them
//! ```
//!
//! If the rules can't make a guess, `offer.rs` looks for options to offer the user. Two kinds of
//! file have rules of their own: `moving_ai.rs` and `rooms.rs`.

mod grid;
mod guess;
mod layout;
mod moving_ai;
mod offer;
mod roles;
pub mod rooms;
mod sections;
pub mod separator;

use super::error::{ParseError, ReadError};
use super::lines::{FileLine, LineReader};
use super::maze_file::{Legend, MazeFile, Style};
use super::options::{Format, Overrides};
use guess::{Interpretation, TextContents};
use moving_ai::MapHeader;
use sections::{Sections, range_of, several_mazes};

pub fn read(lines: &mut LineReader, given: &Overrides) -> Result<MazeFile, ReadError> {
    let map = MapHeader::read(lines)?;
    let is_row =
        |line: &FileLine| given.lines.is_some() || map.as_ref().is_some_and(|map| map.is_row(line));
    let mut sections = Sections::read(lines, given, &is_row)?;
    if map.is_none() {
        sections::refuse_lists(sections.row_lines(), given)?;
    }
    match read_sections(&mut sections, map, given) {
        Err(ReadError::Parse(error)) if given.lines.is_none() => {
            Err(offer_the_first_maze(&sections, given)?.unwrap_or(error).into())
        }
        result => result,
    }
}

/// If this succeeds, the rows have been moved out of `sections`.
fn read_sections(
    sections: &mut Sections,
    map: Option<MapHeader>,
    given: &Overrides,
) -> Result<MazeFile, ReadError> {
    let is_rooms = match given.format {
        Some(format) => format == Format::Rooms,
        // With `--wall`, even a drawing is read a character to a cell.
        None => given.walls.is_empty() && rooms::has_thin_walls(sections.row_lines()),
    };
    if is_rooms && map.is_none() {
        return rooms::read(sections, given);
    }
    let contents = TextContents::of(sections, map, given)?;
    if given.ask {
        return Err(ReadError::Questions(Box::new(offer::survey(&contents, given)?)));
    }
    let Interpretation { maze, roles, notes } = match contents.guess_and_parse(given) {
        Err(ReadError::Parse(error)) => return Err(offer::add_to(error, &contents, given)?.into()),
        result => result?,
    };
    let description = roles.describe(&maze);
    let listed_walls = Some(roles.listed_walls());
    let (layout, symbols) = (contents.counts.grid.layout, roles.tile_symbols());
    let (rows, start) = (layout.take_rows(&mut sections.lines)?, maze.start().position);
    let style = Style::Grid(Legend { symbols, separator: layout.separator, rows, start });
    Ok(MazeFile { maze, format: Format::Text, style, description, listed_walls, notes })
}

/// The error for a refused file whose first block of rows is a maze by itself. The second block
/// must be one too, or be as high.
fn offer_the_first_maze(
    sections: &Sections,
    given: &Overrides,
) -> Result<Option<ParseError>, ReadError> {
    let mut blocks = sections.blocks();
    let (Some(first @ [_, _, ..]), Some(second @ [_, _, ..])) = (blocks.next(), blocks.next())
    else {
        return Ok(None);
    };
    let Some(options) = options_for(first, given)? else { return Ok(None) };
    let is_second_a_maze = first.len() == second.len() || options_for(second, given)?.is_some();
    let suggestion = Some(Box::new(options));
    Ok(is_second_a_maze.then(|| ParseError { suggestion, ..several_mazes(first, second) }))
}

/// The options that make a block of rows a maze, if there are any.
fn options_for(block: &[FileLine], given: &Overrides) -> Result<Option<Overrides>, ReadError> {
    let options = Overrides { lines: Some(range_of(block)), ..Overrides::default() };
    let all_options = Overrides { ask: false, ..given.and(&options) };
    match read_sections(&mut Sections::of_rows(block)?, None, &all_options) {
        Ok(_) => Ok(Some(options)),
        Err(ReadError::Parse(error)) => Ok(error.suggestion.map(|more| options.and(&more))),
        Err(error) => Err(error),
    }
}
