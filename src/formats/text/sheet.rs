//! A file's rows as a grid of symbols.

use super::layout::{Layout, Rows};
use super::symbols::{self, SPACE};
use crate::formats::lines::Line;
use crate::formats::{Note, ParseError, ReadError, SourceLocation};
use crate::grid::{Position, Size};

pub struct Sheet {
    pub rows: Vec<Line>,
    pub layout: Layout,
    /// As wide as the widest row; the others are padded with floor.
    pub size: Size,
    /// The first empty line that was dropped from between rows of separated cells.
    stray_empty_line: Option<usize>,
}

impl Sheet {
    pub fn of(mut rows: Vec<Line>) -> Result<Self, ReadError> {
        drop_alternating_empty_lines(&mut rows);
        drop_shared_indent(&mut rows);
        let layout = Layout::of(texts(&rows));
        let mut stray_empty_line = None;
        if layout.has_no_blank_rows() {
            stray_empty_line = rows.iter().find(|row| row.text.is_empty()).map(|row| row.number);
            rows.retain(|row| !row.text.is_empty());
            drop_bare_separators_round(&mut rows, layout);
        } else {
            refuse_tabs(&rows)?;
        }
        let columns = rows.iter().map(|row| layout.fields(&row.text).count()).max().unwrap_or(0);
        let size = Size { rows: rows.len(), columns: columns.max(1) }.within_limits();
        let size =
            size.map_err(|limit| ParseError::from(limit).at(rows.last().map(Line::beginning)))?;
        Ok(Sheet { rows, layout, size, stray_empty_line })
    }

    /// The symbols written in a row, which may be fewer than the columns.
    pub fn symbols(&self, row: usize) -> impl Iterator<Item = &str> {
        self.layout.fields(&self.rows[row].text).map(|field| self.layout.symbol(field))
    }

    pub fn cells(&self) -> impl Iterator<Item = (Position, &str)> {
        (0..self.size.rows).flat_map(move |row| {
            let symbols = self.symbols(row).enumerate();
            symbols.map(move |(column, symbol)| (Position { row, column }, symbol))
        })
    }

    pub fn place(&self, position: Position) -> SourceLocation {
        let row = &self.rows[position.row];
        let field = self.layout.fields(&row.text).nth(position.column);
        field.map_or_else(|| row.ending(), |field| row.place_of(field.trim_start()))
    }

    /// Spaces are floor here, and the last column written is no outer wall.
    pub fn may_have_lost_columns(&self) -> bool {
        let last_symbol = |row| self.symbols(row).nth(self.size.columns - 1);
        let walled = (0..self.size.rows).filter_map(last_symbol).filter(|s| symbols::is_wall(s));
        let has_other_floor = self.cells().any(|(_, s)| s != SPACE && symbols::is_floor(s));
        !has_other_floor && 2 * walled.count() <= self.size.rows
    }

    pub fn note(&self) -> Option<Note> {
        let text = "skipped an empty line between rows".to_owned();
        self.stray_empty_line.map(|line| Note { line, text })
    }
}

fn texts(rows: &[Line]) -> impl Rows<'_> {
    rows.iter().map(|row| row.text.as_str()).filter(|text| !text.is_empty())
}

/// Double spacing. One empty line between two rows proves none, unless floor is written otherwise.
fn drop_alternating_empty_lines(rows: &mut Vec<Line>) {
    let alternate = rows.iter().skip(1).step_by(2).all(|row| row.text.is_empty());
    if alternate && (rows.len() > 3 || has_visible_floor(texts(rows))) {
        let mut is_row = [true, false].into_iter().cycle();
        rows.retain(|_| is_row.next() == Some(true));
    }
}

/// An indent is floor, unless an outer wall follows it or floor is written otherwise.
fn drop_shared_indent(rows: &mut [Line]) {
    let indent_of = |text: &str| text.len() - text.trim_start_matches([' ', '\t']).len();
    let indent = texts(rows).map(indent_of).min().unwrap_or(0);
    let unindented = || texts(rows).map(move |text| &text[indent..]);
    if indent > 0 && (begin_with_a_wall(unindented()) || has_visible_floor(unindented())) {
        for row in rows.iter_mut().filter(|row| !row.text.is_empty()) {
            row.text.drain(..indent);
            row.offset += indent;
        }
    }
}

fn begin_with_a_wall<'a>(rows: impl Rows<'a>) -> bool {
    2 * rows.clone().filter(|row| !row.starts_with(' ')).count() > rows.count()
}

/// No cell is a space, and some cell is another floor symbol.
fn has_visible_floor<'a>(rows: impl Rows<'a>) -> bool {
    let layout = Layout::of(rows.clone());
    let mut cells = rows.flat_map(|row| layout.fields(row)).map(|field| layout.symbol(field));
    let mut has_floor = false;
    let has_no_space = cells.all(|symbol| {
        has_floor |= symbols::is_floor(symbol);
        symbol != SPACE
    });
    has_no_space && has_floor
}

/// A spreadsheet saves `,,,` for an empty row above or below the maze.
fn drop_bare_separators_round(rows: &mut Vec<Line>, layout: Layout) {
    let has_cells = |row: &Line| layout.fields(&row.text).next().is_some();
    if let (Some(first), Some(last)) =
        (rows.iter().position(has_cells), rows.iter().rposition(has_cells))
    {
        rows.truncate(last + 1);
        rows.drain(..first);
    }
}

fn refuse_tabs(rows: &[Line]) -> Result<(), ReadError> {
    rows.iter().try_for_each(|row| row.refuse_tab_before(row.text.len()))
}
