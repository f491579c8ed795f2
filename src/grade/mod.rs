//! Running students' programs on a suite of mazes, and saying what each gets wrong.
//!
//! ```text
//! suite → program (build, run) → answer (the maze it printed) → diagnosis → report
//! ```

mod answer;
mod attempt;
mod class;
mod diagnosis;
#[cfg(test)]
mod fuzz;
mod grader;
mod lab;
mod program;
pub mod report;
mod results;
mod sheet;
mod suite;

pub use class::{Class, Submission, is_clutter};
pub use grader::{GradeError, Grader};
pub use lab::Lab;
pub use program::Recipe;
pub use results::Graded;
pub use suite::{Case, CaseError, standard_suite};
