//! A command's answer, which becomes the exit code.

use std::process::ExitCode;

/// A worse status is a greater one, so `max` picks the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes = 0,
    /// The input was fine, and the answer is no.
    No = 1,
    /// Bad usage, or a file that can't be read or written.
    Error = 2,
}

impl Status {
    pub fn yes_if(condition: bool) -> Self {
        if condition { Status::Yes } else { Status::No }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        ExitCode::from(status as u8)
    }
}
