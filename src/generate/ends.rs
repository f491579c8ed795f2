//! Where a new maze starts and ends: one end is an opening in the outer wall, the other far from it.

use super::Request;
use super::lattice::{Door, Lattice};
use super::random::Random;
use crate::formats::Format;
use crate::grid::{Cell, Direction, Maze, Pose, Position};
use crate::runner::Run;
use crate::strategies::StrategyName;
use crate::support::memory::{self, OutOfMemory};
use crate::walk::Step;

#[derive(Clone, Copy)]
pub struct Ends {
    pub start: Pose,
    pub goal: Position,
}

/// The rat comes in at the bottom; the mouse starts inside and leaves by any side; a text maze is
/// crossed from top to bottom.
pub fn choose(
    request: &Request,
    lattice: &mut Lattice,
    random: &mut Random,
) -> Result<Ends, OutOfMemory> {
    let side = match request.format {
        Format::Rat => Direction::South,
        Format::Mouse => Direction::ALL[random.below(4)],
        Format::Text => Direction::North,
    };
    let outer_rooms =
        memory::collect(lattice.rooms().filter(|&room| is_outer(lattice, Door { room, side })))?;
    let door = Door { room: outer_rooms[random.below(outer_rooms.len())], side };
    lattice.open(door);
    let opening = lattice.doorway(door).headed(side.opposite());
    let far = farthest(request, lattice, opening)?;
    Ok(match request.format {
        Format::Rat => Ends { start: opening, goal: far.position },
        Format::Mouse => Ends { start: far, goal: opening.position },
        Format::Text => {
            let goal = far.position.toward(Direction::South);
            lattice.set(goal, Cell::Open);
            Ends { start: opening.position.headed(Direction::North), goal }
        }
    })
}

fn is_outer(lattice: &Lattice, door: Door) -> bool {
    !lattice.plan.contains(lattice.on_plan(door.room).toward(door.side))
}

/// The room with the longest way from the opening, among those that will do.
///
/// A room that is also a side's length away as the rook moves is preferred, since no loop opened
/// later can then make the route short. From size 7 a far corner is, once the maze is stretched.
fn farthest(request: &Request, lattice: &Lattice, opening: Pose) -> Result<Pose, OutOfMemory> {
    let maze = lattice.to_maze(opening, Vec::new())?;
    let headings = headings_that_arrive(request.solvable_by, lattice, &maze)?;
    let candidates = Run::new(&maze, StrategyName::Bfs)?.filter_map(|step| {
        let Step::Visit(position) = step else { return None };
        let room = lattice.room_at(position)?;
        let is_placed = request.format != Format::Text
            || is_outer(lattice, Door { room, side: Direction::South });
        Some(position.headed(headings[room.index()].filter(|_| is_placed)?))
    });
    let enough = request.size.shorter_side();
    let remoteness = |pose: &Pose| pose.position.manhattan_distance(opening.position).min(enough);
    // Visits come nearest first, and of equals the last is kept. Some room always will do, so a
    // search that found none was refused memory.
    candidates.max_by_key(remoteness).ok_or(OutOfMemory)
}

/// For each room that the strategy can link with the opening, a heading with which it can.
///
/// A wall follower that enters by the opening tours the outer wall and comes back. So it passes a
/// goal anywhere on that tour, and gets out from any pose of it. The others reach every room.
fn headings_that_arrive(
    strategy: StrategyName,
    lattice: &Lattice,
    maze: &Maze,
) -> Result<Vec<Option<Direction>>, OutOfMemory> {
    if !matches!(strategy, StrategyName::RightWall | StrategyName::LeftWall) {
        return memory::filled(lattice.plan.cells(), Some(Direction::North));
    }
    let mut headings = memory::filled(lattice.plan.cells(), None)?;
    for pose in Run::new(maze, strategy)?.filter_map(Step::arrival) {
        if let Some(room) = lattice.room_at(pose.position) {
            headings[room.index()].get_or_insert(pose.heading);
        }
    }
    Ok(headings)
}
