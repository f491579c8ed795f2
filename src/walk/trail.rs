//! Where a run has been: one byte a cell, apart from the maze.
//!
//! The bytes lie in one flat list with a border of wall, so a neighbour is one addition away and
//! nobody has to ask whether it is on the grid.

use crate::grid::{Cell, Direction, Maze, Position};
use crate::support::memory::{self, OutOfMemory};

/// What a run knows of one cell.
#[derive(Clone, Copy)]
pub struct CellState(u8);

impl CellState {
    const WALL: u8 = 1;
    const GOAL: u8 = 1 << 1;
    const MARKED: u8 = 1 << 2;
    const DISCOVERED: u8 = 1 << 3;
    /// The top two bits hold a direction.
    const ARROW_SHIFT: u32 = 6;

    fn of(cell: Cell) -> Self {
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

    /// It holds a dropping or a crumb.
    pub fn is_marked(self) -> bool {
        self.0 & Self::MARKED != 0
    }

    /// Floor that a search has yet to find a way to.
    pub fn is_undiscovered(self) -> bool {
        self.0 & (Self::WALL | Self::DISCOVERED) == 0
    }

    /// The direction that a strategy wrote on the cell, in place of keeping a stack or a map.
    pub fn arrow(self) -> Direction {
        Direction::ALL[usize::from(self.0 >> Self::ARROW_SHIFT)]
    }
}

/// A cell's index in the trail: a quarter of a `Position`'s size, for a search's frontier.
/// The limits on a maze keep it below 2³⁰.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellIndex(pub u32);

impl CellIndex {
    pub fn along(self, way: Way) -> CellIndex {
        CellIndex(self.0.wrapping_add(way.offset))
    }
}

/// A direction, worked out once into the form that a search's inner loop needs.
#[derive(Clone, Copy)]
pub struct Way {
    /// What a step adds to a spot.
    offset: u32,
    /// What a cell discovered by such a step is stamped with.
    stamp: u8,
}

pub struct Trail {
    ground: Vec<CellState>,
    /// The length of a row, border included.
    stride: u32,
    /// In the order of `Direction::ALL`.
    ways: [Way; 4],
}

impl Trail {
    pub fn new(maze: &Maze) -> Result<Self, OutOfMemory> {
        let size = maze.size();
        let stride = size.columns + 2;
        let wall = CellState::of(Cell::Wall);
        let mut ground = memory::with_capacity(stride * (size.rows + 2))?;
        ground.resize(stride, wall);
        for row in maze.rows() {
            ground.push(wall);
            ground.extend(row.iter().map(|&cell| CellState::of(cell)));
            ground.push(wall);
        }
        ground.resize(ground.len() + stride, wall);
        let stride = stride as u32;
        let offsets = [stride.wrapping_neg(), 1, stride, 1u32.wrapping_neg()];
        let ways = Direction::ALL.map(|direction| Way {
            offset: offsets[direction as usize],
            stamp: CellState::DISCOVERED | (direction as u8) << CellState::ARROW_SHIFT,
        });
        Ok(Trail { ground, stride, ways })
    }

    pub fn spot(&self, position: Position) -> CellIndex {
        CellIndex((position.row as u32 + 1) * self.stride + position.column as u32 + 1)
    }

    pub fn position(&self, spot: CellIndex) -> Position {
        Position {
            row: (spot.0 / self.stride - 1) as usize,
            column: (spot.0 % self.stride - 1) as usize,
        }
    }

    pub fn way(&self, direction: Direction) -> Way {
        self.ways[direction as usize]
    }

    pub fn neighbour(&self, spot: CellIndex, direction: Direction) -> CellIndex {
        spot.along(self.way(direction))
    }

    pub fn at(&self, spot: CellIndex) -> CellState {
        self.ground[spot.0 as usize]
    }

    /// What lies one step from a position on the grid.
    pub fn look(&self, from: Position, direction: Direction) -> CellState {
        self.at(self.neighbour(self.spot(from), direction))
    }

    /// One row of the maze, without the border.
    pub fn row(&self, row: usize) -> &[CellState] {
        let first = self.spot(Position { row, column: 0 }).0 as usize;
        &self.ground[first..][..self.stride as usize - 2]
    }

    pub fn mark(&mut self, spot: CellIndex) {
        self.ground[spot.0 as usize].0 |= CellState::MARKED;
    }

    pub fn set_arrow(&mut self, spot: CellIndex, direction: Direction) {
        let ground = &mut self.ground[spot.0 as usize];
        ground.0 &= !(0b11 << CellState::ARROW_SHIFT);
        ground.0 |= (direction as u8) << CellState::ARROW_SHIFT;
    }

    /// Records that a search got here by heading that way, unless the cell is wall or was
    /// discovered before. Gives the number of cells that were new: 1 or 0.
    ///
    /// It multiplies instead of branching, since whether a neighbour is new can't be predicted.
    /// Don't make it return a `bool`: if a caller branches on that, Rust 1.95's optimiser loses
    /// the write.
    pub fn discover(&mut self, spot: CellIndex, way: Way) -> usize {
        let ground = &mut self.ground[spot.0 as usize];
        let new = u8::from(ground.is_undiscovered());
        ground.0 |= new * way.stamp;
        usize::from(new)
    }
}
