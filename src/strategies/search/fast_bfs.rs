//! The fast path for breadth-first search, used when its visits are not recorded and the maze has no
//! thin walls. Read `bfs.rs` first: this gives the same route and the same count.
//!
//! It visits cells in batches, so that it checks for room in its queue once for many cells, and it
//! adds their neighbours without a branch.

use super::SearchResult;
use crate::grid::Pose;
use crate::support::memory::OutOfMemory;
use crate::walk::{CellIndex, Order, Trail};

const BATCH: usize = 512;

pub fn fast_bfs(start: Pose, order: Order, trail: &mut Trail) -> Result<SearchResult, OutOfMemory> {
    let first = trail.index_of(start.position);
    trail.reach(first, trail.offset(start.heading));
    let offsets = order.directions().map(|direction| trail.offset(direction));
    let mut queue = Queue { slots: vec![first], front: 0, back: 1 };
    let mut visited = 0;

    while queue.front < queue.back {
        let batch = (queue.back - queue.front).min(BATCH);
        if queue.back + 4 * batch > queue.slots.len() {
            queue.make_room()?;
        }
        let (waiting, free) = queue.slots.split_at_mut(queue.back);
        let mut added = 0;
        for &cell in &waiting[queue.front..][..batch] {
            visited += 1;
            if trail[cell].is_goal() {
                return Ok(SearchResult { goal: Some(cell), visited });
            }
            for offset in offsets {
                // Every neighbour is written down, but the next overwrites it unless it was new.
                free[added] = cell.plus(offset);
                added += trail.reach(cell.plus(offset), offset);
            }
        }
        queue.front += batch;
        queue.back += added;
    }
    Ok(SearchResult { goal: None, visited })
}

/// The waiting cells are `slots[front..back]`.
struct Queue {
    slots: Vec<CellIndex>,
    front: usize,
    back: usize,
}

impl Queue {
    /// Moves the waiting cells to the front, with room behind them for several batches.
    #[cold]
    fn make_room(&mut self) -> Result<(), OutOfMemory> {
        // The room starts small, since a suite is chosen by searching thousands of tiny mazes.
        let room = 8 * self.back.min(BATCH);
        self.slots.copy_within(self.front..self.back, 0);
        self.back -= self.front;
        self.front = 0;
        let length = self.slots.len().max(2 * self.back + room);
        self.slots.try_reserve(length - self.slots.len())?;
        self.slots.resize(length, CellIndex::default());
        Ok(())
    }
}
