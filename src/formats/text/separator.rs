//! How a row's characters make up its cells, and how that is guessed.

use std::borrow::Cow;

use crate::formats::options::{CellWidth, Overrides};
use crate::formats::symbols::{self, SPACE};

/// What a spreadsheet or a program's list puts round a cell.
const WRAPPING: [char; 7] = [' ', '"', '\'', '[', ']', '{', '}'];
const MOST_DOUBLED_SYMBOLS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    /// `#S.#`
    None,
    /// `##S ..##`
    Doubled,
    /// `# S   #`, where a cell may itself be a space.
    OneSpace,
    /// `-1 0  2`
    Spaces,
    /// `1,S,0`, with a comma, a semicolon or a tab.
    Delimiter(char),
}

impl Separator {
    /// Whether an option's value names this symbol. `--wall 12` names `12` where cells are
    /// separated, and both `1` and `2` where they are not.
    pub fn names(self, option: &str, symbol: &str) -> bool {
        if self.is_written() { self.symbol(option) == symbol } else { option.contains(symbol) }
    }

    /// Whether something stands between the cells.
    pub fn is_written(self) -> bool {
        !matches!(self, Separator::None | Separator::Doubled)
    }

    /// Whether a row of floor shows, as `0 0 0` and `,,` do. If so, an empty line is not a row.
    pub fn has_visible_empty_rows(self) -> bool {
        matches!(self, Separator::Spaces | Separator::Delimiter(_))
    }

    /// What a report puts between cells.
    pub fn character(self) -> Option<char> {
        match self {
            Separator::None | Separator::Doubled => None,
            Separator::OneSpace | Separator::Spaces => Some(' '),
            Separator::Delimiter(delimiter) => Some(delimiter),
        }
    }

    /// The fast path: the row's symbols as bytes, if each is one ASCII character in a fixed column.
    pub fn ascii_symbols(self, row: &str) -> Option<Cow<'_, [u8]>> {
        if !row.is_ascii() || self == Separator::Doubled {
            return None;
        }
        let Some(separator) = self.character() else { return Some(Cow::Borrowed(row.as_bytes())) };
        let (pairs, &[last]) = row.as_bytes().as_chunks() else { return None };
        // This leaves out the separators and `WRAPPING`, and the compiler can vectorise it.
        let is_symbol = |byte: u8| {
            let is_bracket = (byte == b'[') | (byte == b']') | (byte == b'{') | (byte == b'}');
            (byte > b'"') & (byte != b'\'') & (byte != separator as u8) & !is_bracket
        };
        let symbols: Vec<u8> =
            pairs.iter().map(|&pair| u16::from_le_bytes(pair) as u8).chain([last]).collect();
        let is_plain = pairs
            .iter()
            .fold(true, |all, &pair| all & (u16::from_le_bytes(pair) >> 8 == separator as u16))
            && (self == Separator::OneSpace
                || symbols.iter().fold(true, |all, &byte| all & is_symbol(byte)));
        is_plain.then_some(Cow::Owned(symbols))
    }

    /// How many cells the row has.
    pub fn count(self, row: &str) -> usize {
        match self {
            Separator::None => row.chars().count(),
            _ => self.ascii_symbols(row).map_or_else(|| self.fields(row).count(), |it| it.len()),
        }
    }

    pub fn symbol_at(self, row: &str, column: usize) -> Option<&str> {
        if column == 0 || self.ascii_symbols(row).is_none() {
            return self.symbols(row).nth(column);
        }
        row.get(column.checked_mul(if self.is_written() { 2 } else { 1 })?..)?.get(..1)
    }

    pub fn symbols(self, row: &str) -> impl Iterator<Item = &str> {
        self.fields(row).map(move |field| self.symbol(field))
    }

    /// Each cell's text, as a slice of the row.
    pub fn fields(self, row: &str) -> impl Iterator<Item = &str> {
        let mut rest = match self {
            Separator::Delimiter(delimiter) => row.trim_end_matches([delimiter, ' ']),
            _ => row,
        };
        std::iter::from_fn(move || {
            let (field, remainder) = (!rest.is_empty()).then(|| self.split_first(rest))?;
            rest = remainder;
            Some(field)
        })
    }

    #[inline]
    fn split_first(self, text: &str) -> (&str, &str) {
        match self {
            Separator::None => text.split_at(text.ceil_char_boundary(1)),
            Separator::Doubled => split_characters(text, 2),
            Separator::OneSpace => (split_characters(text, 1).0, split_characters(text, 2).1),
            Separator::Spaces => {
                let text = text.trim_start();
                text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
            }
            Separator::Delimiter(delimiter) => text.split_once(delimiter).unwrap_or((text, "")),
        }
    }

    /// The symbol that a field stands for. An empty field is a space.
    #[inline]
    pub fn symbol(self, field: &str) -> &str {
        let symbol = match self {
            Separator::Doubled => split_characters(field.trim_start_matches(' '), 1).0,
            Separator::Delimiter(_) => as_whole_number(field.trim_matches(WRAPPING)),
            Separator::Spaces => as_whole_number(field),
            Separator::None | Separator::OneSpace => field,
        };
        if symbol.is_empty() { SPACE } else { symbol }
    }
}

