//! The numbers above or below a grid. The grid's own shape says whether they are its size.

use super::sections::Sections;
use super::symbol_grid::SymbolGrid;
use crate::formats::error::{Note, ParseError, SourceLocation};
use crate::formats::line::Line;
use crate::formats::option_values::Where;
use crate::formats::symbols::{self, SPACE};
use crate::formats::titles::rows_after_remark;
use crate::grid::{Position, Size};
use crate::support::text::quoted;

/// A size and two positions are six numbers, so a seventh is enough to show that there are more.
const MOST_NUMBERS: usize = 7;

pub struct Header {
    /// Wider than the rows, if the header shows that they lost their trailing spaces.
    pub grid_size: Size,
    numbers: Vec<usize>,
    /// How many of the numbers give the size.
    size_numbers: usize,
    text: String,
    location: Option<SourceLocation>,
}

impl Header {
    /// Also refuses rows after a remark, unless the size confirms that the maze had ended.
    pub fn of(sections: &Sections, grid: SymbolGrid) -> Result<Self, ParseError> {
        let words: Vec<&str> = sections.header().flat_map(Line::words).take(MOST_NUMBERS).collect();
        let numbers: Vec<usize> = words.iter().map(|w| w.parse().unwrap_or(usize::MAX)).collect();
        let location = sections.header().next().map(Line::beginning);
        let mut grid_size = grid.layout.size;
        if let Some(columns) = declared_width(&numbers, grid_size.rows)
            && columns > grid_size.columns
            && may_have_lost_columns(grid)
        {
            let padded = Size { columns, ..grid_size }.within_limits();
            grid_size = padded.map_err(|limit| ParseError::from(limit).at(location.clone()))?;
        }
        let size_numbers = size_numbers(&numbers, grid_size);
        if let Some(row) = sections.row_after_remark().filter(|_| size_numbers == 0) {
            return Err(rows_after_remark(row));
        }
        Ok(Header { grid_size, numbers, size_numbers, text: quoted(&words.join(" ")), location })
    }

    /// Courses disagree on what further numbers mean, so the user has to say.
    pub fn require_only_a_size(&self) -> Result<(), ParseError> {
        let Header { text, grid_size, .. } = self;
        let error = match self.size_numbers {
            all if all == self.numbers.len() => return Ok(()),
            0 => ParseError::new(
                format!("the numbers {text} are not the size of the grid, which is {grid_size}"),
                "mend the header or the rows, or pass over the header with --lines FIRST-LAST",
            ),
            _ => ParseError::new(
                format!(
                    "the numbers {text} hold more than the size, and courses differ on their order"
                ),
                "give --start and --goal, each as ROW,COLUMN counted from 0",
            ),
        };
        Err(error.at(self.location.clone()))
    }

    pub fn note(&self) -> Option<Note> {
        let line = self.require_only_a_size().err()?.location?.line;
        Some(Note::new(line, format!("passed over the numbers {}", self.text)))
    }

    /// The four numbers after the size as a start and a goal. They may give the row or the column
    /// first, and count from 0 or from 1.
    pub fn possible_ends(&self) -> Vec<[Where; 2]> {
        let [a, b, c, d] = self.numbers[self.size_numbers..] else { return Vec::new() };
        if self.size_numbers == 0 {
            return Vec::new();
        }
        let mut possible = Vec::new();
        for (origin, numbers) in
            [0, 1].into_iter().flat_map(|o| [(o, [a, b, c, d]), (o, [b, a, d, c])])
        {
            let [a, b, c, d] = numbers.map(|number| number.wrapping_sub(origin));
            possible
                .push([(a, b), (c, d)].map(|(row, column)| Where::At(Position { row, column })));
        }
        possible.dedup();
        possible
    }
}

fn declared_width(numbers: &[usize], rows: usize) -> Option<usize> {
    match *numbers {
        [side] if side == rows => Some(side),
        [height, width] | [width, height] if height == rows => Some(width),
        _ => None,
    }
}

/// Spaces are floor here, and the last column written is not an outer wall.
fn may_have_lost_columns(grid: SymbolGrid) -> bool {
    let size = grid.layout.size;
    let walls = grid.cells().filter(|(at, s)| at.column == size.columns - 1 && symbols::is_wall(s));
    let has_other_floor = grid.cells().any(|(_, s)| s != SPACE && symbols::is_floor(s));
    !has_other_floor && 2 * walls.count() <= size.rows
}

/// `rows columns`, `columns rows`, or either of them alone.
fn size_numbers(numbers: &[usize], grid: Size) -> usize {
    match *numbers {
        [rows, columns, ..] if [grid, grid.transposed()].contains(&Size { rows, columns }) => 2,
        [_, _] => 0,
        [rows, ..] if rows == grid.rows => 1,
        [columns] if columns == grid.columns => 1,
        _ => 0,
    }
}
