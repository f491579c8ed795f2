//! Gradescope's `results.json`, for one submission.

use std::io::{self, Write};

use serde::Serialize;

use super::side_by_side;
use crate::grade::attempt::Verdict;
use crate::grade::results::Graded;
use crate::grade::results::MazeResult;
use crate::support::json::write_json_line;
use crate::view::colour::ColourMode;

#[derive(Clone, Copy, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Visibility {
    Hidden,
    AfterDueDate,
    AfterPublished,
    Visible,
}

#[derive(Serialize)]
struct Results<'a> {
    score: f64,
    tests: Vec<Test<'a>>,
}

#[derive(Serialize)]
struct Test<'a> {
    name: &'a str,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    visibility: Visibility,
}

/// The points are shared equally among the mazes.
pub fn write(
    graded: &Graded,
    points: f64,
    visibility: Visibility,
    out: &mut dyn Write,
) -> io::Result<()> {
    let total = graded.mazes.len() as f64;
    let tests = graded.mazes.iter().map(|maze| {
        let has_passed = maze.verdict == Verdict::Pass;
        Ok(Test {
            name: &maze.case.name,
            score: if has_passed { points / total } else { 0.0 },
            max_score: points / total,
            status: if has_passed { "passed" } else { "failed" },
            output: output(graded, maze)?,
            visibility,
        })
    });
    let score = points * (graded.passed() as f64 / total);
    write_json_line(&Results { score, tests: tests.collect::<io::Result<_>>()? }, out)
}

fn output(graded: &Graded, maze: &MazeResult) -> io::Result<String> {
    let Some(diagnosis) = &maze.diagnosis else { return Ok("Passed.".to_owned()) };
    let mut text = format!("{diagnosis}\n\n").into_bytes();
    match &graded.build_log {
        Some(log) => text.extend(log.bytes()),
        None if maze.verdict == Verdict::Skipped => {}
        None => side_by_side::write(maze, ColourMode::Plain, &mut text)?,
    }
    Ok(String::from_utf8_lossy(&text).trim_end().to_owned())
}
