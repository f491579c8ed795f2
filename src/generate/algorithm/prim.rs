//! Grow from one room, each time through a random door on the edge of what has been grown.

use crate::generate::lattice::{Lattice, Room};
use crate::generate::random::Random;

pub fn carve(lattice: &mut Lattice, random: &mut Random) {
    let mut is_joined = vec![false; lattice.room_grid.cells()];
    let first = Room::numbered(random.below(lattice.room_grid.cells()));
    is_joined[first.index()] = true;
    let mut frontier = Vec::from_iter(lattice.doors_of(first));
    while !frontier.is_empty() {
        let door = frontier.swap_remove(random.below(frontier.len()));
        let room = lattice.beyond(door);
        if !is_joined[room.index()] {
            is_joined[room.index()] = true;
            lattice.open(door);
            frontier.extend(lattice.doors_of(room));
        }
    }
}
