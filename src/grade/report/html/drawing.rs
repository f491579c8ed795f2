//! The right route beside a student's, as small inline SVGs. One unit is one cell.

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::grade::answer::Printed;
use crate::grade::case::Case;
use crate::grade::results::MazeResult;
use crate::grid::{Cell, Maze, Position};
use crate::lab::{AnswerForm, Rule};

/// In cells. A longer side would be too fine to read at this size.
const LONGEST_SIDE: usize = 101;

type Cells = BTreeSet<Position>;

pub fn side_by_side(result: &MazeResult) -> Markup {
    let case = result.case;
    let size = case.maze.size();
    if size.rows.max(size.columns) > LONGEST_SIDE {
        return html! { p.quiet { "That maze is too large to draw here." } };
    }
    let right: Cells = size.positions().filter(|&at| case.expected[at].is_mark()).collect();
    let caption = match case.lab.rule {
        _ if !case.has_route() => "There is no route",
        Rule::Any => "One right route",
        Rule::Shortest => "One shortest route",
        Rule::Strategy(_) => "The right route",
    };
    html! {
        div.pair {
            (figure(case, caption, dots("right", right.iter())))
            @if let Some(hers) = marked_cells(result) {
                (figure(case, "This program's", compared(case, &hers, &right)))
            } @else if matches!(case.lab.answer, AnswerForm::Length { .. } | AnswerForm::YesNo(_)) {
                // Such a lab asks for no route, so none is missing.
            } @else {
                div.empty { "The program gave no route to draw." }
            }
        }
    }
}

fn marked_cells(result: &MazeResult) -> Option<Cells> {
    let (Printed::Answer(printed) | Printed::TransposedAnswer(printed)) = &result.printed else {
        return None;
    };
    let case = result.case;
    let is_right = |at| case.differences(printed).all(|wrong| wrong != at);
    let is_marked = |&at: &Position| match case.is_an_end(at) {
        true => case.expected[at].is_mark() && is_right(at),
        false => printed[at].is_written_over(),
    };
    Some(case.maze.size().positions().filter(is_marked).collect())
}

/// Where several routes are right, hers may differ from ours, and only a wall is surely wrong.
fn compared(case: &Case, hers: &Cells, right: &Cells) -> Markup {
    let is_only_route = matches!(case.lab.rule, Rule::Strategy(_)) && case.has_route();
    let is_allowed = |at: &&Position| match is_only_route {
        true => right.contains(at),
        false => case.maze[**at] != Cell::Wall,
    };
    html! {
        (dots("right", hers.iter().filter(is_allowed)))
        (dots("extra", hers.iter().filter(|at| !is_allowed(at))))
        @if is_only_route { (rings(right.difference(hers))) }
    }
}

fn figure(case: &Case, caption: &str, route: Markup) -> Markup {
    html! { figure { (picture(case, caption, route)) figcaption { (caption) } } }
}

fn picture(case: &Case, description: &str, route: Markup) -> Markup {
    let size = case.maze.size();
    html! {
        svg viewBox={ "0 0 " (size.columns) " " (size.rows) } role="img" aria-label=(description) {
            rect.floor width=(size.columns) height=(size.rows) {}
            path.wall d=(walls(&case.maze)) {}
            (square("start", case.start()))
            @for &goal in case.maze.goals() { (square("goal", goal)) }
            (route)
        }
    }
}

fn square(class: &str, at: Position) -> Markup {
    html! { rect class=(class) x=(at.column) y=(at.row) width="1" height="1" {} }
}

/// A rectangle for each run of walls in a row.
fn walls(maze: &Maze) -> String {
    let walls: Vec<Position> =
        maze.size().positions().filter(|&at| maze[at] == Cell::Wall).collect();
    let runs =
        walls.chunk_by(|left, right| left.row == right.row && left.column + 1 == right.column);
    runs.map(|run| format!("M{} {}h{2}v1h-{2}z", run[0].column, run[0].row, run.len())).collect()
}

/// A line of no length with round ends is a dot.
fn dots<'a>(class: &str, cells: impl Iterator<Item = &'a Position>) -> Markup {
    let path: String = cells.map(|at| format!("M{}.5 {}.5h0", at.column, at.row)).collect();
    html! { path class={ "dots " (class) } d=(path) {} }
}

fn rings<'a>(cells: impl Iterator<Item = &'a Position>) -> Markup {
    let ring = |at: &Position| format!("M{}.25 {}.5a.25 .25 0 1 0 0-.01z", at.column, at.row);
    html! { path.missed d=(cells.map(ring).collect::<String>()) {} }
}
