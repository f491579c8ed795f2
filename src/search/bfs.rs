//! Breadth-first search: every cell one step away, then every cell two steps away, and so on.
//!
//! Of several shortest routes it finds the one that comes first in the given order of directions.

use super::Frontier;
use crate::grid::Pose;
use crate::memory::OutOfMemory;
use crate::order::Order;
use crate::trail::{Spot, Trail, Way};

/// A first-in, first-out queue: the waiting cells are `slots[front..back]`.
pub struct Bfs {
    slots: Vec<Spot>,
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

    /// Moves the waiting cells to the front, with at least as many free slots behind them.
    #[cold]
    fn make_room(&mut self) -> Result<(), OutOfMemory> {
        self.slots.copy_within(self.front..self.back, 0);
        self.back -= self.front;
        self.front = 0;
        let length = self.slots.len().max(2 * self.back + 1024);
        self.slots.try_reserve(length - self.slots.len())?;
        self.slots.resize(length, Spot::default());
        Ok(())
    }
}

impl Frontier for Bfs {
    #[inline]
    fn visit(&mut self, trail: &mut Trail) -> Result<Option<Spot>, OutOfMemory> {
        if self.front == self.back {
            return Ok(None);
        }
        if self.back + 4 > self.slots.len() {
            self.make_room()?;
        }
        let spot = self.slots[self.front];
        self.front += 1;
        // Every neighbour is written down, but only a new one is kept. This needs no branch.
        let free = &mut self.slots[self.back..][..4];
        let mut kept = 0;
        for way in self.ways {
            let neighbour = spot.along(way);
            free[kept] = neighbour;
            kept += trail.discover(neighbour, way);
        }
        self.back += kept;
        Ok(Some(spot))
    }
}
