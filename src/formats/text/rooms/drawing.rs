//! A maze of rooms as text: drawing it, and marking a run in the drawing.

use std::io::{self, Write};

use crate::formats::line::Line;
use crate::formats::text::symbol_grid::Layout;
use crate::formats::tile::Tile;
use crate::grid::{Cell, Direction, Maze, Position};
use crate::support::memory::{self, OutOfMemory};
use crate::support::text::printable;

/// From one post to the next, in the drawings that this program makes.
pub const PITCH: usize = 4;
const MARK: &str = "*";

pub fn write(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    (0..=2 * maze.size().rows).try_for_each(|index| writeln!(out, "{}", draw_line(maze, index)))
}

fn draw_line(maze: &Maze, index: usize) -> String {
    let size = maze.size();
    let has_wall = |room, side| maze.thin_walls().is_some_and(|walls| walls.has(room, side));
    let row = (index / 2).min(size.rows - 1);
    let rooms = (0..size.columns).map(|column| Position { row, column });
    let mut line = String::with_capacity(PITCH * size.columns + 1);
    if index.is_multiple_of(2) {
        let side = if index / 2 == row { Direction::North } else { Direction::South };
        line.extend(rooms.map(|room| if has_wall(room, side) { "+---" } else { "+   " }));
        line.push('+');
        return line;
    }
    for room in rooms {
        line.push(if has_wall(room, Direction::West) { '|' } else { ' ' });
        line.push_str(match maze[room] {
            _ if room == maze.start().position => " S ",
            Cell::Goal => " E ",
            _ => "   ",
        });
    }
    let last = Position { row, column: size.columns - 1 };
    line.push(if has_wall(last, Direction::East) { '|' } else { ' ' });
    line
}

pub struct Drawing {
    lines: Vec<Line>,
    pitch: usize,
    start: Position,
    pub description: String,
}

impl Drawing {
    pub fn of_file(
        mut lines: Vec<Line>,
        layout: Layout,
        pitch: usize,
        maze: &Maze,
        description: String,
    ) -> Self {
        layout.keep_only_rows(&mut lines);
        for line in &mut lines {
            let indent = line.text.len() - layout.cells_of(&line.text).len();
            line.text.drain(..indent);
        }
        Drawing { lines, pitch, start: maze.start().position, description }
    }

    pub fn of_maze(maze: &Maze) -> Result<Self, OutOfMemory> {
        memory::require_room(4 * PITCH * maze.size().cells())?;
        let line = |index| Line { text: draw_line(maze, index), ..Line::default() };
        let lines = (0..=2 * maze.size().rows).map(line).collect();
        Ok(Drawing {
            lines,
            pitch: PITCH,
            start: maze.start().position,
            description: String::new(),
        })
    }

    /// Gives `put` the wall line above this row of rooms and then its room line, and after the
    /// last row the bottom line too. A room's text comes with its tile.
    pub fn spell(
        &self,
        row: usize,
        tiles: &[Tile],
        mut put: impl FnMut(Option<Tile>, &str) -> io::Result<()>,
    ) -> io::Result<()> {
        put(None, &printable(&self.lines[2 * row].text))?;
        put(None, "\n")?;
        let marked = format!("{MARK:^width$}", width = self.pitch - 1);
        let padded = self.padded(&self.lines[2 * row + 1].text, tiles.len());
        let mut rest = padded.as_str();
        for (column, &tile) in tiles.iter().enumerate() {
            put(None, &printable(take(&mut rest, 1)))?;
            let own = take(&mut rest, self.pitch - 1);
            let is_end = tile == Tile::Arrived || self.start == Position { row, column };
            match tile {
                Tile::Open | Tile::Wall | Tile::Goal => put(Some(tile), &printable(own)),
                _ if is_end && !own.trim().is_empty() => put(Some(tile), &printable(own)),
                _ => put(Some(tile), &marked),
            }?;
        }
        put(None, &printable(rest.trim_end()))?;
        if 2 * row + 3 == self.lines.len() {
            put(None, "\n")?;
            put(None, &printable(&self.lines[2 * row + 2].text))?;
        }
        Ok(())
    }

    fn padded(&self, line: &str, rooms: usize) -> String {
        line.to_owned() + &" ".repeat((rooms * self.pitch).saturating_sub(line.chars().count()))
    }
}

/// Takes that many characters off the front of the text.
fn take<'a>(text: &mut &'a str, count: usize) -> &'a str {
    let (taken, rest) = text.split_at(text.chars().take(count).map(char::len_utf8).sum());
    *text = rest;
    taken
}
