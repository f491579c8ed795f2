//! One file for each command, with its options, and what the commands share.

mod dialogue;
mod input;
mod refusal;
pub mod run;
mod summary;

/// A command's answer, as an exit code. The worse is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    Yes = 0,
    /// The input was fine, and the answer is no.
    No = 1,
    /// Bad usage, or a file that can't be read or written.
    Trouble = 2,
}

impl Answer {
    fn yes_if(condition: bool) -> Self {
        if condition { Answer::Yes } else { Answer::No }
    }
}
