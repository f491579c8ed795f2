//! The estimate h, for A* and greedy search: the Manhattan distance from a cell to the nearest goal.

use crate::grid::{Direction, Maze, Position, Size};
use crate::support::memory::{self, OutOfMemory};

/// With more goals than this, a table is faster than measuring to each at every visit.
const MOST_MEASURED: usize = 8;

pub enum DistanceToGoal {
    One(Position),
    Few(Vec<Position>),
    /// Each cell's distance, in reading order.
    Table {
        size: Size,
        distances: Vec<u32>,
    },
}

impl DistanceToGoal {
    pub fn of(maze: &Maze) -> Result<Self, OutOfMemory> {
        Ok(match maze.goals() {
            &[goal] => Self::One(goal),
            goals if goals.len() <= MOST_MEASURED => Self::Few(goals.to_vec()),
            _ => Self::Table { size: maze.size(), distances: distance_table(maze)? },
        })
    }

    /// What a step adds to the distance: -1, 0 or 1.
    #[inline(always)]
    pub fn change(&self, from: Position, direction: Direction) -> isize {
        let Self::One(goal) = self else {
            return self.at(from.toward(direction)) as isize - self.at(from) as isize;
        };
        // The usual case needs only one comparison.
        let goes_farther = match direction {
            Direction::North => from.row <= goal.row,
            Direction::East => from.column >= goal.column,
            Direction::South => from.row >= goal.row,
            Direction::West => from.column <= goal.column,
        };
        2 * isize::from(goes_farther) - 1
    }

    #[inline(never)]
    pub fn at(&self, position: Position) -> usize {
        match self {
            Self::One(goal) => position.manhattan_distance(*goal),
            Self::Few(goals) => {
                goals.iter().map(|&goal| position.manhattan_distance(goal)).min().unwrap_or(0)
            }
            Self::Table { size, distances } => distances[size.index(position)] as usize,
        }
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
