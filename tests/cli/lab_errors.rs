//! A broken lab file is refused with its place, its line, the cause and the cure.

use crate::support::{Folder, piped};

/// `place` is `LINE:COLUMN`.
#[track_caller]
fn assert_refused(maze: &str, place: &str, cause: &str) {
    let ran = Folder::new().with("m.txt", maze).run("m.txt");
    let ran = ran.refuses(&format!("m.txt:{place}: ")).warns(cause).warns("^\nhint: ");
    let number: usize = place.split(':').next().unwrap().parse().unwrap();
    let line = maze.lines().nth(number - 1).unwrap_or("").replace('\t', r"\t");
    ran.warns(&format!(" {number} | {line}\n"));
}

#[test]
fn an_error_in_full() {
    let error =
        "error: <stdin>:3:3: `O` is not a cell of a rat maze\n 3 | H O H\n   |   ^\nhint: write H";
    piped("-", "3\nH D H\nH O H\nH X H\n").refuses(error);
}

#[test]
fn broken_rat_files() {
    assert_refused("3\nH H H\nH D\nH X H\n", "3:4", "this row has 2 cells, not 3");
    assert_refused("3\nH H H\nH D H H\nH X H\n", "3:7", "this row has 4 cells, not 3");
    assert_refused("3\nH H\nH D H H\nH X H\n", "2:4", "this row has 2 cells, not 3");
    assert_refused("H H H\nH D\nH X H H\n", "2:4", "this row has 2 cells, not 3");
    assert_refused("3\nH H H\nH D H\n", "3:6", "9 cells, but the maze ends after 6");
    assert_refused(
        "3\nH H H\nH D H\nH X H\nH H H\n",
        "5:1",
        "the size says 3×3, but the cells go on",
    );
    assert_refused("3\nH H H\nH X H\nH X H\n", "4:6", "without a cheese");
    assert_refused("3\nH D H\nH D H\nH X H\n", "3:3", "a second cheese; the first is at row 0");
    assert_refused("3\nH H H\nH D H\nH H H\n", "4:1", "the bottom row has no `X`");
    assert_refused("3\nH H H\nH D H\nH X X\n", "4:5", "more than one `X`");
    assert_refused("H H H H the top wall\nH D X H\nH H X H\n", "1:9", "`t` is not a cell");
    assert_refused("0\nH H H\n", "1:1", "size 0");
    assert_refused("3 3 3\nH H H\n", "1:5", "a third number");
    assert_refused("H H H D H H X\n", "1:14", "7 cells could be any shape");
    assert_refused("H H H\nH D H\nsee below\nH X H\n", "4:1", "go on after a remark");
}

#[test]
fn a_rectangle_that_lost_a_cell_is_not_read_as_a_square() {
    let maze = "H H H H H H H H H H\nH X X X X X X X D H\nH X H H H H H H H\n\
                H X X X X X X X X H\nH H H H H H H H X H\n";
    assert_refused(maze, "3:18", "this row has 9 cells, not 10");
}

#[test]
fn broken_mouse_files() {
    assert_refused("2 3 0 1 up 1 1\n# #\n# #\n", "1:9", "`up` is not a heading");
    assert_refused("2 3\n0 1\nsotuh\n1 1\n# #\n# #\n", "3:1", "`sotuh` is not a heading");
    assert_refused("2 3 0 south 1 1\n# #\n# #\n", "1:7", "where the mouse's column belongs");
    assert_refused("2 3 0 1 south 1\n# #\n# #\n", "2:1", "where the exit's column belongs");
    assert_refused("2 3 0 1 south\n", "1:9", "ends without the exit's row");
    assert_refused("2 3 0 1 south 1 1 # #\n# #\n", "1:19", "follows the header");
    assert_refused("2 3 -1 1 south 1 1\n# #\n# #\n", "1:5", "the mouse's row is negative");
    assert_refused("0 3 0 1 south 1 1\n", "1:1", "has no cells");
    assert_refused("2 3 0 1 south 1 1\n# #\n#\t#\n", "3:2", "a tab");
    assert_refused("2 3 0 1 south 1 1\n# ##\n# #\n", "2:4", "longer than the header's 3 columns");
    assert_refused("2 3 0 1 south 1 1\n# #\n", "1:1", "says 2 rows, but the file has 1");
    assert_refused("2 3 0 1 south 1 1\n# #\n# #\n###\n", "4:1", "but here is another");
    assert_refused("2 3 0 0 south 1 1\n# #\n# #\n", "1:5", "the mouse starts in a wall");
    assert_refused("2 3 2 1 south 1 1\n# #\n# #\n", "1:5", "the mouse starts off the grid");
    assert_refused("2 3 0 1 south 1 2\n# #\n# #\n", "1:15", "the exit is in a wall");
    assert_refused("2 3 0 1 south 1 3\n# #\n# #\n", "1:15", "the exit is off the grid");
}

#[test]
fn a_long_line_is_shown_through_a_window() {
    let row = format!("{}? {}", "H ".repeat(150), "H ".repeat(149));
    let ran = piped("-", format!("300\n{row}\n")).refuses("<stdin>:2:301: `?`");
    let lines: Vec<&str> = ran.stderr.lines().collect();
    let column = |line: &str, wanted| line.chars().position(|character| character == wanted);
    assert!(lines[1].chars().count() < 80 && lines[1].matches('…').count() == 2, "{ran:?}");
    assert_eq!(column(lines[1], '?'), column(lines[2], '^'));
}

#[test]
fn control_characters_from_a_file_are_shown_escaped() {
    piped("-", "3\nH H H\nH D \x1b\nH X H\n").refuses(r"H D \u{1b}");
    piped("-", "Title \x1b[2J here\n2\nH D\nH X\n").exits(0).warns(r"\u{1b}[2J");
}

#[test]
fn a_nul_is_refused_in_utf16_too() {
    piped("-", "2\nH D\nH\0X\n").refuses("<stdin>:3:2: this is not a text file");
    piped("-", b"\xff\xfe2\0\n\0\0\0").refuses("<stdin>:2:1: this is not a text file");
}
