//! How a rat file's cells are spread over its lines, kept in constant memory.

use super::declared_size::DeclaredSize;
use crate::formats::error::ParseError;
use crate::formats::line::Line;
use crate::formats::symbols::is_rat_cell;
use crate::grid::Size;
use crate::support::text::count;

/// Lengths are in cells, and a line with no cell is not counted.
#[derive(Default)]
pub struct LineLengths {
    pub lines: usize,
    first: usize,
    last: usize,
    /// How many lines differ in length from the line before, and whether these two do.
    changes: usize,
    second_changed: bool,
    last_changed: bool,
    /// Then the first line wraps a cell or two early.
    size_is_on_first_line: bool,
    /// The cells so far of a line that comes in pieces.
    unfinished: usize,
    /// The error for the first line that is not as long as a row, in case lines are rows.
    pub wrong_length: Option<ParseError>,
}

impl LineLengths {
    pub fn add(&mut self, cells: usize, line: &Line, declared: Option<&DeclaredSize>) {
        self.unfinished += cells;
        if line.is_cut || self.unfinished == 0 {
            return;
        }
        let length = std::mem::take(&mut self.unfinished);
        self.lines += 1;
        if self.lines == 1 {
            (self.first, self.last) = (length, length);
            self.size_is_on_first_line = declared.is_some_and(|d| d.location.line == line.number);
        }
        self.last_changed = length != self.last;
        self.second_changed |= self.lines == 2 && self.last_changed;
        self.changes += usize::from(self.last_changed);
        self.last = length;

        let expected = declared.map_or(self.first, |declared| declared.size.columns);
        if length != expected && self.wrong_length.is_none() {
            let excess = line.text.match_indices(is_rat_cell).nth(expected);
            let location = excess.map_or_else(|| line.end(), |(byte, _)| line.location(byte));
            let cause = format!("this row has {}, not {expected}", count(length, "cell"));
            let hint =
                "give every row the same number of cells, and put that size on the first line";
            self.wrong_length = Some(ParseError::new(cause, hint).at(location));
        }
    }

    /// The size, if all lines are equally long and each is a row.
    pub fn as_rows(&self) -> Option<Size> {
        (self.changes == 0).then_some(Size { rows: self.lines, columns: self.first })
    }

    /// All but the last are equally long, as when an editor wraps one long line.
    pub fn are_wrapped(&self, columns: usize) -> bool {
        let early_wrap = self.size_is_on_first_line && self.second_changed && self.last < columns;
        self.changes <= usize::from(self.last_changed) + usize::from(early_wrap)
    }

    /// The first line of a wrong length, if there are as many lines as `size` has rows.
    pub fn wrong_row(&self, size: Size) -> Option<ParseError> {
        self.wrong_length.clone().filter(|_| self.lines == size.rows)
    }
}
