//! A maze being built: rooms, and the doors between them.
//!
//! ```text
//! # # # # #
//! # R d R #      A room is a cell whose row and column are both odd.
//! # d # d #      A door is the cell between two rooms, or between a room and the outside.
//! # R d R #
//! # # # # #
//! ```

use anyhow::Result;

use super::random::Random;
use crate::grid::{Cell, Direction, Maze, Pose, Position, Sides, Size, rooms};
use crate::support::memory::{self, OutOfMemory};

/// The most memory that making a maze takes at once: the lattice, and Kruskal's list of doors.
const BYTES_PER_CELL: usize = 8;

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
    pub room_grid: Size,
    /// In cells; both sides are odd.
    pub size: Size,
    cells: Vec<Cell>,
    /// For each room, the doors that were locked from it.
    locked: Vec<Sides>,
}

impl Lattice {
    pub fn require_memory(size: Size) -> Result<(), OutOfMemory> {
        memory::require_room(BYTES_PER_CELL * size.cells())
    }

    /// As many rooms as fit, with every door shut.
    pub fn within(size: Size) -> Self {
        let room_grid = Size { rows: (size.rows - 1) / 2, columns: (size.columns - 1) / 2 };
        let size = rooms::grid_size(room_grid);
        let locked = vec![Sides::default(); room_grid.cells()];
        let mut lattice =
            Lattice { room_grid, size, cells: vec![Cell::Wall; size.cells()], locked };
        for room in lattice.rooms() {
            lattice.set(lattice.cell_of(room), Cell::Open);
        }
        lattice
    }

    pub fn rooms(&self) -> impl Iterator<Item = Room> + use<> {
        (0..self.room_grid.cells()).map(Room::numbered)
    }

    /// A room's row and column, counted in rooms.
    pub fn room_position(&self, room: Room) -> Position {
        self.room_grid.position(room.index())
    }

    pub fn cell_of(&self, room: Room) -> Position {
        rooms::cell_of(self.room_position(room))
    }

    pub fn room_at(&self, Position { row, column }: Position) -> Option<Room> {
        let room_position = Position { row: row / 2, column: column / 2 };
        (row % 2 == 1 && column % 2 == 1)
            .then(|| Room::numbered(self.room_grid.index(room_position)))
    }

    /// The room that is this cell, or that this opening in the outer wall leads to.
    pub fn room_nearest(&self, Position { row, column }: Position) -> Room {
        let [row, column] = [row, column].map(|index| index.saturating_sub(1) / 2);
        Room::numbered(self.room_grid.index(Position { row, column }))
    }

    /// The doors that lead from a room to another.
    pub fn doors_of(&self, room: Room) -> impl Iterator<Item = Door> + Clone + use<> {
        let (room_grid, here) = (self.room_grid, self.room_position(room));
        let sides =
            Direction::ALL.into_iter().filter(move |&side| room_grid.contains(here.toward(side)));
        sides.map(move |side| Door { room, side })
    }

    /// Every door between two rooms, once.
    pub fn inner_doors(&self) -> impl Iterator<Item = Door> {
        let doors = self.rooms().flat_map(|room| self.doors_of(room));
        doors.filter(|door| matches!(door.side, Direction::East | Direction::South))
    }

    /// The room on the other side of an inner door.
    pub fn beyond(&self, door: Door) -> Room {
        Room::numbered(self.room_grid.index(self.room_position(door.room).toward(door.side)))
    }

    pub fn doorway(&self, door: Door) -> Position {
        self.cell_of(door.room).toward(door.side)
    }

    pub fn is_open(&self, door: Door) -> bool {
        self.at(self.doorway(door)) == Cell::Open
    }

    /// Shuts a door for good.
    pub fn lock(&mut self, door: Door) {
        self.set(self.doorway(door), Cell::Wall);
        self.locked[door.room.index()] = self.locked[door.room.index()].with(door.side);
    }

    /// The shut doors in random order, but for those that are locked or lead to a filled room.
    pub fn shuffled_walls(&self, random: &mut Random) -> Vec<Door> {
        let is_free = |room: Room, side| {
            self.at(self.cell_of(room)) == Cell::Open && !self.locked[room.index()].has(side)
        };
        // The list is allocated once, since it may be very long.
        let mut doors = Vec::with_capacity(2 * self.room_grid.cells());
        doors.extend(self.inner_doors().filter(|&door| {
            let (here, there) = (door.room, self.beyond(door));
            !self.is_open(door) && is_free(here, door.side) && is_free(there, door.side.opposite())
        }));
        random.shuffle(&mut doors);
        doors
    }

    pub fn open(&mut self, door: Door) {
        self.set(self.doorway(door), Cell::Open);
    }

    pub fn to_maze(&self, start: Pose, goals: Vec<Position>) -> Result<Maze> {
        Ok(Maze::from_fn(self.size, start, goals, |position| self.at(position))?)
    }

    pub fn at(&self, position: Position) -> Cell {
        self.cells[self.size.index(position)]
    }

    pub fn set(&mut self, position: Position, cell: Cell) {
        self.cells[self.size.index(position)] = cell;
    }
}
