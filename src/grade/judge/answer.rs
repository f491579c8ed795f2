//! A route, as a program gave it.

use std::collections::BTreeSet;

use crate::grade::case::Case;
use crate::grade::printed_maze::{RouteCells, route_through};
use crate::grid::Position;
use crate::lab::Counts;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Marks(MarkedMaze),
    /// The cells that some moves visit, from the start on. The last may be off the grid.
    Moves(Vec<Position>),
    /// Each row and column as it was printed, before the lab's `count_from` is taken off.
    Cells(Vec<Position>),
    Length {
        length: i64,
        counts: Counts,
    },
    Yes,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MarkedMaze {
    /// Without the start and the goal.
    pub marks: BTreeSet<Position>,
    pub on_start: char,
    pub on_goal: char,
    /// The symbol that marks them, if it is not one of the lab's.
    pub other_mark: Option<char>,
    /// It was printed with its rows as columns, and has been turned back.
    pub is_transposed: bool,
}

/// The last answer in an output.
pub struct Found {
    /// The ways in which it can be read, the likeliest first. It is right if any of them is.
    pub readings: Vec<Answer>,
    /// Where it ends in the output, in bytes.
    pub end: usize,
}

impl Answer {
    /// The cells from first to last, if the answer has them in order.
    pub fn path(&self, case: &Case) -> Option<Vec<Position>> {
        match self {
            Answer::Moves(path) => Some(path.clone()),
            Answer::Cells(cells) => Some(path_from(cells, case.lab.maze.count_from, case.start())),
            Answer::Marks(_) | Answer::Length { .. } | Answer::Yes => None,
        }
    }

    /// The cells to draw, if the answer has any.
    pub fn route(&self, case: &Case) -> Option<RouteCells> {
        let cells = match self {
            Answer::Marks(maze) => Vec::from_iter(maze.marks.iter().copied()),
            _ => self.path(case)?,
        };
        Some(route_through(
            &case.maze,
            cells.into_iter().filter(|&at| case.maze.size().contains(at)),
        ))
    }

    /// Whether a program that walked through these cells would give this answer.
    pub fn describes(&self, path: &[Position], case: &Case) -> bool {
        match self {
            Answer::Marks(maze) => maze.marks == route_through(&case.maze, path.iter().copied()),
            Answer::Moves(_) | Answer::Cells(_) => self.path(case).as_deref() == Some(path),
            Answer::Length { length, counts } => {
                *length == counts.length_of(path.len().saturating_sub(1)) as i64
            }
            Answer::Yes => true,
        }
    }
}

/// A list of cells may leave out the start.
pub fn path_from(printed: &[Position], count_from: usize, start: Position) -> Vec<Position> {
    let from_zero = |at: &Position| Position {
        row: at.row.wrapping_sub(count_from),
        column: at.column.wrapping_sub(count_from),
    };
    let mut path: Vec<Position> = printed.iter().map(from_zero).collect();
    if path.first().is_some_and(|&first| are_neighbours(first, start)) {
        path.insert(0, start);
    }
    path
}

/// Safe for any two positions, however far off the grid.
pub fn are_neighbours(one: Position, other: Position) -> bool {
    one.row.abs_diff(other.row).saturating_add(one.column.abs_diff(other.column)) == 1
}
