//! Running a compiler, or a teacher's build command.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::error_summary::BuildFailure;
use super::process::{self, Captured, Exit, Limits, USUAL_OUTPUT_LIMIT};
use crate::grade::error::GradeError;
use crate::support::interrupt::Interrupts;

pub const BUILD_LIMITS: Limits =
    Limits { time: Duration::from_secs(120), output: USUAL_OUTPUT_LIMIT };
/// What a shell exits with when it has no such command.
const NOT_FOUND: i32 = 127;

/// Why a program could not be built or run. A failed build fails only that submission, while a
/// fatal error stops the grading.
pub enum ProgramError {
    Build(BuildFailure),
    Fatal(GradeError),
}

impl From<BuildFailure> for ProgramError {
    fn from(failure: BuildFailure) -> Self {
        ProgramError::Build(failure)
    }
}

impl<E: Into<GradeError>> From<E> for ProgramError {
    fn from(error: E) -> Self {
        ProgramError::Fatal(error.into())
    }
}

pub fn run_build(
    mut command: Command,
    folder: &Path,
    interrupts: &Interrupts,
) -> Result<(), ProgramError> {
    command.current_dir(folder);
    let Captured { exit, stdout, stderr } = process::run(command, b"", BUILD_LIMITS, interrupts)?;
    let log = || {
        String::from_utf8_lossy(&[stderr, stdout].concat()).replace(&*folder.to_string_lossy(), ".")
    };
    let failure = match exit {
        _ if exit.is_success() => return Ok(()),
        Exit::Ended(status) => BuildFailure {
            is_missing_program: status.code() == Some(NOT_FOUND),
            ..BuildFailure::from_log(&log())
                .unwrap_or_else(|| BuildFailure::new(&format!("the build {exit}")))
        },
        Exit::TimedOut(_) | Exit::Flooded => BuildFailure::new(&format!("the build {exit}")),
    };
    Err(failure.into())
}
