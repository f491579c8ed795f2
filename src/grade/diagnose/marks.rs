//! Mistakes in the marks and the message, whatever the route.

use super::finding::Finding;
use crate::grade::attempt::Attempt;
use crate::grade::judge::Printed;
use crate::grade::printed::{Symbol, swapped};
use crate::lab::Mistake;
use crate::support::text::list;

/// Each looks for one mistake on one maze, and gives `None` if that maze can't tell either way.
const CHECKS: [fn(&Attempt) -> Option<Evidence>; 7] =
    [transposed, missing_rows, no_start, no_ampersand, misplaced_ampersand, no_message, old_cell];

enum Evidence {
    Shows(Finding),
    Contradicts,
}

impl Evidence {
    fn of(is_shown: bool, mistake: Mistake, clause: &str) -> Self {
        let finding = Finding::new(mistake, clause);
        if is_shown { Evidence::Shows(finding) } else { Evidence::Contradicts }
    }

    /// `None` also if the lab does not look for that mistake.
    fn finding(self, attempt: &Attempt) -> Option<Finding> {
        let Evidence::Shows(finding) = self else { return None };
        attempt.case.lab.mistakes.contains(&finding.mistake).then_some(finding)
    }
}

/// The mistakes that one maze shows. `old-cell` counts only if it is among `findings`, which are for
/// the whole suite, since one maze can't show why its exit has no crumb.
pub fn in_one(attempt: &Attempt, findings: &[Finding]) -> Vec<Finding> {
    let shown = CHECKS.iter().filter_map(|check| check(attempt)?.finding(attempt));
    shown.filter(|own| own.mistake != Mistake::OldCell || findings.contains(own)).collect()
}

/// The mistakes that every maze shows, if it can tell at all.
pub fn in_all(attempts: &[Attempt]) -> Vec<Finding> {
    let proven = |check: fn(&Attempt) -> Option<Evidence>| {
        let mut telling = attempts.iter().filter_map(|it| Some((it, check(it)?.finding(it))));
        let (attempt, Some(first)) = telling.next()? else { return None };
        let mut clause = first.clause.clone();
        for (_, other) in telling {
            if other.filter(|other| other.mistake == first.mistake)? != first {
                clause = format!("on {}, {}", attempt.case.name, first.clause);
            }
        }
        Some(Finding { clause, ..first })
    };
    CHECKS.into_iter().filter_map(proven).collect()
}

fn transposed(attempt: &Attempt) -> Option<Evidence> {
    let printed = &attempt.judgement.printed;
    let is_shown = printed.maze().map(|_| matches!(printed, Printed::Transposed(_)))?;
    let clause = "the maze is printed with its rows as columns";
    Some(Evidence::of(is_shown, Mistake::Transposed, clause))
}

fn missing_rows(attempt: &Attempt) -> Option<Evidence> {
    let Printed::Cropped { missing, .. } = &attempt.judgement.printed else {
        return attempt.judgement.printed.maze().map(|_| Evidence::Contradicts);
    };
    let clause = format!("the maze is printed without its {}", list(missing));
    Some(Evidence::Shows(Finding::new(Mistake::MissingRows, clause)))
}

/// It counts only if the rat did set out from the start.
fn no_start(attempt: &Attempt) -> Option<Evidence> {
    let (printed, case) = (attempt.judgement.printed.maze()?, attempt.case);
    let has_set_out =
        attempt.has_right_route() || printed[case.moves.first()?.position].is_written_over();
    let is_shown = has_set_out.then_some(printed[case.start()] == Symbol::Floor)?;
    Some(Evidence::of(is_shown, Mistake::NoStart, "the rat leaves no `*` on the start"))
}

fn no_ampersand(attempt: &Attempt) -> Option<Evidence> {
    let printed = attempt.judgement.printed.maze().filter(|_| attempt.has_arrived())?;
    let is_misplaced = matches!(misplaced_ampersand(attempt), Some(Evidence::Shows(_)));
    let is_shown = printed[attempt.case.goal()] != Symbol::Walker && !is_misplaced;
    Some(Evidence::of(is_shown, Mistake::NoAmpersand, "the rat is not shown as `&` on the cheese"))
}

fn misplaced_ampersand(attempt: &Attempt) -> Option<Evidence> {
    let (case, goal) = (attempt.case, attempt.case.goal());
    let can_tell = attempt.has_arrived() && attempt.has_right_route();
    let place = match attempt.judgement.printed.maze().filter(|_| can_tell)?.lone_walker() {
        // With row and column swapped, `&` is still right when the two are equal.
        at if at.is_none_or(|at| at == goal) => {
            return (goal.row != goal.column).then_some(Evidence::Contradicts);
        }
        Some(at) if at == swapped(goal) => {
            "where the cheese would be with its row and column swapped"
        }
        at if at == case.moves.iter().rev().nth(1).map(|pose| pose.position) => {
            "on the last cell before the cheese"
        }
        Some(at) if at != case.start() => &format!("at {at}"),
        _ => "on the start",
    };
    let clause = format!("the route is right, but `&` is not on the cheese: it is {place}");
    Some(Evidence::Shows(Finding::new(Mistake::MisplacedAmpersand, clause)))
}

fn no_message(attempt: &Attempt) -> Option<Evidence> {
    let case = attempt.case;
    // A lab file's wrong answer may be "no route", which needs no message.
    let is_owed = case.has_route() && (case.lab.is_built_in() || attempt.has_right_route());
    let message = case.lab.message.as_ref().filter(|_| is_owed && attempt.has_arrived())?;
    let (mistake, clause) = match &attempt.near_message {
        Some(line) => {
            (Mistake::MessageTypo, format!("the program prints `{line}` in place of \"{message}\""))
        }
        None => (Mistake::NoMessage, format!("the message \"{message}\" is missing")),
    };
    Some(Evidence::of(!attempt.judgement.has_message, mistake, &clause))
}

/// A mouse that marks the cell it has just left marks the start, but not the exit. A mouse that
/// stops too soon may look the same on one maze, but not on all.
fn old_cell(attempt: &Attempt) -> Option<Evidence> {
    let (printed, case) = (attempt.judgement.printed.maze()?, attempt.case);
    if !attempt.has_arrived() {
        let has_stopped_short =
            attempt.exit.is_success() && !attempt.judgement.has_left_the_route();
        return has_stopped_short.then_some(Evidence::Contradicts);
    }
    let has_left_a_start = attempt.wrong_rule.is_some() || printed[case.start()] == Symbol::Mark;
    let is_shown = has_left_a_start && printed[case.goal()] == Symbol::Floor;
    let clause = "the exit gets no crumb, as when the mouse drops each crumb on the cell she left";
    Some(Evidence::of(is_shown, Mistake::OldCell, clause))
}
