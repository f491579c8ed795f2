//! A maze as a program printed it, or should have.

use std::collections::BTreeSet;
use std::ops::Index;

use super::Lab;
use crate::grid::{Maze, Position, Size};
use crate::support::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Wall,
    Floor,
    Cheese,
    /// A dropping or a crumb.
    Mark,
    /// The `&`.
    Rat,
    /// None of the lab's symbols.
    Other(char),
}

impl Glyph {
    pub fn read(lab: Lab, character: char) -> Self {
        match (lab, character) {
            (Lab::Rat, 'H' | 'h') | (Lab::Mouse, '#') => Glyph::Wall,
            (Lab::Rat, 'X' | 'x') | (Lab::Mouse, ' ') => Glyph::Floor,
            (Lab::Rat, '*') | (Lab::Mouse, '.' | ':') => Glyph::Mark,
            (Lab::Rat, 'D' | 'd') => Glyph::Cheese,
            (Lab::Rat, '&') => Glyph::Rat,
            _ => Glyph::Other(character),
        }
    }

    /// Always one plain character, so that rows line up.
    pub fn symbol(self, lab: Lab) -> char {
        let pick = |rat, mouse| if lab == Lab::Rat { rat } else { mouse };
        match self {
            Glyph::Wall => pick('H', '#'),
            Glyph::Floor => pick('X', ' '),
            Glyph::Mark => pick('*', '.'),
            Glyph::Cheese => 'D',
            Glyph::Rat => '&',
            Glyph::Other(character) if character.is_ascii_graphic() => character,
            Glyph::Other(_) => '?',
        }
    }

    /// For a sentence.
    pub fn described(self, lab: Lab) -> String {
        match self {
            Glyph::Floor if lab == Lab::Mouse => "a space".to_owned(),
            Glyph::Other(character) => format!("`{}`", printable(&character.to_string())),
            _ => format!("`{}`", self.symbol(lab)),
        }
    }

    pub fn is_known(self) -> bool {
        !matches!(self, Glyph::Other(_))
    }

    pub fn is_mark(self) -> bool {
        matches!(self, Glyph::Mark | Glyph::Rat)
    }

    /// The program wrote something here, even if not the lab's mark.
    pub fn is_written_over(self) -> bool {
        self.is_mark() || !self.is_known()
    }
}

pub type Row = Vec<Glyph>;

/// The cells of a route, less the start and the goal, whose marks are judged apart.
pub type Route = BTreeSet<Position>;

pub fn route_through(maze: &Maze, cells: impl Iterator<Item = Position>) -> Route {
    cells.filter(|cell| *cell != maze.start().position && !maze.goals().contains(cell)).collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub rows: Vec<Row>,
}

impl Sheet {
    pub fn from_fn(size: Size, glyph_at: impl Fn(Position) -> Glyph) -> Self {
        let row =
            |row| (0..size.columns).map(|column| glyph_at(Position { row, column })).collect();
        Sheet { rows: (0..size.rows).map(row).collect() }
    }

    pub fn size(&self) -> Size {
        Size { rows: self.rows.len(), columns: self.rows.iter().map(Vec::len).max().unwrap_or(0) }
    }

    pub fn transposed(&self) -> Self {
        Sheet::from_fn(self.size().transposed(), |at| {
            self[Position { row: at.column, column: at.row }]
        })
    }

    pub fn holds(&self, is_sought: impl Fn(Glyph) -> bool) -> bool {
        self.rows.iter().flatten().any(|&glyph| is_sought(glyph))
    }

    pub fn route(&self, maze: &Maze) -> Route {
        route_through(maze, self.size().positions().filter(|&at| self[at].is_written_over()))
    }
}

impl Index<Position> for Sheet {
    type Output = Glyph;

    /// Where nothing was printed is floor.
    fn index(&self, position: Position) -> &Glyph {
        let row = self.rows.get(position.row);
        row.and_then(|row| row.get(position.column)).unwrap_or(&Glyph::Floor)
    }
}
