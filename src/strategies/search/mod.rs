//! The loop that every search shares. The searches differ only in which cell they take next.
//!
//! The *frontier* holds the cells that a search has seen but not yet visited. To *visit* a cell is
//! to take it from the frontier, note where it was reached from, and add its neighbours.

pub mod astar;
pub mod bfs;
mod buckets;
pub mod dfs;
pub mod dijkstra;
pub mod distance;
pub mod fast_bfs;
pub mod greedy;

use crate::grid::{Direction, Pose, Position, Sides};
use crate::support::memory::{GrowthCheck, OutOfMemory};
use crate::walk::{CellIndex, Order, Outcome, Step, Strategy, Trail, Visit};

pub trait Frontier {
    /// For the check that a growing frontier fits in memory.
    const ENTRY_BYTES: usize = size_of::<Entry>();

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

/// Visits cells until one is a goal. `order` is the order in which a cell's neighbours are added,
/// and `watch` is told of each visit.
#[inline(always)] // So that the compiler knows the order of directions, where it is fixed.
pub fn search<F: Frontier>(
    mut frontier: F,
    start: Pose,
    order: Order,
    trail: &mut Trail,
    mut watch: impl FnMut(Visit),
) -> Result<SearchResult, OutOfMemory> {
    let mut growth = GrowthCheck::NEW;
    let mut visited = 0;
    let mut next = Some(Entry::new(trail.index_of(start.position), start.heading));

    while let Some(entry) = next {
        let (cell, position) = (entry.cell(), trail.position_of(entry.cell()));
        trail.reach(cell, trail.offset(entry.heading()));
        visited += 1;
        let mut visit = Visit { position, added: Sides::default() };
        if trail[cell].is_goal() {
            watch(visit);
            return Ok(SearchResult { goal: Some(cell), visited });
        }
        // Four calls are faster than a loop, since each is compiled for its own direction.
        let [first, second, third, fourth] = order.directions();
        add_if_new(&mut frontier, trail, cell, first, &mut visit);
        add_if_new(&mut frontier, trail, cell, second, &mut visit);
        add_if_new(&mut frontier, trail, cell, third, &mut visit);
        add_if_new(&mut frontier, trail, cell, fourth, &mut visit);
        watch(visit);
        growth.check(frontier.len() * F::ENTRY_BYTES)?;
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

    fn heading(self) -> Direction {
        Direction::ALL[self.0 as usize % 4]
    }
}

/// Walks the route that a search found.
pub struct FoundRoute {
    /// `None` if the search found no goal.
    walker: Option<Pose>,
}

impl FoundRoute {
    pub fn new(start: Pose, goal: Option<CellIndex>, trail: &mut Trail) -> Self {
        if let Some(goal) = goal {
            reverse_came_from(trail, trail.index_of(start.position), goal);
        }
        FoundRoute { walker: goal.map(|_| start) }
    }
}

impl Strategy for FoundRoute {
    #[inline]
    fn step(&mut self, trail: &Trail) -> Result<Step, Outcome> {
        let walker = self.walker.as_mut().ok_or(Outcome::Unreachable)?;
        *walker = walker.moved(trail[walker.position].came_from());
        Ok(Step::Move(*walker))
    }
}

/// After a search, `came_from` leads from the goal back to the start. This turns it round, as if
/// the search had begun at the goal, so that the route needs no list of its own.
fn reverse_came_from(trail: &mut Trail, start: CellIndex, goal: CellIndex) {
    let mut cell = goal;
    let mut way_back: Direction = trail[goal].came_from();
    while cell != start {
        cell = trail.neighbour(cell, way_back);
        let way_forward = way_back.opposite();
        way_back = trail[cell].came_from();
        trail.set_came_from(cell, way_forward);
    }
}
