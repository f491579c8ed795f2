//! Telling a file's rows from its titles, header and remarks.

use super::layout::Layout;
use super::{drawing, header, symbols};
use crate::formats::asides::{Gap, Skipped, is_prose, no_maze};
use crate::formats::lines::{Line, Lines};
use crate::formats::{Overrides, ParseError, ReadError};
use crate::grid::{MAX_SIDE, Size, TooLarge};
use crate::support::memory::{self, TryPush};

/// Lines that may yet turn out to be a header don't count against the limits.
const HEADER_ALLOWANCE: usize = 8;

pub struct Parts {
    /// The lines of numbers above and below the rows.
    pub numbers: Vec<Line>,
    /// The first and the last are not empty.
    pub rows: Vec<Line>,
    pub row_after_remark: Option<Line>,
    /// The titles, the remarks, and all that follows a remark.
    pub prose: Vec<Line>,
    pub skipped: Skipped,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Empty,
    Prose,
    Numbers,
    Row,
}

struct Sorted {
    line: Line,
    kind: Kind,
}

impl Parts {
    pub fn read(lines: &mut Lines, overrides: &Overrides) -> Result<Self, ReadError> {
        let mut lines = gather(lines, overrides)?;
        if overrides.names_everything() {
            reclaim_rows_of_terrain(&mut lines, overrides);
        }
        mark_numbers(&mut lines);
        let Some(first) = lines.iter().position(|sorted| sorted.kind == Kind::Row) else {
            let first_line = lines.iter().map(|sorted| &sorted.line).find(|line| !line.is_blank());
            return Err(no_maze(first_line).into());
        };
        let above_remark = lines[first..].iter().take_while(|sorted| sorted.kind != Kind::Prose);
        let rows = above_remark.enumerate().filter(|(_, sorted)| sorted.kind == Kind::Row);
        let last = first + rows.last().map_or(0, |(index, _)| index);

        let mut parts = Parts {
            numbers: Vec::new(),
            rows: memory::with_capacity(last + 1 - first)?,
            row_after_remark: None,
            prose: Vec::new(),
            skipped: Skipped::default(),
        };
        for (index, Sorted { line, kind }) in lines.into_iter().enumerate() {
            match kind {
                _ if (first..=last).contains(&index) => parts.rows.push(line),
                Kind::Empty => {}
                Kind::Numbers if parts.skipped.has_remark() => {}
                Kind::Numbers => parts.numbers.try_push(line)?,
                Kind::Prose => {
                    let skip = if index < first { Skipped::title } else { Skipped::remark };
                    skip(&mut parts.skipped, &line);
                    parts.prose.try_push(line)?;
                }
                Kind::Row => {
                    parts.row_after_remark.get_or_insert_with(|| line.clone());
                    parts.prose.try_push(line)?;
                }
            }
        }
        Ok(parts)
    }
}

/// Walls and floors, and what stands between them.
pub fn is_drawn_with(character: char) -> bool {
    let mut bytes = [0; 4];
    let symbol = &*character.encode_utf8(&mut bytes);
    symbols::is_wall(symbol)
        || symbols::is_floor(symbol)
        || drawing::is_stroke(character)
        || matches!(character, ',' | ';' | '\t' | '"')
}

/// Reads every line, without its trailing spaces, and stops at the first sign of a limit passed.
fn gather(lines: &mut Lines, overrides: &Overrides) -> Result<Vec<Sorted>, ReadError> {
    let mut sorted: Vec<Sorted> = Vec::new();
    let mut gap = Gap::default();
    let mut extent = Extent::default();
    let (mut has_begun, mut has_ended) = (false, false);
    while let Some(mut line) = lines.next()? {
        let follows_prose = sorted.last().is_some_and(|previous| previous.kind == Kind::Prose);
        let kind = kind_of(&line, follows_prose, overrides);
        has_begun = has_begun || kind == Kind::Row && !header::is_numbers(&line);
        has_ended |= has_begun && kind == Kind::Prose && !overrides.names_everything();
        let length = line.text.trim_end().len();
        if kind == Kind::Row && !has_ended {
            gap.close();
            gap.widen(line.text.len() - length, &line)?;
            extent
                .add(&line, sorted.len())
                .map_err(|limit| ParseError::from(limit).at(line.beginning()))?;
        } else {
            gap.pass(&line)?;
        }
        line.text.truncate(length);
        sorted.try_push(Sorted { line, kind })?;
    }
    Ok(sorted)
}

