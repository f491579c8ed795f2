//! Finding all the processes of one run, even those that left its process group, as a daemon does.
//!
//! Every run gets a variable in its environment that no other has, and its children inherit it.
//! Only Linux lets us look for it.

use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::linux::{self, HasSetting, ProcessId, Usage};

const VARIABLE: &str = "MAZE_RUNNER_RUN";
/// How long to keep trying to end a run's processes.
const LONGEST_SEARCH: Duration = Duration::from_secs(5);

pub struct Tag(String);

impl Tag {
    pub fn put_on(command: &mut Command) -> Self {
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        let value = format!("{}-{}", std::process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
        command.env(VARIABLE, &value);
        Tag(format!("{VARIABLE}={value}"))
    }

    pub fn usage(&self) -> Option<Usage> {
        let mut ids = linux::process_ids();
        ids.retain(|&id| linux::has_setting(id, &self.0) == HasSetting::Yes);
        linux::usage(&ids)
    }

    /// A process may start another just before it is ended, so we search until none is left.
    pub fn end_tagged_processes(&self) {
        let deadline = Instant::now() + LONGEST_SEARCH;
        let mut ids = linux::process_ids();
        while Instant::now() < deadline {
            let mut has_found_one = false;
            ids.retain(|&id| {
                let answer = linux::has_setting(id, &self.0);
                if answer == HasSetting::Yes {
                    kill(id);
                    has_found_one = true;
                }
                answer == HasSetting::AskAgain
            });
            if !has_found_one && ids.is_empty() {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
            if has_found_one {
                ids = linux::process_ids();
            }
        }
    }
}

#[cfg(unix)]
fn kill(id: ProcessId) {
    use rustix::process::{Pid, Signal, kill_process};

    // It may have ended since.
    let _ = Pid::from_raw(id).map(|id| kill_process(id, Signal::KILL));
}

#[cfg(not(unix))]
fn kill(_: ProcessId) {}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    /// `spawn` returns before the child has its environment, and `env` then starts `sleep`.
    #[test]
    fn a_process_that_is_still_starting_is_ended() {
        for _ in 0..100 {
            let mut command = Command::new("env");
            let tag = Tag::put_on(command.args(["env", "env", "sleep", "20"]));
            let mut child = command.spawn().unwrap();
            tag.end_tagged_processes();
            assert_eq!(child.wait().unwrap().signal(), Some(9));
        }
    }
}
