//! The four directions.

use std::fmt;

/// North is up the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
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
        ["north", "east", "south", "west"][self as usize]
    }

    /// As the rat lab says it.
    pub fn page_name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.compass_name())
    }
}
