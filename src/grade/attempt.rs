//! What one program did on one maze.

use super::answer::{self, OutputEnd, Printed};
use super::case::Case;
use super::judge::Judgement;
use super::printed_maze::{PrintedMaze, RouteCells};
use super::program::{Captured, Exit, error_summary};
use crate::support::text::Printable;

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

/// Keeps what matters of the output, and not the output, which may be megabytes.
pub struct Attempt<'a> {
    pub case: &'a Case,
    pub exit: Exit,
    pub printed: Printed,
    /// For a lab file. `printed` then only draws the route that it gave.
    pub judgement: Option<Judgement>,
    /// `None` if it printed no answer.
    pub route: Option<RouteCells>,
    pub has_message: bool,
    /// The line of its stderr that best says what went wrong.
    pub error_line: Option<Printable>,
}

impl<'a> Attempt<'a> {
    pub fn new(case: &'a Case, captured: &Captured) -> Self {
        let end = if captured.exit.was_stopped() { OutputEnd::CutOff } else { OutputEnd::Complete };
        let judgement = Judgement::of(case, &captured.stdout, &captured.stderr);
        let printed = match &judgement {
            None => answer::find(&captured.stdout, end, case),
            Some(judgement) => judgement.drawn(case).map_or(Printed::Nothing, Printed::Answer),
        };
        let message = case.lab.message.as_ref();
        let mut attempt = Attempt {
            case,
            exit: captured.exit,
            printed,
            judgement,
            route: None,
            has_message: message
                .is_some_and(|message| answer::has_message(&captured.stdout, message)),
            error_line: error_summary(&captured.stderr),
        };
        attempt.route = attempt.answer().map(|printed| printed.route(&case.maze));
        attempt
    }

    /// The right way round, however it was printed.
    pub fn answer(&self) -> Option<&PrintedMaze> {
        match &self.printed {
            Printed::Answer(printed) | Printed::TransposedAnswer(printed) => Some(printed),
            Printed::Nothing | Printed::Unmarked | Printed::OtherMaze(_) => None,
        }
    }

    pub fn has_right_route(&self) -> bool {
        match &self.judgement {
            Some(judgement) => judgement.has_right_route(),
            None => self.route.as_ref() == Some(&self.case.route),
        }
    }

    /// How the program ended does not count, once the right answer is printed.
    pub fn passes(&self) -> bool {
        let is_right = match (&self.judgement, &self.printed) {
            (Some(judgement), _) => judgement.problem.is_none(),
            (None, Printed::Answer(printed)) => self.case.differences(printed).next().is_none(),
            (None, _) => false,
        };
        is_right && (self.has_message || !self.case.needs_the_message())
    }

    pub fn verdict(&self) -> Verdict {
        match self.exit {
            _ if self.passes() => Verdict::Pass,
            Exit::TimedOut(_) => Verdict::Timeout,
            Exit::Flooded => Verdict::Flood,
            exit if exit.is_success() => Verdict::Wrong,
            Exit::Ended(_) => Verdict::Crash,
        }
    }
}
