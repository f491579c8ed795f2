//! Where a printed route first leaves the right one.

use std::collections::HashSet;

use crate::grade::Case;
use crate::grade::attempt::Attempt;
use crate::grade::sheet::Sheet;
use crate::grid::{Cell, Direction, Position};

/// For a sheet whose route is wrong. Marks show where a walker has been but not when, so this is
/// the first cell along the right route at which they show a difference.
pub fn describe(case: &Case, sheet: &Sheet) -> String {
    let lab = case.lab;
    let is_marked = |at: Position| sheet[at].is_written_over();
    let is_stray = |at: Position| {
        is_marked(at) && !case.route.contains(&at) && at != case.start() && at != case.goal()
    };
    let way_to = |from: Position, is_sought: &dyn Fn(Position) -> bool| {
        Direction::ALL.into_iter().find(|&way| is_sought(from.toward(way)))
    };
    let parting = |from: Position, right: Direction, deed: &str| {
        format!("at {from} the rule goes {}, but this {lab} {deed}", lab.word_for(right))
    };

    let mut here = case.start();
    let mut passed = HashSet::from([here]);
    let mut first_detour = None;
    for next in &case.moves {
        let went = |way| format!("went {}", lab.word_for(way));
        if !is_marked(next.position) && next.position != case.goal() {
            let onward = way_to(here, &is_stray)
                .or_else(|| way_to(here, &|at| is_marked(at) && !passed.contains(&at)));
            return match (onward, first_detour) {
                (Some(way), _) => parting(here, next.heading, &went(way)),
                (None, Some(detour)) => detour,
                (None, None) if here == case.start() => {
                    parting(here, next.heading, "did not set out from there")
                }
                (None, None) => parting(here, next.heading, "went no further"),
            };
        }
        if first_detour.is_none() {
            first_detour = way_to(here, &is_stray)
                .map(|way| parting(here, next.heading, &format!("also {}", went(way))));
        }
        here = next.position;
        passed.insert(here);
    }
    first_detour.unwrap_or_else(|| {
        let stray = case.maze.size().positions().find(|&at| is_stray(at)).unwrap_or(here);
        let ground =
            if case.maze[stray] == Cell::Wall { "on a wall" } else { "where the rule never goes" };
        format!("there is a mark at {stray}, {ground}")
    })
}

/// For a sheet whose route is right and whose fault has no name.
pub fn first_wrong_cell(attempt: &Attempt) -> Option<String> {
    let (case, sheet) = (attempt.case, attempt.answer()?);
    let at = case.differences(sheet).next()?;
    let [printed, expected] = [sheet[at], case.expected[at]].map(|glyph| glyph.described(case.lab));
    Some(format!("the route is right, but {at} shows {printed} in place of {expected}"))
}
