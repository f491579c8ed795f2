//! The rat lab: go up if you can, else left, else right, else down.
//!
//! The handout does not say so, but "if you can" has to rule out the rat's own droppings as well
//! as the walls. Otherwise it would step left, then right, then left again for ever.

use crate::grid::{Direction, Position};
use crate::walk::{Order, Outcome, Step, Strategy, Trail};

pub struct Rat {
    /// The column, counted from 0 at the left.
    x: usize,
    /// The row, counted from 0 at the top.
    y: usize,
    preference: Order,
}

impl Rat {
    pub fn new(start: Position) -> Self {
        Rat { x: start.column, y: start.row, preference: Order::UP_LEFT_RIGHT_DOWN }
    }

    /// The lab's rule: the first direction of its preference in which the rat can move.
    fn choose(&self, trail: &Trail) -> Option<Direction> {
        self.preference.iter().find(|&direction| self.can_move(direction, trail))
    }

    /// Outside the maze counts as wall, so the rat never walks off the edge.
    fn can_move(&self, direction: Direction, trail: &Trail) -> bool {
        let next_cell = trail.look(self.position(), direction);
        !next_cell.is_wall() && !next_cell.is_marked()
    }

    pub fn go(&mut self, direction: Direction) {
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

    pub fn position(&self) -> Position {
        Position { row: self.y, column: self.x }
    }

    /// The same rat, but it tries the directions in another order.
    pub fn preferring(self, preference: Order) -> Self {
        Rat { preference, ..self }
    }
}

/// The loop in `runner.rs` calls `step` again and again, and leaves the droppings.
impl Strategy for Rat {
    fn step(&mut self, trail: &Trail) -> Result<Step, Outcome> {
        let Some(direction) = self.choose(trail) else {
            return Err(Outcome::Stuck);
        };
        self.go(direction);
        Ok(Step::Move(self.position().headed(direction)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::parse::parse;

    /// The rat's choice after its first move, when there is a dropping on the start.
    fn second_choice(file: &str) -> Option<Direction> {
        let maze = parse(file).unwrap();
        let mut trail = Trail::new(&maze).unwrap();
        let mut rat = Rat::new(maze.start().position);
        trail.drop_mark(maze.start());
        rat.move_up();
        rat.choose(&trail)
    }

    #[test]
    fn up_comes_first_even_with_the_cheese_to_the_left() {
        let maze = "3
                    H X H
                    D X X
                    H X H";
        assert_eq!(second_choice(maze), Some(Direction::North));
    }

    #[test]
    fn left_comes_before_right() {
        let maze = "3
                    H H H
                    X X D
                    H X H";
        assert_eq!(second_choice(maze), Some(Direction::West));
    }

    #[test]
    fn it_never_steps_back_on_a_dropping() {
        let maze = "3
                    H H D
                    H X H
                    H X H";
        assert_eq!(second_choice(maze), None);
    }
}
