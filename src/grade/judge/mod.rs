//! Judging a program's output for a lab file, in whichever form the lab asks for.
//!
//! `find_marks.rs` and `find_text.rs` find the last answer among all that was printed. `marks.rs`
//! and `path.rs` check it, and `judgement.rs` sets it against the words that say "no route".

mod answer;
mod describe;
mod find_marks;
mod find_text;
mod findings;
mod judgement;
mod layout;
mod marks;
mod output;
mod path;
mod problem;

pub use describe::describe;
pub use findings::{Judged, findings};
pub use judgement::{Judgement, review};
pub use problem::Problem;
