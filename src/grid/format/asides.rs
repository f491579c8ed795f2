//! What a file holds besides its maze: titles, remarks and empty space.

use super::lines::Line;
use super::{Fault, ReadError};
use crate::words::quoted;

const LONGEST_GAP: usize = 1_000_000;

/// Something the user should know about how a line was read. The text is already printable.
#[derive(Clone, Debug)]
pub struct Note {
    pub line: usize,
    pub text: String,
}

/// A title or remark is mostly not cells, and has three or more other symbols.
/// So is the fence round a maze copied from a chat or a README.
pub fn is_prose(line: &Line, is_cell: impl Fn(char) -> bool) -> bool {
    let text = line.text.trim();
    let others = || text.chars().filter(|&character| !is_cell(character));
    let mut distinct = Vec::new();
    for character in others() {
        if distinct.len() < 3 && !distinct.contains(&character) {
            distinct.push(character);
        }
    }
    text.starts_with("```") || distinct.len() == 3 && 2 * others().count() > text.chars().count()
}

/// Counts consecutive characters that hold no cell, so that an endless input is refused.
#[derive(Default)]
pub struct Gap(usize);

impl Gap {
    pub fn widen(&mut self, characters: usize, line: &Line) -> Result<(), ReadError> {
        self.0 += characters;
        if self.0 > LONGEST_GAP {
            let cause = "over 1,000,000 characters in a row hold no cell of a maze";
            let cure = "check that this is the maze's file, or remove what is not the maze";
            return Err(Fault::new(cause, cure).at(line.beginning()).into());
        }
        Ok(())
    }

    pub fn pass(&mut self, line: &Line) -> Result<(), ReadError> {
        self.widen(line.text.chars().count() + 1, line)
    }

    pub fn close(&mut self) {
        self.0 = 0;
    }
}

/// The first title and the first remark that a reader skipped.
#[derive(Default)]
pub struct Skipped {
    title: Option<Note>,
    remark: Option<Note>,
}

impl Skipped {
    pub fn title(&mut self, line: &Line) {
        note_once(&mut self.title, line, "a title above the maze");
    }

    pub fn remark(&mut self, line: &Line) {
        note_once(&mut self.remark, line, "a remark below the maze");
    }

    pub fn has_remark(&self) -> bool {
        self.remark.is_some()
    }

    pub fn into_notes(self) -> Vec<Note> {
        self.title.into_iter().chain(self.remark).collect()
    }
}

fn note_once(note: &mut Option<Note>, line: &Line, kind: &str) {
    if note.is_none() && !line.is_blank() {
        let text = format!("skipped {kind}: {}", quoted(line.text.trim()));
        *note = Some(Note { line: line.number, text });
    }
}

pub fn rows_after_remark(row: &Line) -> Fault {
    let cause = "the maze seems to go on after a remark";
    let cure = "remove the remark, or put the maze's size on its first line to show where it ends";
    Fault::new(cause, cure).at(row.beginning())
}

/// `first_line` is the first that was not blank.
pub fn no_maze(first_line: Option<&Line>) -> Fault {
    match first_line {
        Some(line) => {
            Fault::new("there is no maze in this file", "check that this is the maze's file")
                .at(line.beginning())
        }
        None => Fault::new("the file is empty", "save the maze in it, and try again").at(Line {
            number: 1,
            ..Line::default()
        }
        .beginning()),
    }
}
