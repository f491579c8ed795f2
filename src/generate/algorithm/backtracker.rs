//! Wander into new rooms; when there is none next door, go back until there is.

use crate::generate::lattice::{Lattice, Room};
use crate::generate::random::Random;
use crate::support::memory::{self, OutOfMemory, TryPush};

pub fn carve(lattice: &mut Lattice, random: &mut Random) -> Result<(), OutOfMemory> {
    let mut is_joined = memory::filled(lattice.plan.cells(), false)?;
    let mut way_back = vec![Room::numbered(random.below(lattice.plan.cells()))];
    while let Some(&room) = way_back.last() {
        is_joined[room.index()] = true;
        let onward =
            lattice.doors_of(room).filter(|&door| !is_joined[lattice.beyond(door).index()]);
        match random.choose(onward) {
            Some(door) => {
                lattice.open(door);
                way_back.try_push(lattice.beyond(door))?;
            }
            None => _ = way_back.pop(),
        }
    }
    Ok(())
}
