//! Finding a gradebook's headings and rows in its text.

use super::columns::Columns;
use super::error::GradebookError;
use super::sheet::{Cell, Text};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

pub struct Table {
    pub delimiter: char,
    pub columns: Columns,
    pub headings: Vec<Cell>,
    /// Those below the headings.
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    /// The delimiter is the one that gives the most headings. A title may stand above them.
    pub fn find(text: &Text) -> Result<Self, GradebookError> {
        let tables = DELIMITERS.into_iter().filter_map(|delimiter| {
            let mut rows = text.rows(delimiter).into_iter();
            let (columns, headings) = rows.find_map(|row| Some((Columns::among(&row)?, row)))?;
            Some(Table { delimiter: delimiter.into(), columns, headings, rows: rows.collect() })
        });
        tables.max_by_key(|table| table.headings.len()).ok_or(GradebookError::NoHeadings)
    }
}

/// Whether some cell is like `17.5` or `20.00`, with that point. `1,000` may be a thousand.
pub fn has_decimals(rows: &[Vec<Cell>], point: char) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    rows.iter()
        .flatten()
        .filter_map(|cell| cell.text.split_once(point))
        .any(|(whole, fraction)| is_digits(whole) && is_digits(fraction) && fraction.len() != 3)
}
