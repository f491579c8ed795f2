//! Spelling a maze, with or without a run's marks, in a format's own symbols.

use std::io::Write;

use super::{Format, mouse, rat};

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Open,
    Wall,
    /// A goal that the run did not reach.
    Goal,
    /// A dropping or a crumb.
    Mark,
    Start,
    /// Where the run ended, on a goal.
    Arrived,
    /// Where the run ended, short of a goal.
    Stopped,
}

pub enum Style {
    Rat,
    Mouse,
}

impl Style {
    pub fn format(&self) -> Format {
        match self {
            Style::Rat => Format::Rat,
            Style::Mouse => Format::Mouse,
        }
    }

    /// Fills `line` with one row, line end included.
    pub fn spell_row(&self, _row: usize, tiles: &[Tile], line: &mut Vec<u8>) {
        line.clear();
        match self {
            Style::Rat => rat::spell_row(tiles, line),
            Style::Mouse => line.extend(tiles.iter().map(|&tile| mouse::symbol(tile))),
        }
        line.push(b'\n');
    }

    /// The same characters as `spell_row`, each cell in its tile's colour.
    pub fn spell_styled_row(
        &self,
        _row: usize,
        tiles: &[Tile],
        colour: fn(Tile) -> anstyle::Style,
        line: &mut Vec<u8>,
    ) {
        line.clear();
        let mut put = |separator: &str, tile: Tile, text: &dyn std::fmt::Display| {
            let separator = if line.is_empty() { "" } else { separator };
            let style = colour(tile);
            // Writing to a `Vec` can't fail.
            let _ = write!(line, "{separator}{style}{text}{style:#}");
        };
        match self {
            Style::Rat => tiles.iter().for_each(|&t| put(" ", t, &char::from(rat::symbol(t)))),
            Style::Mouse => tiles.iter().for_each(|&t| put("", t, &char::from(mouse::symbol(t)))),
        }
        line.push(b'\n');
    }
}
