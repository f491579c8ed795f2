//! `rat`: the lab's rat, but when it is cornered it backs up until it has a choice again.

use crate::grid::Position;
use crate::rat::Rat;
use crate::walk::{Outcome, Step, Strategy, Trail};

pub struct BackingRat {
    rat: Rat,
    start: Position,
}

impl BackingRat {
    pub fn new(rat: Rat) -> Self {
        BackingRat { start: rat.position(), rat }
    }

    /// The trail knows how each cell was reached, so the rat needs no stack.
    fn back_up(&mut self, trail: &Trail) -> Result<Step, Outcome> {
        if self.rat.position() == self.start {
            return Err(Outcome::Unreachable);
        }
        let way_back = trail[self.rat.position()].came_from();
        self.rat.go(way_back);
        Ok(Step::Back(self.rat.position().headed(way_back)))
    }
}

impl Strategy for BackingRat {
    fn step(&mut self, trail: &Trail) -> Result<Step, Outcome> {
        self.rat.step(trail).or_else(|_stuck| self.back_up(trail))
    }
}
