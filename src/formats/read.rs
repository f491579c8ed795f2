//! Choosing the reader for a file.

use std::io::Read;

use super::error::{ParseError, ReadError};
use super::format::Format;
use super::lines::Lines;
use super::maze_file::MazeFile;
use super::overrides::Overrides;
use super::{detect, ends, mouse, png, rat, text};

/// How other files that are not text begin, and what to call them.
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
pub fn read(input: &mut dyn Read, overrides: &Overrides) -> Result<MazeFile, ReadError> {
    let mut first_bytes = Vec::new();
    input.take(10).read_to_end(&mut first_bytes)?;
    refuse_other_files(&first_bytes)?;
    let mut input = first_bytes.chain(input);
    let mut file = match first_bytes.starts_with(b"\x89PNG") {
        true => png::read(&mut input, overrides)?,
        false => read_lines(&mut Lines::new(&mut input, overrides.lines), overrides)?,
    };
    if file.format() != Format::Text && !overrides.costs.is_empty() {
        let cause = format!("this is a {} maze, and only a text maze has costs", file.format());
        let hint = "leave out --cost, or convert the maze --to text and draw its terrain there";
        return Err(ParseError::new(cause, hint).into());
    }
    file.notes.extend(ends::note_on_several_goals(&file.maze, overrides));
    Ok(file)
}

fn read_lines(lines: &mut Lines, overrides: &Overrides) -> Result<MazeFile, ReadError> {
    let format = match overrides.format {
        Some(format) => format,
        None => detect::format(lines, overrides)?,
    };
    match format {
        Format::Rat => rat::read(lines, overrides),
        Format::Mouse => mouse::read(lines, overrides),
        Format::Text | Format::Rooms | Format::Png => text::read(lines, overrides),
    }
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
