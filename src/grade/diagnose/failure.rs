//! What went wrong on one maze, in words.

use super::finding::{Detail, Finding, sentence};
use super::{ending, marks, route};
use crate::grade::attempt::Attempt;
use crate::grade::judge::{Printed, Problem};
use crate::grade::run::Exit;
use crate::grade::run::trace::QuotedLine;
use crate::lab::Mistake;
use crate::support::text::Printable;

/// An attempt that did not pass.
pub struct Failure<'a> {
    pub attempt: Attempt<'a>,
    /// All that is wrong, for this maze alone.
    pub sentence: Printable,
    /// A clause that is true of every maze that fails in this way.
    pub group_clause: String,
    /// The findings for the whole suite say just what `group_clause` does.
    pub is_said_by_findings: bool,
    /// The name of the answer's problem, if it has one.
    pub mistake: Option<Mistake>,
    /// The error and the student's own lines.
    pub details: Vec<Detail>,
    /// A clause that says where the answer first goes wrong.
    pub difference: Option<String>,
}

impl<'a> Failure<'a> {
    /// `None` on a pass. The findings are those for the whole suite.
    pub fn of(mut attempt: Attempt<'a>, findings: &[Finding]) -> Option<Self> {
        let sentence = sentence(clauses(&attempt, findings))?;
        let (problem, was_cut_short) = (route::problem(&attempt), attempt.was_cut_short());
        let own_findings = match (&attempt.cause, &problem) {
            (Some(cause), _) => Vec::from_iter(Finding::of(cause)),
            (_, None | Some(Problem::WrongPrintout)) if !was_cut_short => {
                marks::in_one(&attempt, findings)
            }
            _ => Vec::new(),
        };
        let group_clause = match &attempt.cause {
            Some(cause) => cause.to_string(),
            _ if was_cut_short => format!("the program {}", ending::group_clause(&attempt)),
            _ if !own_findings.is_empty() => {
                Vec::from_iter(own_findings.iter().map(|it| &*it.clause)).join("; ")
            }
            _ => problem.as_ref().unwrap_or(&Problem::WrongPrintout).group_clause(),
        };
        let has_details = was_cut_short || !attempt.has_answer();
        let difference =
            route::difference(&attempt).filter(|_| !attempt.was_stopped_on_the_route());
        // It may be millions of moves, and the results of a whole class are kept.
        attempt.judgement.answer = None;
        Some(Failure {
            sentence,
            group_clause,
            is_said_by_findings: !own_findings.is_empty() && own_findings == findings,
            mistake: problem.and_then(|problem| problem.mistake()).filter(|_| !was_cut_short),
            details: if has_details { ending::details(&attempt) } else { Vec::new() },
            difference,
            attempt,
        })
    }

    /// The kind of error and the student's line, if a crash there is what spoiled the answer.
    pub fn crash_site(&self) -> Option<(&str, &QuotedLine)> {
        let attempt = &self.attempt;
        let is_crash = attempt.was_cut_short() && attempt.cause.is_none() && attempt.has_crashed();
        let (error, line) = attempt.behaviour.crash_site().filter(|_| is_crash)?;
        Some((error, line?))
    }

    /// A report tells such failures as one.
    pub fn is_like(&self, other: &Failure) -> bool {
        (&self.group_clause, self.mistake, self.crash_site())
            == (&other.group_clause, other.mistake, other.crash_site())
    }
}

/// What is wrong on one maze; nothing if it passed.
pub fn clauses(attempt: &Attempt, findings: &[Finding]) -> Vec<String> {
    if attempt.passes() {
        return Vec::new();
    } else if let Some(cause) = &attempt.cause {
        return vec![format!("{cause}{}", last_words(attempt))];
    }
    let mut clauses = Vec::from_iter(route_clause(attempt, findings));
    if attempt.was_cut_short() {
        let then = if clauses.is_empty() { "" } else { "later " };
        clauses.push(format!("{then}the program {}", ending::maze_clause(attempt)));
    }
    clauses.extend(marks::in_one(attempt, findings).into_iter().map(|finding| finding.clause));
    if clauses.is_empty() {
        clauses.extend(route::difference(attempt));
    }
    clauses
}

fn route_clause(attempt: &Attempt, findings: &[Finding]) -> Option<String> {
    let clause = route::maze_clause(attempt).filter(|_| !attempt.was_stopped_on_the_route())?;
    match attempt.judgement.problem.as_ref()? {
        Problem::WrongPrintout => None,
        Problem::OtherCells => {
            let rule = findings.iter().find(|finding| Some(finding.mistake) == attempt.wrong_rule);
            Some(format!("{}: {clause}", rule.map_or("the route differs", |it| &it.clause)))
        }
        problem if attempt.has_answer() && *problem != Problem::OtherMaze => Some(clause),
        _ => Some(clause + &last_words(attempt)),
    }
}

/// What it said, and its exit code, to follow a clause.
fn last_words(attempt: &Attempt) -> String {
    let code = match attempt.exit {
        Exit::Ended(status) if !status.success() && !attempt.has_ended_badly() => {
            format!(", and {}", attempt.exit)
        }
        _ => String::new(),
    };
    let has_no_maze = attempt.judgement.printed == Printed::Nothing;
    let last_line = attempt.behaviour.last_lines.last().filter(|_| has_no_maze);
    match (&attempt.behaviour.error_line, last_line) {
        (Some(error), _) if attempt.cause.is_none() => format!("{code}; it said: {error}"),
        (_, Some(line)) => format!("{code}; its last line was `{}`", line.to_string().trim()),
        _ => code,
    }
}
