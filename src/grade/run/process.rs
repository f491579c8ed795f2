//! Running a process that may hang, print without end, or leave children behind.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

use super::linux::Tag;
use super::output::{Activity, Captured, Exit};
use super::sandbox::{self, Confinement};
use super::terminal::{self, Terminal, Then};
use super::trace::PYTHON_HEADING;
use crate::grade::error::GradeError;
use crate::support::interrupt::Interrupts;
use crate::support::text::{self, Printable};

pub const USUAL_OUTPUT_LIMIT: usize = 16 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// How long to wait for the last of the output, in case a process that we could not end still
/// has the pipe open.
const LAST_OUTPUT_WAIT: Duration = Duration::from_secs(2);
/// A longer gap between two ticks means that the grader was suspended, as by Ctrl-Z.
const LONGEST_TICK: Duration = Duration::from_millis(250);
/// However long a program waits for a core, it is stopped after this many times its limit.
const MAX_EXTENSION: u32 = 3;
/// How long a program that is being stopped has to say where it is.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// How long to watch a program, to see whether it uses the processor.
const SAMPLE_TIME: Duration = Duration::from_millis(60);
/// The part of a stack that we need is short, but the program may print much else meanwhile.
const MAX_STACK_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub timing: Timing,
    /// In bytes, for each of stdout and stderr.
    pub output: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    /// The program has the machine to itself.
    Alone,
    /// Other programs are running, so time spent waiting for a core does not count.
    Shared,
}

pub enum Input {
    /// The input ends after these bytes.
    Pipe(Vec<u8>),
    /// These bytes are typed at a terminal.
    Terminal(Vec<u8>, Then),
    /// The caller talks to the process through the other ends of these pipes.
    Connected { input: io::PipeReader, output: io::PipeWriter },
}

/// When this returns, the program and all that it started have been ended.
pub fn run(
    command: Command,
    input: Input,
    limits: Limits,
    confinement: Option<Confinement>,
) -> Result<Captured, GradeError> {
    let interrupts = Interrupts::defer()?;
    let name = Path::new(command.get_program()).file_stem().map(text::name).unwrap_or_default();
    let mut running = Running::start(command, input, limits, confinement)?;
    let mut captured = Captured::default();
    captured.exit = running.watch(&interrupts, &mut captured)?;
    captured.time = running.clock.elapsed;
    let echo = running.terminal.as_ref().map(|terminal| terminal.echo.clone());
    if captured.exit.was_stopped() {
        running.stop(&name, &mut captured);
    } else {
        running.finish(&mut captured);
    }
    if let Some(echo) = echo {
        let first_half = &captured.stdout[..captured.bytes_at_half_time];
        captured.bytes_at_half_time = terminal::as_lines(first_half, &echo).len();
        captured.stdout = terminal::as_lines(&captured.stdout, &echo);
    }
    Ok(captured)
}

struct Running {
    tree: ProcessTree,
    terminal: Option<Terminal>,
    stdout: Capture,
    stderr: Capture,
    clock: Clock,
}

impl Running {
    fn start(
        mut command: Command,
        input: Input,
        limits: Limits,
        confinement: Option<Confinement>,
    ) -> Result<Self, GradeError> {
        let tag = Tag::put_on(&mut command);
        let (stdout, stderr) = (Capture::up_to(limits.output), Capture::up_to(limits.output));
        let (tree, terminal) = match input {
            Input::Pipe(text) => {
                let (input, mut keyboard) = io::pipe()?;
                // The input may be more than a pipe holds, and the program may never read it.
                thread::Builder::new().spawn(move || keyboard.write_all(&text))?;
                command.stdin(input).stdout(stdout.pipe()?).stderr(stderr.pipe()?);
                (ProcessTree::on_pipes(command, tag, confinement)?, None)
            }
            Input::Connected { input, output } => {
                command.stdin(input).stdout(output).stderr(stderr.pipe()?);
                (ProcessTree::on_pipes(command, tag, confinement)?, None)
            }
            Input::Terminal(text, then) => {
                let (terminal, child) = Terminal::start(&command, &text, then, confinement)
                    .map_err(|_| GradeError::NoTerminal)?;
                let tree = ProcessTree::at_terminal(child, tag)?;
                stdout.read(terminal.master.try_clone_reader().or(Err(GradeError::NoTerminal))?)?;
                (tree, Some(terminal))
            }
        };
        let clock = Clock::start(limits.time, limits.timing);
        Ok(Running { tree, terminal, stdout, stderr, clock })
    }

