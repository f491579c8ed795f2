//! Where things are and which way they face: directions, positions and poses.

use std::fmt;

/// North is up the page.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum, strum::Display, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    /// Clockwise, so that `ALL[direction as usize]` is `direction`.
    pub const ALL: [Direction; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn right(self) -> Self {
        self.clockwise(1)
    }

    pub fn opposite(self) -> Self {
        self.clockwise(2)
    }

    pub fn left(self) -> Self {
        self.clockwise(3)
    }

    fn clockwise(self, quarter_turns: usize) -> Self {
        Self::ALL[(self as usize + quarter_turns) % 4]
    }

    /// As the mouse lab says it.
    pub fn compass_name(self) -> &'static str {
        self.into()
    }

    /// As the rat lab says it.
    pub fn page_name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }
}

/// Counted from 0 at the top left. Positions sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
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

/// Some of a cell's four sides, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(u8);

impl Sides {
    pub fn with(self, side: Direction) -> Self {
        Sides(self.0 | 1 << side as u8)
    }

    pub fn without(self, side: Direction) -> Self {
        Sides(self.0 & !(1 << side as u8))
    }

    pub fn union(self, other: Sides) -> Self {
        Sides(self.0 | other.0)
    }

    pub fn has(self, side: Direction) -> bool {
        self.0 & 1 << side as u8 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&side| self.has(side))
    }
}
