//! Writing a lab file from one sample maze and the teacher's own solution.
//!
//! It is the grader, run over a short list of candidates. `sample.rs` guesses how the maze is
//! written, `draft.rs` turns a set of guesses into a lab file, and `learner.rs` keeps the first
//! under which the solution passes.

mod arguments;
mod draft;
mod header;
mod learner;
mod no_route;
mod notes;
mod sample;
mod teacher;
mod trial;

pub use arguments::take_lab_arguments;
pub use learner::NothingFits;
pub use sample::Sample;
pub use teacher::Teacher;
