//! New mazes that a given strategy is sure to finish.
//!
//! Carve a tree; open the outer wall; put the other end in the farthest room that the strategy
//! can reach, or rebuild the walls so that it can; open loops; stretch to an even size.
//!
//! A seed gives the same maze in every release, so the order in which anything here draws random
//! numbers is part of the product. The golden tests pin it.

mod algorithm;
mod ends;
mod fit;
mod groups;
mod lattice;
mod looks;
mod random;
mod set;
mod stretch;

pub use algorithm::Algorithm;
pub use random::Random;
pub use set::{Set, SetError};

use crate::formats::Format;
use crate::grid::{Maze, Size, TooLarge};
use crate::strategies::StrategyName;
use crate::support::memory::{self, OutOfMemory};
use ends::Ends;
use lattice::{Door, Lattice};

#[derive(Clone, Copy)]
pub struct Request {
    pub size: Size,
    pub format: Format,
    pub algorithm: Algorithm,
    /// The percentage to open, of the walls that could be opened.
    pub loops: f64,
    pub solvable_by: StrategyName,
}

#[derive(Debug, thiserror::Error)]
pub enum Impossible {
    #[error("a maze of {0} has no room inside its outer wall")]
    TooSmall(Size),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("the rat lab's mazes are square, and {0} is not")]
    NotSquare(Size),
}

struct Draft {
    lattice: Lattice,
    ends: Ends,
}

impl Request {
    pub fn check(&self) -> Result<(), Impossible> {
        match self.size.within_limits()? {
            size if size.shorter_side() < 3 => Err(Impossible::TooSmall(size)),
            size if self.format == Format::Rat && size.rows != size.columns => {
                Err(Impossible::NotSquare(size))
            }
            _ => Ok(()),
        }
    }

    /// For a request that passes `check`. Every draft can be finished; one is put aside only for
    /// its looks.
    pub fn generate(&self, random: &mut Random) -> Result<Maze, OutOfMemory> {
        // Along a very long strip some block is certain, so that search has to stop somewhere.
        let mut second_chances = (20_000_000 / self.size.cells()).clamp(4, 64);
        loop {
            let Draft { lattice, ends } = self.draft(random)?;
            if second_chances > 0 && looks::has_filled_block(&lattice) {
                second_chances -= 1;
                continue;
            }
            let maze = stretch::to(self.size, &lattice, ends, random)?;
            if !looks::lacks_side_branches(&maze, self.solvable_by)? {
                return Ok(maze);
            }
        }
    }

    fn draft(&self, random: &mut Random) -> Result<Draft, OutOfMemory> {
        let mut lattice = Lattice::within(self.size)?;
        self.algorithm.carve(&mut lattice, random)?;
        let ends = if self.solvable_by == StrategyName::StrictRat {
            let ends = ends::choose(self, &mut lattice, random)?;
            let barred = fit::for_the_strict_rat(&mut lattice, ends, random)?;
            self.open_loops(&mut lattice, |door| !barred.holds(door), random)?;
            ends
        } else {
            // Loops come first here, since they change which rooms a wall follower passes.
            self.open_loops(&mut lattice, |_| true, random)?;
            ends::choose(self, &mut lattice, random)?
        };
        Ok(Draft { lattice, ends })
    }

    fn open_loops(
        &self,
        lattice: &mut Lattice,
        is_allowed: impl Fn(Door) -> bool,
        random: &mut Random,
    ) -> Result<(), OutOfMemory> {
        if self.loops == 0.0 {
            return Ok(());
        }
        let could_open = |&door: &Door| lattice.parts_two_rooms(door) && is_allowed(door);
        let mut doors = memory::collect(lattice.inner_doors().filter(could_open))?;
        random.shuffle(&mut doors);
        let share = (doors.len() as f64 * self.loops / 100.0).round() as usize;
        doors.into_iter().take(share).for_each(|door| lattice.open(door));
        Ok(())
    }
}
