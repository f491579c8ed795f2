//! Cells or a length, as the answer for a lab file: finding them, and checking them and moves.
//!
//! The *label* of a match is the letters before it on its line. It tells `Goal: (3, 5)` from the
//! route's own cells, and `Visited: 40` from the length.

use std::collections::HashSet;

use regex::{Match, Regex};

use super::answer::{Answer, LastAnswer, Problem, are_neighbours, path_from};
use crate::grade::case::Case;
use crate::grade::printed::swapped;
use crate::grid::{Cell, Position};
use crate::lab::{Counts, Rule};

/// A label is sought only this many bytes away, since a line may be endless.
const NEARBY: usize = 60;
/// Text that has numbers, and no length. A pattern that matches it would match any number.
const TEXT_WITH_NUMBERS: &str = "size 12 by 12";
/// A number with one of these after it is no length.
const UNITS: &str = "s ms us µs ns sec secs second seconds milliseconds nanoseconds";

/// A line of the output, and where it ends.
pub struct OutputLine<'a> {
    pub text: &'a str,
    pub end: usize,
}

pub fn lines_from_last(output: &str) -> impl Iterator<Item = OutputLine<'_>> {
    let mut next_end = output.len();
    output.rsplit('\n').map(move |text| {
        let end = next_end;
        next_end = end.saturating_sub(text.len() + 1);
        OutputLine { text, end }
    })
}

/// The end of the line that leads up to this place.
pub fn line_before(output: &str, place: usize) -> &str {
    let text = &output[output.floor_char_boundary(place.saturating_sub(NEARBY))..place];
    text.rsplit('\n').next().unwrap_or(text)
}

/// The beginning of the rest of the line.
pub fn line_after(output: &str, place: usize) -> &str {
    let text = &output[place..output.floor_char_boundary(place + NEARBY)];
    text.split('\n').next().unwrap_or(text)
}

/// `Shortest path:` and `Solvable:` do, and `Visited:` and `Maze valid:` don't.
pub fn names_the_answer(label: &str) -> bool {
    let words = ["shortest", "path", "route", "length", "solv", "solution", "answer", "result"];
    words.iter().any(|word| label.to_lowercase().contains(word))
}

pub fn letters_of(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).collect()
}

/// Other cells may be printed too, as in "from (1, 1) to (5, 7)". The answer is the last list that
/// leads from the start to a goal, or else the last in which each cell is beside the one before.
pub fn find_cells(output: &str, pattern: &Regex, case: &Case) -> Option<LastAnswer> {
    let mut end = 0;
    let mut lists: Vec<CellList> = Vec::new();
    for found in pattern.captures_iter(output) {
        let number = |name| found.name(name)?.as_str().trim().parse::<i64>().ok();
        let (Some(row), Some(column)) = (number("row"), number("column")) else { continue };
        // A negative number becomes a position that no grid holds.
        let cell = Position { row: row as usize, column: column as usize };
        let label = letters_of(line_before(&output[end..], found.get_match().start() - end));
        end = found.get_match().end();
        match lists.last_mut() {
            Some(list) if label.is_empty() || label == list.label => {
                list.is_closed |= label.is_empty();
                list.cells.push(cell);
            }
            _ => lists.push(CellList { label, cells: vec![cell], is_closed: false }),
        }
    }
    for list in &mut lists {
        list.cells.dedup();
        let runs = list.cells.chunk_by_mut(|&one, &next| are_neighbours(one, next));
        for run in runs.take_while(|_| case.lab.allows_backwards) {
            let first = path_from(&run[..1], case.lab.maze.count_from, case.start()).pop();
            if first.is_some_and(|at| case.is_a_goal(at)) {
                run.reverse();
            }
        }
    }
    let cells_of = |lists: &[CellList]| {
        let mut cells = Vec::from_iter(lists.iter().flat_map(|list| list.cells.iter().copied()));
        cells.dedup();
        cells
    };
    let joined = lists.chunk_by(|one, next| !one.is_closed && !next.is_closed).map(cells_of);
    let (joined, cells) = (Vec::from_iter(joined), cells_of(&lists));

    let is_whole = |run: &&[Position]| {
        let path = path_from(run, case.lab.maze.count_from, case.start());
        path[0] == case.start() && case.is_a_goal(path[path.len() - 1])
    };
    // A later list under the same label takes the place of a whole route.
    let mut later_labels = HashSet::new();
    let whole = lists.iter().rev().find_map(|list| {
        let is_last_of_its_label = later_labels.insert(&list.label);
        let mut runs = list.cells.chunk_by(|&one, &next| are_neighbours(one, next));
        let last = runs.clone().rfind(|run| run.len() > 1).or(runs.next_back());
        last.filter(|run| is_last_of_its_label && is_whole(run))
    });
    let runs =
        joined.iter().flat_map(|cells| cells.chunk_by(|&one, &next| are_neighbours(one, next)));
    let runs = Vec::from_iter(runs.filter(|run| run.len() > 1));
    // Where each cell has words of its own, as in `go north to (1, 2)`, the route spans the labels.
    let spanning =
        runs.iter().copied().rfind(is_whole).filter(|_| lists.len() > 2 && whole.is_none());
    let mut readings = Vec::from_iter(whole.or(spanning));
    match runs[..] {
        [only] => readings.push(only),
        // If the last run is wrong too, the jump between two runs is the mistake to tell.
        [.., last] if readings.is_empty() => {
            readings.extend(joined.iter().rfind(|cells| cells.len() > 1).map(|it| &it[..]));
            readings.push(last);
        }
        [] if !cells.is_empty() => readings.push(&cells),
        _ => {}
    }
    LastAnswer::new(readings.iter().map(|run| Answer::Cells(run.to_vec())).collect(), end, false)
}

