//! A maze that was printed without a row or a column at its edge.

use crate::grade::case::Case;
use crate::grade::printed_maze::{PrintedMaze, Symbol};
use crate::grid::{Cell, Position};
use crate::support::text::list;

const EDGES: [&str; 4] = ["first row", "last row", "first column", "last column"];

pub struct Crop {
    /// Such as "last row and last column".
    pub missing: String,
    /// With what is missing taken from the right answer.
    pub restored: PrintedMaze,
}

impl Crop {
    /// `None` unless the printed walls are exactly those of the maze, without some of its edges.
    pub fn of(printed: &PrintedMaze, case: &Case) -> Option<Self> {
        // Each bit of the number says whether one edge is missing.
        let mut choices: Vec<usize> = (1..16).collect();
        choices.sort_by_key(|bits| bits.count_ones());
        choices
            .into_iter()
            .find_map(|bits| Crop::without([0, 1, 2, 3].map(|at| bits >> at & 1), printed, case))
    }

    fn without(edges: [usize; 4], printed: &PrintedMaze, case: &Case) -> Option<Self> {
        let ([top, bottom, left, right], size) = (edges, case.maze.size());
        let (rows, columns) = (top..size.rows - bottom, left..size.columns - right);
        // The maze may be printed several times with no gap. The last one counts.
        let earlier_rows = printed.rows.len().checked_sub(rows.len())?;
        if (1..3).contains(&earlier_rows) || printed.size().columns > columns.len() {
            return None;
        }
        let restored = PrintedMaze::from_fn(size, |at| {
            match rows.contains(&at.row) && columns.contains(&at.column) {
                true => {
                    printed[Position { row: earlier_rows + at.row - top, column: at.column - left }]
                }
                false => case.expected[at],
            }
        });
        let has_the_walls = size
            .positions()
            .all(|at| (restored[at] == Symbol::Wall) == (case.maze[at] == Cell::Wall));
        let missing = EDGES.iter().zip(edges).filter(|&(_, is_missing)| is_missing == 1);
        has_the_walls.then(|| Crop { missing: list(missing.map(|(name, _)| name)), restored })
    }
}
