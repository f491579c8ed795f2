//! Choosing the reader for a file.

use std::io::Read;

use super::error::ReadError;
use super::format::Format;
use super::lines::Lines;
use super::maze_file::MazeFile;
use super::overrides::Overrides;
use super::{detect, mouse, rat, text};

/// Reads as the input arrives, and stops as soon as it passes a limit.
pub fn read(input: &mut dyn Read, overrides: &Overrides) -> Result<MazeFile, ReadError> {
    let mut lines = Lines::new(input)?;
    let format = match overrides.format {
        Some(format) => format,
        None => detect::format(&mut lines, overrides)?,
    };
    match format {
        Format::Rat => rat::read(&mut lines, overrides),
        Format::Mouse => mouse::read(&mut lines, overrides),
        Format::Text => text::read(&mut lines, overrides),
    }
}
