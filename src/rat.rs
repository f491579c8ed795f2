//! The rat lab: go up if you can, else left, else right, else down.
//!
//! The handout does not say so, but "if you can" has to rule out the rat's own droppings as well
//! as the walls. Otherwise it would step left, then right, then left again for ever.
//!
//! The rat looks about in a `Trail`: a copy of the maze that also holds its droppings, as marks.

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

    /// The lab's rule: tries up, left, right and down in turn, and gives the first direction in
    /// which the rat can move. Gives `None` if the rat is cornered.
    fn choose(&self, trail: &Trail) -> Option<Direction> {
        self.preference.iter().find(|&direction| self.can_move(direction, trail))
    }

    /// Outside the maze counts as wall, so the rat never walks off the edge.
    fn can_move(&self, direction: Direction, trail: &Trail) -> bool {
        let next_cell = trail.look(self.position(), direction);
        !next_cell.is_wall() && !next_cell.is_marked()
    }

    /// North is up the page.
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

    /// The same rat, but it tries the directions in another order. The `--order` option uses this.
    pub fn preferring(self, preference: Order) -> Self {
        Rat { preference, ..self }
    }
}

/// The loop in `runner.rs` calls `step` again and again, and leaves the droppings.
impl Strategy for Rat {
    /// `Ok` holds the move that was made. `Err` holds the reason why the run has to end.
    fn step(&mut self, trail: &Trail) -> Result<Step, Outcome> {
        match self.choose(trail) {
            Some(direction) => {
                self.go(direction);
                // A move says where the rat is now, and which way it went to get there.
                Ok(Step::Move(self.position().headed(direction)))
            }
            None => Err(Outcome::Stuck),
        }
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
        trail.leave_mark(maze.start());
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
