//! Errors that stop the whole grading. A failure of one submission is a result, not an error.

use std::io;

use crate::support::text::Printable;

#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    /// The user's command can't be started.
    #[error("{0}")]
    NoProgram(Printable),
    /// No submission has the program.
    #[error("{0}")]
    NotSubmitted(Printable),
    /// No submission has the class that `--main` names.
    #[error("{0}")]
    NoMainClass(Printable),
    /// A compiler, an interpreter or a build command is missing.
    #[error("{problem}")]
    NoTool { problem: Printable, hint: &'static str },
    #[error("can't start a program on a pseudo-terminal")]
    NoTerminal,
    #[error("interrupted")]
    Interrupted,
    #[error("can't make a temporary file or start a program: {0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Other(#[from] anyhow::Error),
}
