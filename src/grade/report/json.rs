//! Everything, for a script.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use crate::grade::attempt::Verdict;
use crate::grade::results::Graded;
use crate::grade::score::Scoring;
use crate::lab::Mistake;
use crate::support::json::write_json_line;

#[derive(Serialize)]
struct Class<'a> {
    submissions: Vec<Submission<'a>>,
}

#[derive(Serialize)]
struct Submission<'a> {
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
    mistakes: &'a [Mistake],
    diagnosis: Option<&'a str>,
    mazes: Vec<Maze<'a>>,
}

#[derive(Serialize)]
struct Maze<'a> {
    name: &'a str,
    verdict: Verdict,
    diagnosis: Option<&'a str>,
}

pub fn write(class: &[Graded], scoring: Scoring, out: &mut dyn Write) -> io::Result<()> {
    let submissions = class.iter().map(|graded| submission(graded, scoring)).collect();
    write_json_line(&Class { submissions }, out)
}

fn submission<'a>(graded: &'a Graded, scoring: Scoring) -> Submission<'a> {
    let student = &graded.submission.student;
    let mazes = graded.mazes.iter().map(|maze| Maze {
        name: &maze.case.name,
        verdict: maze.verdict,
        diagnosis: maze.diagnosis.as_deref(),
    });
    Submission {
        name: graded.submission.name.to_string_lossy(),
        student: &student.name,
        id: student.id.as_deref(),
        late: student.is_late,
        score: scoring.score(graded),
        passed: graded.passed(),
        routes: graded.routes(),
        total: graded.mazes.len(),
        graded: &graded.files,
        mistakes: &graded.mistakes,
        diagnosis: graded.diagnosis.as_deref(),
        mazes: mazes.collect(),
    }
}
