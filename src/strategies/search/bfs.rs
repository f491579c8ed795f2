//! Breadth-first search: every cell one step away, then every cell two steps away, and so on.
//!
//! It finds a shortest route. Of several, it finds the one that comes first in the order of
//! directions. With up, left, right, down, it visits these cells in the order of their numbers:
//!
//! ```text
//! . . E      2 4 6
//! S . .      1 3 5
//! ```

use std::collections::VecDeque;

use super::{Entry, Frontier};
use crate::grid::Position;

/// First in, first out.
#[derive(Default)]
pub struct Bfs(VecDeque<Entry>);

impl Frontier for Bfs {
    fn push(&mut self, entry: Entry, _from: Position) {
        self.0.push_back(entry);
    }

    fn pop(&mut self) -> Option<Entry> {
        self.0.pop_front()
    }

    fn len(&self) -> usize {
        self.0.len()
    }
}
