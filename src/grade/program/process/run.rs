//! Watching a program until it ends or has to be stopped.

use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::captured::{Captured, Exit};
use super::clock::{Clock, Timing};
use super::stack::{self, Interpreter};
use super::terminal::{self, Terminal, Then};
use super::tree::{ProcessTree, Streams};
use crate::grade::error::GradeError;
use crate::support::interrupt::Interrupts;

pub const USUAL_OUTPUT_LIMIT: usize = 16 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// How long to wait for the last of the output, in case a process that we could not end still
/// has the pipe open.
const LAST_OUTPUT_WAIT: Duration = Duration::from_secs(2);
/// A program that has read the last Enter and is silent for this long wants something else.
const SILENCE_AFTER_ENTERS: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub timing: Timing,
    /// In bytes, for each of stdout and stderr.
    pub output: usize,
}

pub enum Input {
    /// The input ends after these bytes.
    Pipe(Vec<u8>),
    Terminal(Vec<u8>, Then),
}

/// When this returns, the program and all that it started have been ended.
pub fn run(
    command: Command,
    input: Input,
    limits: Limits,
    interrupts: &Interrupts,
) -> Result<Captured, GradeError> {
    let interpreter = Interpreter::of(&command);
    let mut running = Running::start(command, input, limits)?;
    let mut captured = Captured::default();
    captured.exit = running.watch(limits.time, interrupts, &mut captured)?;
    captured.time = running.clock.elapsed();
    let is_at_terminal = running.terminal.is_some();
    if captured.exit.was_stopped() {
        running.stop(interpreter, &mut captured);
    } else {
        running.finish(&mut captured);
    }
    if is_at_terminal {
        let first_half = &captured.stdout[..captured.bytes_at_half_time];
        captured.bytes_at_half_time = terminal::as_lines(first_half).len();
        captured.stdout = terminal::as_lines(&captured.stdout);
    }
    captured.bytes_at_half_time = captured.bytes_at_half_time.min(captured.stdout.len());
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
    fn start(command: Command, input: Input, limits: Limits) -> Result<Self, GradeError> {
        let (tree, terminal, Streams { mut stdin, stdout, stderr }) = match &input {
            Input::Pipe(_) => {
                let (tree, streams) = ProcessTree::on_pipes(command)?;
                (tree, None, streams)
            }
            Input::Terminal(text, then) => {
                let (tree, terminal, streams) =
                    Terminal::start(command, text, *then).map_err(|_| GradeError::NoTerminal)?;
                (tree, Some(terminal), streams)
            }
        };
        if let Input::Pipe(text) = input {
            // The input may be more than a pipe holds, and the program may never read it.
            thread::Builder::new().spawn(move || stdin.write_all(&text))?;
        }
        Ok(Running {
            tree,
            terminal,
            stdout: Capture::of(stdout, limits.output)?,
            stderr: Capture::of(stderr, limits.output)?,
            clock: Clock::start(limits.time, limits.timing),
        })
    }

    /// Notes in `captured` when the program prints.
    fn watch(
        &mut self,
        limit: Duration,
        interrupts: &Interrupts,
        captured: &mut Captured,
    ) -> Result<Exit, GradeError> {
        let mut printed = 0;
        loop {
            thread::sleep(POLL_INTERVAL);
            self.clock.tick();
            let now = self.clock.elapsed();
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
            } else if self.has_flooded() {
                return Ok(Exit::Flooded);
            } else if self.clock.has_run_out(&self.tree.tag) {
                return Ok(Exit::TimedOut(limit));
            } else if let Some(terminal) = &mut self.terminal {
                terminal.press_enter(now, captured.last_output);
                let silence = now - captured.last_output.max(terminal.last_press());
                if terminal.has_run_out_of_enters() && silence > SILENCE_AFTER_ENTERS {
                    return Ok(Exit::WaitedForInput);
                }
            }
        }
    }

    fn has_flooded(&self) -> bool {
        self.stdout.has_overflowed() || self.stderr.has_overflowed()
    }

    /// What it prints from now on is too late to count.
    fn stop(mut self, interpreter: Option<Interpreter>, captured: &mut Captured) {
        (captured.stdout, captured.stderr) = (self.stdout.take(), self.stderr.take());
        captured.enters = self.terminal.as_ref().map(Terminal::enters_read).unwrap_or_default();
        captured.was_crowded_out = self.clock.was_crowded_out();
        captured.activity = stack::activity(&self.tree);
        if let Some(interpreter) = interpreter {
            captured.stack = interpreter.stack(&mut self.tree, [&self.stderr, &self.stdout]);
        }
    }

    fn finish(self, captured: &mut Captured) {
        let Running { tree, terminal, stdout, stderr, .. } = self;
        drop(tree);
        captured.enters = terminal.map(|terminal| terminal.enters_read()).unwrap_or_default();
        let deadline = Instant::now() + LAST_OUTPUT_WAIT;
        while !(stdout.has_ended() && stderr.has_ended()) && Instant::now() < deadline {
            thread::sleep(POLL_INTERVAL);
        }
        if stdout.has_overflowed() || stderr.has_overflowed() {
            captured.exit = Exit::Flooded;
        }
        (captured.stdout, captured.stderr) = (stdout.take(), stderr.take());
    }
}
