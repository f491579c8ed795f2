//! The problem with an answer, in words: above all, where a route first goes wrong.

use std::collections::HashSet;

use regex::regex;

use crate::grade::attempt::{Attempt, RepeatedLine};
use crate::grade::case::Case;
use crate::grade::judge::{Answer, Printed, Problem};
use crate::grade::printed::{PrintedMaze, Row, Symbol};
use crate::grid::{Cell, Direction, Pose, Position};
use crate::support::text::quoted;

/// The judge's problem, or a special case of it that tells the student more.
pub fn problem(attempt: &Attempt) -> Option<Problem> {
    let problem = attempt.judgement.problem.clone()?;
    let special = match problem {
        Problem::NoMaze => first_columns_only(attempt)
            .or_else(|| object_address(attempt))
            .or_else(|| has_one_cell_a_line(attempt).then_some(Problem::OneCellALine)),
        Problem::OtherMaze => first_columns_only(attempt),
        Problem::OtherCells => marked_wall(attempt),
        _ => None,
    };
    special.or(Some(problem))
}

/// A whole clause for this maze, beginning with a small letter. `None` if the answer is right.
pub fn maze_clause(attempt: &Attempt) -> Option<String> {
    let (case, judgement) = (attempt.case, &attempt.judgement);
    match problem(attempt)? {
        Problem::OtherCells => Some(first_wrong_mark(case, judgement.printed.maze()?)),
        Problem::WrongPrintout => first_wrong_cell(case, judgement.printed.maze()?),
        Problem::OtherRoute => Some(first_wrong_move(case, judgement.answer.as_ref()?)),
        problem => Some(problem.to_string()),
    }
}

/// The same clause, but only if the program gave an answer that can be set beside the right one.
pub fn difference(attempt: &Attempt) -> Option<String> {
    let is_for_this_maze =
        attempt.judgement.problem != Some(Problem::OtherMaze) && attempt.case.test().is_none();
    maze_clause(attempt).filter(|_| attempt.has_answer() && is_for_this_maze)
}

/// For a handout's maze that is cut short on the right: the last lines of the output begin as the
/// maze's last rows do.
fn first_columns_only(attempt: &Attempt) -> Option<Problem> {
    let (case, all) = (attempt.case, attempt.case.maze.size().columns);
    let cells = |line: &RepeatedLine| {
        let symbols = line.text.chars().filter(|&c| Some(c) != case.lab.symbols.separator);
        Vec::from_iter(symbols.map(|symbol| Symbol::read(&case.lab, symbol)))
    };
    let rows = attempt.behaviour.last_lines.iter().map(cells).rev();
    let is_row = |row: &Row| row.len() > 1 && row.iter().all(|symbol| symbol.is_known());
    let rows = Vec::from_iter(rows.skip_while(|row| !is_row(row)).take_while(is_row));
    let printed = rows.iter().map(Vec::len).max().filter(|_| !attempt.has_ended_badly())?;
    let has_the_walls = |(row, right): (&Row, &Row)| {
        let is_wall = |row: &Row, column| row.get(column) == Some(&Symbol::Wall);
        (0..printed).all(|column| is_wall(row, column) == is_wall(right, column))
    };
    let is_the_maze =
        rows.len() > 2 && rows.iter().zip(case.expected.rows.iter().rev()).all(has_the_walls);
    (is_the_maze && printed < all).then_some(Problem::FirstColumnsOnly { printed, all })
}

/// Such as `Maze@7ba4f24f`, `[C@1b6d3586` or `<Maze object at 0x7f3a>`.
fn object_address(attempt: &Attempt) -> Option<Problem> {
    let object = || regex!(r"\[*[\w.$]+;?@[0-9a-f]{5,8}\b|<[\w.]+ object at 0x\w+>");
    // The pattern is slow to compile, so it is used only where it may match.
    let mut lines = attempt.behaviour.last_lines.iter().filter(|it| it.text.contains(['@', '<']));
    let address = lines.find_map(|line| object().find(&line.text))?.as_str();
    let cause = match address.starts_with('<') {
        true => "Python prints an object that has no `__str__` method",
        false => "Java prints an array, or an object that has no `toString` method",
    };
    Some(Problem::ObjectAddress { address: quoted(address), cause })
}

/// Of the walls that have a mark in a handout's maze, the nearest to the start.
fn marked_wall(attempt: &Attempt) -> Option<Problem> {
    let (case, Printed::Answer(printed)) = (attempt.case, &attempt.judgement.printed) else {
        return None;
    };
    let is_wrong = |&at: &Position| case.maze[at] == Cell::Wall && printed[at] == Symbol::Mark;
    let walls = case.maze.size().positions().filter(is_wrong);
    let wall = walls.min_by_key(|at| at.manhattan_distance(case.start()))?;
    Some(Problem::MarkedWall { wall, walker: case.lab.walker })
}

