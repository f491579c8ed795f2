//! Running a compiler, or a teacher's build command.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::build_failure::{BuildFailure, Missing};
use super::process::{self, Captured, Exit, Input, Limits, Timing, USUAL_OUTPUT_LIMIT};
use crate::grade::error::GradeError;
use crate::support::interrupt::Interrupts;

pub const BUILD_LIMITS: Limits =
    Limits { time: Duration::from_secs(120), timing: Timing::Shared, output: USUAL_OUTPUT_LIMIT };
/// What `sh` and `cmd` exit with when they have no such command.
const NOT_FOUND: i32 = if cfg!(windows) { 9009 } else { 127 };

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

/// Where a program is built.
pub struct Workspace<'a> {
    /// The submission's folder.
    pub folder: &'a Path,
    /// An empty folder that outlives the program.
    pub scratch: &'a Path,
    pub interrupts: &'a Interrupts,
}

/// A compiler was given a copy of a file. Its errors should name the real one.
pub struct Renamed {
    pub copy: String,
    pub real: String,
}

pub fn run_build(
    command: Command,
    renamed: &[Renamed],
    workspace: &Workspace,
) -> Result<(), ProgramError> {
    let Captured { exit, stdout, stderr, .. } =
        process::run(command, Input::Pipe(Vec::new()), BUILD_LIMITS, workspace.interrupts)?;
    let plain_failure = || BuildFailure::new(&format!("the build {exit}"));
    let status = match exit {
        _ if exit.is_success() => return Ok(()),
        Exit::Ended(status) => status,
        _ => return Err(plain_failure().into()),
    };
    let log = String::from_utf8_lossy(&[stderr, stdout].concat())
        .replace(&*workspace.folder.to_string_lossy(), ".");
    let log = renamed.iter().fold(log, |log, file| log.replace(&file.copy, &file.real));
    // `make` passes on the shell's code in words.
    let lacks_a_tool = status.code() == Some(NOT_FOUND) || log.contains("] Error 127");
    let failure = BuildFailure::from_log(&log).unwrap_or_else(plain_failure);
    Err(BuildFailure { missing: lacks_a_tool.then_some(Missing::BuildTool), ..failure }.into())
}

pub fn run_script(script: &str, workspace: &Workspace) -> Result<(), ProgramError> {
    let mut command = shell(script);
    command.current_dir(workspace.folder);
    let mut result = run_build(command, &[], workspace);
    if let Err(ProgramError::Build(failure)) = &mut result
        && cfg!(windows)
        && quotes_a_missing_command(&failure.log, script, workspace.folder)
    {
        failure.missing = Some(Missing::BuildTool);
    }
    result
}

#[cfg(not(windows))]
fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script]);
    command
}

/// `cmd` has its own rules for quotes. With `/S`, it removes the outer pair and changes no other.
#[cfg(windows)]
fn shell(script: &str) -> Command {
    use std::os::windows::process::CommandExt;

    let mut command = Command::new("cmd");
    command.args(["/D", "/S", "/C"]).raw_arg(format!("\"{script}\""));
    command
}

/// For a missing command, `cmd /C` exits with a plain 1, and complains in the user's language.
/// We look for the command's name in quotes.
fn quotes_a_missing_command(log: &str, script: &str, folder: &Path) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let exists = |name: &str| {
        let mut folders = std::env::split_paths(&path).chain([folder.to_owned()]);
        let endings = ["", ".exe", ".com", ".bat", ".cmd"];
        folders.any(|it| endings.iter().any(|ending| it.join(format!("{name}{ending}")).is_file()))
    };
    let is_quoted = |name: &str| {
        ["'", "\""].iter().any(|quote| log.contains(&format!("{quote}{name}{quote}")))
            || log.contains(&format!("'{name} "))
    };
    let commands = script.split(['&', '|']).map(str::trim);
    let mut names = commands.filter_map(|command| match command.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => command.split_whitespace().next(),
    });
    names.any(|name| is_quoted(name) && !exists(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cmds_complaint_of_a_missing_command_is_known_in_any_language() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("mine.bat"), "").unwrap();
        let is_missing =
            |log| quotes_a_missing_command(log, "mine && nmakke -f \"a b\"", folder.path());
        assert!(is_missing("'nmakke' is not recognized as an internal or external command"));
        assert!(is_missing("Der Befehl \"nmakke\" ist entweder falsch geschrieben oder"));
        assert!(!is_missing("maze.c:3: error: 'mine' undeclared"));
    }
}
