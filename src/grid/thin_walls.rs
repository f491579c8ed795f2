//! Walls that stand between cells, instead of filling them. Such a cell is called a *room*.

use super::direction::Direction;
use super::position::Position;
use super::sides::Sides;
use super::size::Size;
use crate::support::memory::{self, OutOfMemory};

/// A side on the edge of the maze that has no wall is a gap. It is drawn, but nobody leaves by it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ThinWalls {
    size: Size,
    /// Each room's walls, in reading order.
    rooms: Vec<Sides>,
}

impl ThinWalls {
    /// That many rooms, with no wall yet, not even round the outside.
    pub fn none(size: Size) -> Result<Self, OutOfMemory> {
        Ok(ThinWalls { size, rooms: memory::filled(size.cells(), Sides::default())? })
    }

    /// The room on the other side gets the wall too.
    pub fn add(&mut self, room: Position, side: Direction) {
        for (room, side) in [(room, side), (room.toward(side), side.opposite())] {
            if self.size.contains(room) {
                let walls = &mut self.rooms[self.size.index(room)];
                *walls = walls.with(side);
            }
        }
    }

    /// A position that is off the grid has no walls.
    pub fn around(&self, room: Position) -> Sides {
        if self.size.contains(room) { self.rooms[self.size.index(room)] } else { Sides::default() }
    }

    pub fn has(&self, room: Position, side: Direction) -> bool {
        self.around(room).has(side)
    }
}
