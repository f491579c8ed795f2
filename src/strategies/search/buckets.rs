//! A priority queue for Dijkstra's search and A*, which is faster than a heap.
//!
//! In those searches a neighbour's priority is never below that of the cell being visited, and
//! only a little above it. So a small ring of buckets, one for each priority, holds the frontier.

use super::Entry;
use crate::grid::Costs;

/// More than a priority can rise in one step.
const RING: usize = (Costs::MOST as usize + 2).next_power_of_two();

/// A search uses only one of the two ways to pop.
pub struct Buckets {
    /// Boxed, so that the compiler can keep the other fields in registers.
    ring: Box<[Vec<Entry>; RING]>,
    /// The priority of the entry that was taken last.
    least: u64,
    /// How many entries `pop_oldest` has taken from the front of that priority's bucket.
    taken: usize,
    length: usize,
}

impl Buckets {
    /// `priority` is the start's.
    pub fn starting_at(priority: u64) -> Self {
        Buckets {
            ring: Box::new([const { Vec::new() }; RING]),
            least: priority,
            taken: 0,
            length: 0,
        }
    }

    /// Adds an entry whose priority is `rise` more than the least.
    #[inline]
    pub fn push(&mut self, entry: Entry, rise: usize) {
        self.bucket(rise).push(entry);
        self.length += 1;
    }

    #[inline]
    pub fn pop_oldest(&mut self) -> Option<Entry> {
        self.length = self.length.checked_sub(1)?;
        while self.taken == self.bucket(0).len() {
            self.bucket(0).clear();
            (self.least, self.taken) = (self.least + 1, 0);
        }
        let oldest = self.taken;
        self.taken += 1;
        Some(self.bucket(0)[oldest])
    }

    #[inline]
    pub fn pop_newest(&mut self) -> Option<Entry> {
        self.length = self.length.checked_sub(1)?;
        while self.bucket(0).is_empty() {
            self.least += 1;
        }
        self.bucket(0).pop()
    }

    pub fn len(&self) -> usize {
        self.length
    }

    #[inline]
    fn bucket(&mut self, rise: usize) -> &mut Vec<Entry> {
        &mut self.ring[(self.least + rise as u64) as usize % RING]
    }
}
