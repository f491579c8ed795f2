//! `--java`, with a real JDK.

use serde_json::json;

use super::{
    JAVA_MOUSE, JAVA_RAT, assert_says, has_tool, submissions, verdicts, with_one_maze,
    with_solution,
};
use crate::support::{Folder, project_file};

fn has_jdk() -> bool {
    has_tool("javac", "-version")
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
    let mazes = "--mazes maze1.txt --mazes rat-room-a.txt --mazes rat-room-b.txt";
    let grade =
        format!("grade --java --each class {mazes} --no-inspect --report json --feedback back");
    let class = submissions(&folder.run(&grade).exits(1));
    let [broken, cluttered, crashing, empty, renamed, two_mains, wrong] = &class[..] else {
        panic!("{class:?}")
    };

    assert_eq!([verdicts(cluttered), verdicts(renamed)], [["pass"; 3]; 2], "{cluttered:#}");
    assert_eq!(verdicts(broken), ["build"; 3]);
    assert_says(broken, "built: Maze.java:12: error: ';' expected");
    assert!(folder.read("back/broken.txt").contains("int y = grid.length - 1"));
    assert_eq!([&crashing["mistakes"], &wrong["mistakes"]], [&json!([]), &json!(["order"])]);
    assert_says(crashing, "java.io.FileNotFoundException: maze9.txt");
    assert_says(crashing, "at Maze.read(Maze.java:");
    assert_says(empty, "no .java file");
    assert_eq!([&two_mains["passed"], &two_mains["graded"]], [&json!(3), &json!(["Rat.java"])]);

    let folder = Folder::new()
        .with("Rat.java", right.replace("class Maze", "class Rat"))
        .with("Demo.java", other_main);
    folder
        .with("m.txt", project_file("mazes/maze1.txt"))
        .run("grade --java --main Rat --mazes m.txt")
        .exits(0);
}

#[test]
fn the_files_of_the_best_whole_program_are_graded() {
    if !has_jdk() {
        return;
    }
    let wrong = [["y--", "y++"]];
    let add = |folder, place: &str, edits: &[[&str; 2]]| {
        with_solution(folder, &format!("class/{place}"), JAVA_RAT, edits)
    };
    let rat = project_file("tests/java/rat/Rat.java");
    let old_main = "class Old { /* public static void main(String[] a) {} */ does not compile }";

    let folder = add(add(with_one_maze(), "a/src/", &[]), "a/starter/", &wrong);
    let folder = add(add(folder, "b/v1/", &[]), "b/v2/", &wrong);
    let folder = add(folder, "c/", &wrong).with("class/c/Rat (1).java", rat);
    let edits = [
        ["import java.io.*;", "import java.io.*; import org.junit.Test;"],
        ["\"&\"", "TestData.RAT"],
    ];
    let folder = add(folder, "d/", &edits)
        .with("class/d/TestData.java", "class TestData { static String RAT = \"&\"; }")
        .with("class/d/Old.java", old_main);
    let edits = [["public static void main", "static void run"]];
    let folder = add(folder, "e/", &edits)
        .with(
            "class/e/Base.java",
            "class Base { public static void main(String[] a) throws Exception { Maze.run(a); } }",
        )
        .with("class/e/Game.java", "class Game extends Base {}")
        .with(
            "class/e/Hidden.java",
            "class Hidden { private static void main(String[] a) { broken } }",
        );

    let class =
        submissions(&folder.run("grade --each class --mazes rat.txt --report json").exits(0));
    let graded: Vec<_> = class.iter().map(|one| &one["graded"]).collect();
    let expected = json!([
        ["src/Maze.java", "src/Rat.java"],
        ["v1/Maze.java", "v1/Rat.java"],
        ["Maze.java", "Rat (1).java"],
        ["Maze.java", "Rat.java", "TestData.java"],
        ["Game.java", "Base.java", "Maze.java", "Rat.java"],
    ]);
    assert_eq!(json!(graded), expected);
}

