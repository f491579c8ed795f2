//! The results in each form that a teacher may want.

mod csv;
pub mod gradescope;
mod json;
mod side_by_side;
mod text;

pub use self::csv::write as write_csv;
pub use json::write as write_json;
pub use text::{write_class, write_feedback, write_submission};
