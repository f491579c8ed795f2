//! Take every door in random order, and open it if its two rooms are not yet joined.

use super::super::groups::Groups;
use super::super::lattice::Lattice;
use super::super::random::Random;
use crate::memory::{self, OutOfMemory};

pub fn carve(lattice: &mut Lattice, random: &mut Random) -> Result<(), OutOfMemory> {
    let doors = memory::collect(lattice.inner_doors())?;
    Groups::of(lattice)?.join_through(doors, lattice, random);
    Ok(())
}