#[test]
fn a_resource_is_found_where_an_editor_or_maven_would_find_it() {
    if !has_jdk() {
        return;
    }
    let reads =
        ["read(name);", "read(name); Maze.class.getResourceAsStream(\"title.txt\").read();"];
    let in_a_package = [reads, ["// A model", "package lab; // A model"]];
    let folder = with_solution(with_one_maze(), "class/a/src/", JAVA_RAT, &[reads]);
    let folder = with_solution(folder, "class/b/src/main/java/lab/", JAVA_RAT, &in_a_package);
    with_solution(folder, "class/c/", JAVA_RAT, &in_a_package)
        .with("class/a/src/title.txt", "Hi")
        .with("class/b/src/main/resources/lab/title.txt", "Hi")
        .with("class/c/title.txt", "Hi")
        .run("grade --each class --mazes rat.txt")
        .exits(0);
}

#[test]
fn a_maven_dependency_is_named_with_its_cure() {
    if !has_jdk() {
        return;
    }
    let edits = [["import java.io.*;", "import java.io.*;\nimport org.slf4j.Logger;"]];
    let ran =
        with_solution(Folder::new(), "src/", JAVA_RAT, &edits).with("pom.xml", "").run("grade");
    ran.exits(1)
        .shows("needs org.slf4j, which is missing")
        .shows("mvn dependency:copy-dependencies");
}

#[test]
fn a_mouse_class_means_the_mouse_lab() {
    if !has_jdk() {
        return;
    }
    let folder = with_solution(with_one_maze(), "", JAVA_MOUSE, &[]);
    let ran = folder.run("grade --java --mazes mouse.txt").exits(0).warns("grading the mouse lab");
    ran.prints("Passed 1 of 1 maze (mouse lab; graded MazeSolver.java and Mouse.java).\n");
    folder.run("grade --mazes mouse.txt --main Nonesuch").refuses("no class named Nonesuch");
}

#[cfg(unix)]
#[test]
fn jars_are_on_the_class_path() {
    if !has_jdk() {
        return;
    }
    let folder = with_solution(with_one_maze(), "class/ann/", &JAVA_RAT[..1], &[]);
    let folder = with_solution(folder, "class/bo/", &JAVA_RAT[..1], &[]);
    let folder =
        with_solution(folder, "teacher/", &JAVA_RAT[1..], &[]).with("class/ann/bad.jar", "?");
    folder
        .shell(
            "cd teacher && javac Rat.java && jar cf rat.jar Rat.class && cp rat.jar ../class/ann",
        )
        .exits(0);
    let grade = |options| {
        folder.run(&format!("grade --each class --mazes rat.txt --report json {options}"))
    };
    let class = submissions(&grade(""));
    assert_eq!([verdicts(&class[0]), verdicts(&class[1])], [["pass"], ["build"]]);
    grade("--classpath teacher/*").exits(0);
    grade("--classpath nonesuch.jar").refuses("can't read nonesuch.jar");
}

#[cfg(unix)]
#[test]
fn a_console_and_an_accent_with_no_locale_are_fine() {
    if !has_jdk() {
        return;
    }
    let edits = [["keyboard.nextLine()", "System.console().readLine()"]];
    with_solution(with_one_maze(), "José/práctica/", JAVA_RAT, &edits)
        .shell("cd José; unset LANG LC_ALL LC_CTYPE; maze-runner grade --mazes ../rat.txt")
        .exits(0)
        .shows("graded práctica/Maze.java and práctica/Rat.java");
}

#[cfg(unix)]
#[test]
fn an_older_java_is_no_class_of_zeros() {
    if !has_jdk() {
        return;
    }
    with_solution(Folder::new(), "", JAVA_RAT, &[])
        .with("old/java", "#!/bin/sh\necho 'java version \"1.7.0_80\"' >&2")
        .shell("chmod +x old/java; PATH=$PWD/old:$PATH maze-runner grade")
        .refuses("`java` is the older Java 7")
        .warns("first on the PATH");
}
