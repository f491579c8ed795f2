//! Spelling a text maze again in its own file's symbols, with a run's marks.

use std::io;

use super::counts::{SymbolCounts, name};
use super::roles::SymbolRoles;
use super::separator::Separator;
use super::symbol_grid::{Layout, SymbolGrid};
use crate::formats::lines::Line;
use crate::formats::tile::Tile;
use crate::grid::{Maze, Position};
use crate::support::text::{list, printable};

/// The first that the file does not use marks the route.
const MARKS: [&str; 6] = ["*", "+", "@", "~", "•", "×"];

pub struct Legend {
    layout: Layout,
    roles: SymbolRoles,
    start: Position,
    /// Each as it is printed: doubled if the file's are.
    wall: String,
    floor: String,
    mark: String,
    /// The file's own text for each row that holds more than the first wall and the floor.
    /// The other rows are empty.
    unusual_rows: Vec<Line>,
    description: String,
}

impl Legend {
    pub fn new(grid: SymbolGrid, counts: &SymbolCounts, roles: SymbolRoles, maze: &Maze) -> Self {
        let layout = grid.layout;
        let mark = MARKS.into_iter().find(|mark| !counts.has(mark)).unwrap_or(MARKS[0]);
        let width = if layout.separator == Separator::Doubled { 2 } else { 1 };
        let printed = |symbol| printable(symbol).repeat(width);
        Legend {
            wall: printed(roles.walls.first().map_or("#", String::as_str)),
            floor: printed(&roles.floor),
            mark: printed(mark),
            start: maze.start().position,
            description: describe(grid, &roles, maze),
            unusual_rows: Vec::new(),
            layout,
            roles,
        }
    }

    /// Keeps the rows that can't be spelled again from their tiles alone.
    pub fn with_text_of(self, mut lines: Vec<Line>) -> Self {
        let mut indexes = 0..;
        lines.retain(|line| indexes.next().is_some_and(|index| self.layout.is_row(index, line)));
        let wall = self.roles.walls.first().map_or("#", String::as_str);
        for line in &mut lines {
            let mut symbols = self.layout.separator.symbols(self.layout.without_indent(&line.text));
            if symbols.all(|symbol| symbol == wall || symbol == self.roles.floor) {
                drop(symbols);
                line.text = String::new();
            }
        }
        Legend { unusual_rows: lines, ..self }
    }

    /// Such as "wall `#`, floor space, start `S`, goal `E`".
    pub fn description(&self) -> &str {
        &self.description
    }

    pub fn walls(&self) -> String {
        describe_walls(&self.roles)
    }

    pub fn separator(&self) -> Option<char> {
        self.layout.separator.character()
    }

    /// Gives `put` each cell's text. The start and the goals keep their own symbols.
    pub fn spell(
        &self,
        row: usize,
        tiles: &[Tile],
        mut put: impl FnMut(Tile, &str) -> io::Result<()>,
    ) -> io::Result<()> {
        let separator = self.layout.separator;
        let mut fields = separator.fields(self.layout.without_indent(&self.unusual_rows[row].text));
        for (column, &tile) in tiles.iter().enumerate() {
            let own = fields.next().filter(|field| separator.symbol(field) != self.roles.floor);
            let is_start = Position { row, column } == self.start;
            match (tile, own) {
                (Tile::Mark | Tile::Stopped, _) if !is_start => put(tile, &self.mark),
                (_, Some(field)) if separator == Separator::Doubled => {
                    put(tile, &format!("{:2}", printable(field)))
                }
                (_, Some(field)) => put(tile, &printable(separator.symbol(field))),
                (Tile::Wall, None) => put(tile, &self.wall),
                (Tile::Open | Tile::Goal, None) => put(tile, &self.floor),
                (_, None) => put(tile, &self.mark),
            }?;
        }
        Ok(())
    }
}

fn describe_walls(roles: &SymbolRoles) -> String {
    if roles.walls.is_empty() {
        "nothing".to_owned()
    } else {
        list(roles.walls.iter().map(|wall| name(wall)))
    }
}

fn describe(grid: SymbolGrid, roles: &SymbolRoles, maze: &Maze) -> String {
    let mut description = format!("wall {}, floor {}", describe_walls(roles), name(&roles.floor));
    let ends = [("start", Some(maze.start().position)), ("goal", maze.goals().first().copied())];
    for (end, position) in ends {
        let symbol = position.and_then(|at| grid.symbol_at(at));
        if let Some(marker) = symbol.filter(|&symbol| symbol != roles.floor) {
            description += &format!(", {end} {}", name(marker));
        }
    }
    description
}
