//! A set of directions.

use super::direction::Direction;

/// Some of a cell's four sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(u8);

impl Sides {
    /// The low four bits stand for the directions of `Direction::ALL`.
    pub fn from_bits(bits: u8) -> Self {
        Sides(bits & 0b1111)
    }

    pub fn with(self, side: Direction) -> Self {
        Sides(self.0 | 1 << side as u8)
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
