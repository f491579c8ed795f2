//! `--java`, with a real JDK.

use std::io::Write;
use std::process::Command;

use serde_json::json;

use super::{assert_says, submissions, verdicts};
use crate::support::{Folder, project_file};

/// `.ci/run` sets the variable, so that these tests are never skipped there.
fn has_jdk() -> bool {
    let has_jdk =
        Command::new("javac").arg("-version").output().is_ok_and(|ran| ran.status.success());
    assert!(has_jdk || std::env::var_os("MAZE_RUNNER_NEEDS_JDK").is_none(), "there is no JDK");
    if !has_jdk {
        // Not `eprintln!`, which the test harness would hide.
        std::io::stderr().write_all(b"skipped: this test needs a JDK\n").unwrap();
    }
    has_jdk
}

#[test]
fn a_right_solution_to_each_lab() {
    if !has_jdk() {
        return;
    }
    let rat = Folder::new().with("Maze.java", project_file("tests/java/Maze.java"));
    rat.run("grade --java").exits(0).shows("Passed 15 of 15");
    assert_eq!(rat.names(""), ["Maze.java"]);
    let mouse = Folder::new()
        .with("src/edu/lab/MazeSolver.java", project_file("tests/java/MazeSolver.java"));
    mouse.run("grade --java --lab mouse").exits(0).shows("Passed 15 of 15");
}

#[test]
fn wrong_cluttered_and_broken_solutions() {
    if !has_jdk() {
        return;
    }
    let right = project_file("tests/java/Maze.java");
    let wrong = right.replace("{0, -1}, {0, 1}", "{0, 1}, {0, -1}");
    let other_main = "public class Demo { public static void main(String[] a) {} }";
    let folder = Folder::new()
        .with(
            "class/broken/Maze.java",
            right.replace("int y = grid.length - 1;", "int y = grid.length - 1"),
        )
        .with("class/cluttered/lab 3/Maze.java", [b"// Caf\xe9\n", right.as_bytes()].concat())
        .with("class/cluttered/lab 3/Demo.java", format!("\u{feff}{other_main}"))
        .with("class/cluttered/lab 3/Maze (1).java", &wrong)
        .with("class/cluttered/lab 3/Maze2.java", &wrong)
        .with("class/cluttered/lab 3/MazeTest.java", "import org.junit.Test;\nclass MazeTest {}")
        .with("class/cluttered/lab 3/._Maze.java", b"\0\x05")
        .with("class/cluttered/__MACOSX/Junk.java", b"\0\x05")
        .with("class/cluttered/backup/Maze.java", &wrong)
        .with(
            "class/crashing/Maze.java",
            right.replace("new File(name)", "new File(\"maze9.txt\")"),
        )
        .with("class/empty/notes.txt", "")
        .with("class/renamed/Maze-1.java", &right)
        .with("class/two mains/Rat.java", right.replace("class Maze", "class Rat"))
        .with("class/two mains/Demo.java", other_main)
        .with("class/wrong/Maze.java", &wrong);
    let class = submissions(
        &folder.run("grade --java --each class --report json --feedback back").exits(1),
    );
    let [broken, cluttered, crashing, empty, renamed, two_mains, wrong] = &class[..] else {
        panic!("{class:?}")
    };

    assert_eq!([verdicts(cluttered), verdicts(renamed)], [["pass"; 15]; 2], "{cluttered:#}");
    assert_eq!(verdicts(broken), ["build"; 15]);
    assert_says(broken, "built: Maze.java:12: error: ';' expected");
    assert!(folder.read("back/broken.txt").contains("int y = grid.length - 1"));
    assert_eq!([&crashing["mistakes"], &wrong["mistakes"]], [&json!([]), &json!(["order"])]);
    assert_says(crashing, "java.io.FileNotFoundException: maze9.txt");
    assert_says(crashing, "at Maze.read(Maze.java:");
    assert_says(empty, "no .java file");
    assert_eq!([&two_mains["passed"], &two_mains["graded"]], [&json!(15), &json!(["Rat.java"])]);

    let folder = Folder::new()
        .with("Rat.java", right.replace("class Maze", "class Rat"))
        .with("Demo.java", other_main);
    folder
        .with("m.txt", project_file("mazes/maze1.txt"))
        .run("grade --java --main Rat --mazes m.txt")
        .exits(0);
}