    /// Notes in `captured` when the program prints.
    fn watch(
        &mut self,
        interrupts: &Interrupts,
        captured: &mut Captured,
    ) -> Result<Exit, GradeError> {
        let (limit, mut printed) = (self.clock.limit, 0);
        loop {
            thread::sleep(POLL_INTERVAL);
            self.clock.tick();
            let now = self.clock.elapsed;
            let length = self.stdout.bytes().len();
            if length > printed {
                (printed, captured.last_output) = (length, now);
            }
            if now <= limit / 2 {
                captured.bytes_at_half_time = printed;
            }
            if interrupts.is_pending() {
                return Err(GradeError::Interrupted);
            } else if let Some(status) = self.tree.try_wait()? {
                return Ok(Exit::Ended(status));
            } else if self.stdout.has_overflowed() || self.stderr.has_overflowed() {
                return Ok(Exit::Flooded);
            } else if self.clock.has_run_out(&self.tree.tag) {
                return Ok(Exit::TimedOut(limit));
            } else if let Some(terminal) = &mut self.terminal {
                terminal.press_enter(now, captured.last_output);
                if terminal.is_waiting_after_enters(now, captured.last_output) {
                    return Ok(Exit::WaitedForInput);
                }
            }
        }
    }

    /// For a program that is still running. What it prints from now on is too late to count.
    fn stop(mut self, name: &str, captured: &mut Captured) {
        (captured.stdout, captured.stderr) = (self.stdout.take(), self.stderr.take());
        if let Some(terminal) = &self.terminal {
            captured.enters = terminal.enters_read(captured.last_output);
        }
        captured.was_crowded_out = self.clock.was_crowded_out;
        captured.activity = self.tree.activity();
        captured.stack = self.ask_where_it_is(name).unwrap_or_default();
    }

    /// Java prints a thread dump and carries on. Python prints a traceback and ends. `None` for a
    /// program of any other name.
    fn ask_where_it_is(&mut self, name: &str) -> Option<Vec<u8>> {
        let (first_words, last_words) = match name {
            // Windows has no such signals, but the JDK has a tool.
            "java" if cfg!(windows) => return self.tree.described_by("jstack", &[]),
            "java" => ("Full thread dump", "\"VM Thread\""),
            _ if cfg!(unix) && name.starts_with("python") => {
                (PYTHON_HEADING, "\nKeyboardInterrupt")
            }
            _ => return None,
        };
        #[cfg(unix)]
        self.tree.send(if name == "java" { Signal::QUIT } else { Signal::INT });
        let find = |bytes: &[u8], words: &str| memchr::memmem::find(bytes, words.as_bytes());
        let stack_in = |output: &Capture| {
            let bytes = output.bytes();
            let stack = &bytes[find(&bytes, first_words)?..];
            let length = find(stack, last_words)? + last_words.len();
            Some(stack[..length.min(MAX_STACK_BYTES)].to_vec())
        };
        let deadline = Instant::now() + LONGEST_WAIT;
        loop {
            let has_ended = !matches!(self.tree.try_wait(), Ok(None));
            thread::sleep(Duration::from_millis(10));
            match stack_in(&self.stderr).or_else(|| stack_in(&self.stdout)) {
                None if !has_ended && Instant::now() < deadline => {}
                stack => return stack,
            }
        }
    }

