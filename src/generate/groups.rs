//! Which rooms are already joined to which: a union-find.

use super::lattice::{Door, Lattice, Room};
use super::random::Random;
use crate::support::memory::{self, OutOfMemory};

pub struct UnionFind {
    /// A group's leader is its own parent.
    parents: Vec<Room>,
}

impl UnionFind {
    /// As the lattice's open doors join them.
    pub fn of(lattice: &Lattice) -> Result<Self, OutOfMemory> {
        let mut groups = UnionFind { parents: memory::collect(lattice.rooms())? };
        for door in lattice.inner_doors().filter(|&door| lattice.is_open(door)) {
            groups.join(door.room, lattice.beyond(door));
        }
        Ok(groups)
    }

    /// Takes the doors in random order, and opens each that joins two groups.
    pub fn join_through(
        &mut self,
        mut doors: Vec<Door>,
        lattice: &mut Lattice,
        random: &mut Random,
    ) {
        random.shuffle(&mut doors);
        for door in doors {
            if self.join(door.room, lattice.beyond(door)) {
                lattice.open(door);
            }
        }
    }

    pub fn leader(&mut self, mut room: Room) -> Room {
        while self.parents[room.index()] != room {
            // Skipping a generation on the way keeps later searches short.
            let grandparent = self.parents[self.parents[room.index()].index()];
            self.parents[room.index()] = grandparent;
            room = grandparent;
        }
        room
    }

    /// Says whether they were apart.
    fn join(&mut self, one: Room, other: Room) -> bool {
        let (one, other) = (self.leader(one), self.leader(other));
        self.parents[other.index()] = one;
        one != other
    }
}
