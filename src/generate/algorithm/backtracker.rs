//! Move to a random new neighbour. When a room has none, go back until one has.

use crate::generate::lattice::{Lattice, Room};
use crate::generate::random::Random;

pub fn carve(lattice: &mut Lattice, random: &mut Random) {
    let mut is_joined = vec![false; lattice.room_grid.cells()];
    let mut way_back = vec![Room::numbered(random.below(lattice.room_grid.cells()))];
    while let Some(&room) = way_back.last() {
        is_joined[room.index()] = true;
        let to_new_rooms =
            lattice.doors_of(room).filter(|&door| !is_joined[lattice.beyond(door).index()]);
        match random.choose(to_new_rooms) {
            Some(door) => {
                lattice.open(door);
                way_back.push(lattice.beyond(door));
            }
            None => _ = way_back.pop(),
        }
    }
}
