//! Recognising a maze drawn with thin walls, in which a character is not a cell.
//!
//! ```text
//! +--+--+     o---o---o      _ _ _      ┌──┬──┐
//! |     |     |       |     |_   _|     │     │
//! ```

use super::census::{SymbolCounts, Tally};
use super::symbols;

pub fn is_stroke(character: char) -> bool {
    matches!(character, '+' | '|' | '\u{2500}'..='\u{257f}')
}

fn is_upright(symbol: &str) -> bool {
    symbol.contains(['|', '│', '┃', '║'])
}

fn is_level(symbol: &str) -> bool {
    symbol.contains(['-', '_', '─', '━', '═']) && !symbols::is_wall(symbol)
}

/// It has lines both ways, and more of them than of any usual wall.
pub fn has_thin_walls(census: &SymbolCounts) -> bool {
    let total = |rule: fn(&str) -> bool| -> usize {
        census.iter().filter(|tally| rule(&tally.symbol)).map(|tally| tally.count).sum()
    };
    let (upright, level) = (total(is_upright), total(is_level));
    upright > 0 && level > 0 && upright + level > total(symbols::is_wall)
}

/// The lines and the posts between them.
pub fn strokes(census: &SymbolCounts) -> impl Iterator<Item = &Tally> {
    census.iter().filter(|tally| {
        tally.symbol.contains(is_stroke) || is_level(&tally.symbol) || tally.symbol == "o"
    })
}
