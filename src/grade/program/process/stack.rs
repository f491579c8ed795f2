//! Asking a program that has to be stopped what it is doing, and where.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::captured::Activity;
use super::tree::ProcessTree;

const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// How long to watch a program, to see whether it uses the processor.
const SAMPLE_TIME: Duration = Duration::from_millis(60);
/// The part of a stack that we need is short, but the program may print much else meanwhile.
const MAX_BYTES: usize = 1 << 20;

/// The programs that can say which line they are on.
#[derive(Clone, Copy)]
pub enum Interpreter {
    Java,
    Python,
}

impl Interpreter {
    pub fn of(command: &Command) -> Option<Self> {
        match Path::new(command.get_program()).file_stem()?.to_str()? {
            "java" => Some(Interpreter::Java),
            name if name.starts_with("python") => Some(Interpreter::Python),
            _ => None,
        }
    }

    /// Java prints a thread dump and carries on. Python prints a traceback and ends.
    pub fn stack(self, tree: &mut ProcessTree, outputs: [&Capture; 2]) -> Vec<u8> {
        if let Some(stack) = self.ask(tree) {
            return stack;
        }
        let (first_words, last_words) = match self {
            Interpreter::Java => ("Full thread dump", "\"VM Thread\""),
            Interpreter::Python => ("Traceback (most recent call last)", "\nKeyboardInterrupt"),
        };
        let find = |bytes: &[u8], words: &str| memchr::memmem::find(bytes, words.as_bytes());
        let stack_in = |output: &&Capture| {
            let bytes = output.bytes();
            let stack = &bytes[find(&bytes, first_words)?..];
            Some(stack[..(find(stack, last_words)? + last_words.len()).min(MAX_BYTES)].to_vec())
        };
        let deadline = Instant::now() + LONGEST_WAIT;
        loop {
            let has_ended = !matches!(tree.try_wait(), Ok(None));
            std::thread::sleep(Duration::from_millis(10));
            match outputs.iter().find_map(stack_in) {
                None if !has_ended && Instant::now() < deadline => {}
                stack => return stack.unwrap_or_default(),
            }
        }
    }

    /// `None` if the answer will come in the program's own output.
    #[cfg(unix)]
    fn ask(self, tree: &ProcessTree) -> Option<Vec<u8>> {
        tree.send(match self {
            Interpreter::Java => rustix::process::Signal::QUIT,
            Interpreter::Python => rustix::process::Signal::INT,
        });
        None
    }

    /// Windows has no such signals, but the JDK has a tool.
    #[cfg(not(unix))]
    fn ask(self, tree: &ProcessTree) -> Option<Vec<u8>> {
        let stack = match (self, tree.id()) {
            (Interpreter::Java, Some(id)) => output_of(Command::new("jstack"), id),
            _ => None,
        };
        Some(stack.unwrap_or_default())
    }
}

pub fn activity(tree: &ProcessTree) -> Option<Activity> {
    let time_wanted = || tree.tag.usage().map(|usage| usage.running + usage.waiting);
    let is_busy = match time_wanted() {
        Some(before) => {
            std::thread::sleep(SAMPLE_TIME);
            time_wanted()?.saturating_sub(before) > SAMPLE_TIME / 4
        }
        None if cfg!(unix) => {
            let mut ps = Command::new("ps");
            ps.args(["-o", "state=", "-p"]);
            *output_of(ps, tree.id()?)?.trim_ascii().first()? == b'R'
        }
        None => return None,
    };
    Some(if is_busy { Activity::Busy } else { Activity::Idle })
}

/// Runs a tool that describes a process. `None` if it is missing, or takes too long.
fn output_of(mut tool: Command, id: u32) -> Option<Vec<u8>> {
    tool.arg(id.to_string());
    let (_tree, streams) = ProcessTree::on_pipes(tool).ok()?;
    let output = Capture::of(streams.stdout, MAX_BYTES).ok()?;
    let deadline = Instant::now() + LONGEST_WAIT;
    while !output.has_ended() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
    }
    output.has_ended().then(|| output.take())
}
