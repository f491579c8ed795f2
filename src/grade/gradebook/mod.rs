//! Filling one column of a course site's exported gradebook.
//!
//! ```text
//! sheet (cells and their bytes) → table, columns → row (who it is) → matching → book (the filled file)
//! ```
//!
//! A mark on the wrong student is worse than no mark, so whatever is in doubt is left and listed.

mod book;
mod columns;
mod error;
mod matching;
mod name;
mod row;
mod sheet;
mod table;

pub use book::{Gradebook, Mark};
