//! What can go wrong before a program's answer is judged.

use std::io;

use crate::support::text::{Printable, clipped};

const LONGEST_REASON: usize = 400;

#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    /// This is one submission's result, and the others are still graded. Any other error stops
    /// the whole grading.
    #[error("{}", .0.summary)]
    NotBuilt(BuildFailure),
    /// The user's command can't be started.
    #[error("{0}")]
    NoProgram(Printable),
    /// A compiler or an interpreter is missing.
    #[error("{problem}")]
    NoTool { problem: String, hint: &'static str },
    #[error("can't start a program on a pseudo-terminal")]
    NoTerminal,
    #[error("interrupted")]
    Interrupted,
    #[error("can't make a temporary file or start a program: {0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Other(#[from] anyhow::Error),
}

/// Why a submission could not be made into a program.
#[derive(Clone, Debug)]
pub struct BuildFailure {
    /// The first errors, on one line.
    pub summary: Printable,
    pub log: Printable,
    /// If every submission lacks the same thing, the grader's options are wrong.
    pub missing: Option<Missing>,
    /// The package, header or library that the build could not find. The summary gives the cure.
    pub missing_library: Option<String>,
}

/// Something that the grader's options name, and a submission does not have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    /// The program that the command names, or any source at all.
    Program,
    /// The class that `--main` names.
    MainClass,
    /// A command that `--build` uses.
    BuildTool,
}

impl BuildFailure {
    pub fn new(reason: &str) -> Self {
        let summary = Printable::new(clipped(reason, LONGEST_REASON));
        BuildFailure { log: summary.clone(), summary, missing: None, missing_library: None }
    }

    pub fn lacking(missing: Missing, reason: &str) -> Self {
        BuildFailure { missing: Some(missing), ..BuildFailure::new(reason) }
    }
}
