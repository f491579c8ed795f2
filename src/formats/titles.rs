//! Telling a title above a maze, or a remark below it, from a row; and skipping them.

use super::error::{Note, ParseError};
use super::lines::{FileLine, is_separator};
use super::symbols::is_wall_sign;
use crate::support::text::quoted;

/// A long line is judged by its beginning.
pub const JUDGED_BYTES: usize = 200;
const MOST_FILLER: usize = 1_000_000;

/// Whether a line is a title or a remark. It has three or more different symbols that are not
/// cells. Either most of it is such symbols, or it has a word and few walls, like
/// `# Made 2026-01-10`. A code fence counts too.
pub fn is_prose(text: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let text = text.trim();
    let text = &text[..text.floor_char_boundary(JUDGED_BYTES)];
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
    let is_single_cell = |word: &&str| word.len() == 1 && word.chars().all(&is_cell);
    let has_few_walls = text.matches(is_wall_sign).count() < 3
        && text.split(is_separator).filter(is_single_cell).count() < 3;
    is_mostly_other(text)
        || has_few_walls && text.split(|c: char| !c.is_alphanumeric()).any(is_word)
}

fn has_three_different(mut characters: impl Iterator<Item = char>) -> bool {
    let Some(first) = characters.next() else { return false };
    let Some(second) = characters.find(|&character| character != first) else { return false };
    characters.any(|character| character != first && character != second)
}

/// What a reader skips: titles, remarks and blank space. The limit on it stops an endless input
/// that holds no maze.
#[derive(Default)]
pub struct Filler {
    /// The characters since the last cell.
    count: usize,
    /// Notes on the first of each.
    pub title: Option<Note>,
    pub remark: Option<Note>,
}

impl Filler {
    pub fn add(&mut self, characters: usize, line: &FileLine) -> Result<(), ParseError> {
        self.count += characters;
        if self.count > MOST_FILLER {
            let cause = "over 1,000,000 characters in a row hold no cell of a maze";
            let hint = "check that this is the maze's file, or remove what is not the maze";
            return Err(ParseError::new(cause, hint).at(line.beginning()));
        }
        Ok(())
    }

    pub fn add_line(&mut self, line: &FileLine) -> Result<(), ParseError> {
        self.add(line.width() + 1, line)
    }

    pub fn reset(&mut self) {
        self.count = 0;
    }

    pub fn note_title(&mut self, line: &FileLine) {
        note_once(&mut self.title, line, "a title above the maze");
    }

    pub fn note_remark(&mut self, line: &FileLine) {
        note_once(&mut self.remark, line, "a remark below the maze");
    }

    pub fn into_notes(self) -> Vec<Note> {
        self.title.into_iter().chain(self.remark).collect()
    }
}

fn note_once(note: &mut Option<Note>, line: &FileLine, kind: &str) {
    if note.is_none() && !line.is_blank() {
        let text = format!("skipped {kind}: {}", quoted(line.text.trim()));
        *note = Some(Note::new(line.number, text));
    }
}

pub fn rows_after_remark(row: &FileLine) -> ParseError {
    let cause = "the maze seems to go on after a remark";
    let hint =
        "remove the remark, or put the maze's size on its first line, or give --lines FIRST-LAST";
    ParseError::new(cause, hint).at(row.beginning())
}
