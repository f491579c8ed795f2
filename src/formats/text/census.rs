//! Which symbols a sheet holds, how often, and where.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::sheet::Sheet;
use super::symbols::SPACE;
use crate::formats::{ParseError, ReadError};
use crate::grid::Position;
use crate::support::text::{quoted, short_list};

const MOST_SYMBOLS: usize = 10_000;
const LONGEST_SYMBOL: usize = 64;
const MOST_LISTED: usize = 8;

pub struct Tally {
    pub symbol: String,
    pub count: usize,
    pub on_rim: usize,
    pub first: Position,
}

pub struct SymbolCounts {
    /// The commonest first; among equals, the one met first.
    tallies: Vec<Tally>,
    pub rim_length: usize,
}

impl SymbolCounts {
    pub fn of(sheet: &Sheet) -> Result<Self, ReadError> {
        let mut tallies: Vec<Tally> = Vec::new();
        // Hashing every cell would be most of the time it takes to read a large maze.
        let mut by_byte = [None; 256];
        let mut by_text = HashMap::new();
        for (position, symbol) in sheet.cells() {
            let slot = match symbol.as_bytes() {
                &[byte] => &mut by_byte[usize::from(byte)],
                _ => by_text.entry(symbol).or_insert(None),
            };
            let index = *slot.get_or_insert(tallies.len());
            if index == tallies.len() {
                if index == MOST_SYMBOLS || symbol.len() > LONGEST_SYMBOL {
                    let cause = "these are not the symbols of a maze";
                    let fault = ParseError::new(cause, "check that this is the maze's file");
                    return Err(fault.at(sheet.place(position)).into());
                }
                tallies.push(Tally { symbol: symbol.into(), count: 0, on_rim: 0, first: position });
            }
            tallies[index].count += 1;
            tallies[index].on_rim += usize::from(sheet.size.is_on_border(position));
        }
        tallies.sort_by_key(|tally| Reverse(tally.count));
        Ok(SymbolCounts { tallies, rim_length: sheet.size.border().count() })
    }

    /// The commonest first.
    pub fn iter(&self) -> impl Iterator<Item = &Tally> + Clone {
        self.tallies.iter()
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.iter().any(|tally| tally.symbol == symbol)
    }

    /// Such as "`#` (40), space (21) and `S` (1)".
    pub fn listed(&self) -> String {
        let tallies = self.tallies.iter().map(|t| format!("{} ({})", named(&t.symbol), t.count));
        short_list(tallies, MOST_LISTED)
    }
}

pub fn named(symbol: &str) -> String {
    if symbol == SPACE { "space".to_owned() } else { quoted(symbol) }
}
