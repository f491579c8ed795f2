//! The source files in a submission, and what their names and words tell us.

mod files;
mod lab_guess;
mod loops;
mod names;
mod words;

pub use files::{Language, Source, files_below, find};
pub use lab_guess::guess_lab;
pub use words::{is_word, tokens};
