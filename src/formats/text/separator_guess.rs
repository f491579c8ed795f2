//! Guessing what stands between a grid's cells.

use super::separator::{Separator, as_whole_number, split_characters};
use crate::formats::option_values::CellWidth;
use crate::formats::symbols::{self, SPACE};

const MOST_DOUBLED_SYMBOLS: usize = 16;

/// None of the rows is empty.
pub fn guess(rows: &[&str], cell_width: Option<CellWidth>) -> Separator {
    let rows = rows.iter().copied();
    if let Some(delimiter) = delimiter(rows.clone()) {
        Separator::Delimiter(delimiter)
    } else if are_even_words(rows.clone()) {
        Separator::Spaces
    } else if are_one_space_apart(rows.clone()) {
        Separator::OneSpace
    } else if rows.clone().all(is_spaced_digits) {
        Separator::Spaces
    } else if cell_width.map_or_else(|| are_doubled(rows), |width| width == CellWidth::Two) {
        Separator::Doubled
    } else {
        Separator::None
    }
}

/// Whatever the file's separator is, it won't find fewer cells in this row.
pub fn fewest_cells(row: &str) -> usize {
    match guess(&[row], None) {
        Separator::None if row.contains(' ') && row.split_whitespace().all(is_one_cell) => {
            row.split_whitespace().count()
        }
        Separator::None => row.chars().count(),
        separator => separator.fields(row).count(),
    }
}

/// A tab counts only between single cells: elsewhere it stands for spaces.
fn delimiter<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Option<char> {
    let mut delimiters = [',', ';'].into_iter();
    delimiters.find(|&delimiter| rows.clone().all(|row| row.contains(delimiter))).or_else(|| {
        let has_single_cells = |row: &str| row.split('\t').all(|field| is_one_cell(field.trim()));
        let is_tabbed = |row: &str| row.trim_start().contains('\t') && has_single_cells(row);
        rows.clone().all(is_tabbed).then_some('\t')
    })
}

/// Every row has the same number of words, each a symbol or a number, and some are floor.
fn are_even_words<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let words = |row: &'a str| row.split_whitespace();
    let width = rows.clone().next().map_or(0, |row| words(row).count());
    width > 2
        && rows.clone().all(|row| words(row).all(is_one_cell) && words(row).count() == width)
        && rows.any(|row| words(row).map(as_whole_number).any(symbols::is_floor))
}

/// Every second column is blank, and the others are not all the same (`# #` is a corridor).
fn are_one_space_apart<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut cells = rows.clone().flat_map(|row| Separator::OneSpace.fields(row));
    rows.clone().all(|row| row.chars().skip(1).step_by(2).all(|character| character == ' '))
        && rows.any(|row| row.contains(' '))
        && cells.next().is_some_and(|first| cells.any(|cell| cell != first))
}

/// Such as `-1 0 S`, but not `11 1`, which is a wall of ones with a gap.
fn is_spaced_digits(row: &str) -> bool {
    let is_short = |word: &str| word.strip_prefix('-').unwrap_or(word).chars().count() <= 1;
    let mut words = row.split_whitespace();
    row.trim().contains(' ') && row.contains(|c: char| c.is_ascii_digit()) && words.all(is_short)
}

fn is_one_cell(word: &str) -> bool {
    word.chars().nth(1).is_none() || word.parse::<f64>().is_ok()
}

/// Every pair of characters is one symbol twice, or a marker beside a space. No symbol may come
/// in both forms, so one single wall shows that the cells are not doubled.
fn are_doubled<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let (mut doubled, mut markers) = (Vec::new(), Vec::new());
    for pair in rows.flat_map(|row| Separator::Doubled.fields(row)) {
        let (kind, other_kind, symbol) = match split_characters(pair, 1) {
            (SPACE, SPACE) => continue,
            (left, right) if left == right => (&mut doubled, &markers, left),
            (marker, SPACE | "") | (SPACE, marker) => (&mut markers, &doubled, marker),
            _ => return false,
        };
        if !kind.contains(&symbol) {
            if other_kind.contains(&symbol) || kind.len() == MOST_DOUBLED_SYMBOLS {
                return false;
            }
            kind.push(symbol);
        }
    }
    !doubled.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn separator(rows: &[&str]) -> Separator {
        guess(rows, None)
    }

    #[test]
    fn a_wall_of_ones_with_gaps_is_not_spaced_numbers() {
        assert_eq!(separator(&["1 111", "1   1", "111 1"]), Separator::None);
        assert_eq!(separator(&["-1 0 -1", "-1 0", " 2 0  3"]), Separator::Spaces);
    }

    #[test]
    fn a_space_between_blank_columns_is_a_cell() {
        assert_eq!(separator(&["# # #", "S   E"]), Separator::OneSpace);
        assert_eq!(Separator::OneSpace.fields("S   E").collect::<Vec<_>>(), ["S", " ", "E"]);
    }

    #[test]
    fn one_single_wall_shows_that_cells_are_not_doubled() {
        assert_eq!(separator(&["######", "S    E", "######"]), Separator::Doubled);
        assert_eq!(separator(&["######", "S  # E", "######"]), Separator::None);
        assert_eq!(separator(&["S    E"]), Separator::None);
    }
}
