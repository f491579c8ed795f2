//! Taking the route out of a maze.

use std::collections::VecDeque;

use anyhow::Result;

use super::random::Random;
use crate::grid::{Cell, Direction, Maze, Position};

#[derive(Debug, thiserror::Error)]
#[error("the start is beside the goal, so no wall fits between them")]
pub struct EndsTouch;

/// Walls up every cell at one distance from the start. Any route would have to cross one of them.
/// In a maze of rooms, it closes the doors that lead on from them.
pub fn cut(maze: &Maze, random: &mut Random) -> Result<Maze> {
    let size = maze.size();
    let distances = distances_from_start(maze);
    let to_goal = maze.goals().iter().map(|&goal| distances[size.index(goal)]).min().unwrap_or(0);
    if to_goal < 2 {
        return Err(EndsTouch.into());
    }
    // In the middle half of the route, so that the wall is not seen at a glance.
    let cut = (to_goal / 4 + random.below(to_goal as usize / 2 + 1) as u32).clamp(1, to_goal - 1);
    if let Some(walls) = maze.thin_walls() {
        let mut walls = walls.clone();
        let distance = |room: Position| distances[size.index(room)];
        for room in size.positions().filter(|&room| distance(room) == cut) {
            let leads_on =
                |&side: &Direction| maze.can_move(room, side) && distance(room.toward(side)) > cut;
            Direction::ALL.into_iter().filter(leads_on).for_each(|side| walls.add(room, side));
        }
        return Ok(maze.clone().with_thin_walls(walls));
    }
    let cell_at = |at| if distances[size.index(at)] == cut { Cell::Wall } else { maze[at] };
    Ok(Maze::from_fn(size, maze.start(), maze.goals().to_vec(), cell_at)?)
}

/// Adds one wall at a time to a shortest route, until none of `goals` can be reached. Unlike
/// `cut`, it leaves most of the maze in reach. None of them may be beside the start.
pub fn wall_off(maze: &Maze, goals: &[Position], random: &mut Random) -> Result<Maze> {
    let (size, mut maze) = (maze.size(), maze.clone());
    loop {
        let distances = distances_from_start(&maze);
        let distance = |at| if size.contains(at) { distances[size.index(at)] } else { u32::MAX };
        let nearer = |&at: &Position| {
            let neighbours = Direction::ALL.map(|way| at.toward(way));
            neighbours.into_iter().find(|&it| distance(it) < distance(at))
        };
        let in_reach = goals.iter().copied().filter(|&goal| distance(goal) < u32::MAX);
        let way_back = std::iter::successors(in_reach.min_by_key(|&goal| distance(goal)), nearer);
        let floor =
            Vec::from_iter(way_back.filter(|&at| maze[at] == Cell::Open && distance(at) > 0));
        let Some(&wall) = random.choose(floor.iter().take(floor.len().div_ceil(2))) else {
            return Ok(maze);
        };
        let cell_at = |at| if at == wall { Cell::Wall } else { maze[at] };
        maze = Maze::from_fn(size, maze.start(), maze.goals().to_vec(), cell_at)?;
    }
}

/// In reading order, with `u32::MAX` for a cell that can't be reached.
pub fn distances_from_start(maze: &Maze) -> Vec<u32> {
    let (size, start) = (maze.size(), maze.start().position);
    let mut distances = vec![u32::MAX; size.cells()];
    distances[size.index(start)] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(here) = queue.pop_front() {
        for direction in Direction::ALL {
            let next = here.toward(direction);
            if maze.can_move(here, direction) && distances[size.index(next)] == u32::MAX {
                distances[size.index(next)] = distances[size.index(here)] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}
