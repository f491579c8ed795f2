//! The rows of a maze that one line of output may hold.

use crate::grade::printed_maze::{Row, Symbol};
use crate::lab::Lab;

/// No maze that a program prints by mistake is wider, and endless output must not be kept.
const WIDEST_OTHER_ROW: usize = 1000;

/// The line's rows if it is read as part of a maze of that many columns.
pub fn of_width(lab: &Lab, columns: usize, line: &str) -> Box<dyn Iterator<Item = Row>> {
    if lab.symbols.separator.is_none() {
        return Box::new(unseparated_row(lab, columns, line).into_iter());
    }
    let cells = separated_cells(lab, columns, line);
    Box::new((0..cells.len() / columns).map(move |row| cells[row * columns..][..columns].to_vec()))
}

/// The line as a row, if it is plainly one of some maze.
pub fn of_any_width(lab: &Lab, line: &str) -> Option<Row> {
    // A prompt may stand before the first row.
    let after_prompt = line.rsplit([':', '?']).next().filter(|_| lab.symbols.separator.is_some());
    let row: Row = symbols(lab, after_prompt.unwrap_or(line)).take(WIDEST_OTHER_ROW).collect();
    let is_row =
        row.len() >= 3 && row.contains(&Symbol::Wall) && row.iter().all(|symbol| symbol.is_known());
    is_row.then_some(row)
}

/// Where a lab separates its cells, the spaces, commas and brackets round them don't count.
fn symbols(lab: &Lab, line: &str) -> impl Iterator<Item = Symbol> {
    let is_ignored = move |c: char| {
        lab.symbols.separator.is_some() && (c.is_whitespace() || ",;|'\"[](){}".contains(c))
    };
    line.trim_end().chars().filter(move |&c| !is_ignored(c)).map(move |c| Symbol::read(lab, c))
}

/// Whole rows: the longest run of cells, without the prompt before it or the message after.
fn separated_cells(lab: &Lab, columns: usize, line: &str) -> Row {
    let all: Row = symbols(lab, line).collect();
    if all.len() == columns && is_mostly_known(&all) {
        return all;
    }
    let runs = all.split(|symbol| !symbol.is_known());
    let cells = runs.max_by_key(|run| run.len()).unwrap_or_default();
    // The text beside the cells may begin or end with what looks like a cell, as "path" ends in an `h`.
    let extra = cells.len() % columns;
    match (all.starts_with(cells), all.ends_with(cells)) {
        (true, true) if extra > 0 => Vec::new(),
        (true, _) => cells[..cells.len() - extra].to_vec(),
        (false, _) => cells[extra..].to_vec(),
    }
}

fn unseparated_row(lab: &Lab, columns: usize, line: &str) -> Option<Row> {
    let mut row: Row = symbols(lab, line).collect();
    let is_spaced = row.iter().skip(1).step_by(2).all(|&symbol| symbol == Symbol::Floor);
    if is_spaced && row.len() == 2 * columns - 1 {
        row = row.into_iter().step_by(2).collect();
    }
    // A longer line is a row with an indent or a prompt before it or a message after, or is no row.
    if let Some(extra @ 1..) = row.len().checked_sub(columns) {
        let is_text = |symbols: &[Symbol]| !symbols.iter().all(|symbol| symbol.is_known());
        let (before, after) = (&row[..extra], &row[columns..]);
        if is_text(after) && !is_text(&row[..columns]) {
            row.truncate(columns);
        } else if is_text(before) || before.iter().all(|&symbol| symbol == Symbol::Floor) {
            row.drain(..extra);
        } else {
            return None;
        }
    }
    let is_row = row.is_empty() || is_mostly_known(&row);
    row.resize(columns, Symbol::Floor);
    is_row.then_some(row)
}

fn is_mostly_known(row: &[Symbol]) -> bool {
    // The two outer walls may be all that is known of a row full of some other mark.
    let is_walled = row.first() == Some(&Symbol::Wall) && row.last() == Some(&Symbol::Wall);
    is_walled || 2 * row.iter().filter(|symbol| symbol.is_known()).count() > row.len()
}
