//! Groups of rooms that are already joined to each other.

use super::lattice::{Door, Lattice, Room};
use super::random::Random;

pub struct UnionFind {
    /// A group's root is its own parent.
    parents: Vec<Room>,
}

impl UnionFind {
    /// The groups that the lattice's open doors make.
    pub fn of(lattice: &Lattice) -> Self {
        let mut groups = UnionFind { parents: lattice.rooms().collect() };
        for door in lattice.inner_doors().filter(|&door| lattice.is_open(door)) {
            groups.join(door.room, lattice.beyond(door));
        }
        groups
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

    pub fn root(&mut self, mut room: Room) -> Room {
        while self.parents[room.index()] != room {
            // Pointing each room at its grandparent keeps later searches short.
            let grandparent = self.parents[self.parents[room.index()].index()];
            self.parents[room.index()] = grandparent;
            room = grandparent;
        }
        room
    }

    /// Gives `false` if they were in one group already.
    fn join(&mut self, one: Room, other: Room) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[other.index()] = one;
        one != other
    }
}
