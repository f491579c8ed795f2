//! The rows of a maze that one line of output may hold.

use crate::grade::Lab;
use crate::grade::sheet::{Glyph, Row};

/// No maze that a program prints by mistake is wider, and a flood must not be kept.
const WIDEST_FOREIGN_ROW: usize = 1000;

/// The line's rows if it is read as part of a maze of that many columns.
pub fn of_width(lab: Lab, columns: usize, line: &str) -> Box<dyn Iterator<Item = Row>> {
    match lab {
        Lab::Rat => {
            let cells = rat_cells(columns, line);
            Box::new(
                (0..cells.len() / columns)
                    .map(move |row| cells[row * columns..][..columns].to_vec()),
            )
        }
        Lab::Mouse => Box::new(mouse_row(columns, line).into_iter()),
    }
}

/// The line as a row, if it is plainly one of some maze.
pub fn of_any_width(lab: Lab, line: &str) -> Option<Row> {
    let row: Row = glyphs(lab, line).take(WIDEST_FOREIGN_ROW).collect();
    let is_row =
        row.len() >= 3 && row.contains(&Glyph::Wall) && row.iter().all(|glyph| glyph.is_known());
    is_row.then_some(row)
}

/// Spaces, commas and brackets round a rat's cells don't count; a mouse's spaces are cells.
fn glyphs(lab: Lab, line: &str) -> impl Iterator<Item = Glyph> {
    let is_dressing =
        move |c: char| lab == Lab::Rat && (c.is_whitespace() || ",;|'\"[](){}".contains(c));
    line.trim_end().chars().filter(move |&c| !is_dressing(c)).map(move |c| Glyph::read(lab, c))
}

/// Whole rows: the longest stretch of cells, without the prompt before it or the message after.
fn rat_cells(columns: usize, line: &str) -> Row {
    let all: Row = glyphs(Lab::Rat, line).collect();
    if all.len() == columns && is_mostly_known(&all) {
        return all;
    }
    let stretches = all.split(|glyph| !glyph.is_known());
    let cells = stretches.max_by_key(|stretch| stretch.len()).unwrap_or_default();
    // The text beside the cells may have lent them a letter, as "path" ends in an `h`.
    let extra = cells.len() % columns;
    match (all.starts_with(cells), all.ends_with(cells)) {
        (true, true) if extra > 0 => Vec::new(),
        (true, _) => cells[..cells.len() - extra].to_vec(),
        (false, _) => cells[extra..].to_vec(),
    }
}

fn mouse_row(columns: usize, line: &str) -> Option<Row> {
    let mut row: Row = glyphs(Lab::Mouse, line).collect();
    let is_spaced = row.iter().skip(1).step_by(2).all(|&glyph| glyph == Glyph::Floor);
    if is_spaced && row.len() == 2 * columns - 1 {
        row = row.into_iter().step_by(2).collect();
    }
    // A longer line is a row with an indent or a prompt before it or a message after, or is no row.
    if let Some(extra @ 1..) = row.len().checked_sub(columns) {
        let is_text = |glyphs: &[Glyph]| !glyphs.iter().all(|glyph| glyph.is_known());
        let (before, after) = (&row[..extra], &row[columns..]);
        if is_text(after) && !is_text(&row[..columns]) {
            row.truncate(columns);
        } else if is_text(before) || before.iter().all(|&glyph| glyph == Glyph::Floor) {
            row.drain(..extra);
        } else {
            return None;
        }
    }
    let is_row = row.is_empty() || is_mostly_known(&row);
    row.resize(columns, Glyph::Floor);
    is_row.then_some(row)
}

fn is_mostly_known(row: &[Glyph]) -> bool {
    // The two outer walls may be all that is known of a row full of some other mark.
    let is_walled = row.first() == Some(&Glyph::Wall) && row.last() == Some(&Glyph::Wall);
    is_walled || 2 * row.iter().filter(|glyph| glyph.is_known()).count() > row.len()
}
