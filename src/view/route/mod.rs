//! Routes as text: `2N 3E N` by the compass, or `5F 2L 2F R F` by turns.

mod read;
mod write;

pub use read::{Route, RouteEnd};
pub use write::{Notation, RouteWriter};