/// As when `println` stands in place of `print`.
fn has_one_cell_a_line(attempt: &Attempt) -> bool {
    let lines = &attempt.behaviour.last_lines;
    let is_one_cell = |line: &RepeatedLine| {
        line.text.trim().parse().is_ok_and(|only| Symbol::read(&attempt.case.lab, only).is_known())
    };
    lines.len() > 3 && lines.iter().all(is_one_cell)
}

/// Where the answer for a lab file leaves the route of the lab's strategy.
fn first_wrong_move(case: &Case, answer: &Answer) -> String {
    let name = case.lab.direction_name;
    let path = answer.path(case).unwrap_or_default();
    let marks = answer.route(case).unwrap_or_default();
    let mut here = case.start();
    for (index, next) in case.moves.iter().enumerate() {
        let taken = path.get(index + 1).copied();
        let differs = match taken {
            Some(taken) => taken != next.position,
            None => !case.is_an_end(next.position) && !marks.contains(&next.position),
        };
        if differs {
            let went = Direction::ALL.into_iter().find(|&way| Some(here.toward(way)) == taken);
            let instead = went.map_or("does not".to_owned(), |way| format!("goes {}", name(way)));
            let right = name(next.heading);
            return format!("at {here} the rule goes {right}, but this route {instead}");
        }
        here = next.position;
    }
    match marks.difference(&case.route).next() {
        Some(extra) => format!("the route enters {extra}, where the rule never goes"),
        None => "the route goes on after the rule's has ended".to_owned(),
    }
}

/// Where a handout's maze leaves the rule's route. Marks show where a walker has been but not when,
/// so this is the first cell along the right route at which they show a difference.
fn first_wrong_mark(case: &Case, printed: &PrintedMaze) -> String {
    let (name, walker) = (case.lab.direction_name, case.lab.walker);
    let (start, goal) = (case.start(), case.goal());
    let is_marked = |at| printed[at].is_written_over();
    let is_extra = |at| is_marked(at) && !case.route.contains(&at) && at != start && at != goal;

    let (mut here, mut passed, mut first_detour) = (start, HashSet::from([start]), None);
    for &Pose { position: next, heading } in &case.moves {
        let (right, onto) = (name(heading), if next == goal { " to the goal" } else { "" });
        let difference =
            |instead| format!("at {here} the rule goes {right}{onto}, but this {walker} {instead}");
        let way_to = |is_sought: &dyn Fn(Position) -> bool| {
            Direction::ALL.into_iter().find(|&way| is_sought(here.toward(way)))
        };
        let detour = way_to(&is_extra);
        let passed_the_cheese = printed[next] == Symbol::Goal && detour.is_some();
        if !is_marked(next) && next != goal || passed_the_cheese {
            let onward = detour.or_else(|| way_to(&|at| is_marked(at) && !passed.contains(&at)));
            return match (onward, first_detour) {
                (Some(way), _) => difference(format!("went {}", name(way))),
                (None, Some(first_detour)) => first_detour,
                (None, None) if here == start => {
                    let instead = marks_away_from_the_route(case, printed);
                    format!("the rule goes {right} from the start, {here}, but {instead}")
                }
                (None, None) => difference("went no further".to_owned()),
            };
        } else if let (Some(way), None) = (detour, &first_detour) {
            first_detour = Some(difference(format!("also left a mark at {}", here.toward(way))));
        }
        here = next;
        passed.insert(here);
    }
    first_detour.unwrap_or_else(|| {
        let extra = case.maze.size().positions().find(|&at| is_extra(at)).unwrap_or(here);
        let place =
            if case.maze[extra] == Cell::Wall { "on a wall" } else { "where the rule never goes" };
        format!("there is a mark at {extra}, {place}")
    })
}

/// For a maze that has no mark beside its start.
fn marks_away_from_the_route(case: &Case, printed: &PrintedMaze) -> String {
    let is_elsewhere = |&at: &Position| printed[at].is_written_over() && !case.is_an_end(at);
    let elsewhere = case.maze.size().positions().find(is_elsewhere);
    let (on_start, on_goal) = (printed[case.start()], printed[case.goal()]);
    match (elsewhere, on_start.is_written_over(), on_goal.is_written_over()) {
        (Some(at), ..) => format!("no cell beside the start has a mark, while {at} has one"),
        (None, true, true) => "only the start and the goal have marks".to_owned(),
        (None, true, false) => {
            format!("the only mark is {} on the start", on_start.described(&case.lab))
        }
        (None, false, _) => "the only mark is on the goal".to_owned(),
    }
}

/// For a handout's maze whose route is right.
fn first_wrong_cell(case: &Case, printed: &PrintedMaze) -> Option<String> {
    let at = case.differences(printed).next()?;
    let [actual, expected] =
        [printed[at], case.expected[at]].map(|symbol| symbol.described(&case.lab));
    Some(format!("the route is right, but {at} shows {actual} in place of {expected}"))
}
