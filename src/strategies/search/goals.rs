//! A*'s estimate: the Manhattan distance from a cell to the nearest goal.

use crate::grid::{Direction, Maze, Position, Size};
use crate::support::memory::{self, OutOfMemory};

/// Measuring to each of many goals at every visit would take time squared.
const MOST_MEASURED: usize = 8;

pub struct Goals {
    size: Size,
    kind: Kind,
}

enum Kind {
    One(Position),
    Few(Vec<Position>),
    /// Each cell's distance.
    Table(Vec<u32>),
}

impl Goals {
    pub fn of(maze: &Maze) -> Result<Self, OutOfMemory> {
        let kind = match maze.goals() {
            &[goal] => Kind::One(goal),
            goals if goals.len() <= MOST_MEASURED => Kind::Few(goals.to_vec()),
            _ => Kind::Table(distance_table(maze)?),
        };
        Ok(Goals { size: maze.size(), kind })
    }

    /// For a step in each of `Direction::ALL`: 0 if it comes nearer, 2 if it goes farther, and 1
    /// if neither. What it says of a step off the grid means nothing.
    #[inline]
    pub fn rises(&self, from: Position) -> [usize; 4] {
        let Position { row, column } = from;
        match &self.kind {
            Kind::One(goal) => {
                [row <= goal.row, column >= goal.column, row >= goal.row, column <= goal.column]
                    .map(|is_away| 2 * usize::from(is_away))
            }
            Kind::Few(goals) => self.rises_by(from, |at| {
                goals.iter().map(|&goal| at.manhattan_distance(goal)).min().unwrap_or(0)
            }),
            Kind::Table(distances) => {
                self.rises_by(from, |at| distances[self.size.index(at)] as usize)
            }
        }
    }

    fn rises_by(&self, from: Position, distance: impl Fn(Position) -> usize) -> [usize; 4] {
        let here = distance(from);
        let neighbours = Direction::ALL.map(|direction| from.toward(direction));
        neighbours.map(|next| if self.size.contains(next) { 1 + distance(next) - here } else { 0 })
    }
}

/// Two sweeps suffice: one carries distances down and to the right, the other up and to the left.
fn distance_table(maze: &Maze) -> Result<Vec<u32>, OutOfMemory> {
    let size = maze.size();
    let mut distances = memory::filled(size.cells(), u32::MAX)?;
    for &goal in maze.goals() {
        distances[size.index(goal)] = 0;
    }
    let mut carry = |index: usize, sources: [Direction; 2]| {
        for source in sources.map(|direction| size.position(index).toward(direction)) {
            if size.contains(source) {
                let through_source = distances[size.index(source)].saturating_add(1);
                distances[index] = distances[index].min(through_source);
            }
        }
    };
    (0..size.cells()).for_each(|index| carry(index, [Direction::North, Direction::West]));
    (0..size.cells()).rev().for_each(|index| carry(index, [Direction::South, Direction::East]));
    Ok(distances)
}
