//! Ending the children that have left a program's process group, as a daemon does.
//!
//! Every run gets a variable in its environment that no other has, and its children inherit it.
//! Only Linux lets us look for it.

use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

const VARIABLE: &str = "MAZE_RUNNER_RUN";

#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub struct Tag(String);

impl Tag {
    pub fn put_on(command: &mut Command) -> Self {
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        let value = format!("{}-{}", std::process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
        command.env(VARIABLE, &value);
        Tag(format!("{VARIABLE}={value}"))
    }

    #[cfg(target_os = "linux")]
    pub fn end_tagged_processes(&self) {
        use rustix::process::{Pid, Signal, kill_process};

        for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
            if let Some(pid) =
                entry.file_name().to_str().and_then(|name| Pid::from_raw(name.parse().ok()?))
                && let Ok(environment) = std::fs::read(entry.path().join("environ"))
                && environment.split(|&byte| byte == 0).any(|setting| setting == self.0.as_bytes())
            {
                // It may have ended since.
                let _ = kill_process(pid, Signal::KILL);
            }
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn end_tagged_processes(&self) {}
}
