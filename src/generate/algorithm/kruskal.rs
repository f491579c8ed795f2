//! Take every door in random order, and open it if its two rooms are not yet joined.

use crate::generate::lattice::Lattice;
use crate::generate::random::Random;
use crate::generate::union_find::UnionFind;

pub fn carve(lattice: &mut Lattice, random: &mut Random) {
    let doors = lattice.inner_door_list(|_| true);
    UnionFind::of(lattice).join_through(doors, lattice, random);
}
