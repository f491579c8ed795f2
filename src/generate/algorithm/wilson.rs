//! From each room not yet joined, walk at random until meeting one that is; then open that walk
//! with its loops erased.
//!
//! A random walk along a strip takes the square of its length. So a long thin maze is carved a
//! section at a time, and is free of bias only within a section.

use crate::generate::lattice::{Door, Lattice, Room};
use crate::generate::random::Random;
use crate::grid::{Direction, Position, Size};
use crate::support::memory::{self, OutOfMemory};

/// In rooms. A section is also at least four times as long as the maze is wide.
const LEAST_SECTION: usize = 128;

pub fn carve(lattice: &mut Lattice, random: &mut Random) -> Result<(), OutOfMemory> {
    let plan = lattice.plan;
    let mut is_joined = memory::filled(plan.cells(), false)?;
    // Only the last way out of a room is kept, and that is what erases the loops.
    let mut ways_out = memory::filled(plan.cells(), Direction::North)?;
    let section = LEAST_SECTION.max(4 * plan.shorter_side());
    let up_to =
        |length: usize| Size { rows: plan.rows.min(length), columns: plan.columns.min(length) };
    is_joined[plan.index(up_to(section).position(random.below(up_to(section).cells())))] = true;

    for done in (0..plan.longer_side()).step_by(section) {
        let bounds = up_to(done + section);
        let (top, left) = if plan.rows > plan.columns { (done, 0) } else { (0, done) };
        let fresh = Size { rows: bounds.rows - top, columns: bounds.columns - left };
        for offset in fresh.positions() {
            let first = Position { row: top + offset.row, column: left + offset.column };
            let mut here = first;
            while !is_joined[plan.index(here)] {
                let way = Direction::ALL[random.below(4)];
                if bounds.contains(here.toward(way)) {
                    ways_out[plan.index(here)] = way;
                    here = here.toward(way);
                }
            }
            let mut room = Room::numbered(plan.index(first));
            while !std::mem::replace(&mut is_joined[room.index()], true) {
                let door = Door { room, side: ways_out[room.index()] };
                lattice.open(door);
                room = lattice.beyond(door);
            }
        }
    }
    Ok(())
}
