//! Running a program that may hang, print without end, or leave children behind.

mod capture;
mod captured;
mod clock;
mod linux;
mod run;
mod stack;
mod tag;
mod terminal;
mod tree;

pub use captured::{Activity, Captured, Enters, Exit};
pub use clock::Timing;
pub use run::{Input, Limits, USUAL_OUTPUT_LIMIT, run};
pub use terminal::Then;
