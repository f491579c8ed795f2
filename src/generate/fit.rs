//! Rebuilding a maze's walls so that the rat lab's rule, which never backs up, walks its route.
//!
//! Almost no large maze is like that by luck. So: shut each branch that the rat would prefer to
//! the route, join the pieces on again by doors that it would not, and fill in what stays sealed.

use super::ends::Ends;
use super::groups::UnionFind;
use super::lattice::{Door, Lattice};
use super::random::Random;
use crate::grid::{Cell, Size};
use crate::runner::Run;
use crate::strategies::StrategyName;
use crate::support::memory::{self, OutOfMemory};
use crate::walk::Order;
use crate::walk::Step;

/// The doors that would lure the rat off its route.
pub struct Barred {
    plan: Size,
    /// For each room, a bit for each side.
    sides: Vec<u8>,
}

impl Barred {
    /// For an inner door, seen from either of its rooms.
    pub fn holds(&self, door: Door) -> bool {
        let beyond = self.plan.index(self.plan.position(door.room.index()).toward(door.side));
        self.sides[door.room.index()] & 1 << door.side as u8 != 0
            || self.sides[beyond] & 1 << door.side.opposite() as u8 != 0
    }
}

/// The lattice is a tree, and is one afterwards.
pub fn for_the_strict_rat(
    lattice: &mut Lattice,
    ends: Ends,
    random: &mut Random,
) -> Result<Barred, OutOfMemory> {
    let barred = shut_tempting_branches(lattice, ends)?;
    let mut groups = UnionFind::of(lattice)?;
    let spare = lattice.inner_doors().filter(|&door| !lattice.is_open(door) && !barred.holds(door));
    groups.join_through(memory::collect(spare)?, lattice, random);
    fill_sealed_rooms(lattice, ends, &mut groups);
    Ok(barred)
}

fn shut_tempting_branches(lattice: &mut Lattice, ends: Ends) -> Result<Barred, OutOfMemory> {
    let mut sides = memory::filled(lattice.plan.cells(), 0)?;
    let mut route = Run::new(&lattice.to_maze(ends.start, vec![ends.goal])?, StrategyName::Bfs)?;
    let mut here = ends.start.position;
    let mut way_back = None;
    for next in route.without_visits().filter_map(Step::arrival) {
        if let Some(room) = lattice.room_at(here) {
            let preferred = Order::UP_LEFT_RIGHT_DOWN
                .directions()
                .into_iter()
                .take_while(|&way| way != next.heading);
            for way in preferred.filter(|&way| Some(way) != way_back) {
                sides[room.index()] |= 1 << way as u8;
                lattice.set(here.toward(way), Cell::Wall);
            }
        }
        (here, way_back) = (next.position, Some(next.heading.opposite()));
    }
    route.finish()?;
    Ok(Barred { plan: lattice.plan, sides })
}

fn fill_sealed_rooms(lattice: &mut Lattice, ends: Ends, groups: &mut UnionFind) {
    let home = groups.leader(lattice.room_nearest(ends.goal));
    for room in lattice.rooms().filter(|&room| groups.leader(room) != home) {
        lattice.set(lattice.cell_of(room), Cell::Wall);
        for door in lattice.doors_of(room) {
            lattice.set(lattice.doorway(door), Cell::Wall);
        }
    }
}
