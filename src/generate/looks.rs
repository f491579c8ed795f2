//! What makes a sound maze a poor one.

use super::lattice::{Lattice, Room};
use crate::grid::{Cell, Direction, Maze, Position};
use crate::runner::Run;
use crate::strategies::StrategyName;
use crate::support::memory::OutOfMemory;

/// Below this there is no room for a route with side branches.
const LEAST_SIDE_WITH_BRANCHES: usize = 7;
const LEAST_BRANCHES: usize = 2;
/// A lone filled room goes unnoticed among this many.
const ROOMS_TO_HIDE_ONE: usize = 500;

/// Filled rooms lie side by side, or are enough to notice.
pub fn has_filled_block(lattice: &Lattice) -> bool {
    let is_filled = |room: &Room| lattice.at(lattice.cell_of(*room)) == Cell::Wall;
    let filled = || lattice.rooms().filter(is_filled);
    filled().count() > lattice.plan.cells() / ROOMS_TO_HIDE_ONE
        || filled().any(|room| lattice.doors_of(room).any(|door| is_filled(&lattice.beyond(door))))
}

/// The strategy's route, or the shortest, has too little floor beside it that it leaves unentered.
pub fn lacks_side_branches(maze: &Maze, strategy: StrategyName) -> Result<bool, OutOfMemory> {
    if maze.size().shorter_side() < LEAST_SIDE_WITH_BRANCHES {
        return Ok(false);
    }
    Ok(!passes_branches(maze, strategy)?
        || strategy != StrategyName::Bfs && !passes_branches(maze, StrategyName::Bfs)?)
}

fn passes_branches(maze: &Maze, strategy: StrategyName) -> Result<bool, OutOfMemory> {
    let mut run = Run::new(maze, strategy)?;
    run.finish()?;
    let trail = run.trail();
    let is_branch = |&position: &Position| {
        let ground = trail.at(trail.spot(position));
        let is_beside_route =
            || Direction::ALL.iter().any(|&way| trail.look(position, way).is_marked());
        !ground.is_wall() && !ground.is_marked() && is_beside_route()
    };
    Ok(maze.size().positions().filter(is_branch).nth(LEAST_BRANCHES - 1).is_some())
}
