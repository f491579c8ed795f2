//! Building each submission and running it on every maze, several submissions at once.

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::answer::Printed;
use super::attempt::Attempt;
use super::class::Workplace;
use super::diagnosis::Diagnosis;
use super::program::{BuildFailure, Program, Recipe, Trouble};
use super::results::{MazeResult, Verdict};
use super::{Case, Graded, Lab, Submission};
use crate::support::interrupt::Interrupts;
use crate::support::memory::OutOfMemory;

const MOST_TIMEOUTS: usize = 3;

pub struct Grader<'a> {
    pub lab: Lab,
    pub suite: &'a [Case],
    pub recipe: Recipe,
    pub timeout: Duration,
    pub jobs: NonZeroUsize,
}

/// What stops the grading, as against what costs one submission its marks.
#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    /// The text is already printable.
    #[error("{0}")]
    NoProgram(String),
    #[error("interrupted")]
    Interrupted,
    #[error("can't make a temporary file or start a program: {0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// A submission's results, and whether they only show that its program was not there.
struct Examined<'a> {
    graded: Graded<'a>,
    missing: Option<String>,
}

impl<'a> Grader<'a> {
    /// In the order given, however many ran at once. `on_maze` is called once for each maze of each.
    pub fn grade(
        &self,
        submissions: &[Submission],
        on_maze: &(dyn Fn() + Sync),
    ) -> Result<Vec<Graded<'a>>, GradeError> {
        let interrupts = Interrupts::hold()?;
        self.recipe.check_tools(&interrupts)?;
        let slots: Vec<OnceLock<_>> = submissions.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(submission) = submissions.get(index)
            {
                let examined = self.examine(submission, &interrupts, on_maze);
                if slots[index].get_or_init(|| examined).is_err() {
                    next.store(submissions.len(), Ordering::Relaxed);
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..self.jobs.get().min(submissions.len()) {
                // If no thread can be had, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        let class: Vec<Examined> =
            slots.into_iter().filter_map(OnceLock::into_inner).collect::<Result<_, _>>()?;
        // A program that nobody has is the teacher's slip, not a class of zeros.
        if class.iter().all(|examined| examined.missing.is_some())
            && let Some(missing) = class.first().and_then(|examined| examined.missing.clone())
        {
            return Err(GradeError::NoProgram(missing));
        }
        Ok(class.into_iter().map(|examined| examined.graded).collect())
    }

    fn examine(
        &self,
        submission: &Submission,
        interrupts: &Interrupts,
        on_maze: &dyn Fn(),
    ) -> Result<Examined<'a>, GradeError> {
        let scratch = tempfile::Builder::new().prefix("maze-runner-").tempdir()?;
        let name = submission.name.clone();
        let mut attempts = Vec::new();
        let outcome = self.build(submission, scratch.path(), interrupts).and_then(|program| {
            self.run_suite(&program, &mut attempts, on_maze)?;
            Ok(program.missing_script(&attempts))
        });
        self.suite[attempts.len()..].iter().for_each(|_| on_maze());
        match outcome {
            Ok(missing) => Ok(Examined { graded: self.judge(name, attempts)?, missing }),
            Err(Trouble::Build(failure)) => Ok(self.unbuilt(name, failure)),
            // It worked for the first maze, so the program has spoilt its own folder.
            Err(Trouble::Fatal(GradeError::Io(error))) if !attempts.is_empty() => Ok(self
                .unbuilt(name, BuildFailure::new(&format!("its folder became unusable: {error}")))),
            Err(Trouble::Fatal(error)) => Err(error),
        }
    }

    fn build<'i>(
        &self,
        submission: &Submission,
        scratch: &Path,
        interrupts: &'i Interrupts,
    ) -> Result<Program<'i>, Trouble> {
        let folder = match submission.workplace {
            Workplace::InPlace => submission.folder.clone(),
            Workplace::TemporaryCopy => {
                let copy = scratch.join("submission");
                std::fs::create_dir(&copy)?;
                submission.copy_to(&copy).map_err(|error| {
                    BuildFailure::new(&format!("its folder can't be copied: {error}"))
                })?;
                copy
            }
        };
        self.recipe.build(self.lab, folder, scratch, interrupts)
    }

    fn run_suite(
        &self,
        program: &Program,
        attempts: &mut Vec<Attempt<'a>>,
        on_maze: &dyn Fn(),
    ) -> Result<(), Trouble> {
        let mut timeouts = 0;
        for case in self.suite {
            let attempt = Attempt::new(case, &program.run(case, self.timeout)?);
            // A time-out after the right answer is a pass, and is not held against the program.
            timeouts += usize::from(attempt.verdict() == Verdict::Timeout);
            attempts.push(attempt);
            on_maze();
            if timeouts == MOST_TIMEOUTS {
                break;
            }
        }
        Ok(())
    }

    fn judge(
        &self,
        name: std::ffi::OsString,
        attempts: Vec<Attempt<'a>>,
    ) -> Result<Graded<'a>, OutOfMemory> {
        let Diagnosis { mistakes, overall, by_maze } = Diagnosis::of(self.lab, &attempts)?;
        let skipped = self.suite[attempts.len()..].iter();
        let skipped = skipped.map(|case| {
            MazeResult::not_run(case, Verdict::Skipped, "Not run, after three time-outs.")
        });
        let ran = attempts.into_iter().zip(by_maze).map(|(attempt, diagnosis)| MazeResult {
            case: attempt.case,
            verdict: attempt.verdict(),
            has_right_route: attempt.has_right_route(),
            diagnosis,
            printed: if attempt.passes() { Printed::Nothing } else { attempt.printed },
        });
        Ok(Graded {
            name,
            mazes: ran.chain(skipped).collect(),
            mistakes,
            diagnosis: overall,
            build_log: None,
        })
    }

    fn unbuilt(&self, name: std::ffi::OsString, failure: BuildFailure) -> Examined<'a> {
        let diagnosis =
            format!("The program could not be built: {}.", failure.summary.trim_end_matches('.'));
        let graded = Graded {
            name,
            mazes: self
                .suite
                .iter()
                .map(|case| MazeResult::not_run(case, Verdict::Build, &diagnosis))
                .collect(),
            mistakes: Vec::new(),
            diagnosis: Some(diagnosis),
            build_log: Some(failure.log),
        };
        Examined { graded, missing: failure.is_missing_program.then_some(failure.summary) }
    }
}
