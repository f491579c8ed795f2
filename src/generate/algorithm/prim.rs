//! Grow from one room, each time through a random door on the edge of what has been grown.

use crate::generate::lattice::{Lattice, Room};
use crate::generate::random::Random;
use crate::support::memory::{self, OutOfMemory, TryPush};

pub fn carve(lattice: &mut Lattice, random: &mut Random) -> Result<(), OutOfMemory> {
    let mut is_joined = memory::filled(lattice.plan.cells(), false)?;
    let first = Room::numbered(random.below(lattice.plan.cells()));
    is_joined[first.index()] = true;
    let mut frontier = memory::collect(lattice.doors_of(first))?;
    while !frontier.is_empty() {
        let door = frontier.swap_remove(random.below(frontier.len()));
        let room = lattice.beyond(door);
        if !is_joined[room.index()] {
            is_joined[room.index()] = true;
            lattice.open(door);
            lattice.doors_of(room).try_for_each(|door| frontier.try_push(door))?;
        }
    }
    Ok(())
}
