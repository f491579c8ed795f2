//! What a report shows in one cell.

use crate::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Open,
    Wall,
    /// A goal that the run did not reach.
    Goal,
    /// A dropping or a crumb.
    Mark,
    Start,
    /// Where the run ended, on a goal.
    Arrived,
    /// Where the run ended, short of a goal.
    Stopped,
}

impl From<Cell> for Tile {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Open => Tile::Open,
            Cell::Wall => Tile::Wall,
            Cell::Goal => Tile::Goal,
        }
    }
}
