//! What a lab is: how its maze is written, how a program gets it, and what counts as right.
//!
//! The rat and mouse labs are built in. Any other is described by a TOML file.

mod answer_form;
mod definition;
pub mod file;
mod maze_form;
mod mistake;
mod mouse;
mod pattern;
mod phrase;
mod rat;
mod read;
mod run_form;
pub mod samples;
mod template;

pub use answer_form::{AnswerForm, Counts, Marks, Rule};
pub use definition::{Lab, StartMark, Symbols};
pub use maze_form::{EndPlace, MazeForm};
pub use mistake::Mistake;
pub use pattern::Pattern;
pub use phrase::Phrase;
pub use read::{as_read_back, read_own_form};
pub use run_form::ProgramInput;
pub use template::Field;

/// The labs that are built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum LabName {
    Rat,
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
