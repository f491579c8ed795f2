//! Breadth-first search: every cell one step away, then every cell two steps away, and so on.
//!
//! Of several shortest routes it finds the one that comes first in the given order of directions.

use super::{Frontier, Visited};
use crate::grid::Pose;
use crate::support::memory::OutOfMemory;
use crate::walk::Order;
use crate::walk::{CellIndex, Trail, Way};

/// The most cells that one call visits, which bounds the room that it needs.
const BATCH: usize = 512;

/// A first-in, first-out queue: the waiting cells are `slots[front..back]`.
pub struct Bfs {
    slots: Vec<CellIndex>,
    front: usize,
    back: usize,
    ways: [Way; 4],
}

impl Bfs {
    pub fn new(start: Pose, order: Order, trail: &mut Trail) -> Self {
        let spot = trail.spot(start.position);
        trail.discover(spot, trail.way(start.heading));
        let ways = order.directions().map(|direction| trail.way(direction));
        Bfs { slots: vec![spot], front: 0, back: 1, ways }
    }

    /// Moves the waiting cells to the front, with room behind them for several batches.
    #[cold]
    fn make_room(&mut self) -> Result<(), OutOfMemory> {
        self.slots.copy_within(self.front..self.back, 0);
        self.back -= self.front;
        self.front = 0;
        let length = self.slots.len().max(2 * self.back + 8 * BATCH);
        self.slots.try_reserve(length - self.slots.len())?;
        self.slots.resize(length, CellIndex::default());
        Ok(())
    }
}

impl Frontier for Bfs {
    fn visit(&mut self, limit: usize, trail: &mut Trail) -> Result<Option<Visited>, OutOfMemory> {
        let batch = (self.back - self.front).min(limit).min(BATCH);
        if self.back + 4 * batch > self.slots.len() {
            self.make_room()?;
        }
        let (waiting, free) = self.slots.split_at_mut(self.back);
        let ways = self.ways;
        let (mut count, mut added) = (0, 0);
        for &spot in &waiting[self.front..][..batch] {
            count += 1;
            if trail.at(spot).is_goal() {
                break;
            }
            for way in ways {
                // Every neighbour is written down, but only a new one is kept: no branch is needed.
                free[added] = spot.along(way);
                added += trail.discover(spot.along(way), way);
            }
        }
        self.front += count;
        self.back += added;
        Ok((count > 0).then(|| Visited { count, last: self.slots[self.front - 1] }))
    }
}
