//! From a submission's folder to a program, and running that on a maze.
//!
//! ```text
//! source (its files) → language (whole programs, and how to build each) → run → process
//! ```

mod build;
mod build_failure;
mod language;
mod launch;
mod maze_file;
pub mod output;
mod process;
mod recipe;
mod run;
pub mod source;
pub mod trace;

pub use build::{ProgramError, Workspace};
pub use build_failure::{BuildFailure, Missing};
pub use process::{Activity, Captured, Enters, Exit, Timing};
pub use recipe::{Finder, Recipe, UsersCommand};
pub use run::{Console, Program, Setup};
