//! A*: the cell whose route so far, plus its Manhattan distance to the nearest goal, is least.
//!
//! Of equally good cells it takes the newest, which heads straight for a goal across open floor.
//! A step adds one to the route and changes the distance by at most one, so that sum rises by
//! 0, 1 or 2, and three stacks do the work of a priority queue.

use super::Frontier;
use crate::grid::{Direction, Maze, Position, Size};
use crate::memory::{self, OutOfMemory, TryPush};
use crate::trail::{Spot, Trail};

pub struct AStar {
    /// The cells whose sum is the least there is, one more, and two more.
    stacks: [Vec<Entry>; 3],
    goals: Goals,
}

/// A cell and the heading that enters it, in four bytes.
#[derive(Clone, Copy)]
struct Entry(u32);

impl Entry {
    fn new(spot: Spot, heading: Direction) -> Self {
        Entry(spot.0 << 2 | heading as u32)
    }

    fn spot(self) -> Spot {
        Spot(self.0 >> 2)
    }

    fn heading(self) -> Direction {
        Direction::ALL[self.0 as usize % 4]
    }
}

impl AStar {
    pub fn new(maze: &Maze, trail: &Trail) -> Result<Self, OutOfMemory> {
        let start = Entry::new(trail.spot(maze.start().position), maze.start().heading);
        Ok(AStar { stacks: [vec![start], Vec::new(), Vec::new()], goals: Goals::of(maze)? })
    }

    /// A cell may wait more than once, but it is first taken by a shortest route.
    #[inline]
    fn take_best(&mut self, trail: &mut Trail) -> Option<Spot> {
        loop {
            match self.stacks[0].pop() {
                Some(entry) if trail.at(entry.spot()).is_undiscovered() => {
                    trail.discover(entry.spot(), entry.heading());
                    return Some(entry.spot());
                }
                Some(_) => {}
                None if self.stacks.iter().all(Vec::is_empty) => return None,
                None => self.stacks.rotate_left(1),
            }
        }
    }
}

impl Frontier for AStar {
    #[inline]
    fn visit(&mut self, trail: &mut Trail) -> Result<Option<Spot>, OutOfMemory> {
        let Some(spot) = self.take_best(trail) else { return Ok(None) };
        let here = trail.position(spot);
        let distance = self.goals.distance(here);
        for direction in Direction::ALL {
            let neighbour = trail.neighbour(spot, direction);
            if trail.at(neighbour).is_undiscovered() {
                let rise = 1 + self.goals.distance(here.toward(direction)) - distance;
                self.stacks[rise].try_push(Entry::new(neighbour, direction))?;
            }
        }
        Ok(Some(spot))
    }
}

/// Knows the Manhattan distance from any cell to the nearest goal.
enum Goals {
    One(Position),
    Few(Vec<Position>),
    /// Measuring to each of many goals at every visit would take time squared.
    Table {
        size: Size,
        distances: Vec<u32>,
    },
}

impl Goals {
    fn of(maze: &Maze) -> Result<Self, OutOfMemory> {
        Ok(match maze.goals() {
            &[goal] => Goals::One(goal),
            goals if goals.len() <= 8 => Goals::Few(goals.to_vec()),
            _ => Goals::Table { size: maze.size(), distances: distance_table(maze)? },
        })
    }

    #[inline]
    fn distance(&self, from: Position) -> usize {
        match self {
            Goals::One(goal) => from.manhattan_distance(*goal),
            Goals::Few(goals) => {
                goals.iter().map(|&goal| from.manhattan_distance(goal)).min().unwrap_or(0)
            }
            Goals::Table { size, distances } => distances[size.index(from)] as usize,
        }
    }
}

/// Two sweeps suffice: one carries distances down and to the right, the other up and to the left.
fn distance_table(maze: &Maze) -> Result<Vec<u32>, OutOfMemory> {
    let size = maze.size();
    let mut distances = memory::filled(size.cells(), u32::MAX)?;
    for &goal in maze.goals() {
        distances[size.index(goal)] = 0;
    }
    let mut carry = |index: usize, sources: [Direction; 2]| {
        for source in sources.map(|direction| size.position(index).toward(direction)) {
            if size.contains(source) {
                let through_source = distances[size.index(source)].saturating_add(1);
                distances[index] = distances[index].min(through_source);
            }
        }
    };
    (0..size.cells()).for_each(|index| carry(index, [Direction::North, Direction::West]));
    (0..size.cells()).rev().for_each(|index| carry(index, [Direction::South, Direction::East]));
    Ok(distances)
}
