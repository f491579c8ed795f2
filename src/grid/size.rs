//! A grid's rows and columns, and the limits on them.

use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;

use super::position::{Direction, Pose, Position};

pub const MAX_SIDE: usize = 1_000_000;
pub const MAX_CELLS: usize = 400_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the maze is too large: the limits are 1,000,000 cells on a side and 400,000,000 in all")]
pub struct TooLarge;

impl Size {
    pub fn square(side: usize) -> Self {
        Size { rows: side, columns: side }
    }

    pub fn within_limits(self) -> Result<Self, TooLarge> {
        let fits = self.longer_side() <= MAX_SIDE && self.cells() <= MAX_CELLS;
        if fits { Ok(self) } else { Err(TooLarge) }
    }

    pub fn cells(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    pub fn longer_side(self) -> usize {
        self.rows.max(self.columns)
    }

    pub fn shorter_side(self) -> usize {
        self.rows.min(self.columns)
    }

    /// In reading order.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Position { row, column }))
    }

    pub fn transposed(self) -> Self {
        Size { rows: self.columns, columns: self.rows }
    }

    pub fn contains(self, position: Position) -> bool {
        position.row < self.rows && position.column < self.columns
    }

    pub fn is_on_border(self, position: Position) -> bool {
        [0, self.rows - 1].contains(&position.row)
            || [0, self.columns - 1].contains(&position.column)
    }

    /// The position of the cell that comes `index` cells into the grid, in reading order.
    pub fn position(self, index: usize) -> Position {
        Position { row: index / self.columns, column: index % self.columns }
    }

    pub fn index(self, position: Position) -> usize {
        position.row * self.columns + position.column
    }

    /// Each cell on the edge of the grid once, headed inward: the top, the left, the bottom, the right.
    pub fn border(self) -> impl Iterator<Item = Pose> {
        let Size { rows, columns } = self;
        let at = |row, column, heading| Position { row, column }.headed(heading);
        let top = (0..columns).map(move |column| at(0, column, Direction::South));
        let left = (1..rows).map(move |row| at(row, 0, Direction::East));
        let bottom = (1..columns).filter(move |_| rows > 1);
        let right = (1..rows.saturating_sub(1)).filter(move |_| columns > 1);
        top.chain(left)
            .chain(bottom.map(move |column| at(rows - 1, column, Direction::North)))
            .chain(right.map(move |row| at(row, columns - 1, Direction::West)))
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |digits: &str| match digits.parse::<usize>() {
            // A later check says that this is too large, and what the limit is.
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(usize::MAX),
            parsed => {
                parsed.map_err(|_| "give one number, such as 15, or ROWSxCOLUMNS, such as 15x31")
            }
        };
        Ok(Size { rows: side(rows)?, columns: side(columns)? })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.columns)
    }
}
