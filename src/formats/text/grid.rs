//! A file's lines seen as a grid of symbols, and which symbols it holds, how often and where.

use std::array;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::Display;
use std::iter::repeat;

use super::separator::Separator;
use crate::formats::error::{Note, ParseError, check_size};
use crate::formats::lines::FileLine;
use crate::formats::symbols::SPACE;
use crate::grid::{Pose, Position, Size};
use crate::support::memory::{self, OutOfMemory};
use crate::support::text::{quoted, short_list};

const MOST_SYMBOLS: usize = 10_000;
const LONGEST_SYMBOL: usize = 64;
const MOST_LISTED: usize = 8;

/// Where a grid's cells are among the lines of its file.
#[derive(Clone, Copy)]
pub struct GridLayout {
    /// These two are indexes into the file's lines.
    pub first_row: usize,
    pub last_row: usize,
    /// 2 if the file is double spaced, else 1.
    pub lines_per_row: usize,
    /// If not, an empty line is a row of floor.
    pub skips_empty_lines: bool,
    /// The spaces and tabs before each row, and then a spreadsheet's empty cells.
    pub indent: usize,
    pub empty_columns: usize,
    pub separator: Separator,
    /// A row may have fewer cells than there are columns.
    pub size: Size,
}

impl GridLayout {
    fn is_row(&self, index: usize, line: &FileLine) -> bool {
        (self.first_row..=self.last_row).contains(&index)
            && (index - self.first_row).is_multiple_of(self.lines_per_row)
            && !(line.text.is_empty() && self.skips_empty_lines)
    }

    /// Moves the rows out of the file's lines, each from its first cell on.
    pub fn take_rows(&self, lines: &mut [FileLine]) -> Result<Vec<String>, OutOfMemory> {
        let rows = lines.iter_mut().enumerate().filter(|(index, line)| self.is_row(*index, line));
        memory::collect(rows.map(|(_, FileLine { text, .. })| {
            text.drain(..text.len() - self.cells_of(text).len());
            std::mem::take(text)
        }))
    }

    /// A line from its first cell on.
    pub fn cells_of<'a>(&self, line: &'a str) -> &'a str {
        let indent =
            line.bytes().take(self.indent).take_while(|byte| b" \t".contains(byte)).count();
        match self.separator {
            Separator::Delimiter(delimiter) => {
                line[indent..].splitn(self.empty_columns + 1, delimiter).last().unwrap_or("")
            }
            _ => &line[indent..],
        }
    }
}

#[derive(Clone, Copy)]
pub struct SymbolGrid<'a> {
    pub lines: &'a [FileLine],
    pub layout: GridLayout,
}

