//! Spelling a row in the rat lab's symbols.

use crate::formats::tile::Tile;
use crate::grid::parse::{CHEESE, OPEN, WALL};
use crate::runner::{DROPPING, RAT};

pub fn symbol(tile: Tile) -> u8 {
    let symbol = match tile {
        Tile::Wall => WALL,
        Tile::Open => OPEN,
        Tile::Goal => CHEESE,
        Tile::Mark | Tile::Start => DROPPING,
        Tile::Arrived | Tile::Stopped => RAT,
    };
    symbol as u8
}

/// With a space between symbols, and none after the last.
pub fn spell_spaced(symbols: impl Iterator<Item = u8>, line: &mut Vec<u8>) {
    line.extend(symbols.flat_map(|symbol| [symbol, b' ']));
    line.pop();
}
