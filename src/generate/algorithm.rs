//! Ways to open doors until exactly one way leads from any room to any other.

use super::lattice::{Door, Lattice, Room};
use super::random::Random;
use crate::grid::{Direction, Position, Size};

/// The shortest section that `wilson` carves at once, in rooms.
const LEAST_SECTION: usize = 128;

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
            Algorithm::Backtracker => backtracker(lattice, random),
            Algorithm::Prim => prim(lattice, random),
            Algorithm::Kruskal => _ = kruskal(lattice, random),
            Algorithm::Wilson => wilson(lattice, random),
        }
    }
}

/// Move to a random new neighbour. When a room has none, go back until one has.
fn backtracker(lattice: &mut Lattice, random: &mut Random) {
    let mut is_joined = vec![false; lattice.room_grid.cells()];
    let mut way_back = vec![Room::numbered(random.below(lattice.room_grid.cells()))];
    while let Some(&room) = way_back.last() {
        is_joined[room.index()] = true;
        let to_new_rooms =
            lattice.doors_of(room).filter(|&door| !is_joined[lattice.beyond(door).index()]);
        match random.choose(to_new_rooms) {
            Some(door) => {
                lattice.open(door);
                way_back.push(lattice.beyond(door));
            }
            None => _ = way_back.pop(),
        }
    }
}

/// Grow from one room, each time through a random door on the edge of what has been grown.
fn prim(lattice: &mut Lattice, random: &mut Random) {
    let mut is_joined = vec![false; lattice.room_grid.cells()];
    let first = Room::numbered(random.below(lattice.room_grid.cells()));
    is_joined[first.index()] = true;
    let mut frontier = Vec::from_iter(lattice.doors_of(first));
    while !frontier.is_empty() {
        let door = frontier.swap_remove(random.below(frontier.len()));
        let room = lattice.beyond(door);
        if !is_joined[room.index()] {
            is_joined[room.index()] = true;
            lattice.open(door);
            frontier.extend(lattice.doors_of(room));
        }
    }
}

/// Take every door that can be opened, in random order, and open it if its two rooms are not yet
/// joined. It also finishes a lattice that has some doors open or locked.
pub fn kruskal(lattice: &mut Lattice, random: &mut Random) -> UnionFind {
    let mut groups = UnionFind { parents: lattice.rooms().collect() };
    for door in lattice.inner_doors().filter(|&door| lattice.is_open(door)) {
        groups.join(door.room, lattice.beyond(door));
    }
    for door in lattice.shuffled_walls(random) {
        if groups.join(door.room, lattice.beyond(door)) {
            lattice.open(door);
        }
    }
    groups
}

/// From each room not yet joined, walk at random until meeting one that is; then open that walk
/// with its loops erased.
///
/// The time for a random walk grows with the square of the maze's length. So a long thin maze is
/// carved a section at a time, and is free of bias only within a section.
fn wilson(lattice: &mut Lattice, random: &mut Random) {
    let room_grid = lattice.room_grid;
    let mut is_joined = vec![false; room_grid.cells()];
    // Only the last way out of a room is kept, and that is what erases the loops.
    let mut ways_out = vec![Direction::North; room_grid.cells()];
    let section = LEAST_SECTION.max(4 * room_grid.shorter_side());
    let Size { rows, columns } = room_grid;
    let up_to = |length| Size { rows: rows.min(length), columns: columns.min(length) };
    let first_section = up_to(section);
    let first_joined = first_section.position(random.below(first_section.cells()));
    is_joined[room_grid.index(first_joined)] = true;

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

/// Groups of rooms that are joined to each other.
pub struct UnionFind {
    /// A group's root is its own parent.
    parents: Vec<Room>,
}

impl UnionFind {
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
