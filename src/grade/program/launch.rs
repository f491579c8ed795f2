//! The command that starts a program.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

/// In a command that the user gave, this stands for the name of the maze's file.
const PLACEHOLDER: &str = "{}";

#[derive(Default)]
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// The user wrote the arguments, so they may hold a placeholder or name a missing file.
    pub is_users: bool,
}

impl Launch {
    pub fn names_the_maze(&self) -> bool {
        self.arguments.iter().any(|word| self.fill_in(word, "") != *word)
    }

    /// The program is a path such as `./maze`, and not a name on the PATH.
    pub fn is_in_submission(&self) -> bool {
        self.program.is_relative() && self.program.components().count() > 1
    }

    pub fn command(&self, folder: &Path, maze: &str) -> Command {
        // Not every platform looks for a relative path in the child's folder.
        let mut command = match self.is_in_submission() {
            true => Command::new(folder.join(&self.program)),
            false => Command::new(&self.program),
        };
        command.args(self.arguments.iter().map(|word| self.fill_in(word, maze)));
        command.current_dir(folder).envs(self.environment.iter().cloned());
        command
    }

    fn fill_in(&self, argument: &OsStr, maze: &str) -> OsString {
        let text = argument.to_str().filter(|_| self.is_users);
        text.map_or_else(|| argument.to_owned(), |text| text.replace(PLACEHOLDER, maze).into())
    }
}
