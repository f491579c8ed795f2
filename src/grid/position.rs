//! A cell's row and column, with or without a heading.

use std::fmt;

use super::direction::Direction;

/// Counted from 0 at the top left. Positions sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Position {
    pub row: usize,
    pub column: usize,
}

impl Position {
    /// The next cell that way. Past the top or the left it wraps to a position that no grid holds.
    pub fn toward(self, direction: Direction) -> Self {
        // A table is faster than a `match` here, since a processor can't predict a maze's turns.
        const DOWN: [isize; 4] = [-1, 0, 1, 0];
        const RIGHT: [isize; 4] = [0, 1, 0, -1];
        Position {
            row: self.row.wrapping_add_signed(DOWN[direction as usize]),
            column: self.column.wrapping_add_signed(RIGHT[direction as usize]),
        }
    }

    pub fn manhattan_distance(self, other: Position) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }

    pub fn headed(self, heading: Direction) -> Pose {
        Pose { position: self, heading }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {} column {}", self.row, self.column)
    }
}

/// Where a walker stands, and which way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    pub position: Position,
    pub heading: Direction,
}

impl Pose {
    /// The pose after facing that way and taking one step.
    pub fn moved(self, direction: Direction) -> Self {
        self.position.toward(direction).headed(direction)
    }
}

impl fmt::Display for Pose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} headed {}", self.position, self.heading)
    }
}
