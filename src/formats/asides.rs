//! What a file holds besides its maze: titles, remarks and empty space.

use super::lines::Line;
use super::{ParseError, ReadError};
use crate::support::text::quoted;

const LONGEST_GAP: usize = 1_000_000;

/// Something the user should know about how a line was read. The text is already printable.
#[derive(Clone, Debug)]
pub struct Note {
    pub line: usize,
    pub text: String,
}

/// A title or remark is mostly not cells, and has three or more other symbols. So is a line with a
/// word and hardly a wall, such as `# Made 2026-01-10`, and the fence round a maze copied from a chat.
pub fn is_prose(line: &Line, is_cell: impl Fn(char) -> bool) -> bool {
    let text = line.text.trim();
    if text.starts_with("```") {
        return true;
    }
    let is_other = |character: &char| !is_cell(*character);
    if !has_three_different(text.chars().filter(is_other)) {
        return false;
    }
    let is_mostly_other =
        |text: &str| 2 * text.chars().filter(is_other).count() > text.chars().count();
    let is_word = |word: &str| {
        word.chars().all(char::is_alphabetic)
            && is_mostly_other(word)
            && has_three_different(word.chars().filter(is_other))
    };
    let walls = text.matches(['#', '%', '█', '*']).count();
    let lone_cells =
        line.words().filter(|word| word.len() == 1 && word.chars().all(&is_cell)).count();
    is_mostly_other(text)
        || walls.max(lone_cells) < 3 && text.split(|c: char| !c.is_alphanumeric()).any(is_word)
}

fn has_three_different(mut characters: impl Iterator<Item = char>) -> bool {
    let Some(first) = characters.next() else { return false };
    let Some(second) = characters.find(|&character| character != first) else { return false };
    characters.any(|character| character != first && character != second)
}

/// Counts consecutive characters that hold no cell, so that an endless input is refused.
#[derive(Default)]
pub struct Gap(usize);

impl Gap {
    pub fn widen(&mut self, characters: usize, line: &Line) -> Result<(), ReadError> {
        self.0 += characters;
        if self.0 > LONGEST_GAP {
            let cause = "over 1,000,000 characters in a row hold no cell of a maze";
            let hint = "check that this is the maze's file, or remove what is not the maze";
            return Err(ParseError::new(cause, hint).at(line.beginning()).into());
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

pub fn rows_after_remark(row: &Line) -> ParseError {
    let cause = "the maze seems to go on after a remark";
    let hint = "remove the remark, or put the maze's size on its first line to show where it ends";
    ParseError::new(cause, hint).at(row.beginning())
}

/// `first_line` is the first that was not blank.
pub fn no_maze(first_line: Option<&Line>) -> ParseError {
    match first_line {
        Some(line) => {
            ParseError::new("there is no maze in this file", "check that this is the maze's file")
                .at(line.beginning())
        }
        None => ParseError::new("the file is empty", "save the maze in it, and try again")
            .at(Line { number: 1, ..Line::default() }.beginning()),
    }
}
