//! New mazes that a given strategy is sure to finish.
//!
//! A maze is built as a `Lattice` of rooms with doors between them, in these steps:
//!
//! 1. open doors until exactly one way joins any two rooms (`algorithm.rs`);
//! 2. put one end in the outer wall, and the other end far from it (`ends.rs`);
//! 3. for the strict rat, move walls so that it gets there (`strict_rat.rs`);
//! 4. open more doors to make loops, and stretch the maze if a side is even (`stretch.rs`).
//!
//! The result is a *draft*. One that looks wrong or is too easy is dropped, and another is made.
//! `Request` does this for the formats that we read, and `LabRequest` for a lab file.
//!
//! A seed gives the same maze in every release, so the order in which anything here draws random
//! numbers must never change. The golden tests check it.

mod algorithm;
mod ends;
mod for_lab;
mod lattice;
mod random;
mod stretch;
mod strict_rat;
mod unsolvable;

use anyhow::Result;

pub use algorithm::Algorithm;
pub use for_lab::{LabRequest, Texture};
pub use random::Random;
pub use unsolvable::{EndsTouch, cut, distances_from_start, wall_off};

use crate::formats::Format;
use crate::grid::rooms::{self, Part};
use crate::grid::{Cell, Direction, Maze, Position, Size};
use crate::strategies::{self, StrategyName, StrategyName::Bfs};
use crate::walk::{Keep, Order};
use ends::StartAndGoal;
use lattice::{Lattice, Room};

/// A large maze gets fewer retries, so that they all take about as long as this many cells.
const CELLS_FOR_RETRIES: usize = 20_000_000;
/// A smaller maze has no space for a route with side branches.
const LEAST_SIDE_WITH_BRANCHES: usize = 7;
const LEAST_BRANCHES: usize = 2;
/// A draft may have one filled room in this many.
const ROOMS_PER_FILLED_ROOM: usize = 500;

#[derive(Clone, Copy)]
pub struct Request {
    /// In rooms for `Format::Rooms`, of which there are two or more. Else in cells, from 3 a side,
    /// and square for `Format::Rat`.
    pub size: Size,
    pub format: Format,
    pub algorithm: Algorithm,
    /// The percentage to open, of the walls that could be opened.
    pub loops: f64,
    pub solvable_by: StrategyName,
}

impl Request {
    pub fn generate(&self, random: &mut Random) -> Result<Maze> {
        if self.format == Format::Rooms {
            let grid = Request { size: rooms::grid_size(self.size), format: Format::Text, ..*self };
            return with_thin_walls(&grid.good_draft(random)?);
        }
        self.good_draft(random)
    }

    /// The strategy finishes every draft, so one is dropped only for its quality. The retries are
    /// limited, since some requests allow no good draft.
    fn good_draft(&self, random: &mut Random) -> Result<Maze> {
        Lattice::require_memory(self.size)?;
        let affordable = CELLS_FOR_RETRIES / self.size.cells();
        // These must run out, since a very long, thin maze always has a filled block.
        let mut retries_for_blocks = affordable.clamp(4, 64);
        // So must these: with `--loops 100` a rat may enter every cell, and so pass no branch.
        let mut retries_for_branches = affordable.clamp(64, 2000);
        loop {
            let mut lattice = Lattice::within(self.size);
            let ends = self.draft(&mut lattice, random)?;
            if retries_for_blocks > 0 && has_filled_block(&lattice) {
                retries_for_blocks -= 1;
                continue;
            }
            let maze = stretch::to(self.size, &lattice, ends, random)?;
            // Both the strategy's route and the shortest route must pass side branches.
            let is_too_easy = retries_for_branches > 0
                && self.size.shorter_side() >= LEAST_SIDE_WITH_BRANCHES
                && (lacks_side_branches(&maze, self.solvable_by)?
                    || self.solvable_by != Bfs && lacks_side_branches(&maze, Bfs)?);
            if !is_too_easy {
                return Ok(maze);
            }
            retries_for_branches -= 1;
        }
    }

    fn draft(&self, lattice: &mut Lattice, random: &mut Random) -> Result<StartAndGoal> {
        self.algorithm.carve(lattice, random);
        let Request { size, format, solvable_by, .. } = *self;
        if solvable_by == StrategyName::StrictRat {
            let ends = ends::choose(size, format, solvable_by, lattice, random)?;
            strict_rat::rebuild(lattice, ends, Order::UP_LEFT_RIGHT_DOWN, random)?;
            self.open_loops(lattice, random);
            Ok(ends)
        } else {
            // Loops come first here, since they change which rooms a wall follower passes.
            self.open_loops(lattice, random);
            ends::choose(size, format, solvable_by, lattice, random)
        }
    }

    fn open_loops(&self, lattice: &mut Lattice, random: &mut Random) {
        if self.loops == 0.0 {
            return;
        }
        let doors = lattice.shuffled_walls(random);
        let share = (doors.len() as f64 * self.loops / 100.0).round() as usize;
        doors.into_iter().take(share).for_each(|door| lattice.open(door));
    }
}

/// Whether the rooms that were filled in for the strict rat show: two touch, or there are many.
fn has_filled_block(lattice: &Lattice) -> bool {
    let is_filled = |room: &Room| lattice.at(lattice.cell_of(*room)) == Cell::Wall;
    let filled = || lattice.rooms().filter(is_filled);
    filled().count() > lattice.room_grid.cells() / ROOMS_PER_FILLED_ROOM
        || filled().any(|room| lattice.doors_of(room).any(|door| is_filled(&lattice.beyond(door))))
}

/// Whether the strategy's route passes too few side branches.
fn lacks_side_branches(maze: &Maze, strategy: StrategyName) -> Result<bool> {
    let trail = strategies::run(maze, strategy, Keep::Nothing)?.trail;
    let is_branch = |&position: &Position| {
        let cell = trail[position];
        let is_beside_route =
            || Direction::ALL.iter().any(|&way| trail.look(position, way).is_marked());
        !cell.is_wall() && !cell.is_marked() && is_beside_route()
    };
    Ok(maze.size().positions().filter(is_branch).nth(LEAST_BRANCHES - 1).is_none())
}

/// Turns a text maze into a maze of rooms. The start moves from the gap at the top to the room
/// below it. It faces south, so that a wall follower takes the same way in both.
fn with_thin_walls(grid: &Maze) -> Result<Maze> {
    let start = grid.start().position.headed(Direction::South);
    // A maze for the strict rat has some rooms filled in. Here they are closed on every side.
    let cell = |position| match rooms::part_at(position) {
        Part::Room(_) => Cell::Open,
        Part::Side(..) | Part::Post => grid[position],
    };
    Ok(rooms::from_grid(&Maze::from_fn(grid.size(), start, grid.goals().to_vec(), cell)?)?)
}
