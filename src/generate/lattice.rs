//! A maze being built: rooms, and the doors between them.
//!
//! ```text
//! # # # # #
//! # R d R #      A room is a cell whose row and column are both odd.
//! # d # d #      A door is the cell between two rooms, or between a room and the outside.
//! # R d R #
//! # # # # #
//! ```

use crate::grid::{Cell, Direction, Maze, Pose, Position, Size};
use crate::support::memory::{self, OutOfMemory};

/// A room's number, in reading order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Room(u32);

impl Room {
    pub fn numbered(index: usize) -> Self {
        Room(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One side of a room.
#[derive(Clone, Copy)]
pub struct Door {
    pub room: Room,
    pub side: Direction,
}

pub struct Lattice {
    /// How many rooms there are each way.
    pub plan: Size,
    /// In cells; both sides are odd.
    pub size: Size,
    cells: Vec<Cell>,
}

impl Lattice {
    /// As many rooms as fit, with every door shut.
    pub fn within(size: Size) -> Result<Self, OutOfMemory> {
        let plan = Size { rows: (size.rows - 1) / 2, columns: (size.columns - 1) / 2 };
        let size = Size { rows: 2 * plan.rows + 1, columns: 2 * plan.columns + 1 };
        let mut lattice = Lattice { plan, size, cells: memory::filled(size.cells(), Cell::Wall)? };
        for room in lattice.rooms() {
            lattice.set(lattice.cell_of(room), Cell::Open);
        }
        Ok(lattice)
    }

    pub fn rooms(&self) -> impl Iterator<Item = Room> + use<> {
        (0..self.plan.cells()).map(Room::numbered)
    }

    /// Where a room stands among the rooms.
    pub fn on_plan(&self, room: Room) -> Position {
        self.plan.position(room.index())
    }

    pub fn cell_of(&self, room: Room) -> Position {
        let Position { row, column } = self.on_plan(room);
        Position { row: 2 * row + 1, column: 2 * column + 1 }
    }

    pub fn room_at(&self, Position { row, column }: Position) -> Option<Room> {
        let on_plan = Position { row: row / 2, column: column / 2 };
        (row % 2 == 1 && column % 2 == 1).then(|| Room::numbered(self.plan.index(on_plan)))
    }

    /// The room that is this cell, or that this opening in the outer wall leads to.
    pub fn room_nearest(&self, Position { row, column }: Position) -> Room {
        let on_plan = |index: usize| index.saturating_sub(1) / 2;
        Room::numbered(self.plan.index(Position { row: on_plan(row), column: on_plan(column) }))
    }

    /// The doors that lead from a room to another.
    pub fn doors_of(&self, room: Room) -> impl Iterator<Item = Door> + Clone + use<> {
        let (plan, here) = (self.plan, self.on_plan(room));
        let sides =
            Direction::ALL.into_iter().filter(move |&side| plan.contains(here.toward(side)));
        sides.map(move |side| Door { room, side })
    }

    /// Every door between two rooms, once.
    pub fn inner_doors(&self) -> impl Iterator<Item = Door> {
        let doors = self.rooms().flat_map(|room| self.doors_of(room));
        doors.filter(|door| matches!(door.side, Direction::East | Direction::South))
    }

    /// The room on the other side of an inner door.
    pub fn beyond(&self, door: Door) -> Room {
        Room::numbered(self.plan.index(self.on_plan(door.room).toward(door.side)))
    }

    pub fn doorway(&self, door: Door) -> Position {
        self.cell_of(door.room).toward(door.side)
    }

    pub fn is_open(&self, door: Door) -> bool {
        self.at(self.doorway(door)) == Cell::Open
    }

    /// The door is shut, and neither of its rooms has been filled in.
    pub fn parts_two_rooms(&self, door: Door) -> bool {
        let is_floor = |room| self.at(self.cell_of(room)) == Cell::Open;
        !self.is_open(door) && is_floor(door.room) && is_floor(self.beyond(door))
    }

    pub fn open(&mut self, door: Door) {
        self.set(self.doorway(door), Cell::Open);
    }

    pub fn to_maze(&self, start: Pose, goals: Vec<Position>) -> Result<Maze, OutOfMemory> {
        Maze::from_fn(self.size, start, goals, |position| self.at(position))
    }

    pub fn at(&self, position: Position) -> Cell {
        self.cells[self.size.index(position)]
    }

    pub fn set(&mut self, position: Position, cell: Cell) {
        self.cells[self.size.index(position)] = cell;
    }
}
