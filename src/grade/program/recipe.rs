//! How to turn a submission's folder into a program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::build::{ProgramError, run_build};
use super::java;
use super::run::Program;
use crate::grade::error::GradeError;
use crate::lab::Lab;
use crate::support::interrupt::Interrupts;

pub enum Recipe {
    Java { main_class: Option<String> },
    Command { build: Option<String>, program: OsString, arguments: Vec<OsString> },
}

impl Recipe {
    pub fn check_tools(&self, interrupts: &Interrupts) -> Result<(), GradeError> {
        match self {
            Recipe::Java { .. } => java::check_jdk(interrupts),
            Recipe::Command { .. } => Ok(()),
        }
    }

    /// `scratch` is an empty folder that outlives the program.
    pub fn build<'a>(
        &self,
        lab: &Lab,
        folder: PathBuf,
        scratch: &Path,
        interrupts: &'a Interrupts,
    ) -> Result<Program<'a>, ProgramError> {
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
