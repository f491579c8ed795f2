//! Mistakes in what is printed, whatever the route.

use super::finding::Finding;
use super::observation::Observation;
use crate::grade::answer::Printed;
use crate::grade::printed_maze::Symbol;
use crate::lab::Mistake;

struct Check {
    mistake: Mistake,
    clause: &'static str,
    /// Whether an attempt shows the mistake; `None` if it can't tell either way.
    is_shown_by: fn(&Observation) -> Option<bool>,
}

const CHECKS: [Check; 5] = [
    Check {
        mistake: Mistake::Transposed,
        clause: "the maze is printed with its rows as columns",
        is_shown_by: is_transposed,
    },
    Check {
        mistake: Mistake::NoStart,
        clause: "the rat leaves no `*` on the start",
        is_shown_by: leaves_start_unmarked,
    },
    Check {
        mistake: Mistake::NoAmpersand,
        clause: "the rat is not shown as `&` on the cheese",
        is_shown_by: lacks_ampersand,
    },
    Check {
        mistake: Mistake::NoMessage,
        clause: "the message \"Munch! Munch! Munch!\" is missing",
        is_shown_by: |seen| seen.has_arrived().then_some(!seen.attempt.has_message),
    },
    Check {
        mistake: Mistake::OldCell,
        clause: "the mouse drops each crumb on the cell she left, so the exit gets none",
        is_shown_by: leaves_exit_unmarked,
    },
];

impl Check {
    fn test(&self, seen: &Observation) -> Option<bool> {
        (self.is_shown_by)(seen).filter(|_| seen.attempt.case.lab.mistakes.contains(&self.mistake))
    }

    fn finding(&self) -> Finding {
        Finding::new(self.mistake, self.clause)
    }
}

pub fn in_one(seen: &Observation) -> impl Iterator<Item = Finding> {
    CHECKS.iter().filter(|check| check.test(seen) == Some(true)).map(Check::finding)
}

pub fn in_all(observations: &[Observation]) -> Vec<Finding> {
    let is_proven = |check: &&Check| {
        let mut results = observations.iter().filter_map(|seen| check.test(seen)).peekable();
        results.peek().is_some() && results.all(|is_shown| is_shown)
    };
    CHECKS.iter().filter(is_proven).map(Check::finding).collect()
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
    seen.has_arrived().then_some(printed[seen.attempt.case.goal()] != Symbol::Walker)
}

/// A mouse that marks the cell it has just left marks the start, but not the exit.
fn leaves_exit_unmarked(seen: &Observation) -> Option<bool> {
    let (printed, case) = (seen.attempt.answer()?, seen.attempt.case);
    let has_left_a_start = seen.is_reproduced || printed[case.start()] == Symbol::Mark;
    seen.has_arrived().then_some(printed[case.goal()] == Symbol::Floor && has_left_a_start)
}
