//! Greedy best-first search: the cell with the least h, its Manhattan distance to the nearest goal.
//!
//! It finds a route if there is one, often after few visits, but not always a short or a cheap one.
//! Of cells with the same h it takes the oldest. Here it goes through a cell that costs 5:
//!
//! ```text
//! . . .      . . .
//! S 5 E      1 2 3
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::distance::DistanceToGoal;
use super::{Entry, Frontier};
use crate::grid::{Maze, Position};
use crate::support::memory::OutOfMemory;

pub struct Greedy {
    /// A heap gives its greatest item first, and `Reverse` makes that the least.
    heap: BinaryHeap<Reverse<Ranked>>,
    added: u32,
    h: DistanceToGoal,
}

/// These compare by their fields, from the top.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    h: u32,
    number: u32,
    entry: Entry,
}

impl Greedy {
    pub fn new(maze: &Maze) -> Result<Self, OutOfMemory> {
        Ok(Greedy { heap: BinaryHeap::new(), added: 0, h: DistanceToGoal::of(maze)? })
    }
}

impl Frontier for Greedy {
    const ENTRY_BYTES: usize = size_of::<Ranked>();

    fn push(&mut self, entry: Entry, from: Position) {
        let h = self.h.at(from.toward(entry.heading())) as u32;
        self.heap.push(Reverse(Ranked { h, number: self.added, entry }));
        self.added += 1;
    }

    fn pop(&mut self) -> Option<Entry> {
        self.heap.pop().map(|Reverse(ranked)| ranked.entry)
    }

    fn len(&self) -> usize {
        self.heap.len()
    }
}
