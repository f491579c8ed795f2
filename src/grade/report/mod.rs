//! The results in each form that a teacher may want.

pub mod csv;
pub mod feedback;
pub mod gradescope;
pub mod html;
pub mod json;
mod side_by_side;
pub mod table;
mod tally;
mod text;

pub use text::write_submission;
