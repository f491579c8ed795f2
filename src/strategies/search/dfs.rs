//! Depth-first search: always the newest cell, so it follows one path until that ends.
//!
//! It finds a route if there is one, and often a long one. It visits the cells that `rat` enters,
//! in the same order, and its route is the rat's without the dead ends. With up, left, right, down:
//!
//! ```text
//! . . .      2 3 4
//! S . E      1 . 5
//! ```

use super::{Entry, Frontier};
use crate::grid::Position;

/// Last in, first out. So the favourite direction has to be added last.
#[derive(Default)]
pub struct Dfs(Vec<Entry>);

impl Frontier for Dfs {
    fn push(&mut self, entry: Entry, _from: Position) {
        self.0.push(entry);
    }

    fn pop(&mut self) -> Option<Entry> {
        self.0.pop()
    }

    fn len(&self) -> usize {
        self.0.len()
    }
}
