//! One cell of a trail, in one byte.

use super::reason::Seen;
use crate::grid::{Cell, Direction};

/// What a run knows about one cell.
#[derive(Clone, Copy)]
pub struct CellState(pub(super) u8);

impl CellState {
    const WALL: u8 = 1;
    const GOAL: u8 = 1 << 1;
    pub(super) const MARKED: u8 = 1 << 2;
    pub(super) const REACHED: u8 = 1 << 3;
    /// The top two bits hold `came_from`.
    pub(super) const CAME_FROM_SHIFT: u32 = 6;

    pub(super) fn of(cell: Cell) -> Self {
        CellState(match cell {
            Cell::Open => 0,
            Cell::Wall => Self::WALL,
            Cell::Goal => Self::GOAL,
        })
    }

    pub fn is_wall(self) -> bool {
        self.0 & Self::WALL != 0
    }

    pub fn is_goal(self) -> bool {
        self.0 & Self::GOAL != 0
    }

    /// It holds a rat's dropping or a mouse's crumb.
    pub fn is_marked(self) -> bool {
        self.0 & Self::MARKED != 0
    }

    pub(super) fn seen(self) -> Seen {
        if self.is_wall() {
            Seen::Wall
        } else if self.is_marked() {
            Seen::Marked
        } else {
            Seen::Open
        }
    }

    /// It is floor, and no walker or search has reached it yet.
    pub fn is_new(self) -> bool {
        self.0 & (Self::WALL | Self::REACHED) == 0
    }

    /// The direction of the cell from which this one was first reached.
    pub fn came_from(self) -> Direction {
        Direction::ALL[usize::from(self.0 >> Self::CAME_FROM_SHIFT)]
    }
}
