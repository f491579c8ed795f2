//! Errors that stop the whole grading. A failure of one submission is a result, not an error.

use std::io;

use crate::support::text::Printable;

#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    #[error("{0}")]
    NoProgram(Printable),
    /// No submission has the program.
    #[error("{0}")]
    NotSubmitted(Printable),
    #[error("interrupted")]
    Interrupted,
    #[error("can't make a temporary file or start a program: {0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Other(#[from] anyhow::Error),
}
