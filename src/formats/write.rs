//! Writing a maze as a file, in the exact form of a format.

use std::borrow::Cow;
use std::io::{self, Write};

use super::maze_file::{Style, Tile};
use super::options::Format;
use crate::grid::rooms::{self, NotRooms};
use crate::grid::{Cell, Direction, Maze, Position, Size, TooLarge};
use crate::support::memory::OutOfMemory;

/// From one post to the next, in the drawings that this program makes.
pub const PITCH: usize = 4;

/// Why a maze can't be written in some format.
#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    #[error("it is {0}, and a rat maze is square")]
    NotSquare(Size),
    #[error("it has {0} goals, and that format has one")]
    SeveralGoals(usize),
    #[error("its start is a goal, and that format has no symbol for both")]
    StartOnGoal,
    #[error("its start is not the only open cell of the bottom row, as a rat's is")]
    StartElsewhere,
    #[error("it would not read back with the same walls, start and goals")]
    ReadsBackChanged,
    #[error(transparent)]
    NotRooms(#[from] NotRooms),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// The maze as the format holds it: a grid may become rooms, or rooms a grid.
pub fn fitted(maze: &Maze, format: Format) -> Result<Cow<'_, Maze>, Unfit> {
    let maze = match (maze.thin_walls(), format) {
        (None, Format::Rooms) => Cow::Owned(rooms::from_grid(maze)?),
        (None, _) | (Some(_), Format::Rooms) => Cow::Borrowed(maze),
        (Some(_), _) => {
            rooms::grid_size(maze.size()).within_limits()?;
            Cow::Owned(rooms::to_grid(maze)?)
        }
    };
    let (size, start) = (maze.size(), maze.start().position);
    let bottom_row = (0..size.columns).map(|column| Position { row: size.rows - 1, column });
    let starts_like_a_rat = bottom_row.filter(|&position| maze[position] == Cell::Open).eq([start]);
    match format {
        Format::Rat if size.rows != size.columns => Err(Unfit::NotSquare(size)),
        Format::Rat | Format::Mouse if maze.goals().len() > 1 => {
            Err(Unfit::SeveralGoals(maze.goals().len()))
        }
        Format::Rat | Format::Text | Format::Rooms if maze[start] == Cell::Goal => {
            Err(Unfit::StartOnGoal)
        }
        Format::Rat if !starts_like_a_rat => Err(Unfit::StartElsewhere),
        Format::Rooms if drawing_size(size).within_limits().is_err() => Err(TooLarge.into()),
        _ => Ok(maze),
    }
}

/// Writes a maze that has an outer wall and is known to fit the format. `convert` takes any maze.
pub fn write(maze: &Maze, format: Format, out: &mut dyn Write) -> io::Result<()> {
    if maze.thin_walls().is_some() {
        return draw(maze).try_for_each(|line| writeln!(out, "{line}"));
    }
    let (size, start) = (maze.size(), maze.start());
    match (format, maze.goals()) {
        (Format::Rat, _) => writeln!(out, "{}", size.rows)?,
        (Format::Mouse, [exit, ..]) => {
            let Position { row, column } = start.position;
            write!(out, "{} {} {row} {column} {} ", size.rows, size.columns, start.heading)?;
            writeln!(out, "{} {}", exit.row, exit.column)?;
        }
        _ => {}
    }
    let style = Style::of_format(format);
    for (row, cells) in maze.rows().enumerate() {
        let mut tiles: Vec<Tile> = cells.iter().copied().map(Tile::from).collect();
        if format == Format::Text && row == start.position.row {
            tiles[start.position.column] = Tile::Start;
        }
        style.spell_row(row, &tiles, out)?;
        writeln!(out)?;
    }
    Ok(())
}

/// The lines of the drawing of a maze of rooms. Even lines hold walls, and odd lines hold rooms.
pub fn draw(maze: &Maze) -> impl Iterator<Item = String> {
    (0..=2 * maze.size().rows).map(|index| draw_line(maze, index))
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

/// How many lines and characters a maze of this many rooms is drawn in.
pub fn drawing_size(rooms: Size) -> Size {
    let length = |rooms: usize, pitch| rooms.saturating_mul(pitch).saturating_add(1);
    Size { rows: length(rooms.rows, 2), columns: length(rooms.columns, PITCH) }
}
