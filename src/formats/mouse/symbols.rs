//! The mouse lab's symbols.

use crate::formats::tile::Tile;

pub const WALL: char = '#';
pub const FLOOR: char = ' ';
pub const CRUMB: char = '.';

pub fn symbol(tile: Tile) -> u8 {
    let symbol = match tile {
        Tile::Wall => WALL,
        Tile::Open | Tile::Goal => FLOOR,
        Tile::Mark | Tile::Start | Tile::Arrived | Tile::Stopped => CRUMB,
    };
    symbol as u8
}
