//! Starting a program, and ending it with everything that it started.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};

use portable_pty::{CommandBuilder, SlavePty};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::tag::Tag;
use crate::grade::error::GradeError;
use crate::support::text::{self, Printable};

/// A program and its descendants, which all end when this is dropped.
pub struct ProcessTree {
    leader: Leader,
    pub tag: Tag,
}

enum Leader {
    OnPipes(Box<dyn ChildWrapper>),
    AtTerminal(Box<dyn portable_pty::Child>),
}

/// Our ends of a program's input and outputs.
pub struct Streams {
    pub stdin: Box<dyn Write + Send>,
    pub stdout: Box<dyn Read + Send>,
    pub stderr: Box<dyn Read + Send>,
}

impl ProcessTree {
    pub fn on_pipes(mut command: Command) -> Result<(Self, Streams), GradeError> {
        let name = text::name(command.get_program());
        let tag = Tag::put_on(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory => GradeError::Io(error),
            _ => GradeError::NoProgram(Printable::new(format!("can't start {name}: {error}"))),
        })?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let tree = ProcessTree { leader: Leader::OnPipes(child), tag };
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(GradeError::Io(io::ErrorKind::BrokenPipe.into()));
        };
        let (stdin, stdout, stderr) = (Box::new(stdin), Box::new(stdout), Box::new(stderr));
        Ok((tree, Streams { stdin, stdout, stderr }))
    }

    pub fn at_terminal(mut command: Command, terminal: &dyn SlavePty) -> anyhow::Result<Self> {
        let tag = Tag::put_on(&mut command);
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        if let Some(folder) = command.get_current_dir() {
            builder.cwd(folder);
        }
        builder.env("TERM", "xterm");
        // On Windows the builder would take the PATH from the registry, and not from us.
        builder.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        for (name, value) in command.get_envs() {
            builder.env(name, value.unwrap_or_default());
        }
        Ok(ProcessTree { leader: Leader::AtTerminal(terminal.spawn_command(builder)?), tag })
    }

    pub fn id(&self) -> Option<u32> {
        match &self.leader {
            Leader::OnPipes(child) => Some(child.id()),
            Leader::AtTerminal(child) => child.process_id(),
        }
    }

    /// How the program itself ended, if it has, whatever its children are doing.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        match &mut self.leader {
            // On Windows the wrapper's own `try_wait` waits for every descendant.
            Leader::OnPipes(child) => child.inner_mut().try_wait(),
            Leader::AtTerminal(child) => try_wait_at_terminal(&mut **child),
        }
    }

    /// To the program's whole process group.
    #[cfg(unix)]
    pub fn send(&self, signal: rustix::process::Signal) {
        use rustix::process::{Pid, kill_process_group};

        if let Some(group) = self.id().and_then(|id| Pid::from_raw(id.try_into().ok()?)) {
            // It may have ended since.
            let _ = kill_process_group(group, signal);
        }
    }
}

/// The crate's own kind of status would lose the signal's number.
#[cfg(unix)]
fn try_wait_at_terminal(child: &mut dyn portable_pty::Child) -> io::Result<Option<ExitStatus>> {
    child.downcast_mut::<std::process::Child>().ok_or(io::ErrorKind::Unsupported)?.try_wait()
}

#[cfg(windows)]
fn try_wait_at_terminal(child: &mut dyn portable_pty::Child) -> io::Result<Option<ExitStatus>> {
    use std::os::windows::process::ExitStatusExt;

    Ok(child.try_wait()?.map(|status| ExitStatus::from_raw(status.exit_code())))
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        #[cfg(unix)]
        self.send(rustix::process::Signal::KILL);
        // These fail only if there is nothing left to end.
        match &mut self.leader {
            Leader::OnPipes(child) => {
                let _ = child.start_kill();
                let _ = child.inner_mut().kill();
            }
            // On Windows, closing the terminal ends the other programs that use it.
            Leader::AtTerminal(child) => {
                if cfg!(windows) {
                    let _ = child.kill();
                }
                let _ = child.wait();
            }
        }
        self.tag.end_tagged_processes();
    }
}
