//! What reading a file gives: the maze, and the file's own way to spell it. A report uses that to
//! print the maze again, with or without the marks of a run.

use std::hint::select_unpredictable;
use std::io::{self, Write};

use strum::VariantArray;

use super::error::Note;
use super::options::Format;
use super::symbols::mouse::{self, CRUMB, FLOOR};
use super::text::separator::{Separator, split_characters};
use crate::grid::parse::{CHEESE, OPEN, WALL};
use crate::grid::{Cell, Maze, Position};
use crate::runner::{DROPPING, RAT};
use crate::support::text::printable;

/// A maze, and how its file spelled it.
pub struct MazeFile {
    pub maze: Maze,
    pub format: Format,
    pub style: Style,
    /// Which symbols were read as what, such as "wall `#`, floor space, start `S`, goal `E`".
    pub description: String,
    /// The walls of a text maze, as a message lists them. Other formats have no such choice.
    pub listed_walls: Option<String>,
    /// What the reader skipped or assumed.
    pub notes: Vec<Note>,
}

impl MazeFile {
    /// A file that is spelled as this program writes a grid in that format.
    pub(super) fn new(maze: Maze, format: Format, description: String, notes: Vec<Note>) -> Self {
        let style = Style::of_format(format);
        MazeFile { maze, format, style, description, listed_walls: None, notes }
    }
}

/// What a report shows in one cell.
#[derive(Clone, Copy, PartialEq, VariantArray)]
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

impl From<Cell> for Tile {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Open => Tile::Open,
            Cell::Wall => Tile::Wall,
            Cell::Goal => Tile::Goal,
        }
    }
}

impl Tile {
    /// What this program writes for it. A picture has no symbols, so it gets those of `text`.
    pub(super) fn symbol(self, format: Format) -> char {
        let (rat, mouse, text) = match self {
            Tile::Open => (OPEN, FLOOR, ' '),
            Tile::Wall => (WALL, mouse::WALL, '#'),
            Tile::Goal => (CHEESE, FLOOR, 'E'),
            Tile::Mark => (DROPPING, CRUMB, '*'),
            Tile::Start => (DROPPING, CRUMB, 'S'),
            Tile::Arrived => (RAT, CRUMB, 'E'),
            Tile::Stopped => (RAT, CRUMB, '*'),
        };
        match format {
            Format::Rat => rat,
            Format::Mouse => mouse,
            Format::Text | Format::Rooms | Format::Png => text,
        }
    }
}

/// Takes the text of a cell with its tile, or the text between cells with `None`.
type Put<'a> = &'a mut dyn FnMut(Option<Tile>, &str) -> io::Result<()>;

pub enum Style {
    Grid(Legend),
    Rooms(Drawing),
}

impl Style {
    pub(super) fn of_format(format: Format) -> Self {
        Style::Grid(Legend {
            symbols: Tile::VARIANTS.iter().map(|tile| tile.symbol(format).to_string()).collect(),
            separator: if format == Format::Rat { Separator::Spaces } else { Separator::None },
            rows: Vec::new(),
            start: Position::default(),
        })
    }

    /// Writes one row, without a line end after it. A row of rooms takes several lines.
    pub fn spell_row(&self, row: usize, tiles: &[Tile], out: &mut dyn Write) -> io::Result<()> {
        if let Style::Grid(legend) = self
            && let Some(line) = legend.spell_quickly(row, tiles)
        {
            return out.write_all(&line);
        }
        self.spell_cells(row, tiles, &mut |_, text| out.write_all(text.as_bytes()))
    }

    /// Like `spell_row`, but calls `put` for each cell, and with `None` for what is between cells.
    pub fn spell_cells(&self, row: usize, tiles: &[Tile], put: Put) -> io::Result<()> {
        match self {
            Style::Grid(legend) => legend.spell(row, tiles, put),
            Style::Rooms(drawing) => drawing.spell(row, tiles, put),
        }
    }
}

/// The symbols of a grid.
pub struct Legend {
    /// One for each kind of tile, in the order of `Tile`.
    pub(super) symbols: Vec<String>,
    pub(super) separator: Separator,
    /// A text maze's own rows. A cell that is not floor keeps its text, unless the run marked it.
    pub(super) rows: Vec<String>,
    /// In those rows, the start keeps its text even if the run stopped there.
    pub(super) start: Position,
}

