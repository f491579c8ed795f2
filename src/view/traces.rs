//! What a run has left on one cell, in two bytes.

use crate::grid::{Direction, Sides};

/// Visited cells are shaded in this many steps, from the first visit to the last.
pub const SHADES: u8 = 12;

/// What a search knows of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Searched {
    Unseen,
    Frontier,
    Visited { shade: u8 },
}

/// How the walker crossed one side of a cell. The number is where its four bits begin.
#[derive(Clone, Copy)]
pub enum Crossing {
    Leaving = 0,
    Entering = 4,
    /// Crossed and then crossed back.
    Retraced = 8,
}

/// Four bits for each kind of `Crossing`, and four for `Searched`.
#[derive(Clone, Copy, Default)]
pub struct Traces(u16);

impl Traces {
    const SEARCHED_SHIFT: u16 = 12;

    pub fn is_blank(self) -> bool {
        self.0 == 0
    }

    pub fn sides(self, crossing: Crossing) -> Sides {
        Sides::from_bits((self.0 >> crossing as u16) as u8)
    }

    pub fn cross(&mut self, side: Direction, crossing: Crossing) {
        let bit = |crossing| 1 << (side as u16 + crossing as u16);
        self.0 &= !(bit(Crossing::Leaving) | bit(Crossing::Entering));
        self.0 |= bit(crossing);
    }

    /// The sides by which the route leaves.
    pub fn exits(self) -> Sides {
        self.sides(Crossing::Leaving)
    }

    /// The sides that the route crosses, dead ends aside.
    pub fn route(self) -> Sides {
        self.exits().union(self.sides(Crossing::Entering))
    }

    /// The sides that lead into a dead end that the walker has come back out of.
    pub fn retraced(self) -> Sides {
        self.sides(Crossing::Retraced)
    }

    /// A walker tried this cell and came back.
    pub fn is_dead_end(self) -> bool {
        self.route().is_empty() && !self.retraced().is_empty()
    }

    pub fn searched(self) -> Searched {
        match (self.0 >> Self::SEARCHED_SHIFT) as u8 {
            0 => Searched::Unseen,
            1 => Searched::Frontier,
            code => Searched::Visited { shade: code - 2 },
        }
    }

    pub fn set_searched(&mut self, searched: Searched) {
        let code = match searched {
            Searched::Unseen => 0,
            Searched::Frontier => 1,
            Searched::Visited { shade } => shade + 2,
        };
        self.0 &= (1 << Self::SEARCHED_SHIFT) - 1;
        self.0 |= u16::from(code) << Self::SEARCHED_SHIFT;
    }
}
