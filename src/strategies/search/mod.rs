//! Searches for a shortest route. They differ only in which cell of the frontier they take next.
//!
//! A search first tells its visits and, once it has visited a goal, walks its route.

mod astar;
mod bfs;
mod goals;

use std::ops::ControlFlow::{self, Break, Continue};

pub use astar::AStar;
pub use bfs::Bfs;

use crate::grid::Pose;
use crate::support::memory::OutOfMemory;
use crate::walk::{CellIndex, Trail};
use crate::walk::{Halt, Step, Strategy};

/// The cells that a search has seen but not yet visited. It begins with the start.
pub trait Frontier {
    /// Takes the next few cells, at most `limit` and none after a goal, and adds their neighbours.
    /// Gives `None` if no cell is left. The trail's arrow on a visited cell is the heading with
    /// which a shortest route enters it.
    fn visit(&mut self, limit: usize, trail: &mut Trail) -> Result<Option<Visited>, OutOfMemory>;
}

pub struct Visited {
    count: usize,
    last: CellIndex,
}

pub struct Search<F> {
    phase: Phase<F>,
    /// At the start until the route is known.
    walker: Pose,
    visits: usize,
}

enum Phase<F> {
    Visiting(F),
    Walking,
    Halted(Halt),
}

impl<F: Frontier> Search<F> {
    pub fn new(start: Pose, frontier: F) -> Self {
        Search { phase: Phase::Visiting(frontier), walker: start, visits: 0 }
    }

    /// Gives the last cell visited, or `None` if the visiting is over.
    fn visit(&mut self, limit: usize, trail: &mut Trail) -> Option<CellIndex> {
        let Phase::Visiting(frontier) = &mut self.phase else { return None };
        let reason = match frontier.visit(limit, trail) {
            Ok(Some(Visited { count, last })) => {
                self.visits += count;
                if trail.at(last).is_goal() {
                    point_arrows_forward(trail, trail.spot(self.walker.position), last);
                    self.phase = Phase::Walking;
                }
                return Some(last);
            }
            Ok(None) => Halt::Unreachable,
            Err(OutOfMemory) => Halt::OutOfMemory,
        };
        self.phase = Phase::Halted(reason);
        None
    }
}

/// Traces the route back from the goal, leaving on each of its cells the way on.
fn point_arrows_forward(trail: &mut Trail, start: CellIndex, goal: CellIndex) {
    let mut spot = goal;
    let mut way_in = trail.at(goal).arrow();
    while spot != start {
        spot = trail.neighbour(spot, way_in.opposite());
        let way_on = std::mem::replace(&mut way_in, trail.at(spot).arrow());
        trail.set_arrow(spot, way_on);
    }
}

impl<F: Frontier> Strategy for Search<F> {
    #[inline]
    fn step(&mut self, trail: &mut Trail) -> ControlFlow<Halt, Step> {
        if matches!(self.phase, Phase::Visiting(_))
            && let Some(spot) = self.visit(1, trail)
        {
            return Continue(Step::Visit(trail.position(spot)));
        }
        if let Phase::Halted(reason) = self.phase {
            return Break(reason);
        }
        let way_on = trail.at(trail.spot(self.walker.position)).arrow();
        self.walker = self.walker.moved(way_on);
        Continue(Step::Move(self.walker))
    }

    fn skip_visits(&mut self, trail: &mut Trail) {
        while self.visit(usize::MAX, trail).is_some() {}
    }

    fn visits(&self) -> Option<usize> {
        Some(self.visits)
    }
}
