//! Building each submission and running it on every maze, several submissions at once.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::answer::Printed;
use super::attempt::{Attempt, Verdict};
use super::case::Case;
use super::class::{CantOpen, Submission};
use super::credit::Credit;
use super::diagnosis::Diagnosis;
use super::error::GradeError;
use super::judge;
use super::program::{BuildFailure, Program, ProgramError, Recipe};
use super::results::{Graded, MazeResult};
use crate::lab::Lab;
use crate::support::interrupt::Interrupts;
use crate::support::text::{self, Printable};

const MAX_TIMEOUTS: usize = 3;

pub struct Grader<'a> {
    pub lab: &'a Lab,
    pub suite: &'a [Case],
    pub recipe: Recipe,
    pub timeout: Duration,
    pub jobs: NonZeroUsize,
}

/// A submission's results.
struct SubmissionResult<'a> {
    graded: Graded<'a>,
    /// What was missing, if it failed only because its program was not there.
    missing: Option<Printable>,
}

impl<'a> Grader<'a> {
    /// In the order given, however many ran at once. `on_maze` is called once for each maze of each.
    pub fn grade(
        &self,
        submissions: &'a [Submission],
        interrupts: &Interrupts,
        on_maze: &(dyn Fn() + Sync),
        on_graded: &(dyn Fn(&Graded) + Sync),
    ) -> Result<Vec<Graded<'a>>, GradeError> {
        self.recipe.check_tools(interrupts)?;
        let slots: Vec<OnceLock<_>> = submissions.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(submission) = submissions.get(index)
            {
                let result = self.grade_one(submission, interrupts, on_maze);
                result.iter().for_each(|result| on_graded(&result.graded));
                if slots[index].get_or_init(|| result).is_err() {
                    next.store(submissions.len(), Ordering::Relaxed);
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..self.jobs.get().min(submissions.len()) {
                // If a thread can't be started, the others do its work.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        let class: Vec<SubmissionResult> =
            slots.into_iter().filter_map(OnceLock::into_inner).collect::<Result<_, _>>()?;
        // If nobody has the program, the teacher's command is wrong, and nobody should get zero.
        if class.iter().all(|result| result.missing.is_some() || result.graded.is_unopened)
            && let Some(missing) = class.iter().find_map(|result| result.missing.clone())
        {
            return Err(GradeError::NotSubmitted(missing));
        }
        Ok(class.into_iter().map(|result| result.graded).collect())
    }

    fn grade_one(
        &self,
        submission: &'a Submission,
        interrupts: &Interrupts,
        on_maze: &dyn Fn(),
    ) -> Result<SubmissionResult<'a>, GradeError> {
        let scratch = tempfile::Builder::new().prefix("maze-runner-").tempdir()?;
        let folder = match submission.open(scratch.path()) {
            Ok(folder) => folder,
            Err(_) if interrupts.is_pending() => return Err(GradeError::Interrupted),
            Err(reason) => {
                self.suite.iter().for_each(|_| on_maze());
                return Ok(self.not_opened(submission, &reason));
            }
        };
        let mut attempts = Vec::new();
        let outcome =
            self.recipe.build(self.lab, folder, scratch.path(), interrupts).and_then(|program| {
                self.run_suite(&program, &mut attempts, on_maze)?;
                Ok(program
                    .missing_script()
                    .filter(|script| every_error_names(script, &attempts))
                    .map(|script| program.not_there(script).summary))
            });
        self.suite[attempts.len()..].iter().for_each(|_| on_maze());
        match outcome {
            Ok(missing) => {
                Ok(SubmissionResult { graded: self.judge(submission, attempts)?, missing })
            }
            Err(ProgramError::Build(failure)) => Ok(self.not_built(submission, failure)),
            // It worked for the first maze, so the program has damaged its own folder.
            Err(ProgramError::Fatal(GradeError::Io(error))) if !attempts.is_empty() => Ok(self
                .not_built(
                    submission,
                    BuildFailure::new(&format!("its folder became unusable: {error}")),
                )),
            Err(ProgramError::Fatal(error)) => Err(error),
        }
    }

    fn run_suite(
        &self,
        program: &Program,
        attempts: &mut Vec<Attempt<'a>>,
        on_maze: &dyn Fn(),
    ) -> Result<(), ProgramError> {
        let mut timeouts = 0;
        for case in self.suite {
            let attempt = Attempt::new(case, &program.run(case, self.timeout)?);
            // A time-out after the right answer is a pass, and is not held against the program.
            timeouts += usize::from(attempt.verdict() == Verdict::Timeout);
            attempts.push(attempt);
            on_maze();
            if timeouts == MAX_TIMEOUTS {
                break;
            }
        }
        Ok(())
    }

    fn judge(
        &self,
        submission: &'a Submission,
        mut attempts: Vec<Attempt<'a>>,
    ) -> Result<Graded<'a>, GradeError> {
        judge::review(
            attempts.iter_mut().filter_map(|attempt| attempt.judgement.as_mut()).collect(),
        );
        let Diagnosis { mistakes, overall, by_maze } = Diagnosis::of(self.lab, &attempts)?;
        let skipped = self.suite[attempts.len()..].iter();
        let skipped = skipped.map(|case| {
            MazeResult::not_run(case, Verdict::Skipped, "Not run, after three time-outs.")
        });
        let ran = attempts.into_iter().zip(by_maze).map(|(attempt, diagnosis)| MazeResult {
            case: attempt.case,
            verdict: attempt.verdict(),
            credit: Credit::of(&attempt),
            has_right_route: attempt.has_right_route(),
            diagnosis,
            printed: if attempt.passes() { Printed::Nothing } else { attempt.printed },
        });
        Ok(Graded {
            submission,
            is_unopened: false,
            mazes: ran.chain(skipped).collect(),
            mistakes,
            diagnosis: overall,
            build_log: None,
        })
    }

    fn not_opened(&self, submission: &'a Submission, reason: &CantOpen) -> SubmissionResult<'a> {
        let diagnosis = format!("The files could not be opened: {reason}.");
        let not_run = |case| MazeResult::not_run(case, Verdict::Build, &diagnosis);
        let graded = Graded {
            submission,
            is_unopened: true,
            mazes: self.suite.iter().map(not_run).collect(),
            mistakes: Vec::new(),
            diagnosis: Some(Printable::new(diagnosis)),
            build_log: None,
        };
        SubmissionResult { graded, missing: None }
    }

    fn not_built(&self, submission: &'a Submission, failure: BuildFailure) -> SubmissionResult<'a> {
        let diagnosis =
            format!("The program could not be built: {}.", failure.summary.trim_end_matches('.'));
        let graded = Graded {
            submission,
            is_unopened: false,
            mazes: self
                .suite
                .iter()
                .map(|case| MazeResult::not_run(case, Verdict::Build, &diagnosis))
                .collect(),
            mistakes: Vec::new(),
            diagnosis: Some(Printable::new(diagnosis)),
            build_log: Some(failure.log),
        };
        SubmissionResult { graded, missing: failure.is_missing_program.then_some(failure.summary) }
    }
}

/// As when `python3 maze.py` finds no `maze.py`: every run gives no answer, and names that file.
fn every_error_names(script: &Path, attempts: &[Attempt]) -> bool {
    let names_it = |line: &Printable| line.contains(&text::name(script));
    attempts
        .iter()
        .all(|attempt| attempt.route.is_none() && attempt.error_line.as_ref().is_some_and(names_it))
}
