//! `maze-runner grade`, on the stand-in student in `tests/stand_in`.

mod advice;
mod diagnosis;
mod fairness;
mod finding;
mod inspect;
mod java;
#[cfg(target_os = "linux")]
mod neighbours;
mod outputs;
mod own_line;
mod reports;
#[cfg(target_os = "linux")]
mod sandbox;
mod teachers_files;
#[cfg(unix)]
mod tools;
mod unfinished;
#[cfg(unix)]
mod unruly;

use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{Folder, Ran, compile, has_tool, project_file};

/// The stand-in's path, quoted for a command line.
pub static STAND_IN: LazyLock<String> =
    LazyLock::new(|| compile("tests/stand_in/student.rs", "stand-in"));

/// A class in `class/`, with a submission for each set of quirks, in this order.
pub fn class_of(lab: &str, quirks: &[impl AsRef<str>]) -> Folder {
    let own_maze =
        project_file(if lab == "rat" { "mazes/maze1.txt" } else { "mazes/mouse-small.txt" });
    quirks.iter().enumerate().fold(Folder::new(), |folder, (index, quirks)| {
        let folder = folder.with(format!("class/{index:02}/quirks.txt"), quirks.as_ref());
        folder.with(format!("class/{index:02}/mine.txt"), &own_maze)
    })
}

pub fn grade_in(folder: &Folder, lab: &str, options: &str) -> Ran {
    folder.run(&format!("grade --lab {lab} {options} -- {} {lab}", *STAND_IN))
}

pub fn submissions(ran: &Ran) -> Vec<Value> {
    ran.json()["submissions"].as_array().unwrap().clone()
}

/// The JSON for each set of quirks.
fn grade_class(lab: &str, quirks: &[impl AsRef<str>], options: &str) -> Vec<Value> {
    let options = format!("--each class --report json {options}");
    let graded = submissions(&grade_in(&class_of(lab, quirks), lab, &options));
    assert_eq!(graded.len(), quirks.len());
    graded
}

fn verdicts(submission: &Value) -> Vec<&str> {
    submission["mazes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|maze| maze["verdict"].as_str().unwrap())
        .collect()
}

#[track_caller]
fn assert_says(graded: &Value, part: &str) {
    assert!(
        graded["diagnosis"].as_str().is_some_and(|text| text.contains(part)),
        "no {part:?} in {graded:#}"
    );
}

/// The files of a right solution in `tests/`.
const JAVA_RAT: &[&str] = &["java/rat/Maze.java", "java/rat/Rat.java"];
const JAVA_MOUSE: &[&str] = &["java/mouse/MazeSolver.java", "java/mouse/Mouse.java"];
const PYTHON_RAT: &[&str] = &["python/maze.py", "python/rat.py"];
const C_RAT: &[&str] = &["c/maze.c", "c/moves.c", "c/rat.h"];

/// Adds a solution's files below `place`, with each piece of text replaced by another.
#[track_caller]
fn with_solution(mut folder: Folder, place: &str, files: &[&str], edits: &[[&str; 2]]) -> Folder {
    let texts: Vec<String> =
        files.iter().map(|file| project_file(&format!("tests/{file}"))).collect();
    assert!(edits.iter().all(|[old, _]| texts.concat().contains(old)), "{edits:?}");
    for (file, text) in files.iter().zip(texts) {
        let text = edits.iter().fold(text, |text, [old, new]| text.replace(old, new));
        folder = folder.with(format!("{place}{}", file.rsplit('/').next().unwrap()), text);
    }
    folder
}

/// A folder with one maze of each lab, `rat.txt` and `mouse.txt`, for tests that need only one run.
fn with_one_maze() -> Folder {
    let folder = Folder::new().with("rat.txt", project_file("mazes/maze1.txt"));
    folder.with("mouse.txt", project_file("mazes/mouse-small.txt"))
}
