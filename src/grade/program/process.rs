//! Running a program that may hang, print without end, or leave children behind.

use std::fmt;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::escaped_children::Tag;
use crate::grade::error::GradeError;
use crate::support::interrupt::Interrupts;
use crate::support::text::{self, Printable};

pub const USUAL_OUTPUT_LIMIT: usize = 16 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// How long to wait for the last of the output, in case a process that we could not end still
/// has the pipe open.
const LAST_OUTPUT_WAIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// In bytes, for each of stdout and stderr.
    pub output: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Ended(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

impl Exit {
    pub fn is_success(self) -> bool {
        matches!(self, Exit::Ended(status) if status.success())
    }

    pub fn was_stopped(self) -> bool {
        !matches!(self, Exit::Ended(_))
    }
}

/// What the program did, to follow its name in a sentence.
impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Exit::Ended(status) => match status.code() {
                Some(code) => write!(f, "exited with code {code}"),
                None => write!(f, "was ended by {status}"),
            },
            Exit::TimedOut(limit) => write!(f, "was still running after {} s", limit.as_secs_f64()),
            Exit::Flooded => write!(f, "printed without end"),
        }
    }
}

pub struct Captured {
    pub exit: Exit,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// When this returns, the program and all that it started have been ended. `input` is a line at
/// most, which fits a pipe whether or not the program reads it.
pub fn run(
    mut command: Command,
    input: &[u8],
    limits: Limits,
    interrupts: &Interrupts,
) -> Result<Captured, GradeError> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut tree = ProcessTree::spawn(command)?;
    let stdout = Capture::of(tree.leader.stdout().take(), limits.output)?;
    let stderr = Capture::of(tree.leader.stderr().take(), limits.output)?;
    if let Some(mut stdin) = tree.leader.stdin().take() {
        // It may have ended already.
        let _ = stdin.write_all(input);
    }
    let has_flooded = || stdout.has_overflowed() || stderr.has_overflowed();
    let began = Instant::now();
    let exit = loop {
        if interrupts.is_pending() {
            return Err(GradeError::Interrupted);
        } else if let Some(status) = tree.leader.try_wait()? {
            break Exit::Ended(status);
        } else if has_flooded() {
            break Exit::Flooded;
        } else if began.elapsed() >= limits.time {
            break Exit::TimedOut(limits.time);
        }
        thread::sleep(POLL_INTERVAL);
    };
    drop(tree);
    let ended = Instant::now();
    while !(stdout.reader.is_finished() && stderr.reader.is_finished())
        && ended.elapsed() < LAST_OUTPUT_WAIT
    {
        thread::sleep(POLL_INTERVAL);
    }
    // Too much output closes the pipe, which may end the program before we stop it.
    let exit = if has_flooded() { Exit::Flooded } else { exit };
    Ok(Captured {
        exit,
        stdout: std::mem::take(&mut stdout.bytes()),
        stderr: std::mem::take(&mut stderr.bytes()),
    })
}

/// A program and its descendants, which all end when this is dropped.
struct ProcessTree {
    leader: Box<dyn ChildWrapper>,
    tag: Tag,
}

impl ProcessTree {
    fn spawn(mut command: Command) -> Result<Self, GradeError> {
        let name = text::name(command.get_program());
        let tag = Tag::put_on(&mut command);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let leader = command.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory => GradeError::Io(error),
            _ => GradeError::NoProgram(Printable::new(format!("can't start {name}: {error}"))),
        })?;
        Ok(ProcessTree { leader, tag })
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // These fail only if there is nothing left to end.
        let _ = self.leader.start_kill();
        self.tag.end_tagged_processes();
        let _ = self.leader.wait();
    }
}

/// One of a program's outputs, read on a thread of its own until it ends or passes the limit.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    limit: usize,
    reader: JoinHandle<()>,
}

impl Capture {
    fn of(pipe: Option<impl Read + Send + 'static>, limit: usize) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?.take(limit as u64 + 1);
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let mut sink = SharedBuffer(Arc::clone(&bytes));
        let reader = thread::Builder::new().spawn(move || _ = io::copy(&mut pipe, &mut sink))?;
        Ok(Capture { bytes, limit, reader })
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has_overflowed(&self) -> bool {
        self.bytes().len() > self.limit
    }
}

struct SharedBuffer(Arc<Mutex<Vec<u8>>>);

impl Write for SharedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
