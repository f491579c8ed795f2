//! A program that misbehaves costs only its own marks, and leaves nothing behind.

use std::time::{Duration, Instant};

use serde_json::json;

use super::{STAND_IN, assert_says, class_of, grade_in, submissions, verdicts};
use crate::support::terminal::Terminal;
use crate::support::{Folder, project_file};

/// The stand-in writes its children's ids in `pids`. One that is dead may wait a while to be reaped.
#[track_caller]
fn assert_children_end(folder: &Folder) {
    let pids = folder.read("pids").split_whitespace().collect::<Vec<_>>().join(",");
    let states = || folder.shell(&format!("ps -o stat= -p {pids}")).warns_of_nothing().stdout;
    let deadline = Instant::now() + Duration::from_secs(20);
    while !states().lines().all(|state| state.trim_start().starts_with('Z')) {
        assert!(Instant::now() < deadline, "{pids} still run");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn each_costs_only_its_own_marks() {
    let folder =
        class_of("rat", &["hang", "flood", "flood-stderr", "crash", "silent", "scribble", ""]);
    let folder = folder.with("maze.txt", project_file("mazes/maze1.txt"));
    let class = submissions(
        &grade_in(&folder, "rat", "--each class --mazes maze.txt --timeout 3 --report json")
            .exits(1),
    );
    let outcomes: Vec<&str> = class.iter().flat_map(verdicts).collect();
    assert_eq!(outcomes, ["timeout", "flood", "flood", "crash", "wrong", "pass", "pass"]);
    assert_eq!([&class[0]["mistakes"], &class[1]["mistakes"]], [&json!(["endless"]); 2]);
    assert_says(&class[3], "the wheels came off");
    assert_eq!(folder.names("class/05"), ["mine.txt", "quirks.txt"]);
    assert_eq!(folder.read("class/05/quirks.txt"), "scribble");
}

#[test]
fn no_child_and_no_file_outlives_a_run() {
    let folder = Folder::new().with("tmp/.keep", "");
    let quirks = format!("child={}", folder.path("pids").display());
    let folder = folder.with("quirks.txt", quirks);
    folder.shell(&format!("TMPDIR=$PWD/tmp maze-runner grade -- {} rat", *STAND_IN)).exits(0);
    assert_children_end(&folder);
    assert_eq!(
        [folder.names(""), folder.names("tmp")].concat(),
        ["pids", "quirks.txt", "tmp", ".keep"]
    );
}

#[test]
fn the_clock_moves_during_a_hang_and_nothing_outlives_ctrl_c() {
    let folder = Folder::new().with("tmp/.keep", "");
    let quirks = format!("hang child={}", folder.path("pids").display());
    let folder = folder.with("quirks.txt", quirks);
    let grade = format!(
        "TMPDIR=$PWD/tmp maze-runner grade --timeout 600 -o marks.txt -- {} rat",
        *STAND_IN
    );
    let announce = "until [ \"$(cat pids | wc -l)\" -eq 2 ]; do sleep 0.1; done 2>&-; echo ready";
    let mut terminal =
        Terminal::open(&folder, &format!("trap : INT; ({announce}) & {grade}; echo exit $?"));
    terminal
        .wait_for("ready")
        .wait_for("grading")
        .wait_for("0/15, 2s")
        .press("\x03")
        .wait_for("exit 130");
    assert_children_end(&folder);
    assert_eq!(
        [folder.names(""), folder.names("tmp")].concat(),
        ["pids", "quirks.txt", "tmp", ".keep"]
    );
}

#[test]
fn a_build_runs_once_in_each_copy_and_its_failure_is_its_own() {
    let script = format!("#!/bin/sh\nexec {} rat\n", *STAND_IN);
    let folder = Folder::new().with("class/a/source", script).with("class/b/notes", "");
    let build = "--build 'test ! -e maze && cp source maze && chmod +x maze'";
    let class = submissions(
        &folder.run(&format!("grade --each class {build} --report json -- ./maze")).exits(1),
    );
    assert_eq!([verdicts(&class[0]), verdicts(&class[1])], [["pass"; 15], ["build"; 15]]);
    assert_says(&class[1], "source");
    assert_eq!(folder.names("class/a"), ["source"]);
}

#[test]
fn a_program_that_removes_its_own_folder_does_not_stop_the_class() {
    let folder = Folder::new().with("class/a/run.sh", "rm run.sh maze*.txt; rmdir \"$PWD\"");
    let folder = folder.with("class/b/run.sh", format!("exec {} rat", *STAND_IN));
    let class = submissions(&folder.run("grade --each class --report json -- sh run.sh").exits(1));
    assert_eq!([&class[0]["passed"], &class[1]["passed"]], [0, 15]);
    assert_eq!(folder.names("class/a"), ["run.sh"]);
}

#[test]
fn a_missing_program_is_no_class_of_zeros() {
    let folder = class_of("rat", &["", ""]);
    folder
        .run("grade --each class -- no-such-program")
        .refuses("can't start no-such-program")
        .warns("install");
    folder.run("grade --each class -- ./maze").refuses("./maze is not there");
    folder.run("grade --each class -- sh maze.sh").refuses("maze.sh is not there");
    folder.run("grade --each class --build no-such-compiler -- true").refuses("no-such-compiler");
    folder
        .shell("binary=$(command -v maze-runner); PATH=/nowhere $binary grade --java")
        .refuses("install a JDK");
}

#[test]
fn an_output_that_cannot_be_written_is_found_first() {
    let folder = Folder::new().with("file", "");
    folder.run("grade -o nowhere/marks.csv -- touch ran").refuses("can't write nowhere/marks.csv");
    folder.run("grade --feedback file/below -- touch ran").refuses("can't make the folder");
    assert_eq!(folder.names(""), ["file"]);
}
