//! Reading and writing maze files. One rule covers every format: a file is read as its author
//! meant it, or refused with the place, the cause and a hint.
//!
//! `read` tells the format from the file's content, and calls `rat.rs`, `mouse.rs`, `text/` or
//! `png/`. These terms are used throughout:
//!
//! - A *symbol* is what the file writes for one cell: `#`, or `-1` where cells are separated.
//! - The *ends* are the start and the goals. A *marker* is a symbol that shows an end, such as `S`.
//! - A *gap* is an opening in the outer wall.
//! - A *title* is a line of words above the maze, and a *remark* is one below it.
//! - A parameter called `given` holds the reading options that the user gave.

mod ends;
mod error;
#[cfg(test)]
pub mod fuzz;
mod lines;
mod maze_file;
pub mod mouse;
mod options;
mod png;
mod rat;
mod symbols;
mod text;
mod titles;
mod write;

use std::collections::BTreeMap;
use std::io::Read;

pub use error::{ParseError, ReadError, SourceLocation, Survey};
pub use maze_file::{MazeFile, Tile};
pub use options::{Format, Overrides, Where};
pub use write::{Unfit, drawing_size, write};

use crate::grid::{Direction, Maze, parse};
use crate::support::memory::{Buffer, OutOfMemory};
use error::Note;
use lines::{FileLine, LineReader};
use symbols::{is_rat_cell, is_usual_in_a_grid, is_wall_sign};
use titles::Filler;

/// How much of a text file is looked at to tell its format, not counting titles.
const SAMPLE_BYTES: usize = 64 << 10;

