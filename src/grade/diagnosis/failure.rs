//! What went wrong on one maze.

use super::finding::{Finding, sentence};
use super::observation::Observation;
use super::{divergence, ending, lab_file, marks, unfinished};
use crate::grade::answer::Printed;
use crate::grade::attempt::Attempt;
use crate::grade::printed_maze::Symbol;
use crate::grade::program::Exit;
use crate::lab::Mistake;
use crate::support::text::Printable;

const WRONG_ROUTE: &str = "the route differs from the rule's";

pub struct Failure {
    /// All of it, for this maze alone.
    pub sentence: Printable,
    pub kind: Kind,
    /// The error and the student's own lines.
    pub details: Vec<String>,
    /// A clause that says where the printed maze first goes wrong.
    pub difference: Option<String>,
}

/// Mazes that fail in the same way have the same kind.
#[derive(PartialEq)]
pub struct Kind {
    /// A clause that is true of every such maze.
    pub summary: String,
    /// For a crash, the error's name and line.
    pub place: Option<String>,
    /// The name that a lab file's judge gives it.
    pub mistake: Option<Mistake>,
}

/// The mistakes that were named for the whole suite.
#[derive(Clone, Copy)]
pub struct Named<'a> {
    pub of_route: Option<&'a Finding>,
    pub mistakes: &'a [Mistake],
}

impl Failure {
    /// `None` on a pass.
    pub fn of(seen: &Observation, named: Named) -> Option<Self> {
        let attempt = seen.attempt;
        let sentence = sentence(clauses(seen, named))?;
        let was_cut_short = seen.was_cut_short();
        let summary = if let Some(cause) = &attempt.cause {
            unfinished::describe(cause)
        } else if was_cut_short {
            format!("the program {}", ending::summary(attempt))
        } else if let Some(clause) = lab_file::summary(attempt) {
            clause
        } else if let Some(clause) = no_answer(attempt) {
            clause.to_owned()
        } else if !attempt.has_right_route() {
            WRONG_ROUTE.to_owned()
        } else {
            let findings: Vec<String> =
                marks::in_one(seen, named.mistakes).map(|it| it.clause).collect();
            match findings.is_empty() {
                true => "the route is right, but some cell shows the wrong symbol".to_owned(),
                false => findings.join("; "),
            }
        };
        let is_crash = was_cut_short && attempt.cause.is_none() && ending::has_crashed(attempt);
        let place = is_crash.then(|| match attempt.behaviour.crash_site() {
            Some((kind, Some(line))) => format!("{kind} at {}:{}", line.file, line.number),
            _ => String::new(),
        });
        let problem = attempt.judgement.as_ref().and_then(|judgement| judgement.problem.as_ref());
        let mistake = problem.and_then(|problem| problem.mistake()).filter(|_| !was_cut_short);
        let has_details = was_cut_short || !attempt.has_answer();
        let details = if has_details { ending::details(attempt) } else { Vec::new() };
        Some(Failure {
            sentence,
            kind: Kind { summary, place, mistake },
            details,
            difference: difference(seen),
        })
    }
}

fn difference(seen: &Observation) -> Option<String> {
    let attempt = seen.attempt;
    if attempt.judgement.is_some() {
        return lab_file::describe(attempt)
            .filter(|_| attempt.has_answer() && !seen.was_cut_short());
    }
    let printed = attempt.answer()?;
    match attempt.has_right_route() {
        _ if seen.was_cut_short() && !attempt.has_left_the_route() => None,
        true => divergence::first_wrong_cell(attempt),
        false => Some(divergence::describe(attempt.case, printed)),
    }
}

/// What is wrong on one maze; nothing if it passed.
pub fn clauses(seen: &Observation, named: Named) -> Vec<String> {
    let attempt = seen.attempt;
    if attempt.passes() {
        return Vec::new();
    } else if let Some(cause) = &attempt.cause {
        return vec![unfinished::describe(cause) + &last_words(attempt)];
    }
    let mut clauses = Vec::from_iter(route_clause(seen, named.of_route));
    if seen.was_cut_short() {
        let then = if clauses.is_empty() { "" } else { "later " };
        clauses.push(format!("{then}the program {}", ending::describe(attempt)));
    }
    clauses.extend(marks::in_one(seen, named.mistakes).map(|finding| finding.clause));
    if clauses.is_empty() {
        clauses.extend(divergence::first_wrong_cell(attempt));
    }
    clauses
}

fn route_clause(seen: &Observation, of_route: Option<&Finding>) -> Option<String> {
    let attempt = seen.attempt;
    if seen.was_cut_short() && !attempt.has_left_the_route() {
        return None;
    } else if let Some(clause) = lab_file::describe(attempt) {
        return Some(if attempt.has_answer() { clause } else { clause + &last_words(attempt) });
    } else if attempt.has_right_route() {
        return None;
    }
    let Some(printed) = attempt.answer() else {
        return Some(format!("{}{}", no_answer(attempt)?, last_words(attempt)));
    };
    let cause = of_route.filter(|_| seen.is_reproduced);
    let cause = cause.map_or("the route differs", |finding| &finding.clause);
    Some(format!("{cause}: {}", divergence::describe(attempt.case, printed)))
}

fn no_answer(attempt: &Attempt) -> Option<&'static str> {
    let lines = &attempt.behaviour.last_lines;
    let is_one_cell = |line: &String| {
        let mut symbols = line.split("   (").next().unwrap_or("").trim().chars();
        let is_cell = |first| Symbol::read(&attempt.case.lab, first).is_known();
        symbols.next().is_some_and(is_cell) && symbols.next().is_none()
    };
    match attempt.printed {
        _ if attempt.answer().is_some() || attempt.judgement.is_some() => None,
        Printed::Unmarked => Some("the program printed the maze with no marks"),
        Printed::OtherMaze(_) => Some("the last maze printed is not the one that was given"),
        _ if lines.len() > 3 && lines.iter().all(is_one_cell) => {
            Some("the program printed no maze, but only one cell on each line")
        }
        _ => Some("the program printed no maze"),
    }
}

/// What it said, and its exit code, to follow a clause.
fn last_words(attempt: &Attempt) -> String {
    let code = match attempt.exit {
        Exit::Ended(status) if !status.success() && !ending::is_bad(attempt) => {
            format!(", and {}", attempt.exit)
        }
        _ => String::new(),
    };
    let last_line =
        attempt.behaviour.last_lines.last().filter(|_| attempt.printed == Printed::Nothing);
    match (&attempt.error_line, last_line) {
        (Some(error), _) if attempt.cause.is_none() => format!("{code}; it said: {error}"),
        (_, Some(line)) => format!("{code}; its last line was `{}`", line.trim()),
        _ => code,
    }
}
