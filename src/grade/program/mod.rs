//! From a submission's folder to a program, and running that on a maze.

mod build;
mod error_summary;
mod escaped_children;
mod java;
mod java_sources;
mod process;
mod recipe;
mod run;

pub use build::ProgramError;
pub use error_summary::{BuildFailure, error_summary};
pub use process::{Captured, Exit};
pub use recipe::Recipe;
pub use run::Program;
