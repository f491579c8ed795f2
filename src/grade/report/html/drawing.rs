//! The right route beside a student's, as small inline SVGs. One unit is one cell.

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::grade::answer::Printed;
use crate::grade::case::Case;
use crate::grade::results::MazeResult;
use crate::grid::{Cell, Maze, Position};

/// In cells. A longer side would be too fine to read at this size.
const LONGEST_SIDE: usize = 101;

type Cells = BTreeSet<Position>;

pub fn side_by_side(result: &MazeResult) -> Markup {
    let case = result.case;
    let size = case.maze.size();
    if size.rows.max(size.columns) > LONGEST_SIDE {
        return html! { p.quiet { (case.name) " is too large to draw here." } };
    }
    let right: Cells = size.positions().filter(|&at| case.expected[at].is_mark()).collect();
    let hers = marked_cells(result);
    html! {
        div.pair {
            figure {
                (picture(case, "The right route", html! { (dots("right", right.iter())) }))
                figcaption { "Right, on " (case.name) }
            }
            figure {
                @if let Some(hers) = &hers {
                    (picture(case, "The program's route", html! {
                        (dots("right", hers.intersection(&right)))
                        (dots("extra", hers.difference(&right)))
                        (rings(right.difference(hers)))
                    }))
                    figcaption { "This program" }
                } @else {
                    div.empty { "The program gave no route to draw." }
                }
            }
        }
    }
}

fn marked_cells(result: &MazeResult) -> Option<Cells> {
    let (Printed::Answer(printed) | Printed::TransposedAnswer(printed)) = &result.printed else {
        return None;
    };
    let case = result.case;
    let is_wrong = |at| case.differences(printed).any(|wrong| wrong == at);
    let is_marked = |&at: &Position| match at == case.start() || at == case.goal() {
        true => !is_wrong(at),
        false => printed[at].is_written_over(),
    };
    Some(case.maze.size().positions().filter(is_marked).collect())
}

fn picture(case: &Case, description: &str, route: Markup) -> Markup {
    let size = case.maze.size();
    let square = |class, at: Position| html! { rect class=(class) x=(at.column) y=(at.row) width="1" height="1" {} };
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
