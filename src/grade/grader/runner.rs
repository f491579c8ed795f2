//! Making one attempt: running a program on a maze, and reading what it printed.

use std::time::Duration;

use crate::grade::attempt::Attempt;
use crate::grade::behaviour::Behaviour;
use crate::grade::case::Case;
use crate::grade::program::{Console, Program, ProgramError, Setup, Timing};

/// Time enough to see whether a program that hung does any better in another way.
const AFTER_A_HANG: Duration = Duration::from_secs(1);

/// The time allowed for each maze.
#[derive(Clone, Copy)]
pub struct TimeLimit {
    pub time: Duration,
    /// The user gave it, so every maze gets all of it.
    pub is_chosen: bool,
}

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub program: &'a Program<'a>,
    pub limit: TimeLimit,
    pub timing: Timing,
}

impl Runner<'_> {
    pub fn run<'a>(
        &self,
        case: &'a Case,
        console: Console,
        time: Duration,
    ) -> Result<Attempt<'a>, ProgramError> {
        self.run_with(case, Setup { console, time, timing: self.timing, path: None })
    }

    pub fn run_with<'a>(&self, case: &'a Case, setup: Setup) -> Result<Attempt<'a>, ProgramError> {
        let captured = self.program.run(case, setup)?;
        let behaviour = Behaviour::of(&captured, || self.program.sources());
        Ok(Attempt::with_behaviour(case, &captured, behaviour))
    }

    /// How long to give another try on a maze. We don't wait the whole time for a hang twice.
    pub fn time_after(&self, first: &Attempt) -> Duration {
        let short = AFTER_A_HANG.min(self.limit.time);
        if first.exit.was_stopped() { short } else { self.limit.time }
    }
}
