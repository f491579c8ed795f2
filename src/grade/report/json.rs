//! The results as JSON: our own, for a script, and Gradescope's.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::{review, text};
use crate::grade::attempt::Verdict;
use crate::grade::results::{Graded, MazeResult};
use crate::grade::run::trace::QuotedLine;
use crate::grade::score::Scoring;
use crate::lab::Mistake;
use crate::support::json::write_json_line;
use crate::support::text::Printable;

#[derive(Serialize)]
struct ClassJson<'a> {
    submissions: Vec<SubmissionJson<'a>>,
}

#[derive(Serialize)]
struct SubmissionJson<'a> {
    name: Cow<'a, str>,
    student: &'a str,
    id: Option<&'a str>,
    late: bool,
    score: Option<f64>,
    passed: usize,
    routes: usize,
    total: usize,
    /// The source files of the program that was graded.
    graded: &'a [String],
    mistakes: Vec<Mistake>,
    diagnosis: Option<Printable>,
    /// The student's lines that the report quotes.
    lines: Vec<&'a QuotedLine>,
    note: Option<&'a Printable>,
    /// Why the teacher should check this mark.
    review: Option<Printable>,
    mazes: Vec<MazeResultJson<'a>>,
}

#[derive(Serialize)]
struct MazeResultJson<'a> {
    name: &'a str,
    verdict: Verdict,
    diagnosis: Option<Printable>,
}

pub fn write(class: &[Graded], scoring: Scoring, out: &mut dyn Write) -> io::Result<()> {
    let submissions = class.iter().map(|graded| submission(graded, scoring)).collect();
    write_json_line(&ClassJson { submissions }, out)
}

fn submission<'a>(graded: &'a Graded, scoring: Scoring) -> SubmissionJson<'a> {
    let student = &graded.submission.student;
    let mazes = graded.mazes.iter().map(|maze| MazeResultJson {
        name: &maze.case.name,
        verdict: maze.verdict,
        diagnosis: graded.sentence_for(maze),
    });
    SubmissionJson {
        name: graded.submission.name.to_string_lossy(),
        student: &student.name,
        id: student.id.as_deref(),
        late: student.is_late,
        score: scoring.score(graded),
        passed: graded.passed(),
        routes: graded.routes(),
        total: graded.mazes.len(),
        graded: &graded.files,
        mistakes: graded.mistakes(),
        diagnosis: graded.sentence(),
        lines: graded.quoted_lines(),
        note: graded.note.as_ref(),
        review: review::sentence(graded),
        mazes: mazes.collect(),
    }
}

/// When Gradescope shows a test to the student.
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
struct GradescopeResults<'a> {
    score: f64,
    /// A student sees this at once, whatever the tests' visibility.
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    /// Gradescope's default shows this one as HTML, which would hide `List<String>` in a build's log.
    output_format: &'static str,
    test_output_format: &'static str,
    tests: Vec<GradescopeTest<'a>>,
}

const NO_RESULTS: GradescopeResults = GradescopeResults {
    score: 0.0,
    output: None,
    output_format: "text",
    test_output_format: "text",
    tests: Vec::new(),
};

#[derive(Serialize)]
struct GradescopeTest<'a> {
    name: &'a str,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    visibility: Visibility,
}

/// Gradescope's `results.json`, for one submission.
pub fn write_gradescope(
    graded: &Graded,
    scoring: Scoring,
    visibility: Visibility,
    out: &mut dyn Write,
) -> io::Result<()> {
    let max_score = scoring.points / graded.mazes.len() as f64;
    let tests = graded.mazes.iter().map(|maze| {
        Ok(GradescopeTest {
            name: &maze.case.name,
            score: max_score * (f64::from(scoring.percent(graded, maze)) / 100.0),
            max_score,
            status: if maze.verdict == Verdict::Pass { "passed" } else { "failed" },
            output: test_output(graded, maze)?,
            visibility,
        })
    });
    let tests = tests.collect::<io::Result<_>>()?;
    let (score, output) = (scoring.exact_score(graded), why_not_run(graded));
    write_json_line(&GradescopeResults { score, output, tests, ..NO_RESULTS }, out)
}

/// For when nothing could be graded. Without a results file, a student is told only that the
/// autograder failed.
pub fn write_gradescope_zero(reason: String, out: &mut dyn Write) -> io::Result<()> {
    write_json_line(&GradescopeResults { output: Some(reason), ..NO_RESULTS }, out)
}

/// It gives away no maze, so the student may see it at once.
fn why_not_run(graded: &Graded) -> Option<String> {
    let sentence = graded.sentence()?;
    match graded.build_failure() {
        Some(failure) => Some(format!("{sentence}\n\n{}", failure.log).trim_end().to_owned()),
        None => (!graded.has_score()).then(|| sentence.to_string()),
    }
}

fn test_output(graded: &Graded, maze: &MazeResult) -> io::Result<String> {
    let Some(sentence) = graded.sentence_for(maze) else { return Ok("Passed.".to_owned()) };
    let Some(failure) = &maze.failure else {
        return Ok(why_not_run(graded).unwrap_or(sentence.to_string()));
    };
    let mut text = Vec::new();
    text::write_maze(graded, failure, &mut text)?;
    Ok(String::from_utf8_lossy(&text).trim_end().to_owned())
}
