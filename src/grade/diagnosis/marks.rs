//! Mistakes in what is printed, whatever the route.

use super::Trial;
use super::mistake::{Finding, Mistake};
use crate::grade::Lab;
use crate::grade::answer::Printed;
use crate::grade::sheet::Glyph;

struct Check {
    lab: Lab,
    mistake: Mistake,
    clause: &'static str,
    /// Whether a trial shows the mistake; `None` if it can't tell either way.
    is_shown_by: fn(&Trial) -> Option<bool>,
}

const CHECKS: [Check; 5] = [
    Check {
        lab: Lab::Rat,
        mistake: Mistake::Transposed,
        clause: "the maze is printed with its rows as columns",
        is_shown_by: is_transposed,
    },
    Check {
        lab: Lab::Rat,
        mistake: Mistake::NoStart,
        clause: "the rat leaves no `*` on the start",
        is_shown_by: leaves_start_bare,
    },
    Check {
        lab: Lab::Rat,
        mistake: Mistake::NoAmpersand,
        clause: "the rat is not shown as `&` on the cheese",
        is_shown_by: lacks_ampersand,
    },
    Check {
        lab: Lab::Rat,
        mistake: Mistake::NoMessage,
        clause: "the message \"Munch! Munch! Munch!\" is missing",
        is_shown_by: |trial| trial.has_arrived().then_some(!trial.attempt.has_message),
    },
    Check {
        lab: Lab::Mouse,
        mistake: Mistake::OldCell,
        clause: "the mouse drops each crumb on the cell she left, so the exit gets none",
        is_shown_by: leaves_exit_bare,
    },
];

impl Check {
    fn test(&self, trial: &Trial) -> Option<bool> {
        (self.is_shown_by)(trial).filter(|_| trial.attempt.case.lab == self.lab)
    }

    fn finding(&self) -> Finding {
        self.mistake.said(self.clause)
    }
}

pub fn in_one(trial: &Trial) -> impl Iterator<Item = Finding> {
    CHECKS.iter().filter(|check| check.test(trial) == Some(true)).map(Check::finding)
}

pub fn in_all(trials: &[Trial]) -> Vec<Finding> {
    let is_proven = |check: &&Check| {
        let mut evidence = trials.iter().filter_map(|trial| check.test(trial)).peekable();
        evidence.peek().is_some() && evidence.all(|is_shown| is_shown)
    };
    CHECKS.iter().filter(is_proven).map(Check::finding).collect()
}

fn is_transposed(trial: &Trial) -> Option<bool> {
    trial.attempt.answer().map(|_| matches!(trial.attempt.printed, Printed::TransposedAnswer(_)))
}

/// It counts only if the rat did set out from the start.
fn leaves_start_bare(trial: &Trial) -> Option<bool> {
    let (sheet, case) = (trial.attempt.answer()?, trial.attempt.case);
    let has_set_out =
        trial.attempt.has_right_route() || sheet[case.moves.first()?.position].is_written_over();
    has_set_out.then_some(sheet[case.start()] == Glyph::Floor)
}

fn lacks_ampersand(trial: &Trial) -> Option<bool> {
    let sheet = trial.attempt.answer()?;
    trial.has_arrived().then_some(sheet[trial.attempt.case.goal()] != Glyph::Rat)
}

/// Crumbs dropped behind her cover the start but not the exit.
fn leaves_exit_bare(trial: &Trial) -> Option<bool> {
    let (sheet, case) = (trial.attempt.answer()?, trial.attempt.case);
    let has_left_a_start = trial.is_reproduced || sheet[case.start()] == Glyph::Mark;
    trial.has_arrived().then_some(sheet[case.goal()] == Glyph::Floor && has_left_a_start)
}