impl Legend {
    /// The fast path of `spell`. `None` unless each cell is one printable ASCII character.
    /// Its loops have no branch, so that the compiler can vectorise them.
    fn spell_quickly(&self, row: usize, tiles: &[Tile]) -> Option<Vec<u8>> {
        let mut line = vec![0; tiles.len()];
        for (&kind, symbol) in Tile::VARIANTS.iter().zip(&self.symbols) {
            let &[symbol] = symbol.as_bytes() else { return None };
            for (cell, &tile) in line.iter_mut().zip(tiles) {
                *cell = select_unpredictable(tile == kind, symbol, *cell);
            }
        }
        if let Some(text) = self.rows.get(row) {
            let own = self.separator.ascii_symbols(text).filter(|_| row != self.start.row)?;
            let floor = self.symbols[Tile::Open as usize].as_bytes()[0];
            for ((cell, &own), &tile) in line.iter_mut().zip(&*own).zip(tiles) {
                let is_covered = (tile == Tile::Mark) | (tile == Tile::Stopped) | (own == floor);
                *cell = select_unpredictable(is_covered, *cell, own);
            }
        }
        if line.iter().fold(false, |any, cell| any | cell.is_ascii_control()) {
            return None;
        }
        if let Some(separator) = self.separator.character() {
            line = line.into_iter().flat_map(|cell| [cell, separator as u8]).collect();
            line.pop();
        }
        Some(line)
    }

    fn spell(&self, row: usize, tiles: &[Tile], put: Put) -> io::Result<()> {
        let separator = self.separator;
        let width = if separator == Separator::Doubled { 2 } else { 1 };
        let symbols: Vec<String> =
            self.symbols.iter().map(|s| printable(s).repeat(width)).collect();
        let floor = &self.symbols[Tile::Open as usize];
        let mut fields = separator.fields(self.rows.get(row).map_or("", String::as_str));
        for (column, &tile) in tiles.iter().enumerate() {
            if let Some(separator) = separator.character().filter(|_| column > 0) {
                put(None, separator.encode_utf8(&mut [0; 4]))?;
            }
            let is_start = Position { row, column } == self.start;
            let is_covered = matches!(tile, Tile::Mark | Tile::Stopped) && !is_start;
            match fields.next().filter(|field| !is_covered && separator.symbol(field) != floor) {
                Some(field) if width == 2 => put(Some(tile), &format!("{:2}", printable(field))),
                Some(field) => put(Some(tile), &printable(separator.symbol(field))),
                None => put(Some(tile), &symbols[tile as usize]),
            }?;
        }
        Ok(())
    }
}

/// The text of a maze of rooms, in which a run can be marked.
pub struct Drawing {
    /// Wall lines and room lines in turn, without their indent.
    pub(super) lines: Vec<String>,
    /// The characters from one post to the next.
    pub(super) pitch: usize,
    pub(super) start: Position,
}

impl Drawing {
    /// Gives `put` the wall line above this row of rooms and then its room line, and after the
    /// last row the bottom line too.
    fn spell(&self, row: usize, tiles: &[Tile], put: Put) -> io::Result<()> {
        put(None, &format!("{}\n", printable(&self.lines[2 * row])))?;
        let marked = format!("{:^width$}", "*", width = self.pitch - 1);
        let line = &self.lines[2 * row + 1];
        let missing = (tiles.len() * self.pitch).saturating_sub(line.chars().count());
        let padded = line.clone() + &" ".repeat(missing);
        let mut rest = padded.as_str();
        for (column, &tile) in tiles.iter().enumerate() {
            let (room, others) = split_characters(rest, self.pitch);
            let (left_wall, own) = split_characters(room, 1);
            rest = others;
            put(None, &printable(left_wall))?;
            let is_end = tile == Tile::Arrived || self.start == Position { row, column };
            match tile {
                Tile::Open | Tile::Wall | Tile::Goal => put(Some(tile), &printable(own)),
                _ if is_end && !own.trim().is_empty() => put(Some(tile), &printable(own)),
                _ => put(Some(tile), &marked),
            }?;
        }
        put(None, &printable(rest.trim_end()))?;
        if 2 * row + 3 == self.lines.len() {
            put(None, &format!("\n{}", printable(&self.lines[2 * row + 2])))?;
        }
        Ok(())
    }
}
