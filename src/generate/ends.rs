//! Where a new maze starts and ends: at an opening in the outer wall, and far from that opening.

use anyhow::{Context, Result};

use super::lattice::{Door, Lattice, Room};
use super::random::Random;
use crate::formats::Format;
use crate::grid::{Cell, Direction, Maze, Pose, Position, Size};
use crate::strategies::{self, StrategyName};
use crate::walk::Keep;

#[derive(Clone, Copy)]
pub struct StartAndGoal {
    pub start: Pose,
    pub goal: Position,
}

/// The rat comes in at the bottom; the mouse starts inside and leaves by any side; a text maze is
/// crossed from top to bottom. The other end is the room with the longest way from the opening,
/// among those where an end may go.
pub fn choose(
    size: Size,
    format: Format,
    solvable_by: StrategyName,
    lattice: &mut Lattice,
    random: &mut Random,
) -> Result<StartAndGoal> {
    let side = match format {
        Format::Rat => Direction::South,
        Format::Mouse => Direction::ALL[random.below(4)],
        Format::Text | Format::Rooms | Format::Png => Direction::North,
    };
    let is_outer =
        |&room: &Room| !lattice.room_grid.contains(lattice.room_position(room).toward(side));
    let outer_rooms: Vec<Room> = lattice.rooms().filter(is_outer).collect();
    let door = Door { room: outer_rooms[random.below(outer_rooms.len())], side };
    lattice.open(door);
    let opening = lattice.doorway(door).headed(side.opposite());

    let maze = lattice.to_maze(opening, Vec::new())?;
    let mut headings = headings_that_arrive(solvable_by, lattice, &maze)?;
    if format == Format::Text {
        // Its goal is below the bottom row of rooms.
        headings[..lattice.room_grid.cells() - lattice.room_grid.columns].fill(None);
    }
    let search = strategies::run(&maze, StrategyName::Bfs, Keep::StepsAndVisits)?.recording;
    let heading_at = |cell| headings[lattice.room_at(cell)?.index()];
    let candidates = search.visits().filter_map(|cell| Some(cell.headed(heading_at(cell)?)));
    // A room whose Manhattan distance is at least the maze's shorter side is preferred, since no
    // later loop can then make the route short. A maze of size 7 or more always has one.
    let distance =
        |pose: &Pose| pose.position.manhattan_distance(opening.position).min(size.shorter_side());
    // The search visits the nearest rooms first, and `max_by_key` keeps the last of equals.
    let far = candidates.max_by_key(distance).context("no room can hold the maze's other end")?;
    Ok(match format {
        Format::Rat => StartAndGoal { start: opening, goal: far.position },
        Format::Mouse => StartAndGoal { start: far, goal: opening.position },
        Format::Text | Format::Rooms | Format::Png => {
            let goal = far.position.toward(Direction::South);
            lattice.set(goal, Cell::Open);
            StartAndGoal { start: opening.position.headed(Direction::North), goal }
        }
    })
}

/// For each room, a heading with which the strategy can get from it to the opening or back, or
/// `None` if an end must not go there.
///
/// A wall follower that enters by the opening goes round the outer wall and comes back. So it finds
/// a goal anywhere on that way, and gets out from any pose on it. Other strategies reach any room.
fn headings_that_arrive(
    strategy: StrategyName,
    lattice: &Lattice,
    maze: &Maze,
) -> Result<Vec<Option<Direction>>> {
    if !strategy.follows_a_wall() {
        return Ok(vec![Some(Direction::North); lattice.room_grid.cells()]);
    }
    let mut headings = vec![None; lattice.room_grid.cells()];
    for pose in strategies::run(maze, strategy, Keep::Steps)?.recording.moves() {
        if let Some(room) = lattice.room_at(pose.position) {
            headings[room.index()].get_or_insert(pose.heading);
        }
    }
    Ok(headings)
}
