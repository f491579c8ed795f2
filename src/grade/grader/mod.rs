//! Building each submission and running it on every maze.
//!
//! ```text
//! pool (the class) → submission (its programs) → suite_run (the mazes) → runner (one attempt)
//! ```

mod one_program;
mod pool;
mod runner;
mod second_try;
mod settings;
mod submission;
mod suite_run;
mod wrong_path;

pub use one_program::with_program;
pub use runner::TimeLimit;
pub use settings::Grader;
