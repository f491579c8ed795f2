//! Converting between a maze of rooms and the same maze as a grid of cells.
//!
//! ```text
//! +---+---+      #####      A room is a cell whose row and column are both odd. A *post*, where
//! | S   E |      #S E#      walls meet, has both even. The other cells are walls or doorways.
//! +---+---+      #####
//! ```

use super::{Cell, Direction, Maze, Position, Size, ThinWalls};
use crate::support::memory::{self, OutOfMemory};

/// Why a grid can't be converted to rooms.
#[derive(Debug, thiserror::Error)]
pub enum NotRooms {
    #[error("it is {0}, and rooms need an odd number of rows and of columns, 3 or more")]
    Size(Size),
    #[error("{0} is a wall, where a room would be")]
    WallInRoom(Position),
    #[error("{0} is floor, where walls would meet")]
    OpenPost(Position),
    #[error("the start or a goal is at {0}, between rooms")]
    EndBetweenRooms(Position),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

pub fn grid_size(rooms: Size) -> Size {
    Size { rows: 2 * rooms.rows + 1, columns: 2 * rooms.columns + 1 }
}

/// Where a room is in the grid.
pub fn cell_of(room: Position) -> Position {
    Position { row: 2 * room.row + 1, column: 2 * room.column + 1 }
}

/// What one cell of the grid stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Room(Position),
    /// A wall or a doorway, on that side of that room.
    Side(Position, Direction),
    Post,
}

pub fn part_at(cell: Position) -> Part {
    // The room that the cell is in, or else the one above it or to its left, if there is one.
    let index = |line: usize| line.saturating_sub(1) / 2;
    let room = Position { row: index(cell.row), column: index(cell.column) };
    match (cell.row % 2, cell.column % 2) {
        (1, 1) => Part::Room(room),
        (0, 0) => Part::Post,
        _ if cell.row == 0 => Part::Side(room, Direction::North),
        _ if cell.column == 0 => Part::Side(room, Direction::West),
        (0, _) => Part::Side(room, Direction::South),
        _ => Part::Side(room, Direction::East),
    }
}

/// Every post is a wall, and a gap in the outer wall stays open. Costs are dropped.
pub fn to_grid(rooms: &Maze) -> Result<Maze, OutOfMemory> {
    let has_wall = |room, side| rooms.thin_walls().is_some_and(|walls| walls.has(room, side));
    let start = cell_of(rooms.start().position).headed(rooms.start().heading);
    let goals = memory::collect(rooms.goals().iter().map(|&goal| cell_of(goal)))?;
    Maze::from_fn(grid_size(rooms.size()), start, goals, |cell| match part_at(cell) {
        Part::Room(room) => rooms[room],
        Part::Side(room, side) if !has_wall(room, side) => Cell::Open,
        Part::Side(..) | Part::Post => Cell::Wall,
    })
}

/// A start or a goal in a gap of the outer wall moves to the room inside. Costs are dropped.
pub fn from_grid(grid: &Maze) -> Result<Maze, NotRooms> {
    let Size { rows, columns } = grid.size();
    if rows % 2 == 0 || columns % 2 == 0 || rows.min(columns) < 3 {
        return Err(NotRooms::Size(grid.size()));
    }
    let size = Size { rows: rows / 2, columns: columns / 2 };
    let mut walls = ThinWalls::none(size)?;
    for cell in grid.size().positions() {
        let is_wall = grid[cell] == Cell::Wall;
        match part_at(cell) {
            Part::Room(_) if is_wall => return Err(NotRooms::WallInRoom(cell)),
            Part::Side(room, side) if is_wall => walls.add(room, side),
            // A post may be missing in the middle of open floor, where that opens no new way.
            Part::Post if !is_wall && !Direction::ALL.iter().all(|&to| grid.can_move(cell, to)) => {
                return Err(NotRooms::OpenPost(cell));
            }
            _ => {}
        }
    }
    let start = room_of_end(grid, grid.start().position)?.headed(grid.start().heading);
    let mut goals = memory::with_capacity(grid.goals().len())?;
    for &goal in grid.goals() {
        goals.push(room_of_end(grid, goal)?);
    }
    Ok(Maze::from_fn(size, start, goals, |_| Cell::Open)?.with_thin_walls(walls))
}

fn room_of_end(grid: &Maze, end: Position) -> Result<Position, NotRooms> {
    match part_at(end) {
        Part::Room(room) => Ok(room),
        Part::Side(room, _) if grid.size().is_on_border(end) => Ok(room),
        Part::Side(..) | Part::Post => Err(NotRooms::EndBetweenRooms(end)),
    }
}
