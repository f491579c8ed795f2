//! Checking a maze with its route marked.

use std::collections::{HashMap, VecDeque};

use super::answer::MarkedMaze;
use super::problem::Problem;
use crate::grade::case::Case;
use crate::grid::{Cell, Direction, Position};
use crate::lab::{Marks, Rule};

pub fn check(printed: &MarkedMaze, wanted: &Marks, case: &Case) -> Result<(), Problem> {
    if printed.is_transposed {
        return Err(Problem::Transposed);
    }
    check_route(printed, case)?;
    check_symbols(printed, wanted)
}

/// Whether the marks would be right if the route were.
pub fn is_well_marked(printed: &MarkedMaze, wanted: &Marks, case: &Case) -> bool {
    let is_a_trail =
        matches!(check_route(printed, case), Ok(()) | Err(Problem::NotShortest { .. }))
            || check_route(printed, case) == Err(Problem::OtherRoute)
                && distances(printed, case).len() == printed.marks.len() + 2;
    is_a_trail && !printed.is_transposed && check_symbols(printed, wanted).is_ok()
}

fn check_symbols(printed: &MarkedMaze, wanted: &Marks) -> Result<(), Problem> {
    let missing = |wanted: Option<char>, found: char| {
        wanted.filter(|wanted| !wanted.eq_ignore_ascii_case(&found))
    };
    if let Some(mark) = printed.other_mark {
        Err(Problem::OtherMark(mark))
    } else if let Some(wanted) = missing(wanted.start, printed.on_start) {
        Err(Problem::StartMark { found: printed.on_start, wanted })
    } else if let Some(wanted) = missing(wanted.goal, printed.on_goal) {
        Err(Problem::GoalMark { found: printed.on_goal, wanted })
    } else {
        Ok(())
    }
}

pub fn joins_the_ends(printed: &MarkedMaze, case: &Case) -> bool {
    distances(printed, case).contains_key(&case.goal())
}

fn check_route(printed: &MarkedMaze, case: &Case) -> Result<(), Problem> {
    let marks = &printed.marks;
    if let Some(&wall) = marks.iter().find(|&&at| case.maze[at] == Cell::Wall) {
        return Err(Problem::ThroughWall(wall));
    }
    let distances = distances(printed, case);
    let apart = marks.iter().find(|mark| !distances.contains_key(mark));
    if !distances.contains_key(&case.goal()) {
        let farthest = distances.iter().max_by_key(|&(position, distance)| (distance, position));
        return Err(match (apart, farthest) {
            (Some(&apart), _) => Problem::LooseMark(apart),
            (None, Some((&end, _))) if !marks.is_empty() => Problem::StopsShort(end),
            (None, _) => Problem::NoMarks,
        });
    }
    if let Rule::Strategy(_) = case.lab.rule {
        return if *marks == case.route { Ok(()) } else { Err(Problem::OtherRoute) };
    }
    let joined_sides = |at: Position| {
        Direction::ALL.iter().filter(|&&side| distances.contains_key(&at.toward(side))).count()
    };
    if let Some(&loose) = apart.or_else(|| marks.iter().find(|&&at| joined_sides(at) < 2)) {
        return Err(Problem::LooseMark(loose));
    }
    let (steps, shortest) = (marks.len() + 1, case.moves.len().max(1));
    match case.lab.rule {
        Rule::Shortest if steps > shortest => Err(Problem::NotShortest { steps, shortest }),
        _ => Ok(()),
    }
}

/// The steps from the start to each cell that can be reached along the marks.
fn distances(printed: &MarkedMaze, case: &Case) -> HashMap<Position, usize> {
    let mut distances = HashMap::from([(case.start(), 0)]);
    let mut queue = VecDeque::from([case.start()]);
    while let Some(here) = queue.pop_front() {
        for next in Direction::ALL.map(|direction| here.toward(direction)) {
            if (printed.marks.contains(&next) || next == case.goal())
                && !distances.contains_key(&next)
            {
                distances.insert(next, distances[&here] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}
