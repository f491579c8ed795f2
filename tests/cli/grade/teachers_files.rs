//! `[run] files`, and the copy that keeps a student's own folder as it was.

use serde_json::json;

use super::{submissions, verdicts};
use crate::support::{Folder, has_tool, project_file};

/// The lab of `driver.toml` with other `[run]` keys, and one maze whose route has 4 steps.
fn lab_with(keys: &str) -> Folder {
    let lab = project_file("docs/labs/driver.toml").replace("files = [\"Driver.java\"]", keys);
    Folder::new().with("lab/lab.toml", lab).with("lab/m.txt", "#####\n#S#F#\n#...#\n#####\n")
}

const GRADE_CLASS: &str =
    "grade --lab lab/lab.toml --mazes lab/m.txt --each class --no-inspect --report json";

fn verdict_of_each(folder: &Folder, options: &str) -> Vec<String> {
    let class = submissions(&folder.run(&format!("{GRADE_CLASS} {options}")));
    class.iter().map(|one| verdicts(one).concat()).collect()
}

#[test]
fn the_driver_in_the_manual() {
    let [lab, driver] =
        ["driver.toml", "Driver.java"].map(|it| project_file(&format!("docs/labs/{it}")));
    let manual = project_file("docs/labs.md");
    assert!(manual.contains(lab.split_once("\n\n").unwrap().1) && manual.contains(&driver));
    if !has_tool("javac", "-version") {
        return;
    }
    let right = project_file("tests/java/Solver.java");
    let prints_4 = "public static void main(String[] a) { System.out.println(\"Steps: 4\"); }";
    let folder = lab_with("files = ['Driver.java']")
        .with("lab/Driver.java", driver)
        .with("class/a/src/Solver.java", &right)
        .with("class/a/src/Driver.java", "not Java")
        .with("class/b/Solver.java", right.replace("steps + 1", "steps + 2"))
        .with("class/b/Driver (1).java", format!("public class Driver {{ {prints_4} }}"))
        .with("class/b/Maze.java", format!("public class Maze {{ {prints_4} }}"));
    let class = submissions(&folder.run(GRADE_CLASS));
    assert_eq!([verdicts(&class[0]), verdicts(&class[1])], [["pass"], ["wrong"]]);
    assert_eq!(class[0]["graded"], json!(["Driver.java", "src/Solver.java"]));
}

#[test]
fn a_python_driver_with_its_data_and_a_module_that_is_no_driver() {
    if !has_tool("python3", "--version") {
        return;
    }
    let driver = "from solver import steps\nprint(open('data/label.txt').read(), steps())\n";
    let module = "\"\"\"Use it so:\nshow(4)\n\"\"\"\nLABEL = str('Steps:')\ndef show(n):\n    print(LABEL, n)\n";
    let folder = lab_with("files = ['check.py', 'data']")
        .with("lab/check.py", driver)
        .with("lab/data/label.txt", "Steps:")
        .with("class/a/lab 3/solver.py", "def steps(): return 4")
        .with("class/a/data/label.txt", "Mine:")
        .with("class/b/solver.py", "def steps(): return 5")
        .with("class/b/maze.py", "print('Steps: 4')")
        .with("class/c/maze.py", "print('Steps: 4')");
    assert_eq!(verdict_of_each(&folder, ""), ["pass", "wrong", "crash"]);

    let folder = lab_with("files = ['../helper.py']")
        .with("helper.py", module)
        .with("class/a/maze.py", "import helper\nhelper.show(4)");
    assert_eq!(verdict_of_each(&folder, ""), ["pass"]);
}

#[test]
fn a_driver_in_c_and_in_cpp() {
    if !has_tool("c++", "--version") {
        return;
    }
    let driver = "#include <stdio.h>\n#include \"solver.h\"\nint main() { printf(\"Steps: %d\\n\", steps()); }";
    for extension in ["c", "cpp"] {
        let folder = lab_with(&format!("files = ['driver.{extension}', 'solver.h']"))
            .with(format!("lab/driver.{extension}"), driver)
            .with("lab/solver.h", "int steps(void);")
            .with(
                format!("class/a/src/mine.{extension}"),
                "#include \"solver.h\"\nint steps(void) { return 4; }\nint main() { return 0; }",
            )
            .with("class/a/src/solver.h", "not C")
            .with(format!("class/b/solver.{extension}"), "int steps(void) { return 3; }");
        assert_eq!(verdict_of_each(&folder, ""), ["pass", "wrong"]);
    }
}

#[cfg(unix)]
#[test]
fn a_jar_is_on_the_class_path_of_a_users_command_too() {
    if !has_tool("javac", "-version") {
        return;
    }
    let main = "class Maze { public static void main(String[] a) { course.Out.show(4); } }";
    let out = "package course; public class Out { public static void show(int n) { System.out.println(\"Steps: \" + n); } }";
    let folder = lab_with("files = ['lib/x.jar']")
        .with("lab/lib/Out.java", out)
        .with("class/a/Maze.java", main);
    folder.shell("cd lab/lib && javac -d . Out.java && jar cf x.jar course").exits(0);
    for options in ["", "--build 'javac Maze.java' -- java Maze"] {
        assert_eq!(verdict_of_each(&folder, options), ["pass"]);
    }
}

#[cfg(unix)]
#[test]
fn a_students_own_folder_is_not_changed() {
    let folder = lab_with("files = ['run.sh']")
        .with("lab/run.sh", "echo Steps: $(cat built); echo > steps")
        .with("own/run.sh", "mine")
        .with("own/steps", "4");
    let grade =
        "grade --lab ../lab/lab.toml --mazes ../lab/m.txt --build 'cp steps built' -- sh run.sh";
    folder.shell(&format!("cd own && maze-runner {grade}")).exits(0);
    assert_eq!(folder.names("own"), ["run.sh", "steps"]);
    assert_eq!([folder.read("own/run.sh"), folder.read("own/steps")], ["mine", "4"]);
}

/// The program looks at the user's file while it runs, which is what a second grader would find, or
/// what a kill would leave.
#[cfg(unix)]
#[test]
fn a_file_with_the_labs_fixed_name_stays_where_it_is() {
    let folder = lab_with("file = 'maze.txt'").with("own/maze.txt", "mine");
    let own = folder.path("own/maze.txt");
    let script = format!("grep -q F maze.txt && grep -q mine '{}' && echo Steps: 4", own.display());
    let folder = folder.with("run.sh", script);
    let grade = "grade --lab ../lab/lab.toml --mazes ../lab/m.txt -- sh ../run.sh";
    folder.shell(&format!("cd own && maze-runner {grade}")).exits(0);
    assert_eq!(folder.names("own"), ["maze.txt"]);
}

#[test]
fn a_file_that_cannot_be_handed_out_is_an_error_with_its_line() {
    for (keys, place, cause) in [
        ("files = [\n'm.txt',\n'Nonesuch.java']", "lab.toml:12:1", "`Nonesuch.java` can't be read"),
        ("files = ['.']", "lab.toml:10:10", "the whole folder"),
        ("files = ['m.txt']\nfile = 'm.txt'", "lab.toml:10:10", "is also `file`"),
        ("files = ['m.txt', '../m.txt']", "lab.toml:10:19", "the name of an earlier file"),
    ] {
        lab_with(keys)
            .with("m.txt", "")
            .run("grade --lab lab/lab.toml")
            .refuses(cause)
            .warns(place);
    }
}
