//! Counting a program's time, without the time that it lost through no fault of its own.

use std::time::{Duration, Instant};

use super::tag::Tag;

/// A longer gap between two ticks means that the grader was suspended, as by Ctrl-Z.
const LONGEST_TICK: Duration = Duration::from_millis(250);
/// However long a program waits for a core, it is stopped after this many times its limit.
const MAX_EXTENSION: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    /// The program has the machine to itself.
    Alone,
    /// Other programs are running, so time spent waiting for a core does not count.
    Shared,
}

pub struct Clock {
    limit: Duration,
    timing: Timing,
    last_tick: Instant,
    elapsed: Duration,
    /// The limit, plus the waiting that has been measured so far.
    deadline: Duration,
    was_crowded_out: bool,
}

impl Clock {
    pub fn start(limit: Duration, timing: Timing) -> Self {
        let (last_tick, elapsed) = (Instant::now(), Duration::ZERO);
        Clock { limit, timing, last_tick, elapsed, deadline: limit, was_crowded_out: false }
    }

    pub fn tick(&mut self) {
        let now = Instant::now();
        self.elapsed += (now - self.last_tick).min(LONGEST_TICK);
        self.last_tick = now;
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Time ran out, and we can't be sure that the program had its share of the machine.
    pub fn was_crowded_out(&self) -> bool {
        self.was_crowded_out
    }

    pub fn has_run_out(&mut self, tag: &Tag) -> bool {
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
