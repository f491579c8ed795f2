//! Finding and building a Python, C or C++ program, with no option to say which.

use serde_json::json;

use super::{C_RAT, PYTHON_RAT, has_tool, submissions, with_one_maze, with_solution};
use crate::support::{Folder, golden};

#[test]
fn a_python_program_among_other_files() {
    if !has_tool("python3", "--version") {
        return;
    }
    let folder = with_solution(with_one_maze(), "class/a/lab 3/", PYTHON_RAT, &[])
        .with("class/a/lab 3/test_maze.py", "import pytest\npytest.main()")
        .with("class/a/venv/pyvenv.cfg", "")
        .with("class/a/venv/maze.py", "print(open('x'))");
    let folder = with_solution(folder, "class/b/game/", PYTHON_RAT, &[["from rat", "from .rat"]]);
    let banner = [["\n\nmain()", "\n\nprint(open('title.txt').read())\nmain()"]];
    let folder = with_solution(folder, "class/c/v1/", PYTHON_RAT, &banner)
        .with("class/c/v1/title.txt", "Hi");
    let folder = with_solution(folder, "class/c/v2/", PYTHON_RAT, &[["\"&\"", "\"@\""]]);
    let class =
        submissions(&folder.run("grade --each class --mazes rat.txt --report json").exits(0));
    assert_eq!(class[0]["graded"], json!(["lab 3/maze.py", "lab 3/rat.py"]));
    assert_eq!(class[2]["graded"], json!(["v1/maze.py", "v1/rat.py"]));

    let folder = with_solution(with_one_maze(), "", PYTHON_RAT, &[]);
    folder.run("grade --mazes rat.txt").exits(0);
    assert_eq!(folder.names(""), ["maze.py", "mouse.txt", "rat.py", "rat.txt"]);
}

#[test]
fn c_and_cpp_programs_with_the_files_that_they_need() {
    if !has_tool("c++", "--version") {
        return;
    }
    let folder = with_solution(with_one_maze(), "class/a/", C_RAT, &[])
        .with("class/a/scratch.c", "void unused(void) { does not compile }")
        .with("class/a/hello.c", "int main(void) { return 0; }");
    let folder = with_solution(
        folder,
        "class/b/",
        C_RAT,
        &[["int main(void)", "#include \"moves.c\"\nint main(void)"]],
    );
    let (maze, moves) = (folder.read("class/a/maze.c"), folder.read("class/a/moves.c"));
    let folder = with_solution(folder, "class/c/include/", &C_RAT[2..], &[])
        .with(
            "class/c/src/maze.cpp",
            maze.replace("NULL", "nullptr").replace("int size,", "bool cpp; int size,"),
        )
        .with("class/c/src/moves.cpp", moves);
    let class =
        submissions(&folder.run("grade --each class --mazes rat.txt --report json").exits(0));
    assert_eq!(class[0]["graded"], json!(["maze.c", "rat.h", "moves.c"]));
    assert_eq!(class[2]["graded"], json!(["src/maze.cpp", "include/rat.h", "src/moves.cpp"]));
}

/// Each builds with some student's own compiler, or on her own system.
#[test]
fn c_and_cpp_as_other_computers_accept_them() {
    if !has_tool("c++", "--version") {
        return;
    }
    let add = |folder, name, edits: &[[&str; 2]]| {
        with_solution(folder, &format!("class/{name}/"), C_RAT, edits)
    };
    let other_names = [
        ["\"rat.h\"", "\"C:\\Lab\\Rat.H\""],
        ["<stdio.h>", "<Stdio.h>"],
        ["    y = size", "    fgetc(fopen(\"Data\\\\Title.txt\", \"r\"));\n    y = size"],
    ];
    let old_c = [
        ["extern char", "char"],
        ["int main(void)", "main()"],
        [
            "    y = size",
            "    bool ok = strlen(name); char *p = 1; int **q = maze; later();\n    y = size",
        ],
        ["return 0;\n}", "return;\n}\nvoid later(void) {}"],
    ];
    let folder =
        add(with_one_maze(), "names", &other_names).with("class/names/data/title.txt", "Hi");
    let folder = add(add(folder, "old", &old_c), "utf-16", &[]);
    let folder = ["maze.c", "rat.h"].iter().fold(folder, |folder, name| {
        let path = format!("class/utf-16/{name}");
        let text = format!("\u{feff}{}", folder.read(&path));
        folder.with(path, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)))
    });
    let cpp = format!(
        "#include <stdio.h>\nint show() {{ printf({:?}); }}\n\
         int main() {{ uint8_t maze[] = {{2, 1}}; std::sort(maze, maze + 2); show(); }}",
        golden("maze1.out")
    );
    let folder = folder.with("class/cpp/maze.cpp", &cpp).with("class/capital/maze.C", &cpp);
    folder.run("grade --each class --mazes rat.txt").exits(0);
}

#[test]
fn a_missing_header_is_named() {
    if !has_tool("cc", "--version") {
        return;
    }
    let ran = Folder::new().with("maze.c", "#include <nonesuch.h>\nint main() {}").run("grade");
    ran.exits(1).shows("The program needs nonesuch.h, which is missing.");
}

#[cfg(unix)]
#[test]
fn c_may_leave_its_answer_in_a_buffer() {
    if !has_tool("cc", "--version") {
        return;
    }
    let endings = ["abort();", "getchar(); while (getchar() != 10);", "int pause(void); pause();"];
    let folder = endings.iter().zip(1..).fold(with_one_maze(), |folder, (ending, number)| {
        with_solution(folder, &format!("class/{number}/"), C_RAT, &[["return 0;", ending]])
    });
    folder.run("grade --each class --mazes rat.txt --timeout 1").exits(0);
}

#[cfg(unix)]
#[test]
fn a_missing_tool_is_an_error_with_its_cure() {
    let tools = [
        ("maze.py", "install Python 3"),
        ("maze.c", "a C compiler"),
        ("maze.cpp", "a C++ compiler"),
    ];
    for (file, words) in tools {
        Folder::new()
            .with(file, "int main() {}")
            .shell("binary=$(command -v maze-runner); PATH=/nowhere $binary grade")
            .refuses(words)
            .warns("install");
    }
}

#[test]
fn a_folder_with_no_program_is_an_error() {
    let folder = Folder::new().with("Maze.java.txt", "");
    folder.run("grade").refuses("no .java, .py, .c or .cpp file, only Maze.java.txt");
}

#[test]
fn a_builds_quotes_reach_the_shell_and_a_missing_tool_is_an_error() {
    let folder = Folder::new();
    folder.run("grade --build 'mkdir \"a b\" && exit 3' -- x").exits(1).shows("exited with code 3");
    assert_eq!(folder.names(""), ["a b"]);
    folder.run("grade --build 'no-such-compiler x.c' -- x").refuses("no-such-compiler");
}
