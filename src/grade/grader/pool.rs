//! Grading several submissions at once, so that none loses marks because of another.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::settings::Grader;
use super::submission::{Job, Outcome};
use crate::grade::class::Submission;
use crate::grade::error::GradeError;
use crate::grade::program::{Missing, Timing};
use crate::grade::results::Graded;
use crate::support::interrupt::Interrupts;

impl<'a> Grader<'a> {
    /// In the order given, however many ran at once. `on_maze` is called once for each maze of
    /// each submission, and `on_graded` once for each submission.
    pub fn grade(
        &self,
        submissions: &'a [Submission],
        interrupts: &Interrupts,
        on_maze: &(dyn Fn() + Sync),
        on_graded: &(dyn Fn(&Graded) + Sync),
    ) -> Result<Vec<Graded<'a>>, GradeError> {
        self.recipe.check_tools(interrupts)?;
        let workers = self.jobs.get().min(submissions.len());
        let disk_was_full = AtomicBool::new(false);
        let grade = |submission, timing, on_maze: &dyn Fn()| {
            let is_only_one = submissions.len() == 1;
            let disk_was_full = &disk_was_full;
            Job { grader: self, submission, timing, is_only_one, interrupts, disk_was_full }
                .grade(on_maze)
        };
        let timing = if workers > 1 { Timing::Shared } else { Timing::Alone };
        let first_round = in_parallel(submissions, workers, |submission| {
            match grade(submission, timing, on_maze) {
                // Another submission may have used up the disk, or all the processes.
                Err(GradeError::Io(_)) if timing == Timing::Shared => Ok(None),
                result => result.inspect(|outcome| on_graded(&outcome.graded)).map(Some),
            }
        })?;

        // Whoever may have failed because of a neighbour is graded again, alone.
        let disk_was_full = timing == Timing::Shared && disk_was_full.load(Ordering::Relaxed);
        let is_final = |outcome: &Outcome| {
            outcome.graded.passes() || !outcome.was_crowded_out && !disk_was_full
        };
        let mut class = Vec::new();
        for (submission, outcome) in submissions.iter().zip(first_round) {
            class.push(match outcome {
                Some(outcome) if is_final(&outcome) => outcome,
                Some(_) => grade(submission, Timing::Alone, &|| {})?,
                None => grade(submission, Timing::Alone, &|| {})
                    .inspect(|outcome| on_graded(&outcome.graded))?,
            });
        }
        check_options(&class)?;
        Ok(class.into_iter().map(|outcome| outcome.graded).collect())
    }
}

/// The results are in the items' order. After an error, no more work is started.
fn in_parallel<'a, Item: Sync, T: Send + Sync>(
    items: &'a [Item],
    workers: usize,
    work: impl Fn(&'a Item) -> Result<T, GradeError> + Sync,
) -> Result<Vec<T>, GradeError> {
    let results: Vec<OnceLock<_>> = items.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let worker = || {
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && let Some(item) = items.get(index)
        {
            if results[index].get_or_init(|| work(item)).is_err() {
                next.store(items.len(), Ordering::Relaxed);
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..workers {
            // If a thread can't be started, the others do its work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// If everybody lacks something, the grader's options are wrong, and nobody should get zero.
fn check_options(class: &[Outcome]) -> Result<(), GradeError> {
    let opened = || class.iter().filter(|outcome| !outcome.graded.is_unopened);
    let lacks = || opened().filter_map(|outcome| outcome.lacks.as_ref());
    let first = lacks().min_by_key(|lack| lack.missing == Missing::Program);
    match first.filter(|_| lacks().count() == opened().count()) {
        Some(lack) => Err(lack.error()),
        None => Ok(()),
    }
}
