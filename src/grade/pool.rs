//! Grading several submissions at once, so that none loses marks because of another.

use std::cell::Cell;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use tempfile::TempDir;

use super::class::Submission;
use super::error::GradeError;
use super::results::Graded;
use super::run::Timing;
use crate::support::interrupt::Interrupts;

/// How far the grading has got.
pub enum GradingEvent {
    /// It comes once for each maze of each submission.
    MazeDone,
    /// A submission's mazes are all done, and its program is about to be inspected.
    Inspecting,
    SubmissionDone,
}

/// The circumstances in which one submission is graded.
pub struct Job<'a> {
    /// An empty folder, which is removed afterwards.
    pub scratch: &'a Path,
    pub timing: Timing,
    /// The class has no other submission.
    pub is_only_one: bool,
    pub tell: &'a dyn Fn(GradingEvent),
    /// A submission counts as one suite, however many programs it has and however few mazes they run.
    mazes_left: Cell<usize>,
    /// It ran out of time on some maze while other programs may have kept it from running.
    was_crowded_out: &'a Cell<bool>,
    disk_was_full: &'a AtomicBool,
}

/// Whoever may have failed because of a neighbour is graded again, alone. `mazes` is the size of
/// the suite.
pub fn grade_all<'a>(
    submissions: &'a [Submission],
    jobs: NonZeroUsize,
    mazes: usize,
    tell: &(dyn Fn(GradingEvent) + Sync),
    grade: &(dyn Fn(&'a Submission, &Job) -> Result<Graded<'a>, GradeError> + Sync),
) -> Result<Vec<Graded<'a>>, GradeError> {
    let (interrupts, disk_was_full) = (Interrupts::defer()?, AtomicBool::new(false));
    let do_job = |submission, timing, mazes_to_count, was_crowded_out: &Cell<bool>| {
        let scratch = scratch_folder()?;
        let job = Job {
            scratch: scratch.path(),
            timing,
            is_only_one: submissions.len() == 1,
            tell,
            mazes_left: Cell::new(mazes_to_count),
            was_crowded_out,
            disk_was_full: &disk_was_full,
        };
        let graded = grade(submission, &job);
        if timing == Timing::Shared && is_full(scratch.path()) {
            disk_was_full.store(true, Ordering::Relaxed);
        }
        // Unpacking and inspecting give up quietly on a signal, so their result can't be trusted.
        if interrupts.is_pending() {
            return Err(GradeError::Interrupted);
        }
        (0..job.mazes_left.get()).for_each(|_| job.count_a_maze());
        graded
    };
    let done = |_: &Graded| tell(GradingEvent::SubmissionDone);

    let workers = jobs.get().min(submissions.len());
    let timing = if workers > 1 { Timing::Shared } else { Timing::Alone };
    let first_round = in_parallel(submissions, workers, |submission| {
        let was_crowded_out = Cell::new(false);
        match do_job(submission, timing, mazes, &was_crowded_out) {
            Ok(graded) if was_crowded_out.get() && !graded.passes() => Ok(None),
            // Another submission may have used up the disk, or all the processes.
            Err(GradeError::Io(_)) if timing == Timing::Shared => Ok(None),
            result => result.inspect(done).map(Some),
        }
    })?;

    let disk_was_full = timing == Timing::Shared && disk_was_full.load(Ordering::Relaxed);
    let alone = |submission| do_job(submission, Timing::Alone, 0, &Cell::default());
    let settle = |(submission, first): (_, Option<Graded<'a>>)| match first {
        Some(graded) if graded.passes() || !disk_was_full => Ok(graded),
        Some(_) => alone(submission),
        None => alone(submission).inspect(done),
    };
    submissions.iter().zip(first_round).map(settle).collect()
}

impl Job<'_> {
    pub fn count_a_maze(&self) {
        if let Some(left) = self.mazes_left.get().checked_sub(1) {
            self.mazes_left.set(left);
            (self.tell)(GradingEvent::MazeDone);
        }
    }

    /// Looks in one program's results for signs that a neighbour made it fail.
    pub fn note(&self, graded: &Graded) {
        if graded.failures().any(|failed| failed.attempt.behaviour.was_crowded_out) {
            self.was_crowded_out.set(true);
        }
        if graded.build_failure().is_some_and(|failure| failure.log.contains("No space left")) {
            self.disk_was_full.store(true, Ordering::Relaxed);
        }
    }
}

pub fn scratch_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("maze-runner-").tempdir()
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

fn is_full(folder: &Path) -> bool {
    tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&vec![1; 256 << 10])).is_err()
}
