//! The loop that every search shares.
//!
//! The *frontier* holds the cells that a search has seen but not yet visited. To *visit* a cell is
//! to take it from the frontier, note where it was reached from, and add its neighbours.

use crate::grid::{Direction, Pose, Position};
use crate::support::memory::{GrowthCheck, OutOfMemory};
use crate::walk::{CellIndex, Order, Trail};

pub trait Frontier {
    /// Adds a neighbour of the cell at `from`, which is being visited.
    fn push(&mut self, entry: Entry, from: Position);

    /// Takes the cell to visit next.
    fn pop(&mut self) -> Option<Entry>;

    fn len(&self) -> usize;
}

pub struct SearchResult {
    /// The goal that was visited, if any could be reached.
    pub goal: Option<CellIndex>,
    pub visited: usize,
}

/// Visits cells until one is a goal. `order` is the order in which a cell's neighbours are added.
#[inline(always)] // So that a fixed order of directions becomes straight code.
pub fn search(
    mut frontier: impl Frontier,
    start: Pose,
    order: Order,
    trail: &mut Trail,
    mut watch: impl FnMut(Position),
) -> Result<SearchResult, OutOfMemory> {
    let mut growth = GrowthCheck::of::<Entry>();
    let mut visited = 0;
    let mut next = Some(Entry::new(trail.index_of(start.position), start.heading));

    while let Some(entry) = next {
        let (cell, position) = (entry.cell(), trail.position_of(entry.cell()));
        trail.reach(cell, trail.offset(entry.heading()));
        visited += 1;
        watch(position);
        if trail[cell].is_goal() {
            return Ok(SearchResult { goal: Some(cell), visited });
        }
        for direction in order.directions() {
            if trail.beside(cell, direction).is_new() {
                frontier.push(Entry::new(trail.neighbour(cell, direction), direction), position);
            }
        }
        growth.check(frontier.len())?;
        next = pop_unvisited(&mut frontier, trail);
    }
    Ok(SearchResult { goal: None, visited })
}

/// A cell may be added once from each side. Only the first of its entries to be taken counts.
fn pop_unvisited(frontier: &mut impl Frontier, trail: &Trail) -> Option<Entry> {
    std::iter::from_fn(|| frontier.pop()).find(|entry| trail[entry.cell()].is_new())
}

/// A cell, and the heading of the move that enters it, packed into four bytes.
#[derive(Clone, Copy)]
pub struct Entry(u32);

impl Entry {
    fn new(cell: CellIndex, heading: Direction) -> Self {
        Entry(cell.0 << 2 | heading as u32)
    }

    fn cell(self) -> CellIndex {
        CellIndex(self.0 >> 2)
    }

    pub fn heading(self) -> Direction {
        Direction::ALL[self.0 as usize % 4]
    }
}
