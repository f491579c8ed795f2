//! What Linux's `/proc` says about running processes. Other systems have no such files, so there
//! nothing is found.

use std::fs;
use std::sync::LazyLock;
use std::time::Duration;

pub type ProcessId = i32;

/// Whether a process has a certain setting in its environment.
#[derive(Clone, Copy, PartialEq)]
pub enum HasSetting {
    Yes,
    No,
    /// It is in the middle of starting a program, and has no environment for the moment.
    AskAgain,
}

/// The time that some threads spent on a core, and in the queue for one.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub running: Duration,
    pub waiting: Duration,
}

pub fn process_ids() -> Vec<ProcessId> {
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

/// `No` for a process that is older than the grader, has ended, or belongs to someone else.
pub fn has_setting(id: ProcessId, setting: &str) -> HasSetting {
    static GRADER: LazyLock<Option<Stat>> = LazyLock::new(|| Stat::of("self"));
    let grader_started = GRADER.as_ref().map_or(0, |grader| grader.start_time);
    let stat = || Stat::of(id).filter(|stat| stat.start_time >= grader_started && stat.memory > 0);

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

/// For all the threads of these processes. `None` if the kernel keeps no such figures.
pub fn usage(ids: &[ProcessId]) -> Option<Usage> {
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

/// Some fields of `/proc/ID/stat`, which `man proc_pid_stat` describes.
struct Stat {
    start_time: u64,
    /// Zero for a kernel thread, and for a process that has ended.
    memory: u64,
    /// Zero until a program is completely loaded.
    code_address: u64,
    environment_length: u64,
}

impl Stat {
    fn of(id: impl std::fmt::Display) -> Option<Self> {
        let bytes = fs::read(format!("/proc/{id}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The second field is the program's name, in brackets. It may hold any character.
        let from_third: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| from_third.get(number - 3)?.parse::<u64>().ok();
        Some(Stat {
            start_time: field(22)?,
            memory: field(23)?,
            code_address: field(26)?,
            environment_length: field(51)?.saturating_sub(field(50)?),
        })
    }
}
