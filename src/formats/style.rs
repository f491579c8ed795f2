//! Spelling a maze, with or without a run's marks, in its file's own symbols.

use std::io::{self, Write};

use super::format::Format;
use super::mouse::symbols as mouse;
use super::rat::symbols as rat;
use super::text::legend::Legend;
use super::text::rooms::drawing::Drawing;
use super::tile::Tile;
use crate::support::memory::Buffer;
use crate::support::text::{list, quoted};

pub enum Style {
    Rat,
    /// Each character of `walls` was read as a wall.
    Mouse {
        walls: String,
    },
    Text(Box<Legend>),
    Rooms(Drawing),
    /// A picture has no symbols, so it is spelled as `convert` would write it.
    Png {
        description: String,
        rooms: Option<Drawing>,
    },
}

impl Style {
    pub fn format(&self) -> Format {
        match self {
            Style::Rat => Format::Rat,
            Style::Mouse { .. } => Format::Mouse,
            Style::Text(_) => Format::Text,
            Style::Rooms(_) => Format::Rooms,
            Style::Png { .. } => Format::Png,
        }
    }

    /// Which symbols were read as what.
    pub fn description(&self) -> String {
        match self {
            Style::Rat => "wall `H`, floor `X`, goal `D`".to_owned(),
            Style::Mouse { walls } if walls.is_empty() => "no wall, floor anything".to_owned(),
            Style::Mouse { walls } => {
                let walls = list(walls.chars().map(|wall| quoted(&wall.to_string())));
                format!("wall {walls}, floor anything else")
            }
            Style::Text(legend) => legend.description.clone(),
            Style::Rooms(drawing) => drawing.description.clone(),
            Style::Png { description, .. } => description.clone(),
        }
    }

    /// Adds one row to `line`, without a line end after it. A row of rooms takes several lines.
    pub fn spell_row(&self, row: usize, tiles: &[Tile], line: &mut Buffer) -> io::Result<()> {
        line.reserve(2 * tiles.len())?;
        let bytes = &mut line.0;
        match self {
            Style::Rat => rat::spell_spaced(tiles.iter().map(|&tile| rat::symbol(tile)), bytes),
            Style::Mouse { .. } => bytes.extend(tiles.iter().map(|&tile| mouse::symbol(tile))),
            Style::Png { rooms: None, .. } => bytes.extend(tiles.iter().map(|&t| text_symbol(t))),
            Style::Text(legend) if legend.spell_quickly(row, tiles, bytes) => {}
            _ => self.spell_cells(row, tiles, |_, text| line.write_all(text.as_bytes()))?,
        }
        Ok(())
    }

    /// Like `spell_row`, but calls `put` for each cell, and with `None` for what is between cells.
    pub fn spell_cells(
        &self,
        row: usize,
        tiles: &[Tile],
        mut put: impl FnMut(Option<Tile>, &str) -> io::Result<()>,
    ) -> io::Result<()> {
        let (symbol, separator): (fn(Tile) -> u8, _) = match self {
            Style::Rat => (rat::symbol, " "),
            Style::Mouse { .. } => (mouse::symbol, ""),
            Style::Png { rooms: None, .. } => (text_symbol, ""),
            Style::Text(legend) => return legend.spell(row, tiles, put),
            Style::Rooms(drawing) | Style::Png { rooms: Some(drawing), .. } => {
                return drawing.spell(row, tiles, put);
            }
        };
        for (column, &tile) in tiles.iter().enumerate() {
            if column > 0 {
                put(None, separator)?;
            }
            put(Some(tile), char::from(symbol(tile)).encode_utf8(&mut [0; 4]))?;
        }
        Ok(())
    }
}

/// The symbols of the text mazes that this program writes.
pub fn text_symbol(tile: Tile) -> u8 {
    match tile {
        Tile::Wall => b'#',
        Tile::Open => b' ',
        Tile::Start => b'S',
        Tile::Goal | Tile::Arrived => b'E',
        Tile::Mark | Tile::Stopped => b'*',
    }
}
