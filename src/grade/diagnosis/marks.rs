//! Mistakes in what is printed, whatever the route.

use super::finding::Finding;
use super::observation::Observation;
use crate::grade::answer::Printed;
use crate::grade::attempt::Attempt;
use crate::grade::printed_maze::Symbol;
use crate::lab::Mistake;

struct Check {
    mistake: Mistake,
    /// Whether an attempt shows the mistake; `None` if it can't tell either way.
    is_shown_by: fn(&Observation) -> Option<bool>,
    clause: fn(&Attempt) -> String,
}

const CHECKS: [Check; 8] = [
    Check {
        mistake: Mistake::Transposed,
        is_shown_by: is_transposed,
        clause: |_| "the maze is printed with its rows as columns".into(),
    },
    Check {
        mistake: Mistake::MissingRows,
        is_shown_by: |seen| seen.attempt.answer().map(|_| seen.attempt.crop.is_some()),
        clause: |attempt| {
            let missing = attempt.crop.as_ref().map_or("", |crop| &crop.missing);
            format!("the maze is printed without its {missing}")
        },
    },
    Check {
        mistake: Mistake::NoStart,
        is_shown_by: leaves_start_unmarked,
        clause: |_| "the rat leaves no `*` on the start".into(),
    },
    Check {
        mistake: Mistake::NoAmpersand,
        is_shown_by: lacks_ampersand,
        clause: |_| "the rat is not shown as `&` on the cheese".into(),
    },
    Check {
        mistake: Mistake::MisplacedAmpersand,
        is_shown_by: misplaces_ampersand,
        clause: describe_misplaced_ampersand,
    },
    Check {
        mistake: Mistake::NoMessage,
        is_shown_by: |seen| lacks_message(seen).map(|it| it && seen.attempt.near_message.is_none()),
        clause: |attempt| format!("the message \"{}\" is missing", message(attempt)),
    },
    Check {
        mistake: Mistake::MessageTypo,
        is_shown_by: |seen| lacks_message(seen).map(|it| it && seen.attempt.near_message.is_some()),
        clause: |attempt| {
            let line = attempt.near_message.as_deref().unwrap_or("");
            format!("the program prints `{line}` in place of \"{}\"", message(attempt))
        },
    },
    Check {
        mistake: Mistake::OldCell,
        is_shown_by: leaves_exit_unmarked,
        clause: |_| {
            "the exit gets no crumb, as when the mouse drops each crumb on the cell she left".into()
        },
    },
];

impl Check {
    fn test(&self, seen: &Observation) -> Option<bool> {
        let is_sought = seen.attempt.case.lab.mistakes.contains(&self.mistake);
        if is_sought { (self.is_shown_by)(seen) } else { None }
    }

    fn finding(&self, seen: &Observation) -> Finding {
        Finding::new(self.mistake, (self.clause)(seen.attempt))
    }
}

/// `named` holds the mistakes of the whole suite. One maze alone can't show why the exit is bare.
pub fn in_one(seen: &Observation, named: &[Mistake]) -> impl Iterator<Item = Finding> {
    let is_certain =
        |check: &&Check| check.mistake != Mistake::OldCell || named.contains(&check.mistake);
    let shown = CHECKS.iter().filter(is_certain).filter(|check| check.test(seen) == Some(true));
    shown.map(|check| check.finding(seen))
}

pub fn in_all(observations: &[Observation]) -> Vec<Finding> {
    let proven = |check: &Check| {
        let telling = || observations.iter().filter(|seen| check.test(seen).is_some());
        let first = telling().next()?;
        let mut finding = check.finding(first);
        if telling().any(|seen| check.finding(seen).clause != finding.clause) {
            finding.clause = format!("on {}, {}", first.attempt.case.name, finding.clause);
        }
        telling().all(|seen| check.test(seen) == Some(true)).then_some(finding)
    };
    CHECKS.iter().filter_map(proven).collect()
}

fn message<'a>(attempt: &Attempt<'a>) -> &'a str {
    attempt.case.lab.message.as_deref().unwrap_or("")
}

fn lacks_message(seen: &Observation) -> Option<bool> {
    let attempt = seen.attempt;
    let is_due = attempt.judgement.as_ref().map_or(seen.has_arrived(), |it| it.has_right_route());
    (is_due && attempt.case.needs_the_message()).then_some(!attempt.has_message)
}

fn is_transposed(seen: &Observation) -> Option<bool> {
    seen.attempt.answer().map(|_| matches!(seen.attempt.printed, Printed::TransposedAnswer(_)))
}

/// It counts only if the rat did set out from the start.
fn leaves_start_unmarked(seen: &Observation) -> Option<bool> {
    let (printed, case) = (seen.attempt.answer()?, seen.attempt.case);
    let has_set_out =
        seen.attempt.has_right_route() || printed[case.moves.first()?.position].is_written_over();
    has_set_out.then_some(printed[case.start()] == Symbol::Floor)
}

fn lacks_ampersand(seen: &Observation) -> Option<bool> {
    let printed = seen.attempt.answer()?;
    let is_misplaced = misplaces_ampersand(seen) == Some(true);
    seen.has_arrived()
        .then_some(printed[seen.attempt.case.goal()] != Symbol::Walker && !is_misplaced)
}

/// With row and column swapped, `&` is still right when the two are equal.
fn misplaces_ampersand(seen: &Observation) -> Option<bool> {
    let (attempt, goal) = (seen.attempt, seen.attempt.case.goal());
    let is_misplaced = attempt.answer()?.lone_walker().is_some_and(|at| at != goal);
    let can_tell = is_misplaced || goal.row != goal.column;
    (seen.has_arrived() && attempt.has_right_route() && can_tell).then_some(is_misplaced)
}

fn describe_misplaced_ampersand(attempt: &Attempt) -> String {
    let (case, goal) = (attempt.case, attempt.case.goal());
    let last_before_goal = case.moves.iter().rev().nth(1).map(|pose| pose.position);
    let place = match attempt.answer().and_then(|printed| printed.lone_walker()) {
        Some(at) if (at.row, at.column) == (goal.column, goal.row) => {
            "where the cheese would be with its row and column swapped".to_owned()
        }
        at if at == last_before_goal => "on the last cell before the cheese".to_owned(),
        Some(at) if at != case.start() => format!("at {at}"),
        _ => "on the start".to_owned(),
    };
    format!("the route is right, but `&` is not on the cheese: it is {place}")
}

/// A mouse that marks the cell it has just left marks the start, but not the exit. A mouse that
/// stops too soon may look the same on one maze, but not on all.
fn leaves_exit_unmarked(seen: &Observation) -> Option<bool> {
    let (printed, case) = (seen.attempt.answer()?, seen.attempt.case);
    let has_left_a_start = seen.is_reproduced || printed[case.start()] == Symbol::Mark;
    let has_stopped_short =
        !seen.has_arrived() && seen.attempt.exit.is_success() && !seen.attempt.has_left_the_route();
    match seen.has_arrived() {
        true => Some(printed[case.goal()] == Symbol::Floor && has_left_a_start),
        false => has_stopped_short.then_some(false),
    }
}
