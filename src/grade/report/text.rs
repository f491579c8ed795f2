//! Reports for people: one submission, a class, and the feedback that a student gets back.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::side_by_side;
use crate::grade::attempt::Verdict;
use crate::grade::results::{Graded, MazeResult};
use crate::support::text::count;
use crate::view::colour::{BAD, ColourMode, GOOD};

/// A line for each maze, then the smallest that failed, then the summary.
pub fn write_submission(
    graded: &Graded,
    colours: ColourMode,
    out: &mut dyn Write,
) -> io::Result<()> {
    let width = widest(graded.mazes.iter().map(|maze| &maze.case.name));
    for MazeResult { case, verdict, diagnosis, .. } in &graded.mazes {
        let style = colours.style(if *verdict == Verdict::Pass { GOOD } else { BAD });
        let diagnosis = diagnosis.as_deref().filter(|_| *verdict != Verdict::Build).unwrap_or("");
        let line =
            format!("{style}{verdict:7}{style:#}  {}  {diagnosis}", padded(&case.name, width));
        writeln!(out, "{}", line.trim_end())?;
    }
    if let Some(maze) = graded.most_telling_failure() {
        writeln!(out, "\nThe smallest failing maze is {}:\n", maze.case.name)?;
        side_by_side::write(maze, colours, out)?;
    }
    write_build_log(graded, out)?;
    writeln!(out)?;
    write_summary(graded, out)
}

/// One failed maze, in plain text.
pub(super) fn write_maze(maze: &MazeResult, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}\n", maze.diagnosis.as_deref().unwrap_or(""))?;
    side_by_side::write(maze, ColourMode::Plain, out)
}

pub fn write_feedback(graded: &Graded, out: &mut dyn Write) -> io::Result<()> {
    write_summary(graded, out)?;
    write_build_log(graded, out)?;
    for maze in graded.failures() {
        write!(out, "\n{}: ", maze.case.name)?;
        write_maze(maze, out)?;
    }
    match graded.mazes.iter().filter(|maze| maze.verdict == Verdict::Skipped).count() {
        0 => Ok(()),
        skipped => writeln!(
            out,
            "\nAfter three time-outs, the other {} did not run.",
            count(skipped, "maze")
        ),
    }
}

fn write_summary(graded: &Graded, out: &mut dyn Write) -> io::Result<()> {
    let (passed, routes, total) = (graded.passed(), graded.routes(), graded.mazes.len());
    writeln!(out, "Passed {passed} of {}; the route was right in {routes}.", count(total, "maze"))?;
    if let Some(diagnosis) = &graded.diagnosis {
        writeln!(out, "{}{diagnosis}", labels(graded))?;
    }
    Ok(())
}

fn write_build_log(graded: &Graded, out: &mut dyn Write) -> io::Result<()> {
    let Some(log) = &graded.build_log else { return Ok(()) };
    writeln!(out)?;
    log.lines().try_for_each(|line| writeln!(out, "  {line}"))
}

/// Such as `[order] [no-start] `.
fn labels(graded: &Graded) -> String {
    graded.mistakes.iter().map(|mistake| format!("[{mistake}] ")).collect()
}

fn widest<'a>(names: impl Iterator<Item = &'a String>) -> usize {
    names.map(|name| name.width()).max().unwrap_or(0)
}

/// By the columns that it takes on a terminal, which `format!` does not know.
fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}
