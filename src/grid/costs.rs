//! What it costs to enter each cell, in a maze where some floor is harder to cross.

use super::position::Position;
use super::size::Size;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Costs {
    size: Size,
    /// In reading order.
    costs: Vec<u8>,
}

impl Costs {
    pub const MOST: u8 = 99;

    /// `costs` has one for each cell, in reading order. Each is kept within 1 to `MOST`.
    pub fn new(size: Size, mut costs: Vec<u8>) -> Self {
        debug_assert_eq!(costs.len(), size.cells());
        for cost in &mut costs {
            *cost = (*cost).clamp(1, Self::MOST);
        }
        Costs { size, costs }
    }

    pub fn at(&self, position: Position) -> u8 {
        self.costs[self.size.index(position)]
    }

    pub fn lowest_above_one(&self) -> Option<u8> {
        self.costs.iter().copied().filter(|&cost| cost > 1).min()
    }

    pub fn highest(&self) -> u8 {
        self.costs.iter().copied().max().unwrap_or(1)
    }
}
