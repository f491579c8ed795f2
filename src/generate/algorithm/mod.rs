//! Ways to open doors until exactly one way leads from any room to any other.

mod backtracker;
mod kruskal;
mod prim;
mod wilson;

use crate::generate::lattice::Lattice;
use crate::generate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Algorithm {
    /// Long winding corridors with few branches
    Backtracker,
    /// A direct route with many short dead ends
    Prim,
    /// Many short dead ends, evenly spread
    Kruskal,
    /// No bias: every maze is as likely as any other
    Wilson,
}

impl Algorithm {
    pub(super) fn carve(self, lattice: &mut Lattice, random: &mut Random) {
        match self {
            Algorithm::Backtracker => backtracker::carve(lattice, random),
            Algorithm::Prim => prim::carve(lattice, random),
            Algorithm::Kruskal => kruskal::carve(lattice, random),
            Algorithm::Wilson => wilson::carve(lattice, random),
        }
    }
}
