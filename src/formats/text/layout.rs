//! Guessing a grid's layout: its double spacing, its indent, its separator and its size.

use std::ops::RangeInclusive;

use super::separator::{RowTexts, Separator};
use super::symbol_grid::{Layout, SymbolGrid};
use crate::formats::error::{Note, ParseError, check_size};
use crate::formats::lines::Line;
use crate::formats::symbols::{self, SPACE};
use crate::grid::Size;

/// The first and the last of the lines at `rows` are not empty.
pub fn guess(
    lines: &[Line],
    rows: RangeInclusive<usize>,
) -> Result<(Layout, Option<Note>), ParseError> {
    let row_lines = &lines[rows.clone()];
    let texts = row_lines.iter().map(|line| line.text.as_str()).filter(|text| !text.is_empty());
    let indent = shared_indent(texts.clone());
    let mut layout = Layout {
        first_row: *rows.start(),
        last_row: *rows.end(),
        lines_per_row: if is_double_spaced(row_lines, texts.clone()) { 2 } else { 1 },
        indent,
        separator: Separator::guess(texts.map(|text| &text[indent..])),
        size: Size::square(0),
    };
    let mut note = None;
    if layout.separator.skips_empty_lines() {
        let empty = row_lines.iter().step_by(layout.lines_per_row).find(|l| l.text.is_empty());
        note = empty.map(|line| Note::new(line.number, "skipped an empty line between rows"));
        skip_outer_empty_rows(lines, &mut layout);
    } else {
        refuse_tabs(SymbolGrid { lines, layout })?;
    }
    layout.size = measure(SymbolGrid { lines, layout })?;
    Ok((layout, note))
}

/// A single empty line between two rows may be a row of floor, unless floor is not a space.
fn is_double_spaced<'a>(rows: &[Line], texts: impl RowTexts<'a>) -> bool {
    rows.iter().skip(1).step_by(2).all(|row| row.text.is_empty())
        && (rows.len() > 3 || has_visible_floor(texts))
}

/// An indent is floor, unless an outer wall follows it or floor is not a space.
fn shared_indent<'a>(rows: impl RowTexts<'a>) -> usize {
    let indent_of = |text: &str| text.len() - text.trim_start_matches([' ', '\t']).len();
    let indent = rows.clone().map(indent_of).min().unwrap_or(0);
    let rows = rows.map(move |text| &text[indent..]);
    let walled_rows = rows.clone().filter(|row| !row.starts_with(' ')).count();
    if indent > 0 && (2 * walled_rows > rows.clone().count() || has_visible_floor(rows)) {
        return indent;
    }
    0
}

/// No cell is a space, and some cell is another floor symbol.
fn has_visible_floor<'a>(rows: impl RowTexts<'a>) -> bool {
    let separator = Separator::guess(rows.clone());
    let cells = || rows.clone().flat_map(|row| separator.symbols(row));
    cells().all(|symbol| symbol != SPACE) && cells().any(symbols::is_floor)
}

/// A spreadsheet saves `,,,` for an empty row above or below the maze.
fn skip_outer_empty_rows(lines: &[Line], layout: &mut Layout) {
    let has_cells = |&index: &usize| {
        layout.separator.fields(layout.without_indent(&lines[index].text)).next().is_some()
    };
    let rows = layout.first_row..=layout.last_row;
    if let (Some(first), Some(last)) = (rows.clone().find(has_cells), rows.rev().find(has_cells)) {
        (layout.first_row, layout.last_row) = (first, last);
    }
}

fn refuse_tabs(grid: SymbolGrid) -> Result<(), ParseError> {
    let Some(row) = grid.rows().position(|text| text.contains('\t')) else { return Ok(()) };
    let line = grid.row_line(row);
    line.refuse_tab_before(line.text.len())
}

/// A grid is as wide as its widest row.
fn measure(grid: SymbolGrid) -> Result<Size, ParseError> {
    let widths = grid.rows().map(|text| grid.layout.separator.fields(text).count());
    let size = Size { rows: grid.rows().count(), columns: widths.fold(1, usize::max) };
    check_size(size, || grid.row_line(size.rows - 1).beginning())
}
