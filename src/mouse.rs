//! The mouse lab: keep your right paw on the wall.
//!
//! The handout promises that this gets her out, but a wall that does not touch the exit leads
//! round in a circle. `strategies/wall_follower.rs` calls this rule, and notices when that happens.

use std::fmt;

use crate::grid::{Direction, Pose};
use crate::walk::{Step, Trail};

#[derive(Clone, Copy)]
pub struct Mouse {
    /// Her position, and her heading: the direction that she faces.
    pub pose: Pose,
}

impl Mouse {
    /// One pass of the lab's rule. It gives back what she did, and her pose afterwards. A turn
    /// that is followed by a move counts as one step.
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

    /// Only a wall stops her. Unlike the rat, she walks over her own marks.
    pub fn can_move(&self, direction: Direction, trail: &Trail) -> bool {
        !trail.look(self.pose.position, direction).is_wall()
    }
}

/// The line that the handout prints for her, like Java's `toString`.
impl fmt::Display for Mouse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Current position is {}", self.pose)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Maze;

    /// Where one pass of the rule takes a mouse that starts on `S`, facing north. `#` is a wall.
    fn after_one_pass(rows: &[&str]) -> String {
        let maze = Maze::drawn(rows);
        let mut mouse = Mouse { pose: maze.start() };
        mouse.follow_right_wall(&Trail::new(&maze).unwrap());
        mouse.to_string()
    }

    #[test]
    fn she_turns_right_and_moves_if_she_can() {
        #[rustfmt::skip]
        let maze = ["#.#",
                    ".S.",
                    "###"];
        assert_eq!(after_one_pass(&maze), "Current position is row 1 column 2 headed east");
    }

    #[test]
    fn else_she_moves_forward() {
        #[rustfmt::skip]
        let maze = ["#.#",
                    ".S#",
                    "###"];
        assert_eq!(after_one_pass(&maze), "Current position is row 0 column 1 headed north");
    }

    #[test]
    fn else_she_turns_left_without_moving() {
        #[rustfmt::skip]
        let maze = ["###",
                    ".S#",
                    "###"];
        assert_eq!(after_one_pass(&maze), "Current position is row 1 column 1 headed west");
    }
}
