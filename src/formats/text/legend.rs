//! Spelling a text maze again in its own file's symbols, with a run's marks.

use std::io;

use super::census::{SymbolCounts, named};
use super::layout::Layout;
use super::reading::Key;
use super::sheet::Sheet;
use crate::formats::Tile;
use crate::grid::{Maze, Position};
use crate::support::memory::{self, OutOfMemory};
use crate::support::text::{list, printable};

/// The first that the file does not use marks the route.
const MARKS: [&str; 6] = ["*", "+", "@", "~", "•", "×"];

pub struct Legend {
    layout: Layout,
    key: Key,
    start: Position,
    /// Each as it is printed: doubled if the file's are.
    wall: String,
    floor: String,
    mark: String,
    /// The file's own text for each row that holds more than the first wall and the floor.
    unusual_rows: Vec<String>,
    description: String,
}

impl Legend {
    pub fn new(
        sheet: Sheet,
        census: &SymbolCounts,
        key: Key,
        maze: &Maze,
    ) -> Result<Self, OutOfMemory> {
        let layout = sheet.layout;
        let wall = key.walls.first().map_or("#", String::as_str);
        let mark = MARKS.into_iter().find(|mark| !census.has(mark)).unwrap_or(MARKS[0]);
        let printed =
            |symbol| printable(symbol).repeat(if layout == Layout::Doubled { 2 } else { 1 });
        let description = describe(&sheet, &key, maze);
        let mut unusual_rows = memory::with_capacity(sheet.rows.len())?;
        for row in sheet.rows {
            let is_usual = layout
                .fields(&row.text)
                .all(|field| [wall, &key.floor].contains(&layout.symbol(field)));
            unusual_rows.push(if is_usual { String::new() } else { row.text });
        }
        Ok(Legend {
            wall: printed(wall),
            floor: printed(&key.floor),
            mark: printed(mark),
            start: maze.start().position,
            layout,
            key,
            unusual_rows,
            description,
        })
    }

    /// Such as "wall `#`, floor space, start `S`, goal `E`".
    pub fn description(&self) -> &str {
        &self.description
    }

    pub fn walls(&self) -> String {
        describe_walls(&self.key)
    }

    pub fn separator(&self) -> Option<char> {
        self.layout.separator()
    }

    /// Gives `put` each cell's text. The start and the goals keep their own symbols.
    pub fn spell(
        &self,
        row: usize,
        tiles: &[Tile],
        mut put: impl FnMut(Tile, &str) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut fields = self.layout.fields(&self.unusual_rows[row]);
        for (column, &tile) in tiles.iter().enumerate() {
            let own = fields.next().filter(|field| self.layout.symbol(field) != self.key.floor);
            let is_start = Position { row, column } == self.start;
            match (tile, own) {
                (Tile::Mark | Tile::Stopped, _) if !is_start => put(tile, &self.mark),
                (_, Some(field)) if self.layout == Layout::Doubled => {
                    put(tile, &format!("{:2}", printable(field)))
                }
                (_, Some(field)) => put(tile, &printable(self.layout.symbol(field))),
                (Tile::Wall, None) => put(tile, &self.wall),
                (Tile::Open | Tile::Goal, None) => put(tile, &self.floor),
                (_, None) => put(tile, &self.mark),
            }?;
        }
        Ok(())
    }
}

fn describe_walls(key: &Key) -> String {
    if key.walls.is_empty() {
        "nothing".to_owned()
    } else {
        list(key.walls.iter().map(|wall| named(wall)))
    }
}

fn describe(sheet: &Sheet, key: &Key, maze: &Maze) -> String {
    let mut description = format!("wall {}, floor {}", describe_walls(key), named(&key.floor));
    let ends = [("start", Some(maze.start().position)), ("goal", maze.goals().first().copied())];
    for (end, position) in ends {
        let symbol = position.and_then(|at| sheet.symbols(at.row).nth(at.column));
        if let Some(marker) = symbol.filter(|&symbol| symbol != key.floor) {
            description += &format!(", {end} {}", named(marker));
        }
    }
    description
}