/// The least size that the rows so far could have, whatever their layout proves to be.
#[derive(Default)]
struct Extent {
    rows: usize,
    columns: usize,
    longest_text: usize,
}

impl Extent {
    fn add(&mut self, row: &Line, earlier_lines: usize) -> Result<(), TooLarge> {
        // Even with every second line empty and a million characters of titles, that is too many.
        if row.is_cut || earlier_lines > 3 * MAX_SIDE {
            return Err(TooLarge);
        }
        self.rows += 1;
        // Measuring every row would take longer than reading it, and a few give the same bound.
        if row.text.len() > self.longest_text || self.rows.is_multiple_of(64) {
            self.longest_text = self.longest_text.max(row.text.len());
            self.columns = self.columns.max(Layout::fewest_cells(row.text.trim()));
        }
        let rows = self.rows.saturating_sub(HEADER_ALLOWANCE);
        Size { rows, columns: self.columns }.within_limits().map(drop)
    }
}

fn kind_of(line: &Line, follows_prose: bool, overrides: &Overrides) -> Kind {
    let is_named = |c| overrides.names_as_wall(c);
    let is_underline = follows_prose && line.text.trim().chars().all(|c| c == '=' && !is_named(c));
    if line.is_blank() {
        Kind::Empty
    } else if is_underline
        || is_prose(line, |c| is_drawn_with(c) || is_named(c)) && !header::is_numbers(line)
    {
        Kind::Prose
    } else {
        Kind::Row
    }
}

/// Whether a title or remark might be taken for one of the rows, given these options.
pub fn might_be_a_row(prose: &Line, rows: &[Line], overrides: &Overrides) -> bool {
    let width = |line: &Line| line.offset + line.text.chars().count();
    let has_wall = |line: &Line| line.text.contains(|c| overrides.names_as_wall(c));
    let could_set_the_width =
        || !rows.iter().any(has_wall) || rows.iter().any(|row| width(row) == width(prose));
    kind_of(prose, true, overrides) == Kind::Row
        || overrides.names_everything() && has_wall(prose) && could_set_the_width()
}

/// When the user names wall, start and goal, any other symbol is floor, so a row may look like
/// prose. It is a row if it is as wide as the others and holds a wall or lies between two rows.
fn reclaim_rows_of_terrain(lines: &mut [Sorted], overrides: &Overrides) {
    let width = |sorted: &Sorted| sorted.line.text.chars().count();
    let has_wall = |sorted: &Sorted| sorted.line.text.contains(|c| overrides.names_as_wall(c));
    let typical =
        |kind| middle(lines.iter().filter(move |sorted| sorted.kind == kind && has_wall(sorted)));
    let Some(usual_width) = typical(Kind::Row).or_else(|| typical(Kind::Prose)).map(width) else {
        return;
    };
    let is_sure = |sorted: &Sorted| {
        width(sorted) == usual_width
            && (sorted.kind == Kind::Row || has_wall(sorted))
            && !header::is_numbers(&sorted.line)
    };
    if let (Some(first), Some(last)) =
        (lines.iter().position(is_sure), lines.iter().rposition(is_sure))
    {
        for sorted in lines[first..=last].iter_mut().filter(|sorted| width(sorted) == usual_width) {
            sorted.kind = Kind::Row;
        }
    }
}

/// Lines of numbers that are not rows: a header above, or the places of the start and goal below.
fn mark_numbers(lines: &mut [Sorted]) {
    let rows = lines.iter().filter(|sorted| sorted.kind == Kind::Row);
    let Some(typical_row) = middle(rows).map(|sorted| header::RowShape::of(&sorted.line)) else {
        return;
    };
    let mark = |sorted: &mut Sorted| {
        if sorted.kind == Kind::Row && typical_row.takes_for_header(&sorted.line) {
            sorted.kind = Kind::Numbers;
        }
        sorted.kind != Kind::Row
    };
    lines.iter_mut().all(mark);
    if !typical_row.is_digits {
        lines.iter_mut().rev().all(mark);
    }
}

fn middle<T>(mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
    items.nth(items.clone().count() / 2)
}
