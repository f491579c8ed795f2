//! From a submission's folder to a program, and running that on a maze.

mod complaint;
mod java;
mod java_sources;
mod process;
mod strays;

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

pub use complaint::{BuildFailure, error_summary};
pub use process::{Captured, Exit};

use super::attempt::Attempt;
use super::{Case, GradeError, Lab};
use crate::support::interrupt::Interrupts;
use crate::support::text;
use process::Limits;

const LEAST_OUTPUT: usize = 16 << 20;
const MOST_OUTPUT_FOR_STEPS: usize = 256 << 20;
const STDERR_END: usize = 64 << 10;
const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(120), output: LEAST_OUTPUT };
/// What a shell exits with when it has no such command.
const NOT_FOUND: i32 = 127;

pub enum Recipe {
    Java { main_class: Option<String> },
    Command { build: Option<String>, program: OsString, arguments: Vec<OsString> },
}

pub enum Trouble {
    Build(BuildFailure),
    Fatal(GradeError),
}

impl From<BuildFailure> for Trouble {
    fn from(failure: BuildFailure) -> Self {
        Trouble::Build(failure)
    }
}

impl<E: Into<GradeError>> From<E> for Trouble {
    fn from(error: E) -> Self {
        Trouble::Fatal(error.into())
    }
}

impl Recipe {
    pub(super) fn check_tools(&self, interrupts: &Interrupts) -> Result<(), GradeError> {
        match self {
            Recipe::Java { .. } => java::check_jdk(interrupts),
            Recipe::Command { .. } => Ok(()),
        }
    }

    /// `scratch` is an empty folder that outlives the program.
    pub(super) fn build<'a>(
        &self,
        lab: Lab,
        folder: PathBuf,
        scratch: &Path,
        interrupts: &'a Interrupts,
    ) -> Result<Program<'a>, Trouble> {
        let (name, arguments) = match self {
            Recipe::Java { main_class } => (
                "java".into(),
                java::compile(lab, main_class.as_deref(), &folder, scratch, interrupts)?,
            ),
            Recipe::Command { build, program, arguments } => {
                if let Some(script) = build {
                    run_build(shell(script), &folder, interrupts)?;
                }
                (program.into(), arguments.clone())
            }
        };
        Ok(Program { name, arguments, folder, interrupts })
    }
}

fn shell(script: &str) -> Command {
    let [shell, option] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
    let mut command = Command::new(shell);
    command.args([option, script]);
    command
}

fn run_build(mut command: Command, folder: &Path, interrupts: &Interrupts) -> Result<(), Trouble> {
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

pub struct Program<'a> {
    name: PathBuf,
    arguments: Vec<OsString>,
    folder: PathBuf,
    interrupts: &'a Interrupts,
}

impl Program<'_> {
    /// The maze gets a fresh bare name in the program's own folder: students' readers cope with
    /// nothing else, and a program can't know it by its name.
    pub fn run(&self, case: &Case, timeout: Duration) -> Result<Captured, Trouble> {
        let mut file =
            tempfile::Builder::new().prefix("maze").suffix(".txt").tempfile_in(&self.folder)?;
        file.write_all(&case.text)?;
        let path = file.into_temp_path();
        let maze = path.file_name().unwrap_or_default().to_string_lossy();

        // Not every platform looks for a relative path in the child's folder.
        let is_in_folder = self.name.is_relative() && self.name.components().count() > 1;
        let mut command = Command::new(if is_in_folder {
            self.folder.join(&self.name)
        } else {
            self.name.clone()
        });
        command
            .current_dir(&self.folder)
            .args(self.arguments.iter().map(|word| fill_in(word, &maze)));
        let mut input = String::new();
        match case.lab {
            _ if self.arguments.iter().any(|word| fill_in(word, "") != *word) => {}
            Lab::Rat => input = format!("{maze}\n"),
            Lab::Mouse => _ = command.arg(&*maze),
        }
        let limits = Limits { time: timeout, output: output_allowed(case) };
        let mut captured = match process::run(command, input.as_bytes(), limits, self.interrupts) {
            Err(GradeError::NoProgram(_)) if is_in_folder => {
                return Err(self.not_there(&self.name).into());
            }
            result => result?,
        };
        // The telling line is near one end or the other.
        if let Some(tail) =
            captured.stderr.len().checked_sub(STDERR_END).filter(|&tail| tail > STDERR_END)
        {
            captured.stderr.drain(STDERR_END..tail);
        }
        // Temporary names would make no two reports alike.
        let stderr = String::from_utf8_lossy(&captured.stderr).replace(&*maze, &case.name);
        captured.stderr = stderr.replace(&*self.folder.to_string_lossy(), ".").into();
        Ok(captured)
    }

    /// As when `python3 maze.py` finds no `maze.py`: every run complains of a file that is not there.
    pub fn missing_script(&self, attempts: &[Attempt]) -> Option<String> {
        let script = Path::new(
            self.arguments.iter().find(|word| !word.as_encoded_bytes().starts_with(b"-"))?,
        );
        let names_it = |attempt: &Attempt| {
            attempt.route.is_none()
                && attempt.complaint.as_ref().is_some_and(|line| line.contains(&text::name(script)))
        };
        let is_missing = script.extension().is_some()
            && !self.folder.join(script).exists()
            && attempts.iter().all(names_it);
        is_missing.then(|| self.not_there(script).summary)
    }

    fn not_there(&self, file: &Path) -> BuildFailure {
        let reason =
            if self.folder.join(file).exists() { "is not executable" } else { "is not there" };
        let failure = BuildFailure::new(&format!("{} {reason}", file.display()));
        BuildFailure { is_missing_program: true, ..failure }
    }
}

fn fill_in(argument: &OsStr, maze: &str) -> OsString {
    argument.to_str().map_or_else(|| argument.to_owned(), |text| text.replace("{}", maze).into())
}

/// Room to print the maze, with commas, after every step; or at the least a few times.
fn output_allowed(case: &Case) -> usize {
    let for_steps = case.text.len().saturating_mul(4 * case.moves.len()).min(MOST_OUTPUT_FOR_STEPS);
    LEAST_OUTPUT.max(for_steps).max(8 * case.text.len())
}
