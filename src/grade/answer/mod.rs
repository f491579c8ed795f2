//! A program's answer, among all that it printed.

mod crop;
mod find;
mod message;
mod rows;

pub use crop::Crop;
pub use find::{OutputEnd, Printed, find};
pub use message::{has_message, near_message};
