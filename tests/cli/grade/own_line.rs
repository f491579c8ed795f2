//! A crash or a hang is shown at the student's own line.

#[cfg(unix)]
use super::C_RAT;
use super::{JAVA_RAT, PYTHON_RAT, has_tool, with_one_maze, with_solution};
use crate::support::Folder;

#[test]
fn a_crash_on_every_maze_is_told_once() {
    if !has_tool("javac", "-version") {
        return;
    }
    let report = "\
Passed 0 of 15 mazes (rat lab; graded Maze.java and Rat.java).

On all 15 mazes, the program crashed in the same place. On maze3.txt:
  ArrayIndexOutOfBoundsException: Index 7 out of bounds for length 7
  Maze.java:26 |  else if (open(maze[y + 1][x])) rat.moveDown();
  An index was below 0, or was not less than the array's length.

On maze3.txt we typed its name, and your program printed:
  Welcome to the Maze Runner!
  Please enter the name of the file:

To get maze3.txt, and try your program on it:  maze-runner convert maze3.txt --to rat -o maze3.txt
";
    let edits = [["cell.equals(\"X\")", "cell == \"X\""]];
    with_solution(Folder::new(), "", JAVA_RAT, &edits)
        .run("grade --no-inspect")
        .exits(1)
        .prints(report);
}

#[cfg(unix)]
#[test]
fn a_java_hang_is_shown_with_its_loop() {
    if !has_tool("javac", "-version") {
        return;
    }
    let edits = [["maze[y][x] = \"*\";", "Thread.sleep(600000);"]];
    with_solution(with_one_maze(), "", JAVA_RAT, &edits)
        .run("grade --no-inspect --mazes rat.txt --timeout 4")
        .shows(
            "was sleeping at Maze.java:22.\n  stopped at Maze.java:22 |  Thread.sleep(600000);\n",
        )
        .shows("  in the loop at Maze.java:20 |  while (!maze[rat.getY()]");
}

#[test]
fn a_python_crash_and_a_syntax_error() {
    if !has_tool("python3", "--version") {
        return;
    }
    let grade = |edit| {
        with_solution(with_one_maze(), "", PYTHON_RAT, &[edit])
            .run("grade --no-inspect --mazes rat.txt")
    };
    grade(["self.x += across", "self.x += acros"])
        .shows("NameError: name 'acros' is not defined")
        .shows("  rat.py:12 |  self.x += acros\n  called from maze.py:19 |  rat.step(maze)\n");
    grade(["for row in maze:", "for row in maze"])
        .shows("  maze.py:7 |  for row in maze\n")
        .shows("Mend that line, then grade it again:  maze-runner grade --mazes rat.txt\n");
}

/// The tries that look for a cause must not make a new error and then report it.
#[test]
fn a_crash_is_not_blamed_on_the_path_or_on_our_enters() {
    if !has_tool("python3", "--version") {
        return;
    }
    let crash = ["size - 1)", "size)"];
    let mentions_a_folder = ["def show", "SAVED = 'mazes/' + 'a' + '.txt'\ndef show"];
    let reads_to_the_end =
        ["input(\"Please enter the name of the file: \")", "[l.split()[0] for l in open(0)][0]"];
    for habit in [mentions_a_folder, reads_to_the_end] {
        let ran = with_solution(with_one_maze(), "", PYTHON_RAT, &[crash, habit])
            .run("grade --no-inspect --mazes rat.txt");
        let ran = ran.shows("the program crashed:\n  IndexError").shows("|  while maze[rat.y]");
        assert!(!ran.stdout.contains("[wrong-path]"), "{}", ran.stdout);
    }
}

#[cfg(unix)]
#[test]
fn a_python_hang_and_an_extra_question() {
    if !has_tool("python3", "--version") {
        return;
    }
    let grade = |edit| {
        with_solution(with_one_maze(), "", PYTHON_RAT, &[edit])
            .run("grade --no-inspect --mazes rat.txt --timeout 2")
    };
    grade(["rat.step(maze)", "rat.step"])
        .shows("was busy at maze.py:1")
        .shows("maze.py:17 |  while maze[");
    grade(["int(file.readline())", "int(input('Size? '))"])
        .shows("[waits-for-input]")
        .shows("the input ran out at maze.py:14 |  size = int(input('Size? '))");
}

#[test]
fn a_rat_that_walks_past_the_cheese() {
    let maze = "5\nH H H H H\nH H H X H\nH D X X H\nH H X H H\nH H X H H\n";
    let output = "H H H H H\nH H H * H\nH D * * H\nH H * H H\nH H * H H\n";
    let folder = Folder::new().with("m.txt", maze).with("output", output);
    let print = if cfg!(windows) { "cmd /C type output" } else { "cat output" };
    folder
        .run(&format!("grade --mazes m.txt -- {print}"))
        .shows("at row 2 column 2 the rule goes left to the goal, but this rat went right");
}

#[cfg(unix)]
#[test]
fn a_question_that_c_never_flushed_is_shown() {
    if !has_tool("cc", "--version") {
        return;
    }
    let asks = [
        "printf(\"Please",
        "printf(\"Name: \"); scanf(\"%99s\", name); *name = 0; printf(\"Please",
    ];
    with_solution(Folder::new(), "", C_RAT, &[asks])
        .run("grade")
        .shows("[waits-for-input]")
        .shows("printed:\n  Name: Please enter the name of the file:\n");
}

#[test]
fn a_question_that_is_asked_several_times_is_still_a_question() {
    if !has_tool("python3", "--version") {
        return;
    }
    let program = "input()\nprint('Your age?\\nYour age?')\ninput()\n";
    let folder = Folder::new().with("maze.py", program);
    folder.run("grade --mazes maze1.txt").shows("[waits-for-input]");
}

#[test]
fn a_failed_build_is_the_compilers_errors_alone() {
    if !has_tool("javac", "-version") {
        return;
    }
    let ran = with_solution(Folder::new(), "src/", JAVA_RAT, &[["this.x = x;", "this.x = x"]])
        .run("grade");
    let ran = ran.exits(1).shows("could not be built:\n  src/Rat.java:7: error: ';' expected\n");
    assert!(!ran.stdout.contains(".txt") && ran.stdout.ends_with("again:  maze-runner grade\n"));
}
