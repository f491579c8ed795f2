//! A copy of the maze that a run can mark, in one byte a cell.
//!
//! The bytes lie in one flat list with a border of wall. So a neighbour is one addition away, and
//! no strategy has to ask whether it is on the grid.

use std::cell;
use std::ops::Index;

use crate::grid::{Cell, Direction, Maze, Pose, Position, Sides, Size};
use crate::support::memory::{self, OutOfMemory};

pub struct Trail {
    cells: Vec<CellState>,
    size: Size,
    /// The length of a row, border included.
    stride: u32,
    /// In the order of `Direction::ALL`.
    offsets: [Offset; 4],
    marks: usize,
    /// In the same order as `cells`. It is empty if the maze has no thin walls.
    thin_walls: Vec<Sides>,
    /// What `look` has seen since `take_looks`. It is `None` unless the run is to be explained.
    looks: Option<cell::Cell<Looks>>,
}

impl Trail {
    pub fn new(maze: &Maze) -> Result<Self, OutOfMemory> {
        let size = maze.size();
        let stride = size.columns + 2;
        let wall = CellState::of(Cell::Wall);
        let mut cells = memory::with_capacity(stride * (size.rows + 2))?;
        cells.resize(stride, wall);
        for row in maze.rows() {
            cells.push(wall);
            cells.extend(row.iter().map(|&cell| CellState::of(cell)));
            cells.push(wall);
        }
        cells.resize(cells.len() + stride, wall);

        let stride = stride as u32;
        let differences = [stride.wrapping_neg(), 1, stride, 1u32.wrapping_neg()];
        let offsets = Direction::ALL.map(|direction| Offset {
            difference: differences[direction as usize],
            bits: CellState::REACHED | (direction.opposite() as u8) << CellState::CAME_FROM_SHIFT,
        });
        let mut trail =
            Trail { cells, size, stride, offsets, marks: 0, thin_walls: Vec::new(), looks: None };
        if let Some(walls) = maze.thin_walls() {
            trail.thin_walls = memory::filled(trail.cells.len(), Sides::default())?;
            for room in size.positions() {
                let index = trail.index_of(room);
                trail.thin_walls[index.0 as usize] = walls.around(room);
            }
        }
        Ok(trail)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell that is one step away in that direction.
    #[inline]
    pub fn look(&self, from: Position, direction: Direction) -> CellState {
        let cell = self.beside(self.index_of(from), direction);
        if let Some(looks) = &self.looks {
            note(looks, Look { direction, cell });
        }
        cell
    }

    /// From now on, `look` notes what it sees.
    pub fn note_looks(&mut self) {
        self.looks = Some(cell::Cell::default());
    }

    pub fn take_looks(&self) -> Looks {
        self.looks.as_ref().map(cell::Cell::take).unwrap_or_default()
    }

    /// As `look`, but never noted. Behind a thin wall, the cell counts as wall.
    #[inline]
    pub fn beside(&self, index: CellIndex, direction: Direction) -> CellState {
        match self.thin_walls.get(index.0 as usize) {
            Some(walls) if walls.has(direction) => CellState::of(Cell::Wall),
            _ => self[self.neighbour(index, direction)],
        }
    }

    pub fn thin_walls_around(&self, index: CellIndex) -> Sides {
        self.thin_walls.get(index.0 as usize).copied().unwrap_or_default()
    }

    /// Marks the cell where the walker stands.
    #[inline]
    pub fn leave_mark(&mut self, walker: Pose) {
        let index = self.index_of(walker.position);
        self.reach(index, self.offset(walker.heading));
        self.marks += usize::from(!self[index].is_marked());
        self.cells[index.0 as usize].0 |= CellState::MARKED;
    }

    /// How many cells are marked.
    pub fn marks(&self) -> usize {
        self.marks
    }

    /// One row of the maze, without the border.
    pub fn row(&self, row: usize) -> &[CellState] {
        let first = self.index_of(Position { row, column: 0 }).0 as usize;
        &self.cells[first..][..self.size.columns]
    }

    pub fn index_of(&self, position: Position) -> CellIndex {
        CellIndex((position.row as u32 + 1) * self.stride + position.column as u32 + 1)
    }

    pub fn position_of(&self, index: CellIndex) -> Position {
        Position {
            row: (index.0 / self.stride - 1) as usize,
            column: (index.0 % self.stride - 1) as usize,
        }
    }

    pub fn offset(&self, direction: Direction) -> Offset {
        self.offsets[direction as usize]
    }

    pub fn neighbour(&self, index: CellIndex, direction: Direction) -> CellIndex {
        index.plus(self.offset(direction))
    }

    /// Notes that this move reached the cell, if the cell is new. Gives 1 if it was, else 0.
    ///
    /// It multiplies instead of branching, since a processor can't predict which cells are new.
    /// Don't make it return a `bool`: if a caller branches on that, the optimiser of Rust 1.91 to
    /// 1.96 loses the write (rust-lang/rust#158206).
    pub fn reach(&mut self, index: CellIndex, by: Offset) -> usize {
        let cell = &mut self.cells[index.0 as usize];
        let new = u8::from(cell.is_new());
        cell.0 |= new * by.bits;
        usize::from(new)
    }

    pub fn set_came_from(&mut self, index: CellIndex, direction: Direction) {
        let cell = &mut self.cells[index.0 as usize];
        cell.0 &= !(0b11 << CellState::CAME_FROM_SHIFT);
        cell.0 |= (direction as u8) << CellState::CAME_FROM_SHIFT;
    }
}

impl Index<CellIndex> for Trail {
    type Output = CellState;