/// The first bytes of some files that hold no maze we can read, and what to call each.
const SIGNATURES: [(&[u8], &str); 10] = [
    (b"GIF8", "a GIF image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"II*\0", "a TIFF image"),
    (b"MM\0*", "a TIFF image"),
    (b"RIFF", "a WebP image"),
    (b"<svg", "an SVG image"),
    (b"<?xml", "an SVG image or other XML"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "a rich-text document"),
    (b"PK\x03\x04", "a zip archive or an office document"),
];

/// Reads as the input arrives, and stops as soon as it passes a limit.
pub fn read(input: &mut dyn Read, given: &Overrides) -> Result<MazeFile, ReadError> {
    let mut first_bytes = Vec::new();
    input.take(10).read_to_end(&mut first_bytes)?;
    refuse_other_files(&first_bytes)?;
    let mut input = first_bytes.chain(input);
    let mut file = match first_bytes.starts_with(b"\x89PNG") {
        true => png::read(&mut input, given)?,
        false => read_lines(&mut LineReader::new(&mut input, given.lines), given)?,
    };
    if file.format != Format::Text && !given.costs.is_empty() {
        let cause = format!("this is a {} maze, and only a text maze has costs", file.format);
        let hint = "leave out --cost, or convert the maze --to text and draw its terrain there";
        return Err(ParseError::new(cause, hint).into());
    }
    let goals = file.maze.goals().len();
    if goals > 1 && given.goals.is_empty() {
        let text = format!("a search stops at the nearest of {goals} goals; --goal picks one");
        file.notes.push(Note::new(None, text));
    }
    Ok(file)
}

fn refuse_other_files(first_bytes: &[u8]) -> Result<(), ParseError> {
    // "BM" alone could begin a title; a bitmap's header goes on with four reserved zeros.
    let is_bitmap = first_bytes.starts_with(b"BM") && first_bytes.get(6..10) == Some(&[0; 4]);
    let kind = match SIGNATURES.iter().find(|(signature, _)| first_bytes.starts_with(signature)) {
        Some((_, kind)) => kind,
        None if is_bitmap => "a BMP image",
        None => return Ok(()),
    };
    let hint = "save the maze as plain text, a symbol to a cell, or as a clean PNG";
    Err(ParseError::new(format!("this is {kind}, which is not supported"), hint))
}

fn read_lines(lines: &mut LineReader, given: &Overrides) -> Result<MazeFile, ReadError> {
    match detect_format(lines, given)? {
        Format::Rat => rat::read(lines, given),
        Format::Mouse => mouse::read(lines, given),
        Format::Text | Format::Rooms | Format::Png => text::read(lines, given),
    }
}

fn detect_format(lines: &mut LineReader, given: &Overrides) -> Result<Format, ReadError> {
    if let Some(format) = given.format {
        return Ok(format);
    }
    let mut filler = Filler::default();
    let mut bytes = 0;
    while bytes < SAMPLE_BYTES
        && let Some(line) = lines.look_ahead()?
    {
        if bytes == 0 && (line.is_blank() || is_title(line)) {
            filler.add_line(line)?;
        } else {
            bytes += line.text.len() + 1;
        }
    }
    let sample = lines.ahead();
    Ok(if mouse::begins_with_header(sample, given) {
        Format::Mouse
    } else if is_rat(sample, given) {
        Format::Rat
    } else {
        Format::Text
    })
}

/// While the format is unknown, a rat maze's letters and any digit may be cells too.
fn is_title(line: &FileLine) -> bool {
    titles::is_prose(&line.text, |c| is_rat_cell(c) || c.is_ascii_digit() || is_usual_in_a_grid(c))
}

/// `H` is one of the two commonest symbols. But the file is text if `H` is only a marker among
/// another course's walls, if its floor is a space (`H HHH`), or if the user names walls or costs
/// in a maze with other symbols.
fn is_rat(sample: &[FileLine], given: &Overrides) -> bool {
    let counts = count_symbols(sample);
    let Some(&walls) = counts.get(&parse::WALL) else { return false };
    let commoner: Vec<char> = counts.keys().copied().filter(|c| counts[c] > walls).collect();
    let is_only_rat_cells = counts.keys().copied().all(is_rat_cell);
    let agrees_with_user = given.walls.is_empty() && given.costs.is_empty()
        || rat::allows_walls(given) && is_only_rat_cells;
    let is_spaced = |text: &str| text.trim().contains(' ') && text.contains(parse::WALL);
    let has_spaces_for_floor = !counts.contains_key(&parse::OPEN)
        && sample.len() > 2
        && sample.iter().any(|line| is_spaced(&line.text))
        && sample.iter().any(|line| line.text.contains("HHH"));
    !has_spaces_for_floor
        && commoner.len() < 2
        && !commoner.into_iter().any(is_wall_sign)
        && agrees_with_user
}

/// How often each symbol occurs, as a capital. Titles, separators and the size are left out.
fn count_symbols(sample: &[FileLine]) -> BTreeMap<char, usize> {
    let rows = sample.iter().filter(|line| !is_title(line));
    let is_size = |at, word: &str| at < 2 && word.bytes().all(|byte| byte.is_ascii_digit());
    let words = rows.flat_map(FileLine::words).enumerate();
    let symbols = words.filter(|&(at, word)| !is_size(at, word)).flat_map(|(_, word)| word.chars());
    let mut counts = BTreeMap::new();
    for symbol in symbols.take(SAMPLE_BYTES) {
        *counts.entry(symbol.to_ascii_uppercase()).or_default() += 1;
    }
    counts
}

/// A maze written as a file.
pub struct Converted {
    pub text: Vec<u8>,
    /// The way that its start faces when the file is read. Not every format holds a heading.
    pub heading: Direction,
}

/// The maze as a file of that format, checked by reading it back. Only the heading may be lost.
pub fn convert(maze: &Maze, format: Format) -> Result<Converted, Unfit> {
    let maze = write::fitted(maze, format)?;
    let mut text = Buffer::default();
    write(&maze, format, &mut text).map_err(|_| OutOfMemory)?;
    let mut heading = read_back(&text.0, &maze)?;
    // A text maze gets `.` for its floor if spaces would be lost or misread.
    if heading.is_none() && format == Format::Text {
        text.0.iter_mut().filter(|byte| **byte == b' ').for_each(|floor| *floor = b'.');
        heading = read_back(&text.0, &maze)?;
    }
    Ok(Converted { text: text.0, heading: heading.ok_or(Unfit::ReadsBackChanged)? })
}

/// The heading of the start in this text, or `None` if it holds any other maze.
fn read_back(mut text: &[u8], maze: &Maze) -> Result<Option<Direction>, OutOfMemory> {
    let back = match read(&mut text, &Overrides::default()) {
        Ok(file) => file.maze,
        Err(ReadError::OutOfMemory(error)) => return Err(error),
        Err(_) => return Ok(None),
    };
    let is_same = back.rows().eq(maze.rows())
        && back.thin_walls() == maze.thin_walls()
        && back.start().position == maze.start().position;
    Ok(is_same.then_some(back.start().heading))
}
