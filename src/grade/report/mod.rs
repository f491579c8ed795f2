//! The results in each form that a user may want.
//!
//! `text.rs` is for a student, and `feedback.rs` puts that into a file for each. `html.rs` and
//! `tables.rs` show a teacher the class. `json.rs` is for scripts and for Gradescope. `review.rs`
//! says which marks a teacher should check.

pub mod feedback;
pub mod html;
pub mod json;
mod next_step;
pub mod review;
pub mod tables;
pub mod text;

pub use next_step::GradeCommand;
