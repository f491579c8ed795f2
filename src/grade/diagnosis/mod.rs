//! Saying why a program fails. A wrong diagnosis is worse than none, so a mistake is named only
//! if some maze shows it and no maze contradicts it.
//!
//! The marks are judged separately from the route. For the route, we first replay each known wrong
//! rule. If none fits, we look for a pattern in which mazes passed. If there is none, we say where
//! the route leaves the right one, or how the program ended.

mod divergence;
mod ending;
mod failure;
mod finding;
mod lab_file;
mod marks;
mod observation;
mod patterns;
mod replay;
mod unfinished;
mod wrong_rules;

use std::cmp::Reverse;

use anyhow::Result;

use super::attempt::Attempt;
use crate::lab::{Lab, Mistake};
use crate::support::text::Printable;
pub use failure::Failure;
use failure::Named;
use finding::{Finding, sentence};
use observation::Observation;

pub struct Diagnosis {
    pub mistakes: Vec<Mistake>,
    /// A sentence for each of the mistakes.
    pub findings: Vec<Printable>,
    /// One sentence for the whole suite, or `None` if all is right.
    pub overall: Option<Printable>,
    /// `None` for a pass.
    pub by_maze: Vec<Option<Failure>>,
    /// The index of the failure that tells most.
    pub example: Option<usize>,
}

impl Diagnosis {
    pub fn of(lab: &Lab, attempts: &[Attempt]) -> Result<Self> {
        let replayed = replay::best(lab, attempts)?;
        let observe = |(index, attempt)| {
            let rule = replayed.as_ref().filter(|best| best.reproduced.contains(&index));
            Observation::new(attempt, rule.map(|rule| rule.finding.mistake))
        };
        let observations: Vec<Observation> = attempts.iter().enumerate().map(observe).collect();
        let of_route = (replayed.map(|best| best.finding))
            .or_else(|| unfinished::input_mistake(&observations))
            .or_else(|| patterns::find(lab, &observations))
            .or_else(|| unfinished::time_mistake(&observations));
        let of_answers = lab_file::findings(&observations);
        let of_marks = marks::in_all(&observations);
        let findings: Vec<&Finding> = of_route.iter().chain(&of_answers).chain(&of_marks).collect();
        let mistakes: Vec<Mistake> = findings.iter().map(|finding| finding.mistake).collect();

        let named = Named { of_route: of_route.as_ref(), mistakes: &mistakes };
        let is_route_explained = of_route.is_some() || !of_answers.is_empty();
        let unnamed = describe_unnamed(&observations, named).filter(|_| !is_route_explained);
        let clauses = || findings.iter().map(|finding| finding.clause.clone());
        Ok(Diagnosis {
            findings: clauses().filter_map(|clause| sentence(vec![clause])).collect(),
            overall: sentence(unnamed.into_iter().chain(clauses()).collect()),
            by_maze: observations.iter().map(|seen| Failure::of(seen, named)).collect(),
            example: most_telling(&observations, |_| true),
            mistakes,
        })
    }
}

/// A wrong route tells more than a crash, and a crash more than a time-out. Then the smallest maze.
fn most_telling(
    observations: &[Observation],
    is_wanted: impl Fn(&Observation) -> bool,
) -> Option<usize> {
    let failures = observations.iter().enumerate().filter(|(_, seen)| !seen.attempt.passes());
    let best = failures.filter(|(_, seen)| is_wanted(seen)).min_by_key(|(_, seen)| {
        let attempt = seen.attempt;
        let is_cut_short = seen.was_cut_short();
        let shows_wrong_route = (attempt.route.is_some()
            || attempt.judgement.is_some() && attempt.has_answer())
            && !attempt.has_right_route()
            && (!is_cut_short || attempt.has_left_the_route());
        let was_stopped = is_cut_short && attempt.exit.was_stopped();
        (
            !shows_wrong_route,
            !seen.is_reproduced,
            was_stopped,
            is_cut_short || !attempt.has_answer(),
            Reverse(attempt.timed_out_after().filter(|_| was_stopped)),
            attempt.case.maze.size().cells(),
        )
    });
    best.map(|(index, _)| index)
}

/// With no name for what is wrong, the failure that tells most describes the submission.
fn describe_unnamed(observations: &[Observation], named: Named) -> Option<String> {
    let clause = |seen: &Observation| failure::clauses(seen, named).into_iter().next();
    let is_unexplained = |seen: &Observation| {
        let is_named = |finding: Finding| named.mistakes.contains(&finding.mistake);
        !seen.attempt.has_right_route() || !marks::in_one(seen, named.mistakes).any(is_named)
    };
    let example = &observations[most_telling(observations, is_unexplained)?];
    let words = clause(example)?;
    let is_true_of_all = observations.iter().all(|seen| clause(seen).as_ref() == Some(&words));
    Some(match is_true_of_all && !example.attempt.has_answer() {
        true => words,
        false => format!("on {}, {words}", example.attempt.case.name),
    })
}
