//! Why a rule did what it did. These are noted while it runs, and put into words later.

use crate::grid::Direction;

/// What a walker saw in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    Open,
    Wall,
    Marked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub direction: Direction,
    pub seen: Seen,
}

/// What one pass of a rule looked at, in order. No rule needs more than one look at each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Looks([Option<Look>; 4]);

impl Looks {
    pub fn with(mut self, look: Look) -> Self {
        if let Some(free) = self.0.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(look);
        }
        self
    }

    pub fn iter(self) -> impl Iterator<Item = Look> {
        self.0.into_iter().flatten()
    }
}

/// The terms in which a walker's rule is stated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Viewpoint {
    /// Up, down, left and right on the page, as for the rat. Its marks are in its way.
    #[default]
    Page,
    /// Ahead, and to the walker's own left and right, as for the mouse. She ignores her marks.
    Heading,
}

/// Why a search took one cell from its frontier before the others.
///
/// `g` is the cost of the route to the cell, and `h` is its Manhattan distance to the nearest goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    Oldest,
    Newest,
    LeastG { g: u64 },
    LeastH { h: u32 },
    LeastF { g: u64, h: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VisitReason {
    pub priority: Priority,
    /// How many steps the search's route to the cell has.
    pub depth: u32,
}
