//! Spelling a maze, with or without a run's marks, in a format's own symbols.

use std::io::{self, Write};

use super::format::Format;
use super::mouse::symbols as mouse;
use super::rat::symbols as rat;
use super::text::legend::Legend;
use super::tile::Tile;
use crate::support::memory::Buffer;

pub enum Style {
    Rat,
    Mouse,
    Text(Box<Legend>),
}

impl Style {
    pub fn format(&self) -> Format {
        match self {
            Style::Rat => Format::Rat,
            Style::Mouse => Format::Mouse,
            Style::Text(_) => Format::Text,
        }
    }

    /// Which symbols were read as what.
    pub fn description(&self) -> &str {
        match self {
            Style::Rat => "wall `H`, floor `X`, goal `D`",
            Style::Mouse => "wall `#`, floor anything else",
            Style::Text(legend) => legend.description(),
        }
    }

    /// Adds one row to `line`, without a line end.
    pub fn spell_row(&self, row: usize, tiles: &[Tile], line: &mut Buffer) -> io::Result<()> {
        line.reserve(2 * tiles.len())?;
        match self {
            Style::Rat => {
                rat::spell_spaced(tiles.iter().map(|&tile| rat::symbol(tile)), &mut line.0)
            }
            Style::Mouse => line.0.extend(tiles.iter().map(|&tile| mouse::symbol(tile))),
            Style::Text(_) => {
                self.spell_cells(row, tiles, |_, text| line.write_all(text.as_bytes()))?
            }
        }
        Ok(())
    }

    /// Like `spell_row`, but calls `put` for each cell, and with `None` for each separator.
    pub fn spell_cells(
        &self,
        row: usize,
        tiles: &[Tile],
        mut put: impl FnMut(Option<Tile>, &str) -> io::Result<()>,
    ) -> io::Result<()> {
        let separator = match self {
            Style::Rat => Some(' '),
            Style::Mouse => None,
            Style::Text(legend) => legend.separator(),
        };
        let mut pending_separator: Option<char> = None;
        let mut put_cell = |tile, text: &str| {
            if let Some(separator) = std::mem::replace(&mut pending_separator, separator) {
                put(None, separator.encode_utf8(&mut [0; 4]))?;
            }
            put(Some(tile), text)
        };
        let symbol = match self {
            Style::Rat => rat::symbol,
            Style::Mouse => mouse::symbol,
            Style::Text(legend) => return legend.spell(row, tiles, put_cell),
        };
        tiles
            .iter()
            .try_for_each(|&tile| put_cell(tile, char::from(symbol(tile)).encode_utf8(&mut [0; 4])))
    }
}
