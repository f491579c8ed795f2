//! Where a printed route first leaves the right one.

use std::collections::HashSet;

use crate::grade::attempt::Attempt;
use crate::grade::case::Case;
use crate::grade::printed_maze::{PrintedMaze, Symbol};
use crate::grid::{Cell, Direction, Position};

/// For a printed maze whose route is wrong. Marks show where a walker has been but not when, so this is
/// the first cell along the right route at which they show a difference.
pub fn describe(case: &Case, printed: &PrintedMaze) -> String {
    let lab = &*case.lab;
    let is_marked = |at: Position| printed[at].is_written_over();
    let is_extra = |at: Position| {
        is_marked(at) && !case.route.contains(&at) && at != case.start() && at != case.goal()
    };
    let way_to = |from: Position, is_sought: &dyn Fn(Position) -> bool| {
        Direction::ALL.into_iter().find(|&way| is_sought(from.toward(way)))
    };
    let difference = |from: Position, right: Direction, instead: &str| {
        let onto = if from.toward(right) == case.goal() { " to the goal" } else { "" };
        format!(
            "at {from} the rule goes {}{onto}, but this {} {instead}",
            (lab.direction_name)(right),
            lab.walker
        )
    };

    let mut here = case.start();
    let mut passed = HashSet::from([here]);
    let mut first_detour = None;
    for next in &case.moves {
        let went = |way| format!("went {}", (lab.direction_name)(way));
        let passed_the_cheese =
            printed[next.position] == Symbol::Goal && way_to(here, &is_extra).is_some();
        if !is_marked(next.position) && next.position != case.goal() || passed_the_cheese {
            let onward = way_to(here, &is_extra)
                .or_else(|| way_to(here, &|at| is_marked(at) && !passed.contains(&at)));
            return match (onward, first_detour) {
                (Some(way), _) => difference(here, next.heading, &went(way)),
                (None, Some(detour)) => detour,
                (None, None) if here == case.start() => {
                    difference(here, next.heading, "did not set out from there")
                }
                (None, None) => difference(here, next.heading, "went no further"),
            };
        }
        if first_detour.is_none() {
            first_detour = way_to(here, &is_extra).map(|way| {
                difference(here, next.heading, &format!("also left a mark at {}", here.toward(way)))
            });
        }
        here = next.position;
        passed.insert(here);
    }
    first_detour.unwrap_or_else(|| {
        let extra = case.maze.size().positions().find(|&at| is_extra(at)).unwrap_or(here);
        let place =
            if case.maze[extra] == Cell::Wall { "on a wall" } else { "where the rule never goes" };
        format!("there is a mark at {extra}, {place}")
    })
}

/// For a printed maze whose route is right and whose mistake has no name.
pub fn first_wrong_cell(attempt: &Attempt) -> Option<String> {
    let (case, printed) = (attempt.case, attempt.answer()?);
    let at = case.differences(printed).next()?;
    let [actual, expected] =
        [printed[at], case.expected[at]].map(|symbol| symbol.described(&case.lab));
    Some(format!("the route is right, but {at} shows {actual} in place of {expected}"))
}
