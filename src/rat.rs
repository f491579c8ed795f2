//! The rat lab: go up if you can, else left, else right, else down.
//!
//! The handout does not say so, but "if you can" has to rule out the rat's own droppings as well
//! as the walls. Otherwise it would step left, then right, then left again for ever.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::grid::{Direction, Position};
use crate::walk::Order;
use crate::walk::Trail;
use crate::walk::{Halt, Step, Strategy};

/// The lab's rule alone: `strict-rat`.
pub struct Rat {
    x: usize,
    y: usize,
    preference: Order,
}

impl Strategy for Rat {
    #[inline]
    fn step(&mut self, trail: &mut Trail) -> ControlFlow<Halt, Step> {
        // Up, left, right, down, unless `--order` says otherwise.
        for direction in self.preference.directions() {
            let next = trail.look(self.position(), direction);
            if !next.is_wall() && !next.is_marked() {
                self.go(direction);
                return Continue(Step::Move(self.position().headed(direction)));
            }
        }
        Break(Halt::Stuck)
    }
}

impl Rat {
    pub fn new(start: Position, preference: Order) -> Self {
        Rat { x: start.column, y: start.row, preference }
    }

    pub fn position(&self) -> Position {
        Position { row: self.y, column: self.x }
    }

    fn go(&mut self, direction: Direction) {
        match direction {
            Direction::North => self.move_up(),
            Direction::West => self.move_left(),
            Direction::East => self.move_right(),
            Direction::South => self.move_down(),
        }
    }

    fn move_up(&mut self) {
        self.y -= 1;
    }

    fn move_left(&mut self) {
        self.x -= 1;
    }

    fn move_right(&mut self) {
        self.x += 1;
    }

    fn move_down(&mut self) {
        self.y += 1;
    }
}

/// A rat that backs up when it is cornered, until it has a choice again: `rat`.
pub struct BackingRat {
    rat: Rat,
    start: Position,
}

impl BackingRat {
    pub fn new(rat: Rat) -> Self {
        BackingRat { start: rat.position(), rat }
    }
}

impl Strategy for BackingRat {
    #[inline]
    fn step(&mut self, trail: &mut Trail) -> ControlFlow<Halt, Step> {
        if let Continue(Step::Move(pose)) = self.rat.step(trail) {
            trail.set_arrow(trail.spot(pose.position), pose.heading.opposite());
            return Continue(Step::Move(pose));
        }
        if self.rat.position() == self.start {
            return Break(Halt::Unreachable);
        }
        let way_back = trail.at(trail.spot(self.rat.position())).arrow();
        self.rat.go(way_back);
        Continue(Step::Back(self.rat.position().headed(way_back)))
    }
}