/// Cells that follow each other under one label.
struct CellList {
    label: String,
    cells: Vec<Position>,
    /// One label stands before several cells, so a cell under the next label does not continue them.
    is_closed: bool,
}

/// Of each label's last match, we prefer one whose label names the answer, then one that could be a
/// length in this maze, and then the last. A pattern such as `(\d+)` also takes counts and sizes:
/// then a number alone on its line is the answer, and without one, any label's last number may be.
pub fn find_length(
    output: &str,
    pattern: &Regex,
    counts: Counts,
    case: &Case,
) -> Option<LastAnswer> {
    let file = String::from_utf8_lossy(&case.text);
    let rows: HashSet<&str> = file.lines().map(str::trim).filter(|row| row.len() > 2).collect();
    let mut numbers = Vec::from_iter(pattern.captures_iter(output).filter_map(|found| {
        PrintedNumber::read(output, found.get(1)?).filter(|number| !rows.contains(&*number.line))
    }));
    let mut labels = HashSet::new();
    numbers.reverse();
    numbers.retain(|number| labels.insert(number.label.clone()));

    let nearest = case.maze.goals().iter().map(|goal| goal.manhattan_distance(case.start())).min();
    let longest = case.maze.size().cells().max(case.moves.len()) + 1;
    let possible = nearest.unwrap_or(0) as i64 - 1..=longest as i64;
    let is_named = |number: &PrintedNumber| names_the_answer(&number.label);
    numbers.sort_by_key(|number| (!is_named(number), !possible.contains(&number.value)));
    let takes_any_number = takes_any_number(pattern);
    let alone = numbers.iter().position(|number| number.label.is_empty());
    let chosen = match alone {
        Some(index) if takes_any_number => &numbers[index..=index],
        None if takes_any_number && !numbers.iter().any(is_named) => &numbers[..],
        None if takes_any_number => &numbers[..numbers.partition_point(is_named)],
        _ => numbers.get(..1)?,
    };
    Some(LastAnswer {
        readings: chosen.iter().map(|it| Answer::Length(it.value, counts)).collect(),
        end: chosen.first()?.end,
        // The words for "no route" are struck out with `~`, as in `No path after 27 steps`.
        is_doubtful: takes_any_number && alone.is_none() || chosen[0].label.contains("~~"),
    })
}

pub fn takes_any_number(pattern: &Regex) -> bool {
    pattern.is_match(TEXT_WITH_NUMBERS)
}

struct PrintedNumber {
    value: i64,
    end: usize,
    /// As much of its line as is nearby.
    line: String,
    /// The line without numbers and spaces, with a `#` in this number's place. Empty if it is alone.
    label: String,
}

