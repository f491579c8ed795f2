//! What grading found, in the one form from which every report is written.

use super::Case;
use super::answer::Printed;
use super::diagnosis::Mistake;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Pass,
    Wrong,
    /// Wrong, and it exited with a failure.
    Crash,
    Timeout,
    Flood,
    Build,
    Skipped,
}

/// One submission's results. Its sentences are already printable.
pub struct Graded<'a> {
    pub name: std::ffi::OsString,
    pub mazes: Vec<MazeResult<'a>>,
    pub mistakes: Vec<Mistake>,
    /// `None` if every maze passed.
    pub diagnosis: Option<String>,
    /// The first lines that a failed build printed.
    pub build_log: Option<String>,
}

pub struct MazeResult<'a> {
    pub case: &'a Case,
    pub verdict: Verdict,
    pub has_right_route: bool,
    /// `None` on a pass.
    pub diagnosis: Option<String>,
    /// Kept only for a failure.
    pub printed: Printed,
}

impl<'a> MazeResult<'a> {
    pub fn not_run(case: &'a Case, verdict: Verdict, reason: &str) -> Self {
        let diagnosis = Some(reason.to_owned());
        MazeResult { case, verdict, has_right_route: false, diagnosis, printed: Printed::Nothing }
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

    /// The mazes that the program ran on and failed.
    pub fn failures(&self) -> impl Iterator<Item = &MazeResult<'a>> {
        let was_not_failed = [Verdict::Pass, Verdict::Build, Verdict::Skipped];
        self.mazes.iter().filter(move |maze| !was_not_failed.contains(&maze.verdict))
    }
}
