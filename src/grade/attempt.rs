//! What one program did on one maze.

use super::answer::{self, Ending, Printed};
use super::program::{Captured, Exit, error_summary};
use super::results::Verdict;
use super::sheet::{Route, Sheet};
use super::{Case, Lab};

/// Keeps what matters of the output, and not the output, which may be megabytes.
pub struct Attempt<'a> {
    pub case: &'a Case,
    pub exit: Exit,
    pub printed: Printed,
    /// `None` if it printed no answer.
    pub route: Option<Route>,
    pub has_message: bool,
    /// The line of its stderr that best says what went wrong.
    pub complaint: Option<String>,
}

impl<'a> Attempt<'a> {
    pub fn new(case: &'a Case, captured: &Captured) -> Self {
        let ending = if captured.exit.was_stopped() { Ending::Cut } else { Ending::Whole };
        let mut attempt = Attempt {
            case,
            exit: captured.exit,
            printed: answer::find(&captured.stdout, ending, case),
            route: None,
            has_message: answer::has_message(&captured.stdout),
            complaint: error_summary(&captured.stderr),
        };
        attempt.route = attempt.answer().map(|sheet| sheet.route(&case.maze));
        attempt
    }

    /// The right way round, however it was printed.
    pub fn answer(&self) -> Option<&Sheet> {
        match &self.printed {
            Printed::Answer(sheet) | Printed::TransposedAnswer(sheet) => Some(sheet),
            Printed::Nothing | Printed::Unmarked | Printed::Foreign(_) => None,
        }
    }

    pub fn has_right_route(&self) -> bool {
        self.route.as_ref() == Some(&self.case.route)
    }

    /// How the program ended does not count, once the right answer is printed.
    pub fn passes(&self) -> bool {
        matches!(&self.printed, Printed::Answer(sheet) if self.case.differences(sheet).next().is_none())
            && (self.has_message || self.case.lab == Lab::Mouse)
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
