//! From a lattice, whose sides are odd, to a maze of any size.
//!
//! An even side gets one line of wall twice. Its doors become corridors two cells long, which
//! offer no new choice, so every strategy finishes as it did before.

use anyhow::Result;

use super::ends::Ends;
use super::lattice::Lattice;
use super::random::Random;
use crate::grid::{Maze, Position, Size};

pub fn to(size: Size, lattice: &Lattice, ends: Ends, random: &mut Random) -> Result<Maze> {
    let rows = Axis::new(lattice.size.rows, size.rows, random);
    let columns = Axis::new(lattice.size.columns, size.columns, random);
    let moved = |at: Position| Position {
        row: rows.stretched(at.row),
        column: columns.stretched(at.column),
    };
    let start = moved(ends.start.position).headed(ends.start.heading);
    Ok(Maze::from_fn(size, start, vec![moved(ends.goal)], |at| {
        lattice.at(Position { row: rows.original(at.row), column: columns.original(at.column) })
    })?)
}

struct Axis {
    /// The row or column that is doubled, if any is.
    doubled: Option<usize>,
}

impl Axis {
    fn new(odd_length: usize, length: usize, random: &mut Random) -> Self {
        let inner_walls = (2..odd_length - 1).step_by(2);
        // At size 4 there is no inner wall, so an outer one is doubled.
        let choose = || random.choose(inner_walls).unwrap_or_else(|| 2 * random.below(2));
        Axis { doubled: (length > odd_length).then(choose) }
    }

    /// An opening in a doubled outer wall stays on the outside.
    fn stretched(&self, index: usize) -> usize {
        index + usize::from(self.doubled.is_some_and(|doubled| index >= doubled.max(1)))
    }

    fn original(&self, index: usize) -> usize {
        index - usize::from(self.doubled.is_some_and(|doubled| index > doubled))
    }
}