    /// For a program that has ended. Its last output may still be in the pipes.
    fn finish(self, captured: &mut Captured) {
        let Running { tree, terminal, stdout, stderr, clock } = self;
        drop(tree);
        captured.enters =
            terminal.map(|terminal| terminal.enters_read(clock.elapsed)).unwrap_or_default();
        wait_until(LAST_OUTPUT_WAIT, || stdout.has_ended() && stderr.has_ended());
        if stdout.has_overflowed() || stderr.has_overflowed() {
            captured.exit = Exit::Flooded;
        }
        (captured.stdout, captured.stderr) = (stdout.take(), stderr.take());
    }
}

/// A program and its descendants, which all end when this is dropped.
struct ProcessTree {
    leader: Leader,
    tag: Tag,
}

/// The program itself. On Unix it leads a process group of its own.
#[cfg(unix)]
type Leader = std::process::Child;

#[cfg(windows)]
enum Leader {
    InJob(Box<dyn process_wrap::std::ChildWrapper>),
    AtTerminal(Box<dyn portable_pty::Child>),
}

impl ProcessTree {
    fn on_pipes(
        command: Command,
        tag: Tag,
        confinement: Option<Confinement>,
    ) -> Result<Self, GradeError> {
        let name = text::name(command.get_program());
        let cant_start = |error: io::Error| match error.kind() {
            io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory => GradeError::Io(error),
            _ => GradeError::NoProgram(Printable::new(format!("can't start {name}: {error}"))),
        };
        let leader =
            sandbox::start_in(confinement, || Self::spawn(command))?.map_err(cant_start)?;
        Ok(ProcessTree { leader, tag })
    }

    /// Whether it is using the processor. `None` if the system does not tell us.
    fn activity(&self) -> Option<Activity> {
        let time_wanted = || self.tag.usage().map(|usage| usage.running + usage.waiting);
        let is_busy = match time_wanted() {
            Some(before) => {
                thread::sleep(SAMPLE_TIME);
                time_wanted()?.saturating_sub(before) > SAMPLE_TIME / 4
            }
            None if cfg!(unix) => {
                *self.described_by("ps", &["-o", "state=", "-p"])?.trim_ascii().first()? == b'R'
            }
            None => return None,
        };
        Some(if is_busy { Activity::Busy } else { Activity::Idle })
    }

    /// What a tool prints when it is given the program's id. `None` if it is missing, or slow.
    fn described_by(&self, tool: &str, options: &[&str]) -> Option<Vec<u8>> {
        let mut command = Command::new(tool);
        command.args(options).arg(self.id()?.to_string());
        let limits = Limits { time: LONGEST_WAIT, timing: Timing::Alone, output: MAX_STACK_BYTES };
        let tool = Running::start(command, Input::Pipe(Vec::new()), limits, None).ok()?;
        wait_until(LONGEST_WAIT, || tool.stdout.has_ended());
        tool.stdout.has_ended().then(|| tool.stdout.take())
    }
}

#[cfg(unix)]
impl ProcessTree {
    fn spawn(mut command: Command) -> io::Result<Leader> {
        std::os::unix::process::CommandExt::process_group(&mut command, 0).spawn()
    }

    fn at_terminal(child: Box<dyn portable_pty::Child>, tag: Tag) -> Result<Self, GradeError> {
        Ok(ProcessTree { leader: *child.downcast().map_err(|_| GradeError::NoTerminal)?, tag })
    }

    fn id(&self) -> Option<u32> {
        Some(self.leader.id())
    }

    /// How the program itself ended, if it has, whatever its children are doing.
    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }

    /// To the whole process group, which may have ended already.
    fn send(&self, signal: Signal) {
        let _ = kill_process_group(Pid::from_child(&self.leader), signal);
    }

    /// These calls fail only if there is nothing left to end.
    fn end_group(&mut self) {
        self.send(Signal::KILL);
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}

#[cfg(windows)]
impl ProcessTree {
    fn spawn(command: Command) -> io::Result<Leader> {
        use process_wrap::std::{CommandWrap, JobObject};

        CommandWrap::from(command).wrap(JobObject).spawn().map(Leader::InJob)
    }

    fn at_terminal(child: Box<dyn portable_pty::Child>, tag: Tag) -> Result<Self, GradeError> {
        Ok(ProcessTree { leader: Leader::AtTerminal(child), tag })
    }

