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
}

impl SymbolCounts {
    pub fn of(grid: SymbolGrid) -> Result<Self, ParseError> {
        let mut counts: Vec<SymbolCount> = Vec::new();
        // Hashing every cell would be most of the time it takes to read a large maze.
        let mut by_byte = [None; 256];
        let mut by_text = HashMap::new();
        for (position, symbol) in grid.cells() {
            let slot = match symbol.as_bytes() {
                &[byte] => &mut by_byte[usize::from(byte)],
                _ => by_text.entry(symbol).or_insert(None),
            };
            let index = *slot.get_or_insert(counts.len());
            if index == counts.len() {
                if index == MOST_SYMBOLS || symbol.len() > LONGEST_SYMBOL {
                    let cause = "these are not the symbols of a maze";
                    let error = ParseError::new(cause, "check that this is the maze's file");
                    return Err(error.at(grid.location(position)));
                }
                counts.push(SymbolCount {
                    symbol: symbol.into(),
                    count: 0,
                    on_border: 0,
                    first: position,
                });
            }
            counts[index].count += 1;
            counts[index].on_border += usize::from(grid.layout.size.is_on_border(position));
        }
        counts.sort_by_key(|found| Reverse(found.count));
        Ok(SymbolCounts { counts, border_length: grid.layout.size.border().count() })
    }

    /// The commonest first.
    pub fn iter(&self) -> impl Iterator<Item = &SymbolCount> + Clone {
        self.counts.iter()
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.iter().any(|found| found.symbol == symbol)
    }

    /// Such as "`#` (40), space (21) and `S` (1)".
    pub fn listed(&self) -> String {
        let counts = self.counts.iter().map(|c| format!("{} ({})", name(&c.symbol), c.count));
        short_list(counts, MOST_LISTED)
    }
}

/// A symbol as a message shows it.
pub fn name(symbol: &str) -> String {
    if symbol == SPACE { "space".to_owned() } else { quoted(symbol) }
}
