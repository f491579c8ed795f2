//! Gradescope's `results.json`, for one submission.

use std::io::{self, Write};

use serde::Serialize;

use super::text;
use crate::grade::attempt::Verdict;
use crate::grade::results::{Graded, MazeResult};
use crate::grade::score::Scoring;
use crate::support::json::write_json_line;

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
    /// A student sees this at once, whatever the tests' visibility.
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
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

pub fn write(
    graded: &Graded,
    scoring: Scoring,
    visibility: Visibility,
    out: &mut dyn Write,
) -> io::Result<()> {
    let max_score = scoring.points / graded.mazes.len() as f64;
    let tests = graded.mazes.iter().map(|maze| {
        Ok(Test {
            name: &maze.case.name,
            score: max_score * (f64::from(scoring.percent(graded, maze)) / 100.0),
            max_score,
            status: if maze.verdict == Verdict::Pass { "passed" } else { "failed" },
            output: test_output(graded, maze)?,
            visibility,
        })
    });
    let tests = tests.collect::<io::Result<_>>()?;
    let results =
        Results { score: scoring.exact_score(graded), output: why_not_run(graded), tests };
    write_json_line(&results, out)
}

/// For when nothing could be graded. Without a results file, a student is told only that the
/// autograder failed.
pub fn write_zero(reason: String, out: &mut dyn Write) -> io::Result<()> {
    write_json_line(&Results { score: 0.0, output: Some(reason), tests: Vec::new() }, out)
}

/// It gives away no maze.
fn why_not_run(graded: &Graded) -> Option<String> {
    let diagnosis = graded.diagnosis.as_ref()?;
    match &graded.build_log {
        Some(log) => Some(format!("{diagnosis}\n\n{log}").trim_end().to_owned()),
        None => graded.is_unopened.then(|| diagnosis.to_string()),
    }
}

fn test_output(graded: &Graded, maze: &MazeResult) -> io::Result<String> {
    let Some(diagnosis) = &maze.diagnosis else { return Ok("Passed.".to_owned()) };
    if matches!(maze.verdict, Verdict::Build | Verdict::Skipped) {
        return Ok(why_not_run(graded).unwrap_or(diagnosis.to_string()));
    }
    let mut text = Vec::new();
    text::write_maze(maze, &mut text)?;
    Ok(String::from_utf8_lossy(&text).trim_end().to_owned())
}
