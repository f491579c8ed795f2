//! A*: the cell with the least f = g + h, where g is the cost of its route so far and h is its
//! Manhattan distance to the nearest goal.
//!
//! It finds a cheapest route, since no step costs less than 1. Of cells with the same f it takes
//! the newest, so it heads straight for a goal across open floor:
//!
//! ```text
//! . . E      . . 4
//! S . .      1 2 3
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::buckets::Buckets;
use super::distance::DistanceToGoal;
use super::{Entry, Frontier};
use crate::grid::{Costs, Maze, Position};
use crate::support::memory::OutOfMemory;

pub struct AStar<'a> {
    by_f: Buckets,
    costs: Option<&'a Costs>,
    h: DistanceToGoal,
}

impl<'a> AStar<'a> {
    pub fn new(maze: &'a Maze) -> Result<Self, OutOfMemory> {
        let h = DistanceToGoal::of(maze)?;
        let by_f = Buckets::starting_at(h.at(maze.start().position) as u64);
        Ok(AStar { by_f, costs: maze.costs(), h })
    }
}

impl Frontier for AStar<'_> {
    #[inline(always)]
    fn push(&mut self, entry: Entry, from: Position) {
        let cost = self.costs.map_or(1, |costs| costs.at(from.toward(entry.heading())));
        let rise = isize::from(cost) + self.h.change(from, entry.heading());
        self.by_f.push(entry, rise as usize);
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry> {
        self.by_f.pop_newest()
    }

    fn len(&self) -> usize {
        self.by_f.len()
    }
}

/// A* with f = g + weight × h. A weight over 1 overestimates what is left, so the route may cost up
/// to that many times the least. A step can then lower f, which `Buckets` does not allow.
pub struct WeightedAStar<'a> {
    heap: BinaryHeap<Weighted>,
    added: u32,
    /// The g of the entry that was taken last.
    g: u64,
    weight: u8,
    h: DistanceToGoal,
    maze: &'a Maze,
}

/// These compare by their fields, from the top, and the heap gives the greatest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Weighted {
    f: Reverse<u64>,
    number: u32,
    g: u64,
    entry: Entry,
}

impl<'a> WeightedAStar<'a> {
    pub fn new(maze: &'a Maze, weight: u8) -> Result<Self, OutOfMemory> {
        let h = DistanceToGoal::of(maze)?;
        Ok(WeightedAStar { heap: BinaryHeap::new(), added: 0, g: 0, weight, h, maze })
    }
}

impl Frontier for WeightedAStar<'_> {
    const ENTRY_BYTES: usize = size_of::<Weighted>();

    fn push(&mut self, entry: Entry, from: Position) {
        let cell = from.toward(entry.heading());
        let g = self.g + u64::from(self.maze.cost_to_enter(cell));
        let f = g + u64::from(self.weight) * self.h.at(cell) as u64;
        self.heap.push(Weighted { f: Reverse(f), number: self.added, g, entry });
        self.added += 1;
    }

    fn pop(&mut self) -> Option<Entry> {
        let Weighted { g, entry, .. } = self.heap.pop()?;
        self.g = g;
        Some(entry)
    }

    fn len(&self) -> usize {
        self.heap.len()
    }
}
