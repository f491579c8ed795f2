//! A*: the cell whose route so far, plus its Manhattan distance to the nearest goal, is least.
//!
//! Of equally good cells it takes the newest, which heads straight for a goal across open floor.
//! A step adds one to the route and changes the distance by at most one, so that sum rises by
//! 0, 1 or 2, and three stacks do the work of a priority queue.

use super::goals::Goals;
use super::{Frontier, Visited};
use crate::grid::{Direction, Maze};
use crate::support::memory::{OutOfMemory, TryPush};
use crate::walk::{CellIndex, Trail};

pub struct AStar {
    /// The cells whose sum is the least there is, one more, and two more.
    stacks: [Vec<Entry>; 3],
    goals: Goals,
}

/// A cell and the heading that enters it, in four bytes.
#[derive(Clone, Copy)]
struct Entry(u32);

impl Entry {
    fn new(spot: CellIndex, heading: Direction) -> Self {
        Entry(spot.0 << 2 | heading as u32)
    }

    fn spot(self) -> CellIndex {
        CellIndex(self.0 >> 2)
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
    fn take_best(&mut self, trail: &mut Trail) -> Option<CellIndex> {
        loop {
            match self.stacks[0].pop() {
                Some(entry) if trail.at(entry.spot()).is_undiscovered() => {
                    trail.discover(entry.spot(), trail.way(entry.heading()));
                    return Some(entry.spot());
                }
                Some(_) => {}
                None if self.stacks.iter().all(Vec::is_empty) => return None,
                None => self.stacks.rotate_left(1),
            }
        }
    }

    #[inline]
    fn add_neighbours(&mut self, spot: CellIndex, trail: &Trail) -> Result<(), OutOfMemory> {
        let rises = self.goals.rises(trail.position(spot));
        for direction in Direction::ALL {
            let neighbour = trail.neighbour(spot, direction);
            if trail.at(neighbour).is_undiscovered() {
                self.stacks[rises[direction as usize]]
                    .try_push(Entry::new(neighbour, direction))?;
            }
        }
        Ok(())
    }
}

impl Frontier for AStar {
    fn visit(&mut self, limit: usize, trail: &mut Trail) -> Result<Option<Visited>, OutOfMemory> {
        let mut visited = None;
        for earlier in 0..limit {
            let Some(spot) = self.take_best(trail) else { break };
            visited = Some(Visited { count: earlier + 1, last: spot });
            if trail.at(spot).is_goal() {
                break;
            }
            self.add_neighbours(spot, trail)?;
        }
        Ok(visited)
    }
}
