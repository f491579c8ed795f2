//! A file or a folder for each command, with its options.

pub mod check;
pub mod compare;
pub mod completions;
pub mod convert;
pub mod generate;
pub mod grade;
pub mod learn;
pub mod run;
