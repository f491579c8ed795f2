//! What a lab is: how its maze is written, how a program gets it, and what counts as right.

mod definition;
mod mistake;
mod mouse;
mod rat;
pub mod samples;

pub use definition::{Input, Lab, StartMark, Symbols};
pub use mistake::Mistake;

/// The labs that are built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum LabName {
    /// The maze's name is typed on standard input; strict-rat is right
    Rat,
    /// The maze's name is the last argument; right-wall is right
    Mouse,
}

impl LabName {
    pub fn lab(self) -> Lab {
        match self {
            LabName::Rat => rat::lab(),
            LabName::Mouse => mouse::lab(),
        }
    }
}
