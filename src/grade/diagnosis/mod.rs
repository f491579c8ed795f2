//! Saying why a program fails. A wrong diagnosis is worse than none, so a mistake is named only
//! if some maze shows it and no maze contradicts it.
//!
//! The marks are judged apart from the route. For the route, known mistakes are replayed; failing
//! that, the pattern of passes may tell; failing that, we say where it leaves the right one.

mod divergence;
mod marks;
mod mistake;
mod patterns;
mod rivals;
mod slips;

pub use mistake::Mistake;

use super::Lab;
use super::answer::Printed;
use super::attempt::Attempt;
use super::program::Exit;
use crate::support::memory::OutOfMemory;
use mistake::Finding;

pub struct Diagnosis {
    pub mistakes: Vec<Mistake>,
    /// Each is a sentence, or `None` where all is right.
    pub overall: Option<String>,
    pub by_maze: Vec<Option<String>>,
}

/// An attempt, with what a replay of known mistakes says of it.
struct Trial<'a> {
    attempt: &'a Attempt<'a>,
    /// The route is wrong, and the mistake that was named takes just that one.
    is_reproduced: bool,
}

impl Trial<'_> {
    /// The program got to the goal, so what it printed there can be judged.
    fn has_arrived(&self) -> bool {
        let Attempt { case, route, has_message, .. } = self.attempt;
        let is_goal_marked =
            self.attempt.answer().is_some_and(|sheet| sheet[case.goal()].is_written_over());
        let is_beside_goal =
            route.iter().flatten().any(|cell| cell.manhattan_distance(case.goal()) == 1);
        is_goal_marked
            || self.is_reproduced
            || self.attempt.has_right_route()
            || *has_message && is_beside_goal
    }
}

impl Diagnosis {
    pub fn of(lab: Lab, attempts: &[Attempt]) -> Result<Self, OutOfMemory> {
        let replayed = rivals::best(lab, attempts)?;
        let is_reproduced =
            |index| replayed.as_ref().is_some_and(|best| best.reproduced.contains(&index));
        let trials: Vec<Trial> = (0..)
            .zip(attempts)
            .map(|(index, attempt)| Trial { attempt, is_reproduced: is_reproduced(index) })
            .collect();
        let of_route = replayed.map(|best| best.finding).or_else(|| patterns::find(lab, &trials));
        let of_marks = marks::in_all(&trials);

        let by_maze =
            trials.iter().map(|trial| sentence(clauses(trial, of_route.as_ref()))).collect();
        let unnamed = match of_route {
            None => describe_unnamed(&trials, of_marks.is_empty()),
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

/// What is wrong on one maze; nothing if it passed.
fn clauses(trial: &Trial, of_route: Option<&Finding>) -> Vec<String> {
    let attempt = trial.attempt;
    if attempt.passes() {
        return Vec::new();
    }
    let mut clauses = Vec::from_iter(route_clause(trial, of_route));
    clauses.extend(marks::in_one(trial).map(|finding| finding.clause));
    if clauses.is_empty() {
        clauses.extend(divergence::first_wrong_cell(attempt));
    }
    clauses
}

fn route_clause(trial: &Trial, of_route: Option<&Finding>) -> Option<String> {
    let attempt = trial.attempt;
    match &attempt.printed {
        _ if attempt.has_right_route() => None,
        _ if !attempt.exit.is_success() && !trial.has_arrived() => Some(ending(attempt)),
        Printed::Nothing => Some(format!("the program printed no maze{}", aside(attempt))),
        Printed::Unmarked => {
            Some(format!("the program printed the maze with no marks{}", aside(attempt)))
        }
        Printed::Foreign(_) => {
            Some("the last maze printed has other walls than the one it was given".to_owned())
        }
        Printed::Answer(sheet) | Printed::TransposedAnswer(sheet) => {
            let cause = of_route
                .filter(|_| trial.is_reproduced)
                .map_or("the route differs", |finding| &finding.clause);
            Some(format!("{cause}: {}", divergence::describe(attempt.case, sheet)))
        }
    }
}

fn ending(attempt: &Attempt) -> String {
    match (&attempt.complaint, attempt.exit) {
        (Some(complaint), Exit::Ended(_)) => format!("the program crashed: {complaint}"),
        (_, exit) => format!("the program {exit}"),
    }
}

fn aside(attempt: &Attempt) -> String {
    attempt.complaint.as_ref().map_or(String::new(), |complaint| format!(", and said: {complaint}"))
}

/// With no name for what is wrong, the plainest failure speaks for the submission: a wrong route
/// if one was printed, on the smallest maze.
fn describe_unnamed(trials: &[Trial], counts_marks: bool) -> Option<String> {
    let is_wrong = |trial: &&Trial| {
        !trial.attempt.has_right_route() || counts_marks && !trial.attempt.passes()
    };
    let plainest = trials.iter().filter(is_wrong).min_by_key(|trial| {
        (
            !trial.has_arrived(),
            trial.attempt.route.is_none(),
            trial.attempt.case.maze.size().cells(),
        )
    })?;
    let clause = clauses(plainest, None).into_iter().next()?;
    let never_printed = trials.iter().all(|trial| !trial.attempt.printed.has_marks());
    Some(if never_printed {
        clause
    } else {
        format!("on {}, {clause}", plainest.attempt.case.name)
    })
}

/// Every clause begins with a small letter of our own.
fn sentence(clauses: Vec<String>) -> Option<String> {
    let mut text = clauses.join("; ");
    text.get_mut(..1)?.make_ascii_uppercase();
    Some(format!("{}.", text.trim_end_matches('.')))
}