    fn index(&self, index: CellIndex) -> &CellState {
        &self.cells[index.0 as usize]
    }
}

impl Index<Position> for Trail {
    type Output = CellState;

    fn index(&self, position: Position) -> &CellState {
        &self[self.index_of(position)]
    }
}

/// What a run knows about one cell, in one byte.
#[derive(Clone, Copy)]
pub struct CellState(u8);

impl CellState {
    const WALL: u8 = 1;
    const GOAL: u8 = 1 << 1;
    const MARKED: u8 = 1 << 2;
    const REACHED: u8 = 1 << 3;
    /// The top two bits hold `came_from`.
    const CAME_FROM_SHIFT: u32 = 6;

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

    /// It holds a rat's dropping or a mouse's crumb.
    pub fn is_marked(self) -> bool {
        self.0 & Self::MARKED != 0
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

/// A cell's place in the trail's list. It is a quarter of the size of a `Position`, which matters
/// in a search's frontier. The limits on a maze keep it below 2³⁰.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellIndex(pub u32);

impl CellIndex {
    pub fn plus(self, offset: Offset) -> CellIndex {
        CellIndex(self.0.wrapping_add(offset.difference))
    }
}

/// A move in one direction, worked out in advance for a search's inner loop.
#[derive(Clone, Copy)]
pub struct Offset {
    /// What the move adds to a `CellIndex`.
    difference: u32,
    /// The bits to set on a new cell that the move reaches.
    bits: u8,
}

/// What a walker saw in one direction.
#[derive(Clone, Copy)]
pub struct Look {
    pub direction: Direction,
    pub cell: CellState,
}

/// What one pass of a rule looked at, in order. No rule needs more than one look at each side.
#[derive(Clone, Copy, Default)]
pub struct Looks([Option<Look>; 4]);

impl Looks {
    pub fn iter(self) -> impl Iterator<Item = Look> {
        self.0.into_iter().flatten()
    }
}

/// A separate function, so that `look` stays small and fast in a run that is not explained.
#[cold]
fn note(looks: &cell::Cell<Looks>, look: Look) {
    let Looks(mut slots) = looks.get();
    if let Some(free) = slots.iter_mut().find(|slot| slot.is_none()) {
        *free = Some(look);
    }
    looks.set(Looks(slots));
}
