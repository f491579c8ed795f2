//! The mouse lab: keep your right paw on the wall.
//!
//! The handout promises that this gets her out, but a wall that does not touch the exit leads
//! round in a circle. So `WallFollower` also watches for the walk to repeat.

use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};

use crate::grid::{Direction, Pose};
use crate::walk::Trail;
use crate::walk::{Halt, Step, Strategy};

#[derive(Clone, Copy)]
pub struct Mouse {
    pub pose: Pose,
}

impl Mouse {
    /// One pass of the lab's rule.
    pub fn follow_right_wall(&mut self, trail: &Trail) -> Step {
        if self.can_move_right(trail) {
            self.turn_right();
            self.move_forward()
        } else if self.can_move_forward(trail) {
            self.move_forward()
        } else {
            self.turn_left()
        }
    }

    /// Its mirror image.
    pub fn follow_left_wall(&mut self, trail: &Trail) -> Step {
        if self.can_move_left(trail) {
            self.turn_left();
            self.move_forward()
        } else if self.can_move_forward(trail) {
            self.move_forward()
        } else {
            self.turn_right()
        }
    }

    pub fn turn_left(&mut self) -> Step {
        self.pose.heading = self.pose.heading.left();
        Step::Turn(self.pose)
    }

    pub fn turn_right(&mut self) -> Step {
        self.pose.heading = self.pose.heading.right();
        Step::Turn(self.pose)
    }

    pub fn move_forward(&mut self) -> Step {
        self.pose = self.pose.moved(self.pose.heading);
        Step::Move(self.pose)
    }

    pub fn can_move_right(&self, trail: &Trail) -> bool {
        self.can_move(self.pose.heading.right(), trail)
    }

    pub fn can_move_forward(&self, trail: &Trail) -> bool {
        self.can_move(self.pose.heading, trail)
    }

    fn can_move_left(&self, trail: &Trail) -> bool {
        self.can_move(self.pose.heading.left(), trail)
    }

    fn can_move(&self, direction: Direction, trail: &Trail) -> bool {
        !trail.look(self.pose.position, direction).is_wall()
    }

    fn is_boxed_in(&self, trail: &Trail) -> bool {
        !Direction::ALL.into_iter().any(|direction| self.can_move(direction, trail))
    }
}

impl fmt::Display for Mouse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Current position is {}", self.pose)
    }
}

#[derive(Clone, Copy)]
pub enum Paw {
    Right,
    Left,
}

/// A mouse that follows one wall until she is out or back where she began.
///
/// Each move along a wall has exactly one move that leads to it, so the first move to be repeated
/// is the very first one made. That one is all she needs to remember.
pub struct WallFollower {
    mouse: Mouse,
    paw: Paw,
    first_move: Option<Step>,
}

impl WallFollower {
    pub fn new(start: Pose, paw: Paw) -> Self {
        WallFollower { mouse: Mouse { pose: start }, paw, first_move: None }
    }
}

impl Strategy for WallFollower {
    #[inline]
    fn step(&mut self, trail: &mut Trail) -> ControlFlow<Halt, Step> {
        if self.first_move.is_none() && self.mouse.is_boxed_in(trail) {
            return Break(Halt::Stuck);
        }
        let step = match self.paw {
            Paw::Right => self.mouse.follow_right_wall(trail),
            Paw::Left => self.mouse.follow_left_wall(trail),
        };
        match self.first_move {
            Some(first) if first == step => return Break(Halt::Looping),
            None if step.arrival().is_some() => self.first_move = Some(step),
            _ => {}
        }
        Continue(step)
    }
}
