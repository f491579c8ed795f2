//! Running a program on one maze.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::build::ProgramError;
use super::error_summary::BuildFailure;
use super::process::{self, Captured, Limits, USUAL_OUTPUT_LIMIT};
use crate::grade::case::Case;
use crate::grade::error::GradeError;
use crate::support::interrupt::Interrupts;

const MAX_OUTPUT_FOR_STEPS: usize = 256 << 20;
/// How much to keep of each end of a long stderr.
const STDERR_KEPT: usize = 64 << 10;

pub struct Program<'a> {
    pub(super) name: PathBuf,
    pub(super) arguments: Vec<OsString>,
    pub(super) folder: PathBuf,
    pub(super) interrupts: &'a Interrupts,
}

impl Program<'_> {
    /// The maze gets a random name in the program's own folder. Many programs can't open a path
    /// with folders in it, and none can recognise the maze by its name.
    pub fn run(&self, case: &Case, timeout: Duration) -> Result<Captured, ProgramError> {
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
        let names_file = self.arguments.iter().any(|word| fill_in(word, "") != *word);
        let input = case.input(&maze, names_file);
        command.args(input.arguments);
        let limits = Limits { time: timeout, output: output_allowed(case) };
        let mut captured = match process::run(command, &input.stdin, limits, self.interrupts) {
            Err(GradeError::NoProgram(_)) if is_in_folder => {
                return Err(self.not_there(&self.name).into());
            }
            result => result?,
        };
        // The line that names the error is near one end or the other.
        if let Some(tail) =
            captured.stderr.len().checked_sub(STDERR_KEPT).filter(|&tail| tail > STDERR_KEPT)
        {
            captured.stderr.drain(STDERR_KEPT..tail);
        }
        // Temporary names would make every report differ.
        let stderr = String::from_utf8_lossy(&captured.stderr).replace(&*maze, &case.name);
        captured.stderr = stderr.replace(&*self.folder.to_string_lossy(), ".").into();
        Ok(captured)
    }

    /// The script that the command names, if the folder has no such file.
    pub fn missing_script(&self) -> Option<&Path> {
        let is_option = |word: &&OsString| word.as_encoded_bytes().starts_with(b"-");
        let script = Path::new(self.arguments.iter().find(|word| !is_option(word))?);
        (script.extension().is_some() && !self.folder.join(script).exists()).then_some(script)
    }

    pub fn not_there(&self, file: &Path) -> BuildFailure {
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
    let for_steps = case.text.len().saturating_mul(4 * case.moves.len()).min(MAX_OUTPUT_FOR_STEPS);
    USUAL_OUTPUT_LIMIT.max(for_steps).max(8 * case.text.len())
}
