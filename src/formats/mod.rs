//! Maze files. One rule covers every format: a file is read as its author meant it, or refused
//! with the cause and a hint. Start at `read.rs`.

mod cells;
mod detect;
mod ends;
mod error;
mod filler;
mod format;
#[cfg(test)]
pub mod fuzz;
mod line;
mod lines;
mod maze_file;
pub mod mouse;
mod option_values;
mod overrides;
mod png;
mod rat;
mod read;
mod style;
mod symbols;
mod text;
mod tile;
mod titles;
mod write;

pub use error::{ParseError, ReadError, SourceLocation};
pub use format::Format;
pub use maze_file::MazeFile;
pub use overrides::Overrides;
pub use read::read;
pub use style::Style;
pub use tile::Tile;
pub use write::{Unfit, convert, drawing_size, loses_heading, write};
