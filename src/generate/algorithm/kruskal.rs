//! Take every door in random order, and open it if its two rooms are not yet joined.

use crate::generate::groups::UnionFind;
use crate::generate::lattice::Lattice;
use crate::generate::random::Random;
use crate::support::memory::{self, OutOfMemory};

pub fn carve(lattice: &mut Lattice, random: &mut Random) -> Result<(), OutOfMemory> {
    let doors = memory::collect(lattice.inner_doors())?;
    UnionFind::of(lattice)?.join_through(doors, lattice, random);
    Ok(())
}
