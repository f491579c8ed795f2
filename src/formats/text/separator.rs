//! How a row's characters make up its cells.

use std::borrow::Cow;

use crate::formats::symbols::SPACE;

/// What a spreadsheet or a program's list puts round a cell.
const WRAPPING: [char; 7] = [' ', '"', '\'', '[', ']', '{', '}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// An option names a cell's whole text where cells are separated, else each character given.
    pub fn names(self, option: &str, symbol: &str) -> bool {
        if self.is_written() { self.symbol(option) == symbol } else { option.contains(symbol) }
    }

    /// Whether something stands between the cells.
    pub fn is_written(self) -> bool {
        !matches!(self, Separator::None | Separator::Doubled)
    }

    /// A row of floor would still be visible, so an empty line is not a row.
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
            _ => self
                .ascii_symbols(row)
                .map_or_else(|| self.fields(row).count(), |bytes| bytes.len()),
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
pub fn as_whole_number(field: &str) -> &str {
    const SMALL: [&str; 11] = ["-1", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    let is_decimal = field.len() > 2 && field.contains(['.', 'e', 'E']);
    let Some(value) = is_decimal.then(|| field.parse::<f64>().ok()).flatten() else { return field };
    SMALL.into_iter().find(|small| small.parse() == Ok(value)).unwrap_or(field)
}

pub fn split_characters(text: &str, count: usize) -> (&str, &str) {
    text.split_at(text.chars().take(count).map(char::len_utf8).sum())
}
