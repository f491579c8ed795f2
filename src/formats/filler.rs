//! The limit on filler: titles, remarks and blank space. It stops an endless input.

use super::error::ParseError;
use super::line::Line;

const MOST_CHARACTERS: usize = 1_000_000;

/// Counts the characters since the last cell.
#[derive(Default)]
pub struct FillerCount(usize);

impl FillerCount {
    pub fn add(&mut self, characters: usize, line: &Line) -> Result<(), ParseError> {
        self.0 += characters;
        if self.0 > MOST_CHARACTERS {
            let cause = "over 1,000,000 characters in a row hold no cell of a maze";
            let hint = "check that this is the maze's file, or remove what is not the maze";
            return Err(ParseError::new(cause, hint).at(line.beginning()));
        }
        Ok(())
    }

    pub fn add_line(&mut self, line: &Line) -> Result<(), ParseError> {
        self.add(line.width() + 1, line)
    }

    pub fn reset(&mut self) {
        self.0 = 0;
    }
}