impl PrintedNumber {
    /// `None` for a time, or a part of something else, such as `0.25`, `12:30` or `maze1.txt`.
    fn read(output: &str, found: Match) -> Option<Self> {
        let (before, after) = (line_before(output, found.start()), line_after(output, found.end()));
        let digits = found.as_str().trim().trim_end_matches('.');
        let value = digits.strip_suffix(".0").unwrap_or(digits).replace(',', "").parse().ok()?;
        let is_digit = |c: char| c.is_ascii_digit();
        let after =
            after.strip_prefix(".0").filter(|rest| !rest.starts_with(is_digit)).unwrap_or(after);
        let next_word = after.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        let is_a_part =
            before.strip_suffix(['.', ':']).is_some_and(|rest| rest.ends_with(is_digit))
                || after.strip_prefix(['.', ':']).is_some_and(|rest| rest.starts_with(is_digit))
                || after.starts_with(".txt");
        if is_a_part || after.starts_with('%') || UNITS.split(' ').any(|it| it == next_word) {
            return None;
        }
        let line = format!("{before}{}{after}", found.as_str()).trim().to_owned();
        let shape = |text: &str| text.replace(|c: char| is_digit(c) || c.is_whitespace(), "");
        let is_alone = before.trim().is_empty() && after.trim_end_matches(['.', ' ']).is_empty();
        let label =
            if is_alone { String::new() } else { format!("{}#{}", shape(before), shape(after)) };
        Some(PrintedNumber { value, end: found.end(), line, label })
    }
}

pub fn check_moves(path: &[Position], case: &Case) -> Result<(), Problem> {
    let start = case.start();
    // Each move down in place of right, up in place of left, and so on.
    let mirrored = |at: &Position| Position {
        row: start.row.wrapping_add(at.column.wrapping_sub(start.column)),
        column: start.column.wrapping_add(at.row.wrapping_sub(start.row)),
    };
    let is_right_if_swapped =
        || check_path(&Vec::from_iter(path.iter().map(mirrored)), case).is_ok();
    match check_path(path, case) {
        Err(Problem::ThroughWall(_) | Problem::OffTheEdge | Problem::StopsShort { .. })
            if is_right_if_swapped() =>
        {
            Err(Problem::Transposed)
        }
        result => result,
    }
}

pub fn check_cells(printed: &[Position], case: &Case) -> Result<(), Problem> {
    let count_from = case.lab.maze.count_from;
    let check_as =
        |cells: &[Position], first| check_path(&path_from(cells, first, case.start()), case);
    let Err(problem) = check_as(printed, count_from) else { return Ok(()) };
    if matches!(problem, Problem::NotShortest { .. } | Problem::OtherRoute) {
        return Err(problem);
    }
    let transposed = Vec::from_iter(printed.iter().copied().map(swapped));
    let backwards = Vec::from_iter(printed.iter().rev().copied());
    Err(if check_as(printed, 1 - count_from).is_ok() {
        Problem::CountedFrom { first: 1 - count_from, right: count_from }
    } else if check_as(&transposed, count_from).is_ok() {
        Problem::Transposed
    } else if check_as(&backwards, count_from).is_ok() {
        Problem::Backwards
    } else {
        problem
    })
}

pub fn check_length(
    said: i64,
    counts: Counts,
    of_route: Option<usize>,
    case: &Case,
) -> Result<(), Problem> {
    let right = counts.length_of(of_route.unwrap_or(case.moves.len()));
    let counted = match counts {
        Counts::Cells => "cells, with the start and the goal",
        Counts::Steps => "steps from cell to cell, with the one onto the goal",
    };
    let extra = said.saturating_sub(right as i64);
    Err(match extra {
        0 => return Ok(()),
        -1 | 1 => Problem::LengthOffByOne { said, right, counted },
        _ if of_route.is_some() => Problem::OtherLength { said, right },
        // Two routes between the same cells always differ by an even number of steps.
        2.. if extra % 2 == 0 && matches!(case.lab.rule, Rule::Shortest) => {
            Problem::LongerLength { said, right, counts }
        }
        _ => Problem::WrongLength { said, right },
    })
}

fn check_path(path: &[Position], case: &Case) -> Result<(), Problem> {
    if path.first() != Some(&case.start()) {
        return Err(Problem::WrongFirstCell(case.start()));
    }
    let mut end = case.start();
    for &next in &path[1..] {
        if !case.maze.size().contains(next) {
            return Err(Problem::OffTheEdge);
        } else if !are_neighbours(end, next) {
            return Err(Problem::Jumps { from: end, to: next });
        } else if case.maze[next] == Cell::Wall {
            return Err(Problem::ThroughWall(next));
        }
        end = next;
    }
    let (steps, shortest, goal) = (path.len() - 1, case.moves.len(), case.goal());
    match case.lab.rule {
        _ if !case.is_a_goal(end) && path.contains(&goal) => Err(Problem::PassesGoal(goal)),
        _ if !case.is_a_goal(end) => Err(Problem::StopsShort { end, goal }),
        Rule::Shortest if steps > shortest => Err(Problem::NotShortest { steps, shortest }),
        Rule::Strategy(_) if path != case.path() => Err(Problem::OtherRoute),
        _ => Ok(()),
    }
}
