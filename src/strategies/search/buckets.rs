//! A priority queue for Dijkstra's search and A*, which is faster than a heap.
//!
//! In those searches a neighbour's priority is never below that of the cell being visited, and
//! only a little above it. So a small ring of buckets, one for each priority, holds the frontier.

use std::collections::VecDeque;

use super::frontier::Entry;
use crate::grid::Costs;

/// More than a priority can rise in one step.
const RING: usize = (Costs::MOST as usize + 2).next_power_of_two();

pub struct Buckets {
    ring: [VecDeque<Entry>; RING],
    /// The priority of the entry that was taken last.
    least: u64,
    length: usize,
}

impl Buckets {
    /// `priority` is the start's.
    pub fn starting_at(priority: u64) -> Self {
        Buckets { ring: [const { VecDeque::new() }; RING], least: priority, length: 0 }
    }

    /// Adds an entry whose priority is `rise` more than the least.
    #[inline]
    pub fn push(&mut self, entry: Entry, rise: usize) {
        self.ring[(self.least + rise as u64) as usize % RING].push_back(entry);
        self.length += 1;
    }

    pub fn pop_oldest(&mut self) -> Option<Entry> {
        self.pop_with(VecDeque::pop_front)
    }

    pub fn pop_newest(&mut self) -> Option<Entry> {
        self.pop_with(VecDeque::pop_back)
    }

    fn pop_with(&mut self, pop: impl Fn(&mut VecDeque<Entry>) -> Option<Entry>) -> Option<Entry> {
        self.length = self.length.checked_sub(1)?;
        loop {
            match pop(&mut self.ring[self.least as usize % RING]) {
                Some(entry) => return Some(entry),
                None => self.least += 1,
            }
        }
    }

    pub fn least(&self) -> u64 {
        self.least
    }

    pub fn len(&self) -> usize {
        self.length
    }
}