/// `1` for the `1.0` or `1.000e+00` that numeric software saves.
fn as_whole_number(field: &str) -> &str {
    const SMALL: [&str; 11] = ["-1", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    let is_decimal = field.len() > 2 && field.contains(['.', 'e', 'E']);
    let Some(value) = is_decimal.then(|| field.parse::<f64>().ok()).flatten() else { return field };
    SMALL.into_iter().find(|small| small.parse() == Ok(value)).unwrap_or(field)
}

pub fn split_characters(text: &str, count: usize) -> (&str, &str) {
    text.split_at(text.chars().take(count).map(char::len_utf8).sum())
}

/// The separator of these rows, none of which may be empty.
pub fn guess(rows: &[&str], cell_width: Option<CellWidth>) -> Separator {
    if let Some(delimiter) = delimiter(rows) {
        Separator::Delimiter(delimiter)
    } else if are_even_words(rows) {
        Separator::Spaces
    } else if are_one_space_apart(rows) {
        Separator::OneSpace
    } else if rows.iter().all(|row| is_spaced_digits(row)) {
        Separator::Spaces
    } else if cell_width.map_or_else(|| are_doubled(rows), |width| width == CellWidth::Two) {
        Separator::Doubled
    } else {
        Separator::None
    }
}

/// Like `guess`, with the user's options. Where cells cost their own value, `12 5 30` is three cells
/// although none is a usual floor, and `1122` is four cells and not two doubled ones.
pub fn guess_with(rows: &[&str], given: &Overrides) -> Separator {
    let Some(greatest) = given.greatest_own_cost() else { return guess(rows, given.cell_width) };
    let words = |row: &&str| row.split_whitespace().count();
    let is_spaced = |row: &&str| {
        let is_even = words(row) > 2 && words(row) == words(&rows[0]);
        greatest > 9 && words(row) > 1 || is_even && row.split_whitespace().all(is_one_cell)
    };
    match guess(rows, given.cell_width.or(Some(CellWidth::One))) {
        Separator::None if rows.iter().all(is_spaced) => Separator::Spaces,
        separator => separator,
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
fn delimiter(rows: &[&str]) -> Option<char> {
    let mut delimiters = [',', ';'].into_iter();
    delimiters.find(|&delimiter| rows.iter().all(|row| row.contains(delimiter))).or_else(|| {
        let has_single_cells = |row: &str| row.split('\t').all(|field| is_one_cell(field.trim()));
        let is_tabbed = |row: &&str| row.trim_start().contains('\t') && has_single_cells(row);
        rows.iter().all(is_tabbed).then_some('\t')
    })
}

/// Every row has the same number of words, each a symbol or a number, and some are floor.
fn are_even_words(rows: &[&str]) -> bool {
    let words = str::split_whitespace;
    let width = rows.first().map_or(0, |row| words(row).count());
    width > 2
        && rows.iter().all(|row| words(row).all(is_one_cell) && words(row).count() == width)
        && rows.iter().any(|row| words(row).map(as_whole_number).any(symbols::is_floor))
}

/// Every second column is blank, and the others are not all the same (`# #` is a corridor).
fn are_one_space_apart(rows: &[&str]) -> bool {
    let mut cells = rows.iter().flat_map(|row| Separator::OneSpace.fields(row));
    rows.iter().all(|row| row.chars().skip(1).step_by(2).all(|character| character == ' '))
        && rows.iter().any(|row| row.contains(' '))
        && cells.next().is_some_and(|first| cells.any(|cell| cell != first))
}

/// True of `-1 0 S`, but not of `11 1`, which is a wall of ones with a gap.
fn is_spaced_digits(row: &str) -> bool {
    let is_short = |word: &str| word.strip_prefix('-').unwrap_or(word).chars().count() <= 1;
    let mut words = row.split_whitespace();
    row.trim().contains(' ') && row.contains(|c: char| c.is_ascii_digit()) && words.all(is_short)
}

pub fn is_one_cell(word: &str) -> bool {
    word.chars().nth(1).is_none() || word.parse::<f64>().is_ok()
}

/// Every pair of characters is one symbol twice, or a marker beside a space. No symbol may come
/// in both forms, so one single wall shows that the cells are not doubled.
fn are_doubled(rows: &[&str]) -> bool {
    let (mut doubled, mut markers) = (Vec::new(), Vec::new());
    for pair in rows.iter().flat_map(|row| Separator::Doubled.fields(row)) {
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
