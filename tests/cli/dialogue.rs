//! Naming a maze: in the dialogue, by a bare name, and without the word `run`.

use crate::support::{Folder, golden, piped, project_file};

#[test]
fn the_dialogue_is_the_handouts() {
    for typed in
        ["maze1.txt\n", "maze1.txt", "  \"maze1.txt\" \r\n", "'maze1.txt'\n", "\u{feff}maze1.txt\n"]
    {
        piped("", typed).exits(0).prints(&golden("maze1-prompt.out"));
    }
}

#[cfg(unix)]
#[test]
fn a_dragged_name_and_a_tilde_are_understood() {
    let maze = project_file("mazes/maze1.txt");
    let folder = Folder::new().with("CS 101/maze (1).txt", &maze).with("ann's.txt", &maze);
    let folder = folder.with(r"back\slash.txt", &maze);
    let names = [
        r"CS\ 101/maze\ \(1\).txt ",
        "CS 101/maze (1).txt",
        r"'ann'\''s.txt'",
        r"back\slash.txt",
        "~/ann's.txt",
        r"~/CS\ 101/maze\ \(1\).txt",
        "& 'CS 101/maze (1).txt'",
    ];
    for name in names {
        let mut command = folder.command(crate::support::BINARY);
        let ran = crate::support::Ran::of(command.env("HOME", folder.path("")), name.as_bytes());
        ran.exits(0).prints(&golden("maze1-prompt.out"));
    }
}

#[test]
fn a_pipe_gets_one_try() {
    piped("", "maze9.txt\nmaze1.txt\n").exits(2).warns("maze9.txt: there is no such file");
}

#[test]
fn no_name_prints_the_usage() {
    piped("", "").exits(2).warns("Usage: maze-runner");
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_a_second_try() {
    let folder = Folder::new();
    let mut terminal = crate::support::terminal::Terminal::open(&folder, "maze-runner");
    terminal.wait_for("Please enter the name of the file:").press("maze1\n");
    terminal.wait_for("did you mean maze1.txt?\nPlease enter the name of the file:");
    assert_eq!(terminal.press("maze1.txt\n").exit_code(), 0);
    assert!(terminal.screen().contents().contains(golden("maze1.out").trim_end()));
}

#[test]
fn a_bare_name_is_sought_here_then_in_mazes_then_among_the_samples() {
    let folder = Folder::new();
    folder.run("maze1.txt").prints(&golden("maze1.out")).warns("note: using the built-in sample");
    folder.run("./maze1.txt").refuses("no such file");

    let folder = folder.with("mazes/maze1.txt", project_file("mazes/maze2.txt"));
    folder.run("maze1.txt").prints(&golden("maze2.out")).warns("note: using mazes");

    let folder = folder.with("maze1.txt", project_file("mazes/maze3.txt"));
    folder.run("maze1.txt").prints(&golden("maze3.out")).warns_of_nothing();
}

#[test]
fn a_near_miss_of_a_command_is_not_taken_for_a_file_unless_it_is_one() {
    Folder::new().run("rnu maze1.txt").refuses("unrecognized subcommand 'rnu'");
    Folder::new()
        .with("rnu", project_file("mazes/maze1.txt"))
        .run("rnu")
        .prints(&golden("maze1.out"));
}

#[test]
fn control_characters_in_a_name_are_shown_escaped() {
    for arguments in ["'\x1b[2Jgone.txt'", "maze1.txt '\x1b[2J' --color always"] {
        let ran = Folder::new().run(arguments).exits(2);
        assert!(!ran.stderr.contains("\x1b[2J"), "{ran:?}");
    }
    Folder::new().run("'a\x07b'").refuses(r"a\u{7}b");
}
