//! Guessing a grid's layout: its empty lines, its indent, its separator and its size. The numbers
//! above or below it are its header, and the grid's own shape says whether they are that size.

use super::grid::{GridLayout, SymbolGrid};
use super::sections::{Sections, numbers_in};
use super::separator::{self, Separator};
use crate::formats::error::{Note, ParseError, check_size};
use crate::formats::lines::FileLine;
use crate::formats::options::{Overrides, Where};
use crate::formats::symbols::{self, SPACE};
use crate::grid::{Position, Size};
use crate::support::text::quoted;

/// A size and two positions are six numbers, so a seventh is enough to show that there are more.
const MOST_NUMBERS: usize = 7;

/// The separator is guessed too, unless it is `known`.
pub fn guess<'a>(
    sections: &'a Sections,
    given: &Overrides,
    known: Option<Separator>,
) -> Result<SymbolGrid<'a>, ParseError> {
    let lines = sections.row_lines();
    let mut rows =
        Vec::from_iter(lines.iter().map(|line| &*line.text).filter(|text| !text.is_empty()));
    let has_lost_indent = given.lines.is_none() && has_lost_indent(&lines[0], &rows[1..]);
    let mut layout = GridLayout {
        first_row: *sections.rows.start(),
        last_row: *sections.rows.end(),
        lines_per_row: if is_double_spaced(lines, &rows) { 2 } else { 1 },
        skips_empty_lines: false,
        indent: shared_indent(&rows[usize::from(has_lost_indent)..]),
        empty_columns: 0,
        separator: Separator::None,
        size: Size::square(0),
    };
    if given.keeps_margins() {
        (layout.lines_per_row, layout.indent) = (1, 0);
    }
    rows.iter_mut().for_each(|row| *row = layout.cells_of(row));
    layout.separator = known.unwrap_or_else(|| separator::guess_with(&rows, given));
    let mut grid = SymbolGrid { lines: &sections.lines, layout };
    if layout.separator.has_visible_empty_rows() {
        grid.layout.skips_empty_lines = true;
        if !given.keeps_margins() {
            skip_outer_empty_rows(&mut grid);
            grid.layout.empty_columns = empty_columns(grid);
        }
    } else if let Some(row) = grid.rows().position(|text| text.contains('\t')) {
        let line = grid.row_line(row);
        line.refuse_tab_before(line.text.len())?;
    }
    grid = grid.measured()?;
    if given.keeps_margins() && layout.separator == Separator::None {
        let columns =
            lines.iter().map(|line| line.width() + line.trimmed as usize).fold(1, usize::max);
        grid.layout.size =
            check_size(Size { columns, ..grid.layout.size }, || lines[0].beginning())?;
    }
    if grid.first_empty_line().is_some()
        && given.lines.is_none()
        && empty_lines_are_mistakes(&rows, grid)
    {
        grid.layout.skips_empty_lines = true;
        grid = grid.measured()?;
    }
    Ok(grid)
}

/// Whether every second line is empty. In a file of three lines the empty one may instead be a row
/// of floor, so there the floor must be some other symbol than a space.
fn is_double_spaced(lines: &[FileLine], rows: &[&str]) -> bool {
    lines.iter().skip(1).step_by(2).all(|line| line.text.is_empty())
        && (lines.len() > 3 || has_visible_floor(rows))
}

fn least_indent(rows: &[&str]) -> usize {
    let indent = |row: &&str| row.len() - row.trim_start_matches([' ', '\t']).len();
    rows.iter().map(indent).min().unwrap_or(0)
}

