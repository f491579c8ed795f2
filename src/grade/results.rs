//! What grading found, in the one form from which every report is written.

use super::answer::Printed;
use super::attempt::{Attempt, Cause, Verdict};
use super::case::Case;
use super::class::{CantOpen, Submission};
use super::credit::Credit;
use super::diagnosis::{Diagnosis, Failure};
use super::judge;
use super::program::{BuildFailure, Program};
use crate::lab::{Lab, Mistake};
use crate::support::text::Printable;

/// One submission's results.
pub struct Graded<'a> {
    pub submission: &'a Submission,
    /// Its files could not be opened, so nothing was run.
    pub is_unopened: bool,
    /// The source files of the program that was graded. Empty if the user gave a command.
    pub files: Vec<String>,
    pub mazes: Vec<MazeResult<'a>>,
    pub mistakes: Vec<Mistake>,
    /// `None` if every maze passed.
    pub diagnosis: Option<Printable>,
    /// A sentence for each of the mistakes.
    pub findings: Vec<Printable>,
    /// The first lines that a failed build printed.
    pub build_log: Option<Printable>,
    pub example: Option<Example>,
    pub next_step: Option<NextStep>,
}

pub struct MazeResult<'a> {
    pub case: &'a Case,
    pub verdict: Verdict,
    pub has_right_route: bool,
    pub credit: Credit,
    /// `None` on a pass.
    pub diagnosis: Option<Printable>,
    /// `None` unless the program ran on this maze and failed.
    pub failure: Option<Failure>,
    pub cause: Option<Cause>,
    /// Kept only for a failure.
    pub printed: Printed,
}

/// The failure that tells most, and what happened in it.
pub struct Example {
    /// Its index in `mazes`.
    pub maze: usize,
    /// How the program was given the maze, such as "we typed its name".
    pub input: String,
    /// The end of the program's output. `None` if it printed a route that we can draw.
    pub last_lines: Option<Vec<String>>,
    pub has_earlier_lines: bool,
    /// It printed a stack trace, which is not among those lines.
    pub has_trace: bool,
}

pub struct NextStep {
    pub purpose: String,
    pub command: String,
}

impl<'a> MazeResult<'a> {
    pub fn not_run(case: &'a Case, verdict: Verdict, reason: &str) -> Self {
        MazeResult {
            case,
            verdict,
            has_right_route: false,
            credit: Credit::default(),
            diagnosis: Some(Printable::new(reason)),
            failure: None,
            cause: None,
            printed: Printed::Nothing,
        }
    }

    fn of(attempt: Attempt<'a>, failure: Option<Failure>) -> Self {
        MazeResult {
            case: attempt.case,
            verdict: attempt.verdict(),
            has_right_route: attempt.has_right_route(),
            credit: Credit::of(&attempt),
            diagnosis: failure.as_ref().map(|failure| failure.sentence.clone()),
            failure,
            cause: attempt.cause.clone(),
            printed: if attempt.passes() { Printed::Nothing } else { attempt.printed },
        }
    }
}

impl<'a> Graded<'a> {
    /// The attempts are those on the first mazes of the suite. The other mazes were skipped.
    pub fn of(
        submission: &'a Submission,
        lab: &Lab,
        suite: &'a [Case],
        mut attempts: Vec<Attempt<'a>>,
        program: &Program,
    ) -> anyhow::Result<Self> {
        judge::review(attempts.iter_mut().filter_map(|one| one.judgement.as_mut()).collect());
        let diagnosis = Diagnosis::of(lab, &attempts)?;
        let example = diagnosis.example.map(|maze| {
            let attempt = &attempts[maze];
            let last_lines =
                (!attempt.printed.has_marks()).then(|| attempt.behaviour.last_lines.clone());
            Example {
                maze,
                input: program.describe_input(attempt.case),
                last_lines,
                has_earlier_lines: attempt.behaviour.has_earlier_lines,
                has_trace: attempt.behaviour.error.is_some(),
            }
        });
        let skipped = suite[attempts.len()..].iter().map(|case| {
            MazeResult::not_run(case, Verdict::Skipped, "Not run, after three time-outs.")
        });
        let ran = attempts.into_iter().zip(diagnosis.by_maze);
        let ran = ran.map(|(attempt, failure)| MazeResult::of(attempt, failure));
        Ok(Graded {
            mazes: ran.chain(skipped).collect(),
            mistakes: diagnosis.mistakes,
            diagnosis: diagnosis.overall,
            findings: diagnosis.findings,
            example,
            ..Graded::not_run(submission, &[], "")
        })
    }

    pub fn not_opened(submission: &'a Submission, suite: &'a [Case], reason: &CantOpen) -> Self {
        let diagnosis = format!("The files could not be opened: {reason}.");
        Graded { is_unopened: true, ..Graded::not_run(submission, suite, &diagnosis) }
    }

    pub fn not_built(submission: &'a Submission, suite: &'a [Case], failure: BuildFailure) -> Self {
        let summary = failure.summary.trim_end_matches('.');
        let diagnosis = format!("The program could not be built: {summary}.");
        Graded { build_log: Some(failure.log), ..Graded::not_run(submission, suite, &diagnosis) }
    }

    fn not_run(submission: &'a Submission, suite: &'a [Case], diagnosis: &str) -> Self {
        let not_run = |case| MazeResult::not_run(case, Verdict::Build, diagnosis);
        Graded {
            submission,
            is_unopened: false,
            files: Vec::new(),
            mazes: suite.iter().map(not_run).collect(),
            mistakes: Vec::new(),
            diagnosis: Some(Printable::new(diagnosis)),
            findings: Vec::new(),
            build_log: None,
            example: None,
            next_step: None,
        }
    }

    pub fn passed(&self) -> usize {
        self.mazes.iter().filter(|maze| maze.verdict == Verdict::Pass).count()
    }

    /// How many routes were right, whatever the marks and the message.
    pub fn routes(&self) -> usize {
        self.mazes.iter().filter(|maze| maze.has_right_route).count()
    }

    pub fn passes(&self) -> bool {
        self.passed() == self.mazes.len()
    }

    pub fn is_better_than(&self, other: &Graded) -> bool {
        (self.passed(), self.routes()) > (other.passed(), other.routes())
    }

    /// The failure that the reports show.
    pub fn most_telling_failure(&self) -> Option<&MazeResult<'a>> {
        self.mazes.get(self.example.as_ref()?.maze)
    }

    /// The mazes that the program ran on and failed.
    pub fn failures(&self) -> impl Iterator<Item = &MazeResult<'a>> {
        self.mazes.iter().filter(|maze| maze.failure.is_some())
    }
}
