//! Which symbols a grid holds, how often, and where.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::symbol_grid::SymbolGrid;
use crate::formats::error::ParseError;
use crate::formats::symbols::SPACE;
use crate::grid::Position;
use crate::support::text::{quoted, short_list};

const MOST_SYMBOLS: usize = 10_000;
const LONGEST_SYMBOL: usize = 64;
const MOST_LISTED: usize = 8;

pub struct SymbolCount {
    pub symbol: String,
    pub count: usize,
    pub on_border: usize,
    pub first: Position,
}

pub struct SymbolCounts {
    /// The commonest first; among equals, the one met first.
    counts: Vec<SymbolCount>,
    pub border_length: usize,
    /// No row is short.
    pub is_rectangular: bool,
}

impl SymbolCounts {
    pub fn of(grid: SymbolGrid) -> Result<Self, ParseError> {
        let mut counter =
            Counter { counts: Vec::new(), by_byte: [None; 256], by_text: HashMap::new() };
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
                    let error = ParseError::new(cause, "check that this is the maze's file");
                    return Err(error.at(grid.location(position)));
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
        Ok(SymbolCounts {
            counts,
            border_length,
            is_rectangular: written == grid.layout.size.cells(),
        })
    }

    /// The commonest first.
    pub fn iter(&self) -> impl Iterator<Item = &SymbolCount> + Clone {
        self.counts.iter()
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.iter().any(|found| found.symbol == symbol)
    }

    /// In reading order. The grid is searched only for a second cell, and only until the last.
    pub fn cells_holding<'a>(
        &self,
        symbols: Vec<String>,
        grid: SymbolGrid<'a>,
    ) -> impl Iterator<Item = Position> + use<'a> {
        let wanted = self.iter().filter(|found| symbols.contains(&found.symbol));
        let first = wanted.clone().map(|found| found.first).min();
        let total = wanted.map(|found| found.count).sum();
        let searched = grid.cells_holding(symbols).skip(1);
        first.into_iter().chain(searched).take(total)
    }

    /// Such as "`#` (40), space (21) and `S` (1)".
    pub fn listed(&self) -> String {
        let counts = self.counts.iter().map(|c| format!("{} ({})", name(&c.symbol), c.count));
        short_list(counts, MOST_LISTED)
    }
}

struct Counter<'a> {
    counts: Vec<SymbolCount>,
    /// Each symbol's index in `counts`. One-byte symbols have a table, since hashing is slow.
    by_byte: [Option<usize>; 256],
    by_text: HashMap<&'a str, Option<usize>>,
}

impl<'a> Counter<'a> {
    fn entry(&mut self, symbol: &'a str, first: Position) -> &mut SymbolCount {
        let slot = match symbol.as_bytes() {
            &[byte] => &mut self.by_byte[usize::from(byte)],
            _ => self.by_text.entry(symbol).or_default(),
        };
        let index = *slot.get_or_insert(self.counts.len());
        if index == self.counts.len() {
            self.counts.push(SymbolCount { symbol: symbol.into(), count: 0, on_border: 0, first });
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

pub fn names(symbols: &[String]) -> String {
    short_list(symbols.iter().map(|symbol| name(symbol)), MOST_LISTED)
}
