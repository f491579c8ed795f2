//! Whether a line is a title, a header or a row.

use std::ops::RangeInclusive;

use crate::formats::line::Line;
use crate::formats::overrides::Overrides;
use crate::formats::titles::{Rows, is_title};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Empty,
    /// Or a remark.
    Title,
    Header,
    Row,
}

pub fn kind_of(line: &Line, follows_title: bool, given: &Overrides) -> Kind {
    let is_underline = |c| c == '=' && !given.names_as_wall(c);
    if line.is_blank() {
        Kind::Empty
    } else if follows_title && line.text.trim().chars().all(is_underline)
        || is_title(&line.text, Rows::Text(given)) && !is_numbers(line)
    {
        Kind::Title
    } else {
        Kind::Row
    }
}

/// Corrects the kinds now that the whole file is known, and gives the indexes of the grid's lines.
pub fn find_rows(
    lines: &[Line],
    kinds: &mut [Kind],
    given: &Overrides,
) -> Option<RangeInclusive<usize>> {
    if given.lines.is_none() {
        mark_terrain_as_rows(lines, kinds, given);
        mark_header(lines, kinds);
    }
    // A spreadsheet's empty row, `,,,`, may come above a title.
    let has_cells =
        |&index: &usize| kinds[index] == Kind::Row && lines[index].words().next().is_some();
    let above = (0..kinds.len()).find(has_cells).unwrap_or(0);
    let below_titles = kinds[..above].iter().rposition(|&kind| kind == Kind::Title).unwrap_or(0);
    let first = (below_titles..kinds.len()).find(|&index| kinds[index] == Kind::Row)?;
    let above_remark = (first..kinds.len()).take_while(|&index| kinds[index] != Kind::Title);
    Some(first..=above_remark.filter(|&index| kinds[index] == Kind::Row).last()?)
}

pub fn of_kind<'a, 'b>(
    lines: impl Iterator<Item = (&'a Line, &'b Kind)> + Clone,
    wanted: Kind,
) -> impl Iterator<Item = &'a Line> + Clone {
    lines.filter(move |(_, kind)| **kind == wanted).map(|(line, _)| line)
}

fn is_numbers(line: &Line) -> bool {
    line.words().next().is_some() && line.words().flat_map(str::bytes).all(|b| b.is_ascii_digit())
}

/// A row with many kinds of floor looks like a title. It is a row if it is as wide as the others
/// and lies between two rows; or if it holds a wall, and the user has named wall, start and goal.
fn mark_terrain_as_rows(lines: &[Line], kinds: &mut [Kind], given: &Overrides) {
    if !kinds.contains(&Kind::Title) {
        return;
    }
    let has_wall =
        |line: &&Line| given.names_everything() && line.text.contains(|c| given.names_as_wall(c));
    let all = |kind| of_kind(lines.iter().zip(&*kinds), kind);
    let typical = middle(all(Kind::Row).filter(has_wall))
        .or_else(|| middle(all(Kind::Title).filter(has_wall)))
        .or_else(|| middle(all(Kind::Row)));
    let Some(width) = typical.map(Line::width) else { return };
    let is_surely_a_row = |&index: &usize| {
        let line = &lines[index];
        line.width() == width && (kinds[index] == Kind::Row || has_wall(&line)) && !is_numbers(line)
    };
    let Some(first) = (0..lines.len()).find(is_surely_a_row) else { return };
    let last = (0..lines.len()).rfind(is_surely_a_row).unwrap_or(first);
    for index in (first..=last).filter(|&index| lines[index].width() == width) {
        kinds[index] = Kind::Row;
    }
}

/// Lines of numbers above the rows are a header, and so are those below them. But if the rows are
/// digits too, a header must be above them and look different.
fn mark_header(lines: &[Line], kinds: &mut [Kind]) {
    let Some(row) = middle(of_kind(lines.iter().zip(&*kinds), Kind::Row)) else { return };
    let symbols = || row.words().flat_map(str::chars);
    let rows_are_digits = 2 * symbols().filter(char::is_ascii_digit).count() >= symbols().count();
    let mut mark_until_a_row = |index: usize| {
        let line = &lines[index];
        if kinds[index] == Kind::Row && is_numbers(line) && (!rows_are_digits || differs(line, row))
        {
            kinds[index] = Kind::Header;
        }
        kinds[index] != Kind::Row
    };
    (0..lines.len()).all(&mut mark_until_a_row);
    if !rows_are_digits {
        (0..lines.len()).rev().all(mark_until_a_row);
    }
}

/// Whether a line of numbers is too short to be a row like this one, or is two numbers above one.
fn differs(numbers: &Line, row: &Line) -> bool {
    let words = numbers.words().count();
    let has_larger_digit = numbers.text.contains(|digit| matches!(digit, '2'..='9'));
    let is_shorter = numbers.text.trim().chars().count() < row.text.trim().chars().count();
    let has_as_many_cells = words > 2 && words == row.words().count();
    is_shorter && !has_as_many_cells && (words <= 2 || has_larger_digit)
        || words == 2 && row.words().count() == 1 && has_larger_digit
}

fn middle<T>(mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
    items.nth(items.clone().count() / 2)
}
