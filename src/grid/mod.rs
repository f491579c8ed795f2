//! The maze itself: a fixed grid of cells, a start and the goals.
//!
//! In the labs a wall fills a whole cell. A maze may instead have *thin walls*, which stand between
//! cells; such a cell is called a *room*. *Floor* is any cell that is not a wall. *Reading order*
//! is row by row from the top, and from left to right in each row.

pub mod parse;
mod position;
pub mod rooms;
mod size;

use std::ops::Index;

pub use position::{Direction, Pose, Position, Sides};
pub use size::{MAX_CELLS, MAX_SIDE, Size, TooLarge};

use crate::support::memory::{self, OutOfMemory};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Open,
    Wall,
    /// The cheese, or the exit.
    Goal,
}

/// A maze never changes once it is made: a run keeps its marks in a `Trail`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    cells: Vec<Vec<Cell>>,
    start: Pose,
    goals: Vec<Position>,
    /// The labs' mazes have neither of these.
    costs: Option<Costs>,
    thin_walls: Option<ThinWalls>,
}

impl Maze {
    /// The rows of `cells` are equally long. The cells at `goals` become `Cell::Goal`.
    pub fn new(
        cells: Vec<Vec<Cell>>,
        start: Pose,
        goals: Vec<Position>,
    ) -> Result<Self, Misplaced> {
        let maze = Maze { cells, start, goals: Vec::new(), costs: None, thin_walls: None };
        let require_floor = |end, position| match maze[position] {
            Cell::Wall => Err(Misplaced { end, position, size: maze.size() }),
            Cell::Open | Cell::Goal => Ok(()),
        };
        require_floor(End::Start, start.position)?;
        for &goal in &goals {
            require_floor(End::Goal, goal)?;
        }
        Ok(Maze::with_goals(maze.cells, start, goals))
    }

    /// For a maze that the program makes itself: the start and the goals must be on the grid.
    pub fn from_fn(
        size: Size,
        start: Pose,
        goals: Vec<Position>,
        cell_at: impl Fn(Position) -> Cell,
    ) -> Result<Self, OutOfMemory> {
        let mut cells = memory::with_capacity(size.rows)?;
        for row in 0..size.rows {
            let mut line = memory::with_capacity(size.columns)?;
            line.extend((0..size.columns).map(|column| cell_at(Position { row, column })));
            cells.push(line);
        }
        Ok(Maze::with_goals(cells, start, goals))
    }

    fn with_goals(mut cells: Vec<Vec<Cell>>, start: Pose, mut goals: Vec<Position>) -> Self {
        goals.sort_unstable();
        goals.dedup();
        for goal in &goals {
            cells[goal.row][goal.column] = Cell::Goal;
        }
        Maze { cells, start, goals, costs: None, thin_walls: None }
    }

    /// `costs` has one for each cell, in reading order, from 1 to `Costs::MOST`.
    pub fn with_costs(self, costs: Option<Vec<u8>>) -> Self {
        Maze { costs: costs.map(|costs| Costs { size: self.size(), costs }), ..self }
    }

    pub fn with_thin_walls(self, thin_walls: ThinWalls) -> Self {
        Maze { thin_walls: Some(thin_walls), ..self }
    }

    pub fn size(&self) -> Size {
        Size { rows: self.cells.len(), columns: self.cells.first().map_or(0, Vec::len) }
    }

    pub fn start(&self) -> Pose {
        self.start
    }

    /// In reading order. Reaching any one of them ends a run.
    pub fn goals(&self) -> &[Position] {
        &self.goals
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.iter().map(Vec::as_slice)
    }

    pub fn costs(&self) -> Option<&Costs> {
        self.costs.as_ref()
    }

    pub fn cost_to_enter(&self, position: Position) -> u8 {
        self.costs().map_or(1, |costs| costs.at(position))
    }

    pub fn thin_walls(&self) -> Option<&ThinWalls> {
        self.thin_walls.as_ref()
    }

    /// Whether no wall of either kind is in the way of one step.
    pub fn can_move(&self, from: Position, direction: Direction) -> bool {
        let has_thin_wall = self.thin_walls().is_some_and(|walls| walls.has(from, direction));
        self[from.toward(direction)] != Cell::Wall && !has_thin_wall
    }
}

impl Index<Position> for Maze {
    type Output = Cell;

    /// Off the grid is wall.
    fn index(&self, position: Position) -> &Cell {
        let row = self.cells.get(position.row);
        row.and_then(|row| row.get(position.column)).unwrap_or(&Cell::Wall)
    }
}

#[derive(Clone, Copy, Debug, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum End {
    Start,
    Goal,
}

/// A start or a goal that is not on the floor.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{position} is {}", if size.contains(*position) { "in a wall" } else { "off the grid" })]
pub struct Misplaced {
    pub end: End,
    pub position: Position,
    pub size: Size,
}

/// What it costs to enter each cell, in a maze where some floor is harder to cross.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Costs {
    size: Size,
    /// In reading order.
    costs: Vec<u8>,
}

impl Costs {
    pub const MOST: u8 = 99;

    pub fn at(&self, position: Position) -> u8 {
        self.costs[self.size.index(position)]
    }

    pub fn lowest_above_one(&self) -> Option<u8> {
        self.costs.iter().copied().filter(|&cost| cost > 1).min()
    }

    pub fn highest(&self) -> u8 {
        self.costs.iter().copied().max().unwrap_or(1)
    }
}

/// The walls between rooms. The outer wall may have a *gap*, which is drawn but leads nowhere.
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

#[cfg(test)]
impl Maze {
    /// For tests: `#` is a wall, `S` is the start, facing north, each `E` is a goal, and a
    /// digit is floor with that cost.
    pub fn drawn(rows: &[&str]) -> Self {
        let size = Size { rows: rows.len(), columns: rows[0].len() };
        let symbol = |at: Position| rows[at.row].as_bytes()[at.column];
        let start = size.positions().find(|&at| symbol(at) == b'S').unwrap();
        let goals = size.positions().filter(|&at| symbol(at) == b'E').collect();
        let cell = |at| if symbol(at) == b'#' { Cell::Wall } else { Cell::Open };
        let maze = Maze::from_fn(size, start.headed(Direction::North), goals, cell).unwrap();
        let cost = |at| char::from(symbol(at)).to_digit(10).unwrap_or(1) as u8;
        let costs = Vec::from_iter(size.positions().map(cost));
        maze.with_costs(costs.iter().any(|&cost| cost > 1).then_some(costs))
    }
}
