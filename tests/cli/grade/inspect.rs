//! Looking inside a program that fails, to show its faulty line.

use serde_json::json;

use super::{JAVA_RAT, PYTHON_RAT, has_tool, submissions, with_one_maze, with_solution};
use crate::support::{Folder, Ran, project_file};

const IS_RIGHT: &str = "a copy of your program gave the right answer on every maze:\n";

/// Grades the Python rat, with these faults, on two of the handout's mazes.
fn grade_python(faults: &[[&str; 2]], options: &str) -> Ran {
    let folder = with_one_maze().with("other.txt", project_file("mazes/maze3.txt"));
    let folder = with_solution(folder, "", PYTHON_RAT, faults);
    folder.run(&format!("grade --mazes rat.txt --mazes other.txt {options}"))
}

#[test]
fn the_report_in_the_readme() {
    if !has_tool("javac", "-version") {
        return;
    }
    let readme = project_file("README.md");
    let report = &readme[readme.find("Passed 0 of 15").unwrap()..];
    with_solution(Folder::new(), "", JAVA_RAT, &[["cell.equals(\"X\")", "cell == \"X\""]])
        .run("grade")
        .exits(1)
        .shows(report.split_once("```").unwrap().0);
}

#[test]
fn two_faults_are_shown_in_every_report_and_change_no_mark() {
    if !has_tool("python3", "--version") {
        return;
    }
    let faults = [["print(\" \".join(row))", "print(\" \".join(row[1]))"], ["= \"&\"", "== \"&\""]];
    let folder = Folder::new().with("rat.txt", "4\nH H H H\nH H D H\nH X X H\nH X H H\n");
    let folder = with_solution(folder, "class/a/", PYTHON_RAT, &faults);
    let grade = |options| folder.run(&format!("grade --each class --mazes rat.txt {options}"));
    grade("-o page.html --feedback back").exits(1);
    for text in [folder.read("page.html"), folder.read("back/a.txt")] {
        assert!(text.contains("maze.py:8 |") && text.contains("maze.py:20 |"), "{text}");
    }
    let [with, without] =
        ["--report json", "--report json --no-inspect"].map(|it| submissions(&grade(it)).remove(0));
    assert_eq!(with["lines"][0], json!({"file": "maze.py", "line": 8}));
    assert_eq!([&with["mazes"], &with["score"]], [&without["mazes"], &without["score"]]);
    assert_eq!(without["lines"], json!([]));
}

#[test]
fn a_hang_is_shown_at_its_cause_and_not_where_it_was_stopped() {
    if !has_tool("python3", "--version") {
        return;
    }
    // On maze3.txt the rat goes up three cells, and then left.
    grade_python(&[["(-1, 0), ", "(0, 0), "]], "--timeout 0.5")
        .shows(
            "marks follow the rule for 3 steps. Then, at row 3 column 3, the rule goes left, but",
        )
        .shows("marks no new cell. It then goes round a loop again and again")
        .shows(&format!("{IS_RIGHT}  rat.py:10 |"));
}

#[test]
fn a_cell_that_is_read_wrongly() {
    if !has_tool("python3", "--version") {
        return;
    }
    grade_python(&[["split() for _ in range(size)", "split() for _ in range(size - 1)"]], "")
        .shows(
            "the file has `H` at row 6 column 0, but your program never puts that in `maze[6][0]`",
        )
        .shows("  maze.py:15 |");
}

#[test]
fn a_slow_program_is_not_blamed_and_one_that_deletes_files_is_not_edited() {
    if !has_tool("python3", "--version") {
        return;
    }
    let counts = ["rat.step(maze)", "rat.step(maze)\n        for _ in range(10**10): pass"];
    let deletes = ["size - 1)", "size)  # os.remove(name)"];
    for habit in [counts, deletes] {
        let report = grade_python(&[habit], "--timeout 0.5").exits(1).stdout;
        assert!(!report.contains("a copy of") && !report.contains("the rule goes"), "{report}");
    }
}

#[test]
fn a_lab_file_with_an_answer_file_a_test_and_a_driver_that_is_never_blamed() {
    if !has_tool("python3", "--version") {
        return;
    }
    let lab = "[maze]\nfloor = '.'\nstart = 'S'\ngoal = 'F'\n[run]\nfiles = ['driver.py']\n\
               [answer]\nform = 'length'\npattern = '(\\d+)'\nfile = 'out.txt'\n\
               [[test]]\nname = 'no file'\narguments = []\nexpect = ['usage']\n";
    let driver = "import sys, solver\nif len(sys.argv) < 2:\n    sys.exit(print('usage'))\n\
                  out = open('out.txt', 'w')\nout.write(str(solver.steps(open(sys.argv[1]).read())))\n";
    let solver = "def steps(maze):\n    return maze.count('.') + 2\n";
    let folder = Folder::new().with("lab/lab.toml", lab).with("lab/driver.py", driver);
    let folder = folder.with("lab/m.txt", "#####\n#S#F#\n#...#\n#####\n");
    folder
        .with("class/a/solver.py", solver)
        .run("grade --lab lab/lab.toml --mazes lab/m.txt --each class")
        .shows(" Look at solver.py:2.\n");
}
