//! Colour never changes the characters, and comes only where it is wanted.

#[cfg(unix)]
use crate::support::Folder;
use crate::support::{golden, piped, project_file};

#[test]
fn colour_never_changes_the_characters() {
    let mazes = [
        project_file("mazes/maze2.txt"),
        golden("mouse-island.txt"),
        "1,1,1\n2,0,3\n1,1,1\n".into(),
    ];
    for maze in mazes {
        let coloured = piped("- --color always", &maze).stdout;
        assert!(coloured.contains("\x1b["));
        piped("-", &maze).prints(&anstream::adapter::strip_str(&coloured).to_string());
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_colour_unless_told_otherwise() {
    let cases = [
        ("maze-runner maze1.txt", true),
        ("NO_COLOR=1 maze-runner maze1.txt", false),
        ("maze-runner --color never maze1.txt", false),
        ("NO_COLOR=1 maze-runner --color=always run maze1.txt", true),
        ("maze-runner maze1.txt | cat", false),
    ];
    for (script, is_coloured) in cases {
        let folder = Folder::new();
        let mut terminal =
            crate::support::terminal::Terminal::open(&folder, &format!("exec 2>&-; {script}"));
        assert_eq!(terminal.wait_for("Munch!").exit_code(), 0);
        let colour = terminal.screen().cell(0, 0).unwrap().fgcolor();
        assert_eq!(colour != vt100::Color::Default, is_coloured, "{script}");
    }
}