    fn id(&self) -> Option<u32> {
        match &self.leader {
            Leader::InJob(child) => Some(child.id()),
            Leader::AtTerminal(child) => child.process_id(),
        }
    }

    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        use std::os::windows::process::ExitStatusExt;

        match &mut self.leader {
            // The job's own `try_wait` would wait for every descendant.
            Leader::InJob(child) => child.inner_mut().try_wait(),
            Leader::AtTerminal(child) => {
                Ok(child.try_wait()?.map(|status| ExitStatus::from_raw(status.exit_code())))
            }
        }
    }

    fn end_group(&mut self) {
        match &mut self.leader {
            Leader::InJob(child) => _ = (child.start_kill(), child.inner_mut().kill()),
            // Closing the terminal ends the other programs that use it.
            Leader::AtTerminal(child) => _ = (child.kill(), child.wait()),
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.end_group();
        self.tag.end_tagged_processes();
    }
}

fn wait_until(limit: Duration, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + limit;
    while !is_done() && Instant::now() < deadline {
        thread::sleep(POLL_INTERVAL);
    }
}

/// One of a program's outputs. A thread reads it to its end, and keeps no more than the limit.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    limit: usize,
}

impl Capture {
    fn up_to(limit: usize) -> Self {
        Capture { bytes: Arc::default(), limit }
    }

    /// The end that the program writes to.
    fn pipe(&self) -> io::Result<io::PipeWriter> {
        let (reader, writer) = io::pipe()?;
        self.read(Box::new(reader)).map(|()| writer)
    }

    fn read(&self, mut pipe: Box<dyn Read + Send>) -> io::Result<()> {
        let (kept, limit) = (Arc::clone(&self.bytes), self.limit);
        thread::Builder::new().spawn(move || {
            let mut block = [0; 8 << 10];
            while let Ok(length @ 1..) = pipe.read(&mut block) {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                // One byte more than the limit shows that there was more.
                let room = limit.saturating_add(1) - kept.len();
                kept.extend_from_slice(&block[..length.min(room)]);
            }
        })?;
        Ok(())
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What has come so far. The limit then starts again.
    fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.bytes())
    }

    fn has_overflowed(&self) -> bool {
        self.bytes().len() > self.limit
    }

    /// The reading thread has let go of the bytes.
    fn has_ended(&self) -> bool {
        Arc::strong_count(&self.bytes) == 1
    }
}

/// Counts a program's time, without the time that it lost through no fault of its own.
struct Clock {
    limit: Duration,
    timing: Timing,
    last_tick: Instant,
    elapsed: Duration,
    /// The limit, plus the waiting that has been measured so far.
    deadline: Duration,
    /// Time ran out, and we can't be sure that the program had its share of the machine.
    was_crowded_out: bool,
}

impl Clock {
    fn start(limit: Duration, timing: Timing) -> Self {
        let (last_tick, elapsed) = (Instant::now(), Duration::ZERO);
        Clock { limit, timing, last_tick, elapsed, deadline: limit, was_crowded_out: false }
    }

    fn tick(&mut self) {
        let now = Instant::now();
        self.elapsed += (now - self.last_tick).min(LONGEST_TICK);
        self.last_tick = now;
    }

    fn has_run_out(&mut self, tag: &Tag) -> bool {
        if self.elapsed < self.deadline || self.timing == Timing::Alone {
            return self.elapsed >= self.deadline;
        }
        let Some(usage) = tag.usage() else {
            self.was_crowded_out = true;
            return true;
        };
        // A program's own threads may keep each other waiting, so its running time always counts.
        let used = self.elapsed.saturating_sub(usage.waiting).max(usage.running);
        let left = self.limit.saturating_sub(used);
        if left < self.limit / 50 {
            return true;
        }
        let last_deadline = self.limit.saturating_mul(MAX_EXTENSION);
        self.deadline = (self.elapsed + left).min(last_deadline);
        self.was_crowded_out = self.elapsed >= last_deadline;
        self.was_crowded_out
    }
}
