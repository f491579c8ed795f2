//! A maze of rooms, made from a generated grid.

use anyhow::Result;

use crate::grid::rooms::{self, Part};
use crate::grid::{Cell, Direction, Maze};

/// `grid` is entered by a gap at the top. The start is the room inside, facing in, so a wall
/// follower takes the same way as in the grid.
pub fn of_grid(grid: &Maze) -> Result<Maze> {
    let start = grid.start().position.headed(Direction::South);
    // A maze for the strict rat has some rooms filled in. Here they are closed on every side.
    let cell = |position| match rooms::part_at(position) {
        Part::Room(_) => Cell::Open,
        Part::Side(..) | Part::Post => grid[position],
    };
    Ok(rooms::from_grid(&Maze::from_fn(grid.size(), start, grid.goals().to_vec(), cell)?)?)
}
