//! The loop that every search shares.
//!
//! The *frontier* holds the cells that a search has seen but not yet visited. To *visit* a cell is
//! to take it from the frontier, note where it was reached from, and add its neighbours.

use crate::grid::{Direction, Pose, Position, Sides};
use crate::support::memory::{GrowthCheck, OutOfMemory};
use crate::walk::{CellIndex, Order, Priority, Trail, Visit};

pub trait Frontier {
    const BYTES_AN_ENTRY: usize = size_of::<Entry>();

    /// Adds a neighbour of the cell at `from`, which is being visited.
    fn push(&mut self, entry: Entry, from: Position);

    /// Takes the cell to visit next.
    fn pop(&mut self) -> Option<Entry>;

    fn len(&self) -> usize;

    /// Why the cell that `pop` has just taken came first.
    fn priority(&self, taken: Position) -> Priority;
}

pub struct SearchResult {
    /// The goal that was visited, if any could be reached.
    pub goal: Option<CellIndex>,
    pub visited: usize,
}

/// Visits cells until one is a goal. `order` is the order in which a cell's neighbours are added,
/// and `watch` is told of each visit.
#[inline(always)] // So that a fixed order of directions becomes straight code.
pub fn search<F: Frontier>(
    mut frontier: F,
    start: Pose,
    order: Order,
    trail: &mut Trail,
    mut watch: impl FnMut(Visit, &F, &Trail),
) -> Result<SearchResult, OutOfMemory> {
    let mut growth = GrowthCheck::of::<u8>();
    let mut visited = 0;
    let mut next = Some(Entry::new(trail.index_of(start.position), start.heading));

    while let Some(entry) = next {
        let (cell, position) = (entry.cell(), trail.position_of(entry.cell()));
        trail.reach(cell, trail.offset(entry.heading()));
        visited += 1;
        let mut visit = Visit { position, added: Sides::default() };
        if trail[cell].is_goal() {
            watch(visit, &frontier, trail);
            return Ok(SearchResult { goal: Some(cell), visited });
        }
        // Four calls are faster than a loop, since each is compiled for its own direction.
        let [first, second, third, fourth] = order.directions();
        add_if_new(&mut frontier, trail, cell, first, &mut visit);
        add_if_new(&mut frontier, trail, cell, second, &mut visit);
        add_if_new(&mut frontier, trail, cell, third, &mut visit);
        add_if_new(&mut frontier, trail, cell, fourth, &mut visit);
        watch(visit, &frontier, trail);
        growth.check(frontier.len() * F::BYTES_AN_ENTRY)?;
        next = pop_unvisited(&mut frontier, trail);
    }
    Ok(SearchResult { goal: None, visited })
}

#[inline(always)]
fn add_if_new(
    frontier: &mut impl Frontier,
    trail: &Trail,
    cell: CellIndex,
    direction: Direction,
    visit: &mut Visit,
) {
    let neighbour = trail.neighbour(cell, direction);
    if trail[neighbour].is_new() && !trail.thin_walls_around(cell).has(direction) {
        frontier.push(Entry::new(neighbour, direction), visit.position);
        visit.added = visit.added.with(direction);
    }
}

/// A cell may be added once from each side. Only the first of its entries to be taken counts.
#[inline(always)]
fn pop_unvisited(frontier: &mut impl Frontier, trail: &Trail) -> Option<Entry> {
    loop {
        let entry = frontier.pop()?;
        if trail[entry.cell()].is_new() {
            return Some(entry);
        }
    }
}

/// A cell, and the heading of the move that enters it, packed into four bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
