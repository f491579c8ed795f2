//! What grading found, in the one form from which every report is written.

use super::answer::Printed;
use super::attempt::Verdict;
use super::case::Case;
use super::class::Submission;
use super::credit::Credit;
use crate::lab::Mistake;
use crate::support::text::Printable;

/// One submission's results.
pub struct Graded<'a> {
    pub submission: &'a Submission,
    /// Its files could not be opened, so nothing was run.
    pub is_unopened: bool,
    pub mazes: Vec<MazeResult<'a>>,
    pub mistakes: Vec<Mistake>,
    /// `None` if every maze passed.
    pub diagnosis: Option<Printable>,
    /// The first lines that a failed build printed.
    pub build_log: Option<Printable>,
}

pub struct MazeResult<'a> {
    pub case: &'a Case,
    pub verdict: Verdict,
    pub has_right_route: bool,
    pub credit: Credit,
    /// `None` on a pass.
    pub diagnosis: Option<Printable>,
    /// Kept only for a failure.
    pub printed: Printed,
}

impl<'a> MazeResult<'a> {
    pub fn not_run(case: &'a Case, verdict: Verdict, reason: &str) -> Self {
        let diagnosis = Some(Printable::new(reason));
        MazeResult {
            case,
            verdict,
            has_right_route: false,
            credit: Credit::default(),
            diagnosis,
            printed: Printed::Nothing,
        }
    }
}

impl<'a> Graded<'a> {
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

    /// The failure that the reports show.
    pub fn most_telling_failure(&self) -> Option<&MazeResult<'a>> {
        self.failures()
            .min_by_key(|maze| (maze.case.maze.size().cells(), !maze.printed.has_marks()))
    }

    /// The mazes that the program ran on and failed.
    pub fn failures(&self) -> impl Iterator<Item = &MazeResult<'a>> {
        let was_not_failed = [Verdict::Pass, Verdict::Build, Verdict::Skipped];
        self.mazes.iter().filter(move |maze| !was_not_failed.contains(&maze.verdict))
    }
}
