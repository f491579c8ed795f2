//! Saying why a program fails. A wrong diagnosis is worse than none, so a mistake is named only
//! if some maze shows it and no maze contradicts it.
//!
//! The marks are judged separately from the route. For the route, we first replay each known wrong
//! rule. If none fits, we look for a pattern in which mazes passed. If there is none, we say where
//! the route leaves the right one.

mod divergence;
mod finding;
mod marks;
mod observation;
mod patterns;
mod replay;
mod wrong_rules;

use anyhow::Result;

use super::answer::Printed;
use super::attempt::Attempt;
use super::judge::{self, Judged};
use super::program::Exit;
use crate::lab::{Lab, Mistake};
use crate::support::text::Printable;
use finding::Finding;
use observation::Observation;

pub struct Diagnosis {
    pub mistakes: Vec<Mistake>,
    /// Each is a sentence, or `None` where all is right.
    pub overall: Option<Printable>,
    pub by_maze: Vec<Option<Printable>>,
}

impl Diagnosis {
    pub fn of(lab: &Lab, attempts: &[Attempt]) -> Result<Self> {
        if !lab.is_built_in() {
            return Ok(Diagnosis::for_lab_file(attempts));
        }
        let replayed = replay::best(lab, attempts)?;
        let is_reproduced =
            |index| replayed.as_ref().is_some_and(|best| best.reproduced.contains(&index));
        let observations: Vec<Observation> = (0..)
            .zip(attempts)
            .map(|(index, attempt)| Observation { attempt, is_reproduced: is_reproduced(index) })
            .collect();
        let of_route =
            replayed.map(|best| best.finding).or_else(|| patterns::find(lab, &observations));
        let of_marks = marks::in_all(&observations);

        let by_maze =
            observations.iter().map(|seen| sentence(clauses(seen, of_route.as_ref()))).collect();
        let unnamed = match of_route {
            None => describe_unnamed(&observations, of_marks.is_empty()),
            Some(_) => None,
        };
        let findings: Vec<Finding> = of_route.into_iter().chain(of_marks).collect();
        let named = findings.iter().map(|finding| finding.clause.clone());
        Ok(Diagnosis {
            mistakes: findings.iter().map(|finding| finding.mistake).collect(),
            overall: sentence(unnamed.into_iter().chain(named).collect()),
            by_maze,
        })
    }
}

impl Diagnosis {
    fn for_lab_file(attempts: &[Attempt]) -> Self {
        let judged = attempts
            .iter()
            .filter_map(|a| Some(Judged { case: a.case, judgement: a.judgement.as_ref()? }));
        let findings = judge::findings(&Vec::from_iter(judged));
        let clause = |attempt: &Attempt| {
            let judgement = attempt.judgement.as_ref().filter(|_| !attempt.passes())?;
            Some(match &judgement.problem {
                Some(_) if !judgement.has_answer() && !attempt.exit.is_success() => {
                    describe_exit(attempt)
                }
                Some(problem) => judge::describe(problem, judgement.answer.as_ref(), attempt.case),
                None => "the lab's message is missing".to_owned(),
            })
        };
        let mut clauses: Vec<String> = findings.iter().map(|found| found.clause.clone()).collect();
        if clauses.is_empty() {
            clauses.extend(
                attempts.iter().find_map(|a| Some(format!("on {}, {}", a.case.name, clause(a)?))),
            );
        }
        Diagnosis {
            mistakes: findings.iter().map(|found| found.mistake).collect(),
            overall: sentence(clauses),
            by_maze: attempts
                .iter()
                .map(|attempt| sentence(Vec::from_iter(clause(attempt))))
                .collect(),
        }
    }
}

/// What is wrong on one maze; nothing if it passed.
fn clauses(seen: &Observation, of_route: Option<&Finding>) -> Vec<String> {
    let attempt = seen.attempt;
    if attempt.passes() {
        return Vec::new();
    }
    let mut clauses = Vec::from_iter(route_clause(seen, of_route));
    clauses.extend(marks::in_one(seen).map(|finding| finding.clause));
    if clauses.is_empty() {
        clauses.extend(divergence::first_wrong_cell(attempt));
    }
    clauses
}

fn route_clause(seen: &Observation, of_route: Option<&Finding>) -> Option<String> {
    let attempt = seen.attempt;
    match &attempt.printed {
        _ if attempt.has_right_route() => None,
        _ if !attempt.exit.is_success() && !seen.has_arrived() => Some(describe_exit(attempt)),
        Printed::Nothing => Some(format!("the program printed no maze{}", quote_error(attempt))),
        Printed::Unmarked => {
            Some(format!("the program printed the maze with no marks{}", quote_error(attempt)))
        }
        Printed::OtherMaze(_) => {
            Some("the last maze printed has other walls than the one it was given".to_owned())
        }
        Printed::Answer(printed) | Printed::TransposedAnswer(printed) => {
            let cause = of_route
                .filter(|_| seen.is_reproduced)
                .map_or("the route differs", |finding| &finding.clause);
            Some(format!("{cause}: {}", divergence::describe(attempt.case, printed)))
        }
    }
}

fn describe_exit(attempt: &Attempt) -> String {
    match (&attempt.error_line, attempt.exit) {
        (Some(error_line), Exit::Ended(_)) => format!("the program crashed: {error_line}"),
        (_, exit) => format!("the program {exit}"),
    }
}

fn quote_error(attempt: &Attempt) -> String {
    attempt
        .error_line
        .as_ref()
        .map_or(String::new(), |error_line| format!(", and said: {error_line}"))
}

/// With no name for what is wrong, the simplest failure describes the submission: a wrong route
/// if one was printed, on the smallest maze.
fn describe_unnamed(observations: &[Observation], counts_marks: bool) -> Option<String> {
    let is_wrong = |seen: &&Observation| {
        !seen.attempt.has_right_route() || counts_marks && !seen.attempt.passes()
    };
    let simplest = observations.iter().filter(is_wrong).min_by_key(|seen| {
        (!seen.has_arrived(), seen.attempt.route.is_none(), seen.attempt.case.maze.size().cells())
    })?;
    let clause = clauses(simplest, None).into_iter().next()?;
    let never_printed = observations.iter().all(|seen| !seen.attempt.printed.has_marks());
    Some(if never_printed {
        clause
    } else {
        format!("on {}, {clause}", simplest.attempt.case.name)
    })
}

/// Joins the clauses. Each begins with our own words, so the first letter is safe to capitalise.
fn sentence(clauses: Vec<String>) -> Option<Printable> {
    let mut text = clauses.join("; ");
    text.get_mut(..1)?.make_ascii_uppercase();
    Some(Printable::new(format!("{}.", text.trim_end_matches('.'))))
}
