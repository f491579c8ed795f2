//! The maze itself, and the parser for the rat handout's file.

mod direction;
mod maze;
pub mod parse;
mod position;
mod size;

pub use direction::Direction;
pub use maze::{Cell, End, Maze, Misplaced};
pub use position::{Pose, Position};
pub use size::{MAX_SIDE, Size, TooLarge};
