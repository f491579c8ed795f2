//! Making one maze:
//!
//! 1. open doors until exactly one way joins any two rooms;
//! 2. open the outer wall, and put the other end in the farthest room that the strategy can reach;
//! 3. for the strict rat, rebuild the walls so that it gets there;
//! 4. open more doors to make loops, and stretch the maze if a side is even.

use anyhow::Result;

use super::algorithm::Algorithm;
use super::ends::{self, Ends, EndsRequest};
use super::lattice::{Door, Lattice};
use super::random::Random;
use super::{quality, rooms, stretch, strict_rat};
use crate::formats::{self, Format};
use crate::grid::rooms::grid_size;
use crate::grid::{Maze, Size, TooLarge};
use crate::strategies::StrategyName;
use crate::support::memory;
use crate::walk::Order;

/// The most that a draft holds at once, which is Kruskal's list of doors beside the lattice.
pub const DRAFT_BYTES_PER_CELL: usize = 8;
/// A large maze gets fewer retries, so that they all take about as long as this many cells.
const CELLS_FOR_RETRIES: usize = 20_000_000;

#[derive(Clone, Copy)]
pub struct Request {
    /// In rooms for `Format::Rooms`, else in cells.
    pub size: Size,
    pub format: Format,
    pub algorithm: Algorithm,
    /// The percentage to open, of the walls that could be opened.
    pub loops: f64,
    pub solvable_by: StrategyName,
}

#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error("a maze of {0} has no room inside its outer wall")]
    TooSmall(Size),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("the rat lab's mazes are square, and {0} is not")]
    NotSquare(Size),
    #[error("a maze needs two rooms or more, and {0} has fewer")]
    TooFewRooms(Size),
}

struct Draft {
    lattice: Lattice,
    ends: Ends,
}

impl Request {
    pub fn check(&self) -> Result<(), RequestError> {
        if self.format == Format::Rooms {
            formats::drawing_size(self.size).within_limits()?;
            return if self.size.cells() < 2 {
                Err(RequestError::TooFewRooms(self.size))
            } else {
                Ok(())
            };
        }
        match self.size.within_limits()? {
            size if size.shorter_side() < 3 => Err(RequestError::TooSmall(size)),
            size if self.format == Format::Rat && size.rows != size.columns => {
                Err(RequestError::NotSquare(size))
            }
            _ => Ok(()),
        }
    }

    /// For a request that passes `check`. Every draft can be finished. One is rejected only for its
    /// quality, and only a limited number of times, since some requests allow no good draft.
    pub fn generate(&self, random: &mut Random) -> Result<Maze> {
        if self.format == Format::Rooms {
            let grid = Request { size: grid_size(self.size), format: Format::Text, ..*self };
            return rooms::of_grid(&grid.generate(random)?);
        }
        memory::require_room(DRAFT_BYTES_PER_CELL * self.size.cells())?;
        let affordable = CELLS_FOR_RETRIES / self.size.cells();
        // A very long, thin maze always has a filled block.
        let mut retries_for_blocks = affordable.clamp(4, 64);
        // With every wall open, a rat may enter every cell, and so pass no branch.
        let mut retries_for_branches = affordable.clamp(64, 2000);
        loop {
            let Draft { lattice, ends } = self.draft(random)?;
            if retries_for_blocks > 0 && quality::has_filled_block(&lattice) {
                retries_for_blocks -= 1;
                continue;
            }
            let maze = stretch::to(self.size, &lattice, ends, random)?;
            if retries_for_branches == 0 || !quality::lacks_side_branches(&maze, self.solvable_by)?
            {
                return Ok(maze);
            }
            retries_for_branches -= 1;
        }
    }

    fn draft(&self, random: &mut Random) -> Result<Draft> {
        let mut lattice = Lattice::within(self.size);
        self.algorithm.carve(&mut lattice, random);
        let Request { size, format, solvable_by, .. } = *self;
        let wanted = EndsRequest { size, format, solvable_by };
        let ends = if self.solvable_by == StrategyName::StrictRat {
            let ends = ends::choose(&wanted, &mut lattice, random)?;
            let forbidden =
                strict_rat::rebuild(&mut lattice, ends, Order::UP_LEFT_RIGHT_DOWN, random)?;
            self.open_loops(&mut lattice, |door| !forbidden.contains(door), random);
            ends
        } else {
            // Loops come first here, since they change which rooms a wall follower passes.
            self.open_loops(&mut lattice, |_| true, random);
            ends::choose(&wanted, &mut lattice, random)?
        };
        Ok(Draft { lattice, ends })
    }

    fn open_loops(
        &self,
        lattice: &mut Lattice,
        is_allowed: impl Fn(Door) -> bool,
        random: &mut Random,
    ) {
        if self.loops == 0.0 {
            return;
        }
        let could_open = |&door: &Door| lattice.is_wall_between_rooms(door) && is_allowed(door);
        let mut doors = lattice.inner_door_list(could_open);
        random.shuffle(&mut doors);
        let share = (doors.len() as f64 * self.loops / 100.0).round() as usize;
        doors.into_iter().take(share).for_each(|door| lattice.open(door));
    }
}
