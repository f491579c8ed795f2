//! Finding all the processes of one run, even those that left its process group, as a daemon does.
//!
//! Every run gets a tag: a variable in its environment that no other run has, and that its children
//! inherit. We look for it in Linux's `/proc`. Other systems have no such files, so nothing is found.

use std::collections::HashSet;
use std::fs;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};

const VARIABLE: &str = "MAZE_RUNNER_RUN";
/// How long to keep trying to end a run's processes.
const LONGEST_SEARCH: Duration = Duration::from_secs(5);

type ProcessId = i32;

/// The time that some threads spent on a core, and in the queue for one.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub running: Duration,
    pub waiting: Duration,
}

pub struct Tag {
    /// `NAME=value`.
    setting: String,
    /// A computer has hundreds of processes. We never look inside those from before the run.
    older: HashSet<(ProcessId, u64)>,
}

impl Tag {
    pub fn put_on(command: &mut Command) -> Self {
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        let value = format!("{}-{}", std::process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
        command.env(VARIABLE, &value);
        Tag { setting: format!("{VARIABLE}={value}"), older: all_processes() }
    }

    fn newer_ids(&self) -> Vec<ProcessId> {
        all_processes().difference(&self.older).map(|&(id, _)| id).collect()
    }

    /// Of all the threads of the run. `None` if the kernel keeps no such figures.
    pub fn usage(&self) -> Option<Usage> {
        let mut ids = self.newer_ids();
        ids.retain(|&id| has_setting(id, &self.setting) == HasSetting::Yes);
        let threads = ids.iter().flat_map(|id| fs::read_dir(format!("/proc/{id}/task"))).flatten();
        let mut total = Usage::default();
        for thread in threads.flatten() {
            let figures = fs::read_to_string(thread.path().join("schedstat")).unwrap_or_default();
            let mut times = figures.split(' ').flat_map(str::parse).map(Duration::from_nanos);
            total.running += times.next().unwrap_or_default();
            total.waiting += times.next().unwrap_or_default();
        }
        (!total.running.is_zero()).then_some(total)
    }

    /// A process may start another just before it is ended, so we search until none is left.
    pub fn end_tagged_processes(&self) {
        let deadline = Instant::now() + LONGEST_SEARCH;
        let mut ids = self.newer_ids();
        while Instant::now() < deadline {
            let mut has_found_one = false;
            ids.retain(|&id| {
                let answer = has_setting(id, &self.setting);
                if answer == HasSetting::Yes {
                    // It may have ended since.
                    #[cfg(unix)]
                    let _ = Pid::from_raw(id).map(|id| kill_process(id, Signal::KILL));
                    has_found_one = true;
                }
                answer == HasSetting::AskAgain
            });
            if !has_found_one && ids.is_empty() {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
            if has_found_one {
                ids = self.newer_ids();
            }
        }
    }
}

/// Each one's id, and the inode of its folder. An id may be used again, but then with another inode.
#[cfg(target_os = "linux")]
fn all_processes() -> HashSet<(ProcessId, u64)> {
    use std::os::unix::fs::DirEntryExt;

    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|it| Some((it.file_name().to_str()?.parse().ok()?, it.ino()))).collect()
}

#[cfg(not(target_os = "linux"))]
fn all_processes() -> HashSet<(ProcessId, u64)> {
    HashSet::new()
}

/// Whether a process has a certain setting in its environment.
#[derive(Clone, Copy, PartialEq)]
enum HasSetting {
    Yes,
    No,
    /// It is in the middle of starting a program, and has no environment for the moment.
    AskAgain,
}

/// `No` for a process that has ended, or belongs to someone else.
fn has_setting(id: ProcessId, setting: &str) -> HasSetting {
    let stat = || Stat::of(id).filter(|stat| stat.memory > 0);

    let Some(before) = stat() else { return HasSetting::No };
    let Ok(environment) = fs::read(format!("/proc/{id}/environ")) else { return HasSetting::No };
    if environment.split(|&byte| byte == 0).any(|found| found == setting.as_bytes()) {
        return HasSetting::Yes;
    }
    // What we read counts only if one whole program was loaded all the while.
    let is_loading = |after: Stat| {
        before.code_address == 0
            || after.code_address != before.code_address
            || after.environment_length != environment.len() as u64
    };
    if stat().is_some_and(is_loading) { HasSetting::AskAgain } else { HasSetting::No }
}

/// Some fields of `/proc/ID/stat`, which `man proc_pid_stat` describes.
struct Stat {
    /// Zero for a kernel thread, and for a process that has ended.
    memory: u64,
    /// Zero until a program is completely loaded.
    code_address: u64,
    environment_length: u64,
}

impl Stat {
    fn of(id: ProcessId) -> Option<Self> {
        let bytes = fs::read(format!("/proc/{id}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The second field is the program's name, in brackets. It may hold any character.
        let from_third: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| from_third.get(number - 3)?.parse::<u64>().ok();
        let environment_length = field(51)?.saturating_sub(field(50)?);
        Some(Stat { memory: field(23)?, code_address: field(26)?, environment_length })
    }
}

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
