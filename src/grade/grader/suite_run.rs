//! Running one program on the mazes in turn, and remembering what works for it.

use std::time::Duration;

use super::runner::Runner;
use super::second_try;
use crate::grade::attempt::{Attempt, Verdict};
use crate::grade::case::Case;
use crate::grade::program::{Console, ProgramError};

const MAX_TIMEOUTS: usize = 3;
/// The second is for a machine so slow that the program had not started by the first.
const QUICK_LOOKS: [Duration; 2] = [Duration::from_millis(500), Duration::from_millis(1500)];
/// A program gets a second try on the first maze where it fails in each new way, up to this many.
const MAX_SECOND_TRIES: usize = 3;

pub struct SuiteRun<'a, 'r> {
    runner: Runner<'r>,
    console: Console,
    has_passed_on_pipes: bool,
    /// The indices of the attempts that had a second try.
    retried: Vec<usize>,
    pub attempts: Vec<Attempt<'a>>,
}

impl<'a, 'r> SuiteRun<'a, 'r> {
    pub fn new(runner: Runner<'r>) -> Self {
        SuiteRun {
            runner,
            console: Console::Pipe,
            has_passed_on_pipes: false,
            retried: Vec::new(),
            attempts: Vec::new(),
        }
    }

    pub fn run(&mut self, suite: &'a [Case], on_maze: &dyn Fn()) -> Result<(), ProgramError> {
        for case in suite {
            let attempt = self.first_try(case)?;
            let attempt = self.after_second_try(attempt)?;
            self.attempts.push(attempt);
            on_maze();
            // A time-out after the right answer is a pass, and is not held against the program.
            let timeouts = self.attempts.iter().filter(|one| one.verdict() == Verdict::Timeout);
            if timeouts.count() == MAX_TIMEOUTS {
                break;
            }
        }
        Ok(())
    }

    pub fn has_started(&self) -> bool {
        !self.attempts.is_empty() || !self.retried.is_empty()
    }

    /// If an earlier maze took the whole time, a quick look may show that this one goes the same way.
    fn first_try(&self, case: &'a Case) -> Result<Attempt<'a>, ProgramError> {
        if let Some(earlier) = self.likely_to_repeat() {
            let times = QUICK_LOOKS.into_iter().map(|look| time_to_print(earlier) + look);
            for time in times.filter(|&time| time < self.runner.limit.time) {
                let quick = self.runner.run(case, self.console, time)?;
                if quick.timed_out_after().is_none() || repeats(&quick, earlier) {
                    return Ok(quick);
                }
            }
        }
        self.runner.run(case, self.console, self.runner.limit.time)
    }

    /// An attempt that printed the right answer and then never ended; or the first attempt of a
    /// program that has been stuck on every maze so far.
    fn likely_to_repeat(&self) -> Option<&Attempt<'a>> {
        let timed_out = |attempt: &&Attempt| attempt.timed_out_after().is_some();
        let is_stuck = |attempt: &Attempt| timed_out(&attempt) && !attempt.was_advancing();
        let is_always_stuck = !self.runner.limit.is_chosen && self.attempts.iter().all(is_stuck);
        let passed = self.attempts.iter().filter(timed_out).find(|attempt| attempt.passes());
        passed.or(self.attempts.first().filter(|_| is_always_stuck))
    }

    fn after_second_try(&mut self, mut attempt: Attempt<'a>) -> Result<Attempt<'a>, ProgramError> {
        if attempt.passes() {
            self.has_passed_on_pipes |= self.console == Console::Pipe;
            return Ok(attempt);
        } else if self.console != Console::Pipe && self.has_passed_on_pipes {
            // Moving to the terminal must not cost it a maze.
            let time = self.runner.time_after(&attempt);
            let on_pipes = self.runner.run(attempt.case, Console::Pipe, time)?;
            return Ok(if on_pipes.passes() { on_pipes } else { attempt });
        } else if attempt.is_complete() {
            return Ok(attempt);
        }
        let mut retried = self.retried.iter().map(|&index| &self.attempts[index]);
        if let Some(earlier) = retried.find(|earlier| fail_alike(earlier, &attempt)) {
            attempt.cause = earlier.cause.clone();
        } else if self.console == Console::Pipe && self.retried.len() < MAX_SECOND_TRIES {
            self.retried.push(self.attempts.len());
            (attempt, self.console) = second_try::after(attempt, &self.runner)?;
        }
        Ok(attempt)
    }
}

/// How long the earlier attempt printed before it fell silent, in whole tenths of a second.
fn time_to_print(earlier: &Attempt) -> Duration {
    let behaviour = &earlier.behaviour;
    let printing = if behaviour.kept_printing() { Duration::ZERO } else { behaviour.last_output };
    Duration::from_millis(printing.as_millis() as u64 / 100 * 100)
}

fn repeats(quick: &Attempt, earlier: &Attempt) -> bool {
    let state =
        |attempt: &Attempt| (attempt.behaviour.activity, attempt.behaviour.own_lines.is_empty());
    quick.passes() || !earlier.passes() && !quick.was_advancing() && state(quick) == state(earlier)
}

fn fail_alike(one: &Attempt, other: &Attempt) -> bool {
    one.verdict() == other.verdict()
        && one.has_answer() == other.has_answer()
        && (one.exit.was_stopped() || one.behaviour.crash_site() == other.behaviour.crash_site())
}
