//! Checking an answer that gives its cells in order, or only their number.

use super::answer::{are_neighbours, path_from};
use super::problem::Problem;
use crate::grade::case::Case;
use crate::grid::{Cell, Position};
use crate::lab::{Counts, Rule};

pub fn check_moves(path: &[Position], case: &Case) -> Result<(), Problem> {
    let start = case.start();
    // Each move down in place of right, up in place of left, and so on.
    let swapped = |at: &Position| Position {
        row: start.row.wrapping_add(at.column.wrapping_sub(start.column)),
        column: start.column.wrapping_add(at.row.wrapping_sub(start.row)),
    };
    let is_right_if_swapped = || check(&Vec::from_iter(path.iter().map(swapped)), case).is_ok();
    match check(path, case) {
        Err(Problem::ThroughWall(_) | Problem::StopsShort(_)) if is_right_if_swapped() => {
            Err(Problem::Transposed)
        }
        result => result,
    }
}

pub fn check_cells(printed: &[Position], case: &Case) -> Result<(), Problem> {
    let count_from = case.lab.maze.count_from;
    let check_as = |cells: &[Position], first| check(&path_from(cells, first, case.start()), case);
    let Err(problem) = check_as(printed, count_from) else { return Ok(()) };
    if matches!(problem, Problem::NotShortest { .. } | Problem::OtherRoute) {
        return Err(problem);
    }
    let transposed =
        Vec::from_iter(printed.iter().map(|at| Position { row: at.column, column: at.row }));
    let backwards = Vec::from_iter(printed.iter().rev().copied());
    Err(if check_as(printed, 1 - count_from).is_ok() {
        Problem::CountedFrom(1 - count_from)
    } else if check_as(&transposed, count_from).is_ok() {
        Problem::Transposed
    } else if check_as(&backwards, count_from).is_ok() {
        Problem::Backwards
    } else {
        problem
    })
}

pub fn check_length(said: i64, counts: Counts, case: &Case) -> Result<(), Problem> {
    let (steps, right) = (case.moves.len(), counts.length_of(case.moves.len()));
    let extra = said.saturating_sub(right as i64);
    Err(match extra {
        0 => return Ok(()),
        -1 | 1 => Problem::LengthOffByOne { said, right },
        // Two routes between the same cells always differ by an even number of steps.
        2.. if extra % 2 == 0 && matches!(case.lab.rule, Rule::Shortest) => {
            Problem::NotShortest { steps: steps.saturating_add(extra as usize), shortest: steps }
        }
        _ => Problem::WrongLength { said, right },
    })
}

fn check(path: &[Position], case: &Case) -> Result<(), Problem> {
    if path.first() != Some(&case.start()) {
        return Err(Problem::WrongFirstCell);
    }
    let mut end = case.start();
    for &next in &path[1..] {
        if !are_neighbours(end, next) && case.maze.size().contains(next) {
            return Err(Problem::Jumps { from: end, to: next });
        } else if case.maze[next] == Cell::Wall {
            return Err(Problem::ThroughWall(next));
        }
        end = next;
    }
    let (steps, shortest) = (path.len() - 1, case.moves.len());
    let is_the_rules = || path[1..].iter().eq(case.moves.iter().map(|pose| &pose.position));
    match case.lab.rule {
        _ if end != case.goal() && path.contains(&case.goal()) => Err(Problem::PassesGoal),
        _ if end != case.goal() => Err(Problem::StopsShort(end)),
        Rule::Shortest if steps > shortest => Err(Problem::NotShortest { steps, shortest }),
        Rule::Strategy(_) if !is_the_rules() => Err(Problem::OtherRoute),
        _ => Ok(()),
    }
}
