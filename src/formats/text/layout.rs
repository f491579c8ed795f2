//! Guessing a grid's layout: its empty lines, its indent, its separator and its size.

use super::sections::Sections;
use super::separator::Separator;
use super::separator_guess;
use super::symbol_grid::{Layout, SymbolGrid};
use crate::formats::error::ParseError;
use crate::formats::line::Line;
use crate::formats::overrides::Overrides;
use crate::formats::symbols::{self, SPACE};
use crate::grid::Size;

/// `separator_of` is given the rows that are not empty, without their indent.
pub fn guess<'a>(
    sections: &'a Sections,
    given: &Overrides,
    separator_of: impl Fn(&[&str]) -> Separator,
) -> Result<SymbolGrid<'a>, ParseError> {
    let lines = sections.row_lines();
    let mut rows = sections.row_texts();
    let has_lost_indent = given.lines.is_none() && has_lost_indent(&lines[0], &rows[1..]);
    let mut layout = Layout {
        first_row: *sections.rows.start(),
        last_row: *sections.rows.end(),
        lines_per_row: if is_double_spaced(lines, &rows) { 2 } else { 1 },
        skips_empty_lines: false,
        indent: shared_indent(&rows[usize::from(has_lost_indent)..]),
        empty_columns: 0,
        separator: Separator::None,
        size: Size::square(0),
    };
    rows.iter_mut().for_each(|row| *row = layout.cells_of(row));
    layout.separator = separator_of(&rows);
    let mut grid = SymbolGrid { lines: &sections.lines, layout };
    if layout.separator.has_visible_empty_rows() {
        grid.layout.skips_empty_lines = true;
        skip_outer_empty_rows(&mut grid);
        grid.layout.empty_columns = empty_columns(grid);
    } else {
        grid.refuse_tabs()?;
    }
    grid = grid.measured()?;
    if grid.first_empty_line().is_some() && given.lines.is_none() && are_stray(&rows, grid) {
        grid.layout.skips_empty_lines = true;
        grid = grid.measured()?;
    }
    Ok(grid)
}

/// A single empty line between two rows may be a row of floor, unless floor is not a space.
fn is_double_spaced(lines: &[Line], rows: &[&str]) -> bool {
    lines.iter().skip(1).step_by(2).all(|line| line.text.is_empty())
        && (lines.len() > 3 || has_visible_floor(rows))
}

fn indent_of(row: &&str) -> usize {
    row.len() - row.trim_start_matches([' ', '\t']).len()
}

/// When a maze is copied, its first row often loses the indent that the others keep.
fn has_lost_indent(first: &Line, others: &[&str]) -> bool {
    let indent = others.iter().map(indent_of).min().unwrap_or(0);
    if indent == 0
        || others.len() < 2
        || first.text.starts_with([' ', '\t'])
        || first.trimmed as usize == indent
    {
        return false;
    }
    let widths = others.iter().map(|row| row.chars().count() - indent);
    widths.clone().max() == Some(first.width()) && widths.clone().next_back() == Some(first.width())
}

/// An indent is floor, unless an outer wall follows it or floor is not a space.
fn shared_indent(rows: &[&str]) -> usize {
    let indent = rows.iter().map(indent_of).min().unwrap_or(0);
    if indent == 0 {
        return 0;
    }
    let rows: Vec<&str> = rows.iter().map(|row| &row[indent..]).collect();
    let walled_rows = rows.iter().filter(|row| !row.starts_with(' ')).count();
    if 2 * walled_rows > rows.len() || has_visible_floor(&rows) { indent } else { 0 }
}

/// No cell is a space, and some cell is another floor symbol.
fn has_visible_floor(rows: &[&str]) -> bool {
    let separator = separator_guess::guess(rows, None);
    let cells = || rows.iter().flat_map(|row| separator.symbols(row));
    cells().all(|symbol| symbol != SPACE) && cells().any(symbols::is_floor)
}

/// Empty lines are mistakes if floor is not a space, or if they would cut through both sides of a
/// walled maze that has its own ends.
fn are_stray(rows: &[&str], grid: SymbolGrid) -> bool {
    let [top, _, .., bottom] = rows else { return has_visible_floor(rows) };
    let separator = grid.layout.separator;
    let spaces = |row| separator.symbols(row).filter(|&symbol| symbol == SPACE).count();
    let is_open =
        |row: &&&str| row.starts_with(' ') || separator.count(row) < grid.layout.size.columns;
    let gaps = spaces(top) + spaces(bottom) + rows.iter().filter(is_open).count();
    let wall = separator.symbols(top).find(|&symbol| symbol != SPACE).unwrap_or(SPACE);
    let mut cells = rows.iter().flat_map(|row| separator.symbols(row));
    let has_ends = gaps > 0 || cells.any(|symbol| symbol != wall && symbol != SPACE);
    grid.layout.size.columns > 2 && gaps <= 2 && has_ends || has_visible_floor(rows)
}

/// A spreadsheet saves `,,,` for an empty row above or below the maze.
fn skip_outer_empty_rows(SymbolGrid { lines, layout }: &mut SymbolGrid) {
    let has_cells = |&index: &usize| {
        layout.separator.symbols(layout.cells_of(&lines[index].text)).any(|s| s != SPACE)
    };
    let rows = layout.first_row..=layout.last_row;
    if let (Some(first), Some(last)) = (rows.clone().find(has_cells), rows.rev().find(has_cells)) {
        (layout.first_row, layout.last_row) = (first, last);
    }
}

/// A spreadsheet's empty first columns are like an indent: floor, unless an outer wall follows.
fn empty_columns(grid: SymbolGrid) -> usize {
    let leading = |row| grid.layout.separator.symbols(row).position(|symbol| symbol != SPACE);
    let columns = grid.rows().filter_map(leading).min().unwrap_or(0);
    let walled_rows = grid.rows().filter(|row| leading(row) == Some(columns)).count();
    if 2 * walled_rows > grid.rows().count() { columns } else { 0 }
}