impl<'a> SymbolGrid<'a> {
    fn row_lines(self) -> impl Iterator<Item = &'a FileLine> + Clone {
        let lines = self.lines.iter().enumerate();
        lines.filter(move |(index, line)| self.layout.is_row(*index, line)).map(|(_, line)| line)
    }

    pub fn rows(self) -> impl Iterator<Item = &'a str> + Clone {
        self.row_lines().map(move |line| self.layout.cells_of(&line.text))
    }

    /// The value of each cell's symbol, row by row. `padding` fills a short row.
    pub fn values<T: Copy>(
        self,
        value: impl Fn(&str) -> T,
        padding: T,
    ) -> Result<Vec<Vec<T>>, OutOfMemory> {
        let GridLayout { separator, size, .. } = self.layout;
        // A table of the values makes the usual rows fast.
        let table: [T; 256] = array::from_fn(|byte| value(&char::from(byte as u8).to_string()));
        let mut rows = memory::with_capacity(size.rows)?;
        for text in self.rows() {
            let mut row = memory::with_capacity(size.columns)?;
            match separator.ascii_symbols(text) {
                Some(bytes) => row.extend(bytes.iter().map(|&byte| table[usize::from(byte)])),
                None => row.extend(separator.symbols(text).map(&value)),
            }
            row.resize(size.columns, padding);
            rows.push(row);
        }
        Ok(rows)
    }

    /// The first empty line between the rows. The lines of double spacing don't count, and nor
    /// does a line that has a space for each cell.
    pub fn first_empty_line(self) -> Option<&'a FileLine> {
        let GridLayout { first_row, last_row, lines_per_row, size, .. } = self.layout;
        let mut lines = self.lines[first_row..=last_row].iter().step_by(lines_per_row);
        lines.find(|line| line.text.is_empty() && (line.trimmed as usize) < size.columns)
    }

    /// The rows that have fewer cells than there are columns, even with their trailing spaces.
    pub fn short_rows(self) -> impl Iterator<Item = &'a FileLine> {
        let GridLayout { separator, size, .. } = self.layout;
        self.row_lines().filter(move |line| {
            let text = self.layout.cells_of(&line.text);
            let written = match separator {
                Separator::Delimiter(delimiter) => text.split(delimiter).count(),
                Separator::Spaces => separator.count(text),
                _ => separator.count(text) + line.trimmed as usize,
            };
            written < size.columns
        })
    }

    /// The same grid with its size filled in. It is as wide as its widest row.
    pub fn measured(mut self) -> Result<Self, ParseError> {
        let widths = self.rows().map(|text| self.layout.separator.count(text));
        let size = Size { rows: self.rows().count(), columns: widths.fold(1, usize::max) };
        self.layout.size = check_size(size, || self.row_line(size.rows - 1).beginning())?;
        Ok(self)
    }

    /// `None` past the end of a short row.
    pub fn symbol_at(self, Position { row, column }: Position) -> Option<&'a str> {
        self.layout.separator.symbol_at(self.rows().nth(row)?, column)
    }

    /// The cells of `Size::border`, each with its symbol if it is written.
    pub fn border(self) -> impl Iterator<Item = (Pose, Option<&'a str>)> {
        let GridLayout { separator, size, .. } = self.layout;
        let whole_row = move |text: Option<&'a str>| {
            separator.symbols(text.unwrap_or("")).map(Some).chain(repeat(None)).take(size.columns)
        };
        let side = |column| self.rows().skip(1).map(move |row| separator.symbol_at(row, column));
        let (top, bottom) = (whole_row(self.rows().next()), whole_row(self.rows().last()).skip(1));
        size.border().zip(top.chain(side(0)).chain(bottom).chain(side(size.columns - 1)))
    }

    /// A row as an error shows it.
    pub fn row_line(self, row: usize) -> FileLine {
        let Some(line) = self.row_lines().nth(row) else { return FileLine::default() };
        let text = self.layout.cells_of(&line.text).to_owned();
        FileLine { offset: line.offset + line.text.len() - text.len(), text, ..*line }
    }

    pub fn note(self, text: impl Display) -> Note {
        Note::new(self.lines[self.layout.first_row].number, text)
    }

    /// An error about the grid as a whole.
    pub fn error(self, cause: impl Display, hint: impl Display) -> ParseError {
        ParseError::new(cause, hint).at(self.row_line(0).beginning())
    }

    pub fn error_at(self, cell: Position, cause: impl Display, hint: impl Display) -> ParseError {
        let line = self.row_line(cell.row);
        let field = self.layout.separator.fields(&line.text).nth(cell.column);
        let location = field.map_or_else(|| line.end(), |text| line.location_of(text.trim_start()));
        ParseError::new(cause, hint).at(location)
    }
}

#[derive(Clone, Copy)]
pub struct SymbolCount<'a> {
    pub symbol: &'a str,
    pub count: usize,
    pub on_border: usize,
    pub first: Position,
}

/// A grid, and the symbols that it holds.
pub struct SymbolCounts<'a> {
    pub grid: SymbolGrid<'a>,
    /// The commonest first; among equals, the one met first.
    counts: Vec<SymbolCount<'a>>,
    pub border_length: usize,
    /// No row is short.
    pub is_rectangular: bool,
}

