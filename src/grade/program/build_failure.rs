//! Why a submission could not be made into a program.

use super::output::{lines, names_an_error, tidy};
use crate::support::text::{Printable, clipped};

const LONGEST_REASON: usize = 400;
const ERRORS_IN_SUMMARY: usize = 3;
const LINES_IN_LOG: usize = 30;

pub struct BuildFailure {
    /// The first errors, on one line.
    pub summary: Printable,
    pub log: Printable,
    /// If every submission lacks the same thing, the grader's options are wrong.
    pub missing: Option<Missing>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Missing {
    /// The program that the command names, or any source at all.
    Program,
    /// The class that `--main` names.
    MainClass,
    /// A command that `--build` uses.
    BuildTool,
}

impl BuildFailure {
    pub fn new(reason: &str) -> Self {
        let summary = Printable::new(clipped(reason, LONGEST_REASON));
        BuildFailure { log: summary.clone(), summary, missing: None }
    }

    pub fn lacking(missing: Missing, reason: &str) -> Self {
        BuildFailure { missing: Some(missing), ..BuildFailure::new(reason) }
    }

    /// `None` if the build said nothing.
    pub fn from_log(log: &str) -> Option<Self> {
        let is_error = |line: &&str| {
            let is_quoted_code = line.starts_with([' ', '\t']) && log.contains(": error: ");
            names_an_error(line) && !is_a_count(line) && !is_quoted_code
                || line.contains("undefined reference")
                || line.contains("multiple definition")
                || line.starts_with("Undefined symbols")
        };
        let errors = || lines(log).filter(is_error);
        let first = errors().next().or_else(|| lines(log).next())?;
        let first_errors = std::iter::once(first).chain(errors().skip(1)).take(ERRORS_IN_SUMMARY);
        let from_first = lines(log).skip_while(|&line| line != first).take(LINES_IN_LOG);
        Some(BuildFailure {
            summary: Printable::new(
                first_errors.map(|line| tidy(line.trim())).collect::<Vec<_>>().join("; "),
            ),
            log: Printable::new(from_first.map(tidy).collect::<Vec<_>>().join("\n")),
            missing: None,
        })
    }
}

/// Such as `2 errors`.
fn is_a_count(line: &str) -> bool {
    line.split_once(" error").is_some_and(|(count, _)| count.parse::<usize>().is_ok())
}
