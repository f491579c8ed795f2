//! The two mistaken rules that no option of a real strategy gives. Each is a lab's rule with one
//! line changed.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::grid::{Direction, Maze, Pose};
use crate::mouse::Mouse;
use crate::rat::Rat;
use crate::walk::Trail;
use crate::walk::{Halt, Step, Strategy};

/// Looks all round for the cheese before it follows the rule.
pub struct GreedyRat(pub Rat);

impl Strategy for GreedyRat {
    fn step(&mut self, trail: &mut Trail) -> ControlFlow<Halt, Step> {
        let here = self.0.position();
        match Direction::ALL.into_iter().find(|&way| trail.look(here, way).is_goal()) {
            Some(way) => Continue(Step::Move(here.toward(way).headed(way))),
            None => self.0.step(trail),
        }
    }
}

/// Leaves out the move after a right turn.
pub struct TurningMouse {
    mouse: Mouse,
    /// After as many passes as there are poses, one has come twice.
    passes_left: std::ops::Range<usize>,
}

impl TurningMouse {
    pub fn new(pose: Pose, maze: &Maze) -> Self {
        TurningMouse { mouse: Mouse { pose }, passes_left: 0..4 * maze.size().cells() }
    }
}

impl Strategy for TurningMouse {
    fn step(&mut self, trail: &mut Trail) -> ControlFlow<Halt, Step> {
        match self.passes_left.next() {
            None => Break(Halt::Looping),
            Some(_) if self.mouse.can_move_right(trail) => Continue(self.mouse.turn_right()),
            Some(_) => Continue(self.mouse.follow_right_wall(trail)),
        }
    }
}
