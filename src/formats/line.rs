//! One line of a file, and locations in it.

use super::error::{ParseError, SourceLocation};

/// How many characters an error shows of a line.
const EXCERPT_WIDTH: usize = 72;

/// A line without its line end, or a piece of a very long one.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: String,
    pub number: usize,
    /// How many of the line's characters come before `text`.
    pub offset: usize,
    /// The line goes on in the next piece.
    pub is_cut: bool,
    /// How many bytes `trim_end` took off.
    pub trimmed: u32,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    pub fn trim_end(&mut self) {
        let length = self.text.trim_end().len();
        self.trimmed = (self.text.len() - length) as u32;
        self.text.truncate(length);
    }

    pub fn width(&self) -> usize {
        self.text.chars().count()
    }

    /// What stands between whitespace, commas, semicolons and a spreadsheet's quotes.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }

    /// Where a character is a cell, nobody can tell which column follows a tab.
    pub fn refuse_tab_before(&self, byte: usize) -> Result<(), ParseError> {
        let Some(tab) = self.text[..byte].find('\t') else { return Ok(()) };
        let cause = "a tab in a row could stand for any number of cells";
        Err(ParseError::new(cause, "replace it with spaces").at(self.location(tab)))
    }

    /// The location of the character that starts at this byte of the text.
    pub fn location(&self, byte: usize) -> SourceLocation {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(byte));
        let preceding = before.chars().count();
        let following = after.chars().take(EXCERPT_WIDTH + 1).count();
        let shown_before =
            preceding.min(EXCERPT_WIDTH.saturating_sub(following).max(EXCERPT_WIDTH / 2));
        let shown_after = following.min(EXCERPT_WIDTH - shown_before);
        let ellipsis = |is_cut: bool| is_cut.then_some('…').into_iter();
        SourceLocation {
            line: self.number,
            column: self.offset + preceding + 1,
            before: ellipsis(shown_before < preceding)
                .chain(before.chars().skip(preceding - shown_before))
                .collect(),
            after: after
                .chars()
                .take(shown_after)
                .chain(ellipsis(shown_after < following))
                .collect(),
        }
    }

    /// The location of `part`, which is a slice of this line's text.
    pub fn location_of(&self, part: &str) -> SourceLocation {
        self.location(part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()))
    }

    /// The location of the first character that is not blank.
    pub fn beginning(&self) -> SourceLocation {
        self.location_of(self.text.trim_start())
    }

    /// The location just past the last character that is not blank.
    pub fn end(&self) -> SourceLocation {
        self.location(self.text.trim_end().len())
    }
}

pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}
