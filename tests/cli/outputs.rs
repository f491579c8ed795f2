//! No output replaces something that the command reads, and none is written in the wrong format.

use crate::support::{Folder, golden, project_file};

fn with_a_maze() -> Folder {
    Folder::new().with("a.txt", project_file("mazes/maze1.txt"))
}

/// The command is refused, and the file is as it was.
#[track_caller]
fn assert_keeps(folder: &Folder, script: &str, file: &str) {
    let before = folder.read(file);
    folder.shell(script).refuses("the result would replace");
    assert_eq!(folder.read(file), before);
}

#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    let report = golden("maze1.out");
    for redirection in ["/dev/stdout >>", "log >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"] {
        let folder = with_a_maze().with("log", "Monday\n");
        folder.shell(&format!("maze-runner a.txt -o {redirection} log")).exits(0);
        assert!(folder.read("log").starts_with(&format!("Monday\n{report}")), "{redirection}");
    }
    let folder = with_a_maze().with("log", "Monday\n");
    folder.shell("maze-runner generate --size 3 --seed 1 -o /dev/stdout >> log").exits(0);
    assert_eq!(folder.read("log"), "Monday\n3\nH H H\nH D H\nH X H\n");
}

#[test]
fn the_maze_is_kept_by_whatever_name_it_is_read() {
    let folder = with_a_maze();
    folder.shell("ln -s a.txt soft.txt; ln a.txt hard.txt").exits(0);
    for command in [
        "- -o a.txt < a.txt",
        "/dev/stdin -o a.txt < a.txt",
        "a.txt -o soft.txt",
        "hard.txt -o a.txt",
    ] {
        assert_keeps(&folder, &format!("maze-runner {command}"), "a.txt");
    }
    assert_keeps(&folder, "echo a.txt | maze-runner -o a.txt > /dev/null", "a.txt");
}

#[test]
fn a_dangling_link_is_written_through() {
    let folder = with_a_maze().with("results/.keep", "");
    folder
        .shell("ln -s out.txt results/last; ln -s results/last link; maze-runner a.txt -o link")
        .exits(0);
    assert_eq!(folder.read("results/out.txt"), golden("maze1.out"));
    assert!(folder.path("link").is_symlink() && folder.path("results/last").is_symlink());
    folder.shell("ln -s circle circle; maze-runner a.txt -o circle").refuses("can't write circle");
    assert!(folder.path("circle").is_symlink());
}

#[test]
fn grading_keeps_the_mazes_and_the_program() {
    let folder = with_a_maze().with("set/b.txt", project_file("mazes/maze2.txt"));
    let folder =
        folder.with("m.py", "print()").with("src/Maze.java", "class Maze {}").with("make.sh", ":");
    assert_keeps(&folder, "maze-runner grade --mazes a.txt -o a.txt -- true", "a.txt");
    assert_keeps(&folder, "maze-runner grade --mazes set -o set/b.txt -- true", "set/b.txt");
    assert_keeps(&folder, "maze-runner grade -o m.py -- python3 m.py", "m.py");
    assert_keeps(&folder, "maze-runner grade -o a.txt -- cat a.txt", "a.txt");
    assert_keeps(&folder, "maze-runner grade --build 'sh make.sh' -o make.sh -- true", "make.sh");
    assert_keeps(&folder, "maze-runner grade --java -o src/Maze.java", "src/Maze.java");
}

#[test]
fn grading_keeps_every_file_of_the_class() {
    let folder = with_a_maze().with("c/ann/notes.txt", "mine").with("c/ann.txt", "Ann's essay");
    let grade = "maze-runner grade --mazes a.txt --each c";
    assert_keeps(&folder, &format!("{grade} --feedback c -- true"), "c/ann.txt");
    assert_keeps(&folder, &format!("{grade} -o c/ann/notes.txt -- true"), "c/ann/notes.txt");
    assert_keeps(&folder, &format!("ln -s c/ann.txt link; {grade} -o link -- true"), "c/ann.txt");
}

#[test]
fn results_in_the_classs_folder_can_be_written_again() {
    let folder = with_a_maze().with("c/ann/notes.txt", "mine").with("beside.txt", "old");
    let grade = "grade --mazes a.txt --each c";
    for _ in 0..2 {
        folder
            .run(&format!("{grade} --feedback c/feedback --report csv -o c/marks.csv -- true"))
            .exits(1);
    }
    folder.run(&format!("{grade} --feedback c/feedback -o c/../beside.txt -- true")).exits(1);
}

#[test]
fn a_format_that_we_do_not_write_is_refused_by_name() {
    let folder = with_a_maze();
    folder.run("a.txt -o x.pdf").refuses("no .pdf files").warns(".svg, .png and .gif");
    folder.run("a.txt -o x.JPG").refuses("no .jpg files");
    folder.run("convert a.txt -o x.jpeg").refuses("no .jpeg files").warns(".svg and .png");
    folder.run("generate -o x.pdf").refuses("no .pdf files");
    folder.run("grade -o x.xlsx -- true").refuses("no .xlsx files").warns(".csv");
    folder.run("grade -o x.png -- true").refuses("no .png files");
    assert_eq!(folder.names(""), ["a.txt"]);
}
