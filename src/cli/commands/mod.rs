//! One file for each command, with its options.

pub mod check;
pub mod compare;
pub mod completions;
pub mod convert;
pub mod generate;
pub mod grade;
mod maze_set;
pub mod run;
mod teachers_mazes;
