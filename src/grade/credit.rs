//! Partial credit: which parts of one answer are right.

use std::collections::HashSet;

use super::answer::Printed;
use super::attempt::Attempt;
use super::case::Case;
use super::printed_maze::{PrintedMaze, Symbol};
use crate::grid::{Direction, Position};
use crate::lab::AnswerForm;

const MARKS_PERCENT: u32 = 20;
const MESSAGE_PERCENT: u32 = 10;

/// What each part earned, in percent of the maze's points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Credit {
    pub route: u32,
    pub marks: u32,
    pub message: u32,
}

impl Credit {
    pub fn of(attempt: &Attempt) -> Self {
        let full = Credit::full(attempt.case);
        if attempt.passes() {
            return full;
        }
        let has_right_marks = match (&attempt.judgement, &attempt.printed) {
            (Some(judgement), _) => judgement.is_well_marked,
            (None, Printed::Answer(printed)) => is_well_marked(attempt.case, printed),
            (None, _) => false,
        };
        Credit {
            route: if attempt.has_right_route() { full.route } else { 0 },
            marks: if has_right_marks { full.marks } else { 0 },
            message: if attempt.has_message { full.message } else { 0 },
        }
    }

    /// A part that the lab lacks goes to the route. A maze with no route has no marks or message.
    pub fn full(case: &Case) -> Self {
        let is_marked = matches!(case.lab.answer, AnswerForm::ExactMaze | AnswerForm::Marks(_));
        let marks = if is_marked && case.has_route() { MARKS_PERCENT } else { 0 };
        let message = if case.needs_the_message() { MESSAGE_PERCENT } else { 0 };
        Credit { route: 100 - marks - message, marks, message }
    }
}

/// For a built-in lab: it differs from the right answer only in which floor cells have a mark,
/// and its marks are one trail from the start to the goal.
fn is_well_marked(case: &Case, printed: &PrintedMaze) -> bool {
    let is_plain = |symbol| matches!(symbol, Symbol::Floor | Symbol::Mark);
    let is_on_the_way =
        |at: Position| !case.is_an_end(at) && is_plain(printed[at]) && is_plain(case.expected[at]);
    let mut off_the_trail: HashSet<Position> =
        case.maze.size().positions().filter(|&at| printed[at].is_mark()).collect();
    off_the_trail.insert(case.goal());
    off_the_trail.remove(&case.start());
    let mut to_visit = vec![case.start()];
    while let Some(here) = to_visit.pop() {
        let beside = Direction::ALL.map(|way| here.toward(way));
        to_visit.extend(beside.into_iter().filter(|next| off_the_trail.remove(next)));
    }
    off_the_trail.is_empty() && case.differences(printed).all(is_on_the_way)
}
