//! From each room not yet joined, walk at random until meeting one that is; then open that walk
//! with its loops erased.
//!
//! The time for a random walk grows with the square of the maze's length. So a long thin maze is
//! carved a section at a time, and is free of bias only within a section.

use crate::generate::lattice::{Door, Lattice, Room};
use crate::generate::random::Random;
use crate::grid::{Direction, Position, Size};

/// In rooms. A section is also at least four times as long as the maze is wide.
const LEAST_SECTION: usize = 128;

pub fn carve(lattice: &mut Lattice, random: &mut Random) {
    let room_grid = lattice.room_grid;
    let mut is_joined = vec![false; room_grid.cells()];
    // Only the last way out of a room is kept, and that is what erases the loops.
    let mut ways_out = vec![Direction::North; room_grid.cells()];
    let section = LEAST_SECTION.max(4 * room_grid.shorter_side());
    let up_to = |length: usize| Size {
        rows: room_grid.rows.min(length),
        columns: room_grid.columns.min(length),
    };
    is_joined[room_grid.index(up_to(section).position(random.below(up_to(section).cells())))] =
        true;

    for done in (0..room_grid.longer_side()).step_by(section) {
        let bounds = up_to(done + section);
        let (top, left) = if room_grid.rows > room_grid.columns { (done, 0) } else { (0, done) };
        let this_section = Size { rows: bounds.rows - top, columns: bounds.columns - left };
        for offset in this_section.positions() {
            let first = Position { row: top + offset.row, column: left + offset.column };
            let mut here = first;
            while !is_joined[room_grid.index(here)] {
                let way = Direction::ALL[random.below(4)];
                if bounds.contains(here.toward(way)) {
                    ways_out[room_grid.index(here)] = way;
                    here = here.toward(way);
                }
            }
            let mut room = Room::numbered(room_grid.index(first));
            while !std::mem::replace(&mut is_joined[room.index()], true) {
                let door = Door { room, side: ways_out[room.index()] };
                lattice.open(door);
                room = lattice.beyond(door);
            }
        }
    }
}
