//! A*: the cell with the least f = g + h, where g is the length of its route so far and h is its
//! Manhattan distance to the nearest goal.
//!
//! It finds a shortest route. Of cells with the same f it takes the newest, so it heads straight
//! for a goal across open floor:
//!
//! ```text
//! . . E      . . 4
//! S . .      1 2 3
//! ```

use super::distance::DistanceToGoal;
use super::frontier::{Entry, Frontier};
use crate::grid::{Maze, Position};
use crate::support::memory::OutOfMemory;

/// A step adds 1 to g and changes h by at most 1, so f rises by 0, 1 or 2. Three stacks can
/// therefore do the work of a priority queue.
pub struct AStar {
    /// The cells whose f is the least there is, one more, and two more.
    stacks: [Vec<Entry>; 3],
    h: DistanceToGoal,
}

impl AStar {
    pub fn new(maze: &Maze) -> Result<Self, OutOfMemory> {
        Ok(AStar { stacks: Default::default(), h: DistanceToGoal::of(maze)? })
    }
}

impl Frontier for AStar {
    #[inline(always)]
    fn push(&mut self, entry: Entry, from: Position) {
        self.stacks[self.h.rise_in_f(from, entry.heading())].push(entry);
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry> {
        while self.stacks[0].is_empty() && self.len() > 0 {
            self.stacks.rotate_left(1);
        }
        self.stacks[0].pop()
    }

    fn len(&self) -> usize {
        self.stacks.iter().map(Vec::len).sum()
    }
}
