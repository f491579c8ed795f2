//! What one run of a program printed, and how it ended.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

#[derive(Default)]
pub struct Captured {
    pub exit: Exit,
    /// At a terminal, this holds both outputs.
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub time: Duration,
    /// When the program last printed anything.
    pub last_output: Duration,
    /// How much of `stdout` was printed in the first half of the time allowed.
    pub bytes_at_half_time: usize,
    pub enters: Enters,
    /// What it was doing when we stopped it, if the system tells us.
    pub activity: Option<Activity>,
    /// What Java or Python printed when we asked where it had got to.
    pub stack: Vec<u8>,
    /// Its time ran out, and other programs may have kept it from running.
    pub was_crowded_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Ended(ExitStatus),
    TimedOut(Duration),
    Flooded,
    /// It read all that we typed at its terminal, and wanted more.
    WaitedForInput,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Busy,
    Idle,
}

/// How many it read of the Enters that followed the lab's input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Enters {
    #[default]
    None,
    Some,
    All,
}

impl Default for Exit {
    fn default() -> Self {
        Exit::Ended(ExitStatus::default())
    }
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
            Exit::TimedOut(limit) => {
                write!(f, "was still running after {} s", limit.as_millis() as f64 / 1000.0)
            }
            Exit::Flooded => write!(f, "printed without end"),
            Exit::WaitedForInput => write!(f, "was waiting for more input"),
        }
    }
}
