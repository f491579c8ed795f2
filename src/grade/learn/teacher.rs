//! Building the teacher's solution, and running it for the learner.

use std::time::Duration;

use anyhow::Result;

use super::learner::{self, Learnt, NothingFits};
use super::sample::Sample;
use super::trial::Solution;
use crate::grade::case::Case;
use crate::grade::class::Submission;
use crate::grade::grader::{TimeLimit, with_program};
use crate::grade::program::{Console, ProgramError, Recipe, Setup, Timing};
use crate::lab::LabName;
use crate::support::interrupt::Interrupts;

/// A right solution may well go round in circles on the mazes of a wrong draft.
const USUAL_TIME: Duration = Duration::from_secs(3);

pub struct Teacher<'a> {
    pub submission: &'a Submission,
    pub recipe: &'a Recipe,
    pub limit: TimeLimit,
}

impl Teacher<'_> {
    /// `arguments` holds her own, if her command has a `{}`. Fails with `NothingFits`, or with a
    /// `GradeError` if the solution can't be started.
    pub fn learn(&self, sample: &Sample, arguments: Option<Vec<String>>) -> Result<Learnt> {
        let interrupts = Interrupts::defer()?;
        let time = if self.limit.is_chosen { self.limit.time } else { USUAL_TIME };
        let setup = Setup { console: Console::Pipe, time, timing: Timing::Shared, path: None };
        // The lab only says which names of Java classes are likeliest.
        let lab = LabName::Mouse.lab();
        with_program(self.recipe, self.submission, &lab, &interrupts, |program| {
            let run = |case: &Case| program.run(case, setup).map_err(to_error);
            Ok(learner::learn(sample, arguments, &Solution::new(&run)))
        })
        .map_err(to_error)?
    }
}

fn to_error(error: ProgramError) -> anyhow::Error {
    match error {
        ProgramError::Build(failure) => NothingFits::NotBuilt { log: failure.log }.into(),
        ProgramError::Fatal(error) => error.into(),
    }
}