impl<'a> SymbolCounts<'a> {
    pub fn of(grid: SymbolGrid<'a>) -> Result<Self, ParseError> {
        let mut counter =
            SymbolCounter { counts: Vec::new(), by_byte: [None; 256], by_text: HashMap::new() };
        let separator = grid.layout.separator;
        for (row, text) in grid.rows().enumerate() {
            if separator.ascii_symbols(text).is_some_and(|bytes| counter.add_known_bytes(&bytes)) {
                continue;
            }
            for (column, symbol) in separator.symbols(text).enumerate() {
                let position = Position { row, column };
                counter.entry(symbol, position).count += 1;
                if counter.counts.len() > MOST_SYMBOLS || symbol.len() > LONGEST_SYMBOL {
                    let cause = "these are not the symbols of a maze";
                    let hint = "check that this is the maze's file";
                    return Err(grid.error_at(position, cause, hint));
                }
            }
        }
        let mut border_length = 0;
        for (pose, symbol) in grid.border() {
            border_length += 1;
            if let Some(symbol) = symbol {
                counter.entry(symbol, pose.position).on_border += 1;
            }
        }
        let mut counts = counter.counts;
        counts.sort_by_key(|found| Reverse(found.count));
        let written: usize = counts.iter().map(|found| found.count).sum();
        let is_rectangular = written == grid.layout.size.cells();
        Ok(SymbolCounts { grid, counts, border_length, is_rectangular })
    }

    /// The commonest first.
    pub fn iter(&self) -> impl Iterator<Item = SymbolCount<'a>> + Clone {
        self.counts.iter().copied()
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.iter().any(|found| found.symbol == symbol)
    }

    /// The cells that hold any of the symbols, in reading order. The first is known already, so a
    /// symbol that occurs once needs no search.
    pub fn cells_holding(&self, symbols: &[&str]) -> impl Iterator<Item = Position> + use<'a> {
        let wanted = self.iter().filter(|found| symbols.contains(&found.symbol));
        let first = wanted.clone().map(|found| found.first).min();
        let total = wanted.clone().map(|found| found.count).sum();
        let symbols: Vec<&str> = wanted.map(|found| found.symbol).collect();
        let separator = self.grid.layout.separator;
        let searched = self.grid.rows().enumerate().flat_map(move |(row, text)| {
            // Looking for the text first is much faster than splitting every row into cells.
            let is_written = |&symbol: &&str| symbol == SPACE || text.contains(symbol);
            let is_worth_splitting = separator.is_written() || symbols.iter().any(is_written);
            let cells = separator.symbols(if is_worth_splitting { text } else { "" }).enumerate();
            let found = cells.filter(|(_, symbol)| symbols.contains(symbol));
            found.map(|(column, _)| Position { row, column }).collect::<Vec<_>>()
        });
        first.into_iter().chain(searched.skip(1)).take(total)
    }

    /// Such as "`#` (40), space (21) and `S` (1)".
    pub fn listed(&self) -> String {
        let counts = self.counts.iter().map(|c| format!("{} ({})", name(c.symbol), c.count));
        short_list(counts, MOST_LISTED)
    }
}

struct SymbolCounter<'a> {
    counts: Vec<SymbolCount<'a>>,
    /// Each symbol's index in `counts`. One-byte symbols have a table, since hashing is slow.
    by_byte: [Option<usize>; 256],
    by_text: HashMap<&'a str, Option<usize>>,
}

impl<'a> SymbolCounter<'a> {
    fn entry(&mut self, symbol: &'a str, first: Position) -> &mut SymbolCount<'a> {
        let slot = match symbol.as_bytes() {
            &[byte] => &mut self.by_byte[usize::from(byte)],
            _ => self.by_text.entry(symbol).or_default(),
        };
        let index = *slot.get_or_insert(self.counts.len());
        if index == self.counts.len() {
            self.counts.push(SymbolCount { symbol, count: 0, on_border: 0, first });
        }
        &mut self.counts[index]
    }

    /// The fast path: counts a whole row for one symbol at a time. If the row has a new symbol, it
    /// counts nothing and gives `false`.
    fn add_known_bytes(&mut self, row: &[u8]) -> bool {
        if self.counts.len() > 128 {
            return false;
        }
        let occurrences = |found: &SymbolCount| match found.symbol.as_bytes() {
            &[byte] => memchr::memchr_iter(byte, row).count(),
            _ => 0,
        };
        let in_row: Vec<usize> = self.counts.iter().map(occurrences).collect();
        let is_known = in_row.iter().sum::<usize>() == row.len();
        if is_known {
            self.counts.iter_mut().zip(in_row).for_each(|(found, more)| found.count += more);
        }
        is_known
    }
}

/// A symbol as a message shows it.
pub fn name(symbol: &str) -> String {
    if symbol == SPACE { "space".to_owned() } else { quoted(symbol) }
}

pub fn names(symbols: &[&str]) -> String {
    short_list(symbols.iter().map(|symbol| name(symbol)), MOST_LISTED)
}
