//! Recognising a maze drawn with thin walls, in which a character is not a cell.
//!
//! ```text
//! +--+--+     o---o---o      _ _ _      ┌──┬──┐
//! |     |     |       |     |_   _|     │     │
//! ```

use super::counts::{SymbolCount, SymbolCounts};
use crate::formats::symbols::{self, is_line_drawing};

fn is_vertical(symbol: &str) -> bool {
    symbol.contains(['|', '│', '┃', '║'])
}

fn is_horizontal(symbol: &str) -> bool {
    symbol.contains(['-', '_', '─', '━', '═']) && !symbols::is_wall(symbol)
}

/// It has lines both ways, and more of them than of any usual wall.
pub fn has_thin_walls(counts: &SymbolCounts) -> bool {
    let total = |rule: fn(&str) -> bool| -> usize {
        counts.iter().filter(|found| rule(&found.symbol)).map(|found| found.count).sum()
    };
    let (vertical, horizontal) = (total(is_vertical), total(is_horizontal));
    vertical > 0 && horizontal > 0 && vertical + horizontal > total(symbols::is_wall)
}

/// The lines and the posts between them.
pub fn wall_symbols(counts: &SymbolCounts) -> impl Iterator<Item = &SymbolCount> {
    counts.iter().filter(|found| {
        found.symbol.contains(is_line_drawing)
            || is_horizontal(&found.symbol)
            || found.symbol == "o"
    })
}
