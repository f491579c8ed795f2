//! Walking the route that a search found.

use crate::grid::{Direction, Pose};
use crate::walk::{CellIndex, Outcome, Step, Strategy, Trail};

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
