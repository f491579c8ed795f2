//! `maze-runner grade`, on the stand-in student in `tests/stand_in`.

mod diagnosis;
mod fairness;
mod java;
mod reports;
#[cfg(unix)]
mod unruly;

use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{Folder, Ran, compile, project_file};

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
