//! The maze itself, and the parser for the rat handout's file.

mod costs;
mod direction;
mod maze;
pub mod parse;
mod position;
pub mod rooms;
mod sides;
mod size;
mod thin_walls;

pub use costs::Costs;
pub use direction::Direction;
pub use maze::{Cell, End, Maze, Misplaced};
pub use position::{Pose, Position};
pub use sides::Sides;
pub use size::{MAX_SIDE, Size, TooLarge};
pub use thin_walls::ThinWalls;
