//! `maze-runner completions`

use anyhow::Result;
use clap_complete::Shell;

use crate::cli::console;
use crate::cli::status::Status;

const EXAMPLES: &str = "Examples:
  maze-runner completions bash >> ~/.bashrc       for bash
  maze-runner completions powershell >> $PROFILE  for PowerShell";

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write it for
    shell: Shell,
}

impl Args {
    pub fn execute(self, mut command: clap::Command) -> Result<Status> {
        // The generator panics if its writer fails, as stdout may.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, env!("CARGO_BIN_NAME"), &mut script);
        console::print(|out| out.write_all(&script))?;
        Ok(Status::Yes)
    }
}
