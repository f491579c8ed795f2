//! For each language: which of a submission's files make up a program, and how to build it.

pub mod c;
mod candidate;
pub mod java;
mod java_file;
pub mod java_programs;
pub mod python;
mod tools;

pub use candidate::{Candidate, best_first};
pub use tools::Tools;
