//! Rebuilding a maze's walls so that the rat lab's rule, which never backs up, walks its route.
//!
//! Almost no large maze is like that by chance. So we shut each side door that the rat would prefer
//! to the route. That cuts parts of the maze off, and we join them again through doors that the rat
//! will not take. Rooms that can't be joined again are filled with wall.

use anyhow::Result;

use super::algorithm::kruskal;
use super::ends::StartAndGoal;
use super::lattice::{Door, Lattice};
use super::random::Random;
use crate::grid::Cell;
use crate::strategies::{self, StrategyName};
use crate::walk::{Keep, Order};

/// The lattice must have no loops, and gets none. The doors that the rat would take instead of
/// its route are locked, so that no loop is made through them later.
pub fn rebuild(
    lattice: &mut Lattice,
    ends: StartAndGoal,
    order: Order,
    random: &mut Random,
) -> Result<()> {
    lock_preferred_branches(lattice, ends, order)?;
    let mut groups = kruskal(lattice, random);
    let reachable = groups.root(lattice.room_nearest(ends.goal));
    for room in lattice.rooms().filter(|&room| groups.root(room) != reachable) {
        lattice.set(lattice.cell_of(room), Cell::Wall);
        for door in lattice.doors_of(room) {
            lattice.set(lattice.doorway(door), Cell::Wall);
        }
    }
    Ok(())
}

fn lock_preferred_branches(lattice: &mut Lattice, ends: StartAndGoal, order: Order) -> Result<()> {
    let maze = lattice.to_maze(ends.start, vec![ends.goal])?;
    let route = strategies::run(&maze, StrategyName::Bfs, Keep::Steps)?.recording;
    let mut here = ends.start.position;
    let mut way_back = None;
    for next in route.moves() {
        if let Some(room) = lattice.room_at(here) {
            let preferred = order.iter().take_while(|&way| way != next.heading);
            for side in preferred.filter(|&way| Some(way) != way_back) {
                lattice.lock(Door { room, side });
            }
        }
        (here, way_back) = (next.position, Some(next.heading.opposite()));
    }
    Ok(())
}
