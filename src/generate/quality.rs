//! Checks for mazes that can be solved, but look wrong or are too easy.

use anyhow::Result;

use super::lattice::{Lattice, Room};
use crate::grid::{Cell, Direction, Maze, Position};
use crate::strategies;
use crate::strategies::StrategyName;
use crate::walk::Keep;

/// Below this there is no room for a route with side branches.
const LEAST_SIDE_WITH_BRANCHES: usize = 7;
const LEAST_BRANCHES: usize = 2;
/// One filled room is not noticed among this many.
const ROOMS_TO_HIDE_ONE: usize = 500;

/// Filled rooms lie side by side, or are enough to notice.
pub fn has_filled_block(lattice: &Lattice) -> bool {
    let is_filled = |room: &Room| lattice.at(lattice.cell_of(*room)) == Cell::Wall;
    let filled = || lattice.rooms().filter(is_filled);
    filled().count() > lattice.room_grid.cells() / ROOMS_TO_HIDE_ONE
        || filled().any(|room| lattice.doors_of(room).any(|door| is_filled(&lattice.beyond(door))))
}

/// The strategy's route, or the shortest route, passes too few side branches.
pub fn lacks_side_branches(maze: &Maze, strategy: StrategyName) -> Result<bool> {
    if maze.size().shorter_side() < LEAST_SIDE_WITH_BRANCHES {
        return Ok(false);
    }
    Ok(!passes_branches(maze, strategy)?
        || strategy != StrategyName::Bfs && !passes_branches(maze, StrategyName::Bfs)?)
}

fn passes_branches(maze: &Maze, strategy: StrategyName) -> Result<bool> {
    let trail = strategies::run(maze, strategy, Keep::Nothing)?.trail;
    let is_branch = |&position: &Position| {
        let cell = trail[position];
        let is_beside_route =
            || Direction::ALL.iter().any(|&way| trail.look(position, way).is_marked());
        !cell.is_wall() && !cell.is_marked() && is_beside_route()
    };
    Ok(maze.size().positions().filter(is_branch).nth(LEAST_BRANCHES - 1).is_some())
}
