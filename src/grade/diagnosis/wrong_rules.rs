//! The two wrong rules that no option of a real strategy gives. Each is a lab's rule with one
//! line changed.

use crate::grid::{Direction, Maze, Pose};
use crate::mouse::Mouse;
use crate::rat::Rat;
use crate::walk::Trail;
use crate::walk::{Outcome, Step, Strategy};

/// Looks all round for the cheese before it follows the rule.
pub struct EarlyCheeseRat(pub Rat);

impl Strategy for EarlyCheeseRat {
    fn step(&mut self, trail: &Trail) -> Result<Step, Outcome> {
        let here = self.0.position();
        match Direction::ALL.into_iter().find(|&way| trail.look(here, way).is_goal()) {
            Some(way) => Ok(Step::Move(here.toward(way).headed(way))),
            None => self.0.step(trail),
        }
    }
}

/// Leaves out the move after a right turn.
pub struct TurnOnlyMouse {
    mouse: Mouse,
    /// After as many passes as there are poses, one has come twice.
    passes_left: std::ops::Range<usize>,
}

impl TurnOnlyMouse {
    pub fn new(pose: Pose, maze: &Maze) -> Self {
        TurnOnlyMouse { mouse: Mouse { pose }, passes_left: 0..4 * maze.size().cells() }
    }
}

impl Strategy for TurnOnlyMouse {
    fn step(&mut self, trail: &Trail) -> Result<Step, Outcome> {
        match self.passes_left.next() {
            None => Err(Outcome::Looping),
            Some(_) if self.mouse.can_move_right(trail) => Ok(self.mouse.turn_right()),
            Some(_) => Ok(self.mouse.follow_right_wall(trail)),
        }
    }
}
