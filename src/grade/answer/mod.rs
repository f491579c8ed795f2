//! A program's answer, among all that it printed.

mod find;
mod rows;

pub use find::{OutputEnd, Printed, find, has_message};