/// When a maze is copied, its first row often loses the indent that the others keep.
fn has_lost_indent(first: &FileLine, others: &[&str]) -> bool {
    let indent = least_indent(others);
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

/// How many spaces to drop from the front of each row. They are kept as floor unless an outer wall
/// follows them, or the floor is some other symbol.
fn shared_indent(rows: &[&str]) -> usize {
    let indent = least_indent(rows);
    if indent == 0 {
        return 0;
    }
    let rows: Vec<&str> = rows.iter().map(|row| &row[indent..]).collect();
    let walled_rows = rows.iter().filter(|row| !row.starts_with(' ')).count();
    if 2 * walled_rows > rows.len() || has_visible_floor(&rows) { indent } else { 0 }
}

/// No cell is a space, and some cell is another floor symbol.
fn has_visible_floor(rows: &[&str]) -> bool {
    let separator = separator::guess(rows, None);
    let cells = || rows.iter().flat_map(|row| separator.symbols(row));
    cells().all(|symbol| symbol != SPACE) && cells().any(symbols::is_floor)
}

/// Empty lines are mistakes if floor is not a space, or if they would cut through both sides of a
/// walled maze that has its own ends.
fn empty_lines_are_mistakes(rows: &[&str], grid: SymbolGrid) -> bool {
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

/// A header with numbers other than the size. Courses disagree on what they mean.
pub struct UnclearHeader {
    /// What the user is told if the options name both ends, and if they don't.
    pub note: Note,
    pub error: ParseError,
    /// The starts and goals that the numbers could give.
    pub possible_ends: Vec<[Where; 2]>,
}

/// Widens the grid, if the header shows that its rows lost their trailing spaces. Refuses rows after
/// a remark, unless the size confirms that the maze had ended.
pub fn read_header(
    sections: &Sections,
    grid: &mut SymbolGrid,
) -> Result<Option<UnclearHeader>, ParseError> {
    let Some(first) = sections.header().next() else {
        return sections.refuse_rows_after_remark().map(|()| None);
    };
    let numbers: Vec<usize> = sections.header().flat_map(numbers_in).take(MOST_NUMBERS).collect();
    let mut size = grid.layout.size;
    if let Some(columns) = declared_width(&numbers, size.rows)
        && columns > size.columns
        && may_have_lost_columns(*grid)
    {
        size = check_size(Size { columns, ..size }, || first.beginning())?;
        grid.layout.size = size;
    }
    let words: Vec<&str> = sections.header().flat_map(FileLine::words).take(MOST_NUMBERS).collect();
    let text = quoted(&words.join(" "));
    let after_size = after_size(&numbers, size);
    let (problem, hint) = match after_size {
        Some([]) => return Ok(None),
        Some(_) => (
            "hold more than the size, and courses differ on their order".to_owned(),
            "give --start and --goal, each as ROW,COLUMN counted from 0",
        ),
        None => {
            sections.refuse_rows_after_remark()?;
            let hint =
                "mend the header or the rows, or pass over the header with --lines FIRST-LAST";
            (format!("are not the size of the grid, which is {size}"), hint)
        }
    };
    Ok(Some(UnclearHeader {
        note: Note::new(first.number, format!("passed over the numbers {text}")),
        error: ParseError::new(format!("the numbers {text} {problem}"), hint).at(first.beginning()),
        possible_ends: after_size.map_or(Vec::new(), possible_ends),
    }))
}

/// Four numbers as a start and a goal. They may give the row or the column first, and count from 0
/// or from 1.
fn possible_ends(numbers: &[usize]) -> Vec<[Where; 2]> {
    let &[a, b, c, d] = numbers else { return Vec::new() };
    let at = |row, column| Where::At(Position { row, column });
    let in_both_orders = |origin| {
        let [a, b, c, d] = [a, b, c, d].map(|number| number.wrapping_sub(origin));
        [[at(a, b), at(c, d)], [at(b, a), at(d, c)]]
    };
    let mut possible = [in_both_orders(0), in_both_orders(1)].concat();
    possible.dedup();
    possible
}

fn declared_width(numbers: &[usize], rows: usize) -> Option<usize> {
    match *numbers {
        [side] if side == rows => Some(side),
        [height, width] | [width, height] if height == rows => Some(width),
        _ => None,
    }
}

/// Whether an editor may have removed whole columns of trailing spaces: the floor is a space, and
/// the last column that is written is not an outer wall.
fn may_have_lost_columns(grid: SymbolGrid) -> bool {
    let GridLayout { separator, size, .. } = grid.layout;
    let last_column = grid.rows().filter_map(|row| separator.symbol_at(row, size.columns - 1));
    let mut cells = grid.rows().flat_map(|row| separator.symbols(row));
    let has_other_floor = cells.any(|symbol| symbol != SPACE && symbols::is_floor(symbol));
    !has_other_floor && 2 * last_column.filter(|s| symbols::is_wall(s)).count() <= size.rows
}

/// The other numbers, if the first are the grid's size: `rows columns`, `columns rows`, or one side.
fn after_size(numbers: &[usize], grid: Size) -> Option<&[usize]> {
    let is_size = |rows, columns| [grid, grid.transposed()].contains(&Size { rows, columns });
    match numbers {
        [rows, columns, others @ ..] if is_size(*rows, *columns) => Some(others),
        [_, _] => None,
        [rows, others @ ..] if *rows == grid.rows => Some(others),
        [columns] if *columns == grid.columns => Some(&[]),
        _ => None,
    }
}
