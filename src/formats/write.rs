//! Writing a maze as a file, in the exact form of a format.

use std::io::{self, Write};

use super::ends;
use super::error::ReadError;
use super::format::Format;
use super::mouse::symbols as mouse;
use super::overrides::Overrides;
use super::rat::symbols as rat;
use super::read::read;
use super::style::text_symbol;
use super::text::rooms::drawing;
use super::tile::Tile;
use crate::grid::rooms::{self, NotRooms};
use crate::grid::{Cell, Direction, Maze, Position, Size, TooLarge};
use crate::support::memory::{Buffer, OutOfMemory};

/// The text format's floor, where spaces would be lost or misread.
const VISIBLE_FLOOR: u8 = b'.';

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
    NotRooms(NotRooms),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// The maze as a file of that format, checked by reading it back. Only the heading may be lost.
pub fn convert(maze: &Maze, format: Format) -> Result<Vec<u8>, Unfit> {
    let reshaped = reshape(maze, format)?;
    let maze = reshaped.as_ref().unwrap_or(maze);
    check_fit(maze, format)?;
    let floors: &[u8] = if format == Format::Text { &[b' ', VISIBLE_FLOOR] } else { b" " };
    for &floor in floors {
        let mut text = Buffer::default();
        write_with_floor(maze, format, floor, &mut text).map_err(|_| OutOfMemory)?;
        if reads_back_the_same(&text.0, maze)? {
            return Ok(text.0);
        }
    }
    Err(Unfit::ReadsBackChanged)
}

/// A grid as rooms, or rooms as a grid, if the format needs that.
fn reshape(maze: &Maze, format: Format) -> Result<Option<Maze>, Unfit> {
    match (maze.thin_walls(), format) {
        (None, Format::Rooms) => match rooms::from_grid(maze) {
            Ok(rooms) => Ok(Some(rooms)),
            Err(NotRooms::OutOfMemory(error)) => Err(error.into()),
            Err(error) => Err(Unfit::NotRooms(error)),
        },
        (None, _) | (Some(_), Format::Rooms) => Ok(None),
        (Some(_), _) => {
            rooms::grid_size(maze.size()).within_limits()?;
            Ok(Some(rooms::to_grid(maze)?))
        }
    }
}

/// How many lines and characters a maze of this many rooms is drawn in.
pub fn drawing_size(rooms: Size) -> Size {
    let length = |rooms: usize, pitch| rooms.saturating_mul(pitch).saturating_add(1);
    Size { rows: length(rooms.rows, 2), columns: length(rooms.columns, drawing::PITCH) }
}

/// Whether the format forgets which way this maze's start faces.
pub fn loses_heading(maze: &Maze, format: Format) -> bool {
    let start = maze.start();
    match (format, maze.thin_walls()) {
        (Format::Mouse, _) => false,
        (Format::Rooms, Some(walls)) => {
            ends::heading_at(start.position, ends::gaps_in(walls, maze.size())) != start.heading
        }
        (Format::Rooms, None) => {
            rooms::from_grid(maze).is_ok_and(|rooms| loses_heading(&rooms, format))
        }
        _ => start.heading != Direction::North,
    }
}

fn check_fit(maze: &Maze, format: Format) -> Result<(), Unfit> {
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
        Format::Rooms => Ok(drawing_size(size).within_limits().map(drop)?),
        _ => Ok(()),
    }
}

fn reads_back_the_same(mut text: &[u8], maze: &Maze) -> Result<bool, OutOfMemory> {
    match read(&mut text, &Overrides::default()) {
        Ok(back) => Ok(back.maze.rows().eq(maze.rows())
            && back.maze.thin_walls() == maze.thin_walls()
            && back.maze.start().position == maze.start().position),
        Err(ReadError::OutOfMemory(error)) => Err(error),
        Err(_) => Ok(false),
    }
}

/// For a walled maze that is known to fit the format.
pub fn write(maze: &Maze, format: Format, out: &mut dyn Write) -> io::Result<()> {
    write_with_floor(maze, format, b' ', out)
}

fn write_with_floor(maze: &Maze, format: Format, floor: u8, out: &mut dyn Write) -> io::Result<()> {
    if maze.thin_walls().is_some() {
        return drawing::write(maze, out);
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
    let symbol = |cell| match (format, cell) {
        (Format::Rat, _) => rat::symbol(Tile::from(cell)),
        (Format::Mouse, _) => mouse::symbol(Tile::from(cell)),
        (_, Cell::Open) => floor,
        _ => text_symbol(Tile::from(cell)),
    };
    let mut line = Vec::new();
    for (row, cells) in maze.rows().enumerate() {
        line.clear();
        if format == Format::Rat {
            rat::spell_spaced(cells.iter().map(|&cell| symbol(cell)), &mut line);
        } else {
            line.extend(cells.iter().map(|&cell| symbol(cell)));
        }
        if format == Format::Text && row == start.position.row {
            line[start.position.column] = text_symbol(Tile::Start);
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
