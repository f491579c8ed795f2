//! Dijkstra's search, or uniform-cost search: the cell with the least g, the cost of its route so
//! far.
//!
//! It finds a cheapest route. Of cells with the same g it takes the oldest, so where every step
//! costs 1 it is breadth-first search. Here it goes round a cell that costs 5, and never visits it:
//!
//! ```text
//! . . .      2 3 4
//! S 5 E      1 . 5
//! ```

use super::buckets::Buckets;
use super::{Entry, Frontier};
use crate::grid::{Maze, Position};

pub struct Dijkstra<'a> {
    by_g: Buckets,
    maze: &'a Maze,
}

impl<'a> Dijkstra<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        Dijkstra { by_g: Buckets::starting_at(0), maze }
    }
}

impl Frontier for Dijkstra<'_> {
    #[inline(always)]
    fn push(&mut self, entry: Entry, from: Position) {
        let cost = self.maze.cost_to_enter(from.toward(entry.heading()));
        self.by_g.push(entry, cost.into());
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry> {
        self.by_g.pop_oldest()
    }

    fn len(&self) -> usize {
        self.by_g.len()
    }
}
