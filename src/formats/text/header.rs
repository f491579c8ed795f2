//! The numbers above a grid. The grid's own shape says whether they are its size.

use super::sheet::Sheet;
use crate::formats::asides::rows_after_remark;
use crate::formats::lines::Line;
use crate::formats::{Note, ParseError, ReadError, SourceLocation};
use crate::grid::{Position, Size};
use crate::support::text::quoted;

/// A size and two places are six; any beyond that tell no more.
const MOST_NUMBERS: usize = 7;

pub fn is_numbers(line: &Line) -> bool {
    line.words().next().is_some()
        && line.words().all(|word| word.bytes().all(|b| b.is_ascii_digit()))
}

/// What a typical row looks like, to tell a header from a row of digits.
pub struct RowShape {
    pub is_digits: bool,
    characters: usize,
    words: usize,
}

impl RowShape {
    pub fn of(row: &Line) -> Self {
        let symbols = || row.words().flat_map(str::chars);
        RowShape {
            is_digits: 2 * symbols().filter(char::is_ascii_digit).count() >= symbols().count(),
            characters: row.text.trim().chars().count(),
            words: row.words().count(),
        }
    }

    /// Above digits, numbers are a header only if they are shorter than the rows.
    pub fn takes_for_header(&self, line: &Line) -> bool {
        let own = RowShape::of(line);
        let has_more_than_bits = line.text.contains(|digit| matches!(digit, '2'..='9'));
        let is_shorter = own.characters < self.characters && (own.words <= 2 || has_more_than_bits);
        let is_two_above_one = own.words == 2 && self.words == 1 && has_more_than_bits;
        is_numbers(line) && (!self.is_digits || is_shorter || is_two_above_one)
    }
}

pub struct Header {
    numbers: Vec<usize>,
    /// How many of the numbers give the size.
    size_numbers: usize,
    text: String,
    place: Option<SourceLocation>,
    grid: Size,
}

impl Header {
    /// Widens the sheet if the header shows that its last columns were lost as trailing spaces.
    pub fn of(lines: &[Line], sheet: &mut Sheet) -> Result<Self, ReadError> {
        let words = || lines.iter().flat_map(Line::words).take(MOST_NUMBERS);
        let numbers: Vec<usize> = words().map(|word| word.parse().unwrap_or(usize::MAX)).collect();
        let place = lines.first().map(Line::beginning);
        if let Some(columns) = width_claimed(&numbers, sheet.size.rows)
            && columns > sheet.size.columns
            && sheet.may_have_lost_columns()
        {
            let padded = Size { columns, ..sheet.size }.within_limits();
            sheet.size = padded.map_err(|limit| ParseError::from(limit).at(place.clone()))?;
        }
        Ok(Header {
            size_numbers: size_numbers(&numbers, sheet.size),
            text: quoted(&words().collect::<Vec<_>>().join(" ")),
            grid: sheet.size,
            numbers,
            place,
        })
    }

    /// Rows after a remark are refused, unless the size confirms that the maze had ended.
    pub fn confirm_end(&self, row_after_remark: Option<&Line>) -> Result<(), ReadError> {
        match row_after_remark {
            Some(row) if self.size_numbers == 0 => Err(rows_after_remark(row).into()),
            _ => Ok(()),
        }
    }

    /// Courses disagree on what further numbers mean, so the user has to say.
    pub fn doubt(&self) -> Option<ParseError> {
        let Header { text, grid, .. } = self;
        let fault = match self.size_numbers {
            all if all == self.numbers.len() => return None,
            0 => ParseError::new(
                format!("the numbers {text} are not the size of the grid, which is {grid}"),
                "mend the header or the rows, or give --start and --goal to pass over the header",
            ),
            _ => ParseError::new(
                format!(
                    "the numbers {text} hold more than the size, and courses differ on their order"
                ),
                "give --start and --goal, each as ROW,COLUMN counted from 0",
            ),
        };
        Some(fault.at(self.place.clone()))
    }

    pub fn note(&self) -> Option<Note> {
        let line = self.doubt()?.location?.line;
        Some(Note { line, text: format!("passed over the numbers {}", self.text) })
    }

    /// What the last four numbers would mean as the start and the goal, read in either order.
    pub fn possible_ends(&self) -> Vec<[Position; 2]> {
        let at = |row, column| Position { row, column };
        match self.numbers[self.size_numbers..] {
            [a, b, c, d] => vec![[at(a, b), at(c, d)], [at(b, a), at(d, c)]],
            _ => Vec::new(),
        }
    }
}

fn width_claimed(numbers: &[usize], rows: usize) -> Option<usize> {
    match *numbers {
        [side] if side == rows => Some(side),
        [height, width] | [width, height] if height == rows => Some(width),
        _ => None,
    }
}

/// `rows columns`, `columns rows`, or the number of rows alone.
fn size_numbers(numbers: &[usize], grid: Size) -> usize {
    match *numbers {
        [rows, columns, ..] if [grid, grid.transposed()].contains(&Size { rows, columns }) => 2,
        [_, _] => 0,
        [rows, ..] if rows == grid.rows => 1,
        _ => 0,
    }
}
