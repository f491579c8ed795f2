//! A maze's right answer as text: what a right program could print.

use std::io::{self, Write};

use super::case::Case;
use crate::formats::{self, Overrides};
use crate::grid::{Cell, Position};
use crate::lab::{AnswerForm, Marks};
use crate::strategies;
use crate::view::colour::ColourMode;
use crate::view::report;
use crate::view::route::RouteWriter;
use crate::walk::Keep;

/// Where the lab finds an answer by a pattern, this gives the answer without the pattern's words.
pub fn write(case: &Case, out: &mut dyn Write) -> io::Result<()> {
    let lab = &case.lab;
    if let Some(words) = lab.no_route.as_ref().filter(|_| !case.has_route()) {
        return writeln!(out, "{}", words.text);
    }
    if let Some(message) = lab.message.as_ref().filter(|_| !lab.is_built_in()) {
        writeln!(out, "{message}")?;
    }
    match &lab.answer {
        AnswerForm::ExactMaze => write_handouts_form(case, out),
        AnswerForm::Marks(marks) => writeln!(out, "{}", marked_maze(case, marks)),
        AnswerForm::Moves { notation, .. } => {
            let writer =
                RouteWriter::new(*notation, case.maze.start().heading, lab.rule.strategy().name);
            writer.write(case.moves.iter().copied(), out)?;
            writeln!(out)
        }
        AnswerForm::Cells(_) => {
            let first = lab.maze.count_from;
            let mut cells =
                [case.start()].into_iter().chain(case.moves.iter().map(|pose| pose.position));
            cells.try_for_each(|at| writeln!(out, "({}, {})", at.row + first, at.column + first))
        }
        AnswerForm::Length { counts, .. } => {
            writeln!(out, "{}", counts.length_of(case.moves.len()))
        }
        AnswerForm::YesNo(_) => writeln!(out, "There is a route."),
    }
}

fn write_handouts_form(case: &Case, out: &mut dyn Write) -> io::Result<()> {
    let overrides = Overrides { format: case.lab.format, ..Overrides::default() };
    let file = formats::read(&mut &case.text[..], &overrides).map_err(io::Error::other)?;
    let run = strategies::run(&file.maze, case.lab.rule.strategy(), Keep::Nothing)?;
    report::write(&file, &run, ColourMode::Plain, out)
}

fn marked_maze(case: &Case, marks: &Marks) -> String {
    let form = &case.lab.maze;
    let [route, start, goal] =
        [marks.route.first().copied(), marks.start, marks.goal].map(|mark| mark.map(String::from));
    let symbol_at = |at: Position| {
        let mark = match case.maze[at] {
            Cell::Goal => &goal,
            _ if at == case.start() => &start,
            _ if case.route.contains(&at) => &route,
            _ => &None,
        };
        mark.as_deref().unwrap_or(form.symbol(&case.maze, at))
    };
    form.grid(case.maze.size(), symbol_at)
}
