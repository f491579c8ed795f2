//! How rows split into cells, blocks into mazes, and a grid into rooms.

use serde_json::json;

use crate::support::piped;

#[test]
fn the_rows_show_how_they_split_into_cells() {
    let cases = [
        // A wall of ones with gaps is not spaced numbers.
        ("1 111\n1   1\n111 1\n", 5),
        ("-1 0 -1\n-1 0\n 2 0  3\n", 3),
        // A space between blank columns is a cell.
        ("# # #\nS   E\n", 3),
        // One single wall shows that the cells are not doubled.
        ("######\nS    E\n######\n", 3),
        ("######\nS  # E\n######\n", 6),
        ("S    E\n", 6),
    ];
    for (maze, columns) in cases {
        let ran = piped("check - --json", maze);
        assert_eq!(ran.json()["columns"], columns, "{maze}{ran:?}");
    }
    piped("-", "# # #\nS   E\n").shows("in 2 steps").shows("\nS * E\n");
}

#[test]
fn spaces_on_the_line_between_two_levels_make_no_difference() {
    for between in ["", " "] {
        let levels = format!("S..\n##.\n...\n{between}\n...\n.##\n..E\n");
        piped("-", levels).refuses("<stdin>:5:1: here a second grid").warns("--lines 1-3");
    }
}

#[test]
fn a_narrower_second_grid_of_digits_is_not_joined_to_the_first() {
    let grids = "11111\n1S001\n11101\n\n1110\n1E00\n1111\n";
    piped("-", grids).refuses("<stdin>:5:1: here a second grid");
}

#[test]
fn a_grid_with_a_gap_becomes_rooms_and_comes_back() {
    let grid = "# ###\n#S#E#\n# # #\n#   #\n#####\n";
    let rooms = "+   +---+\n| S | E |\n+   +   +\n|       |\n+---+---+\n";
    piped("convert - --to rooms", grid).prints(rooms);
    piped("convert - --to text", rooms).prints(grid);
    // The gap leads nowhere, so the only move from the start is south.
    for (route, end) in [("N", "wall"), ("E", "wall"), ("S", "short"), ("W", "wall")] {
        assert_eq!(piped(&format!("check - --json --route {route}"), rooms).json()["route"], end);
    }
    let checked = piped("check - --json", rooms).json();
    assert_eq!((&checked["rows"], &checked["columns"]), (&json!(2), &json!(2)));
    assert_eq!(checked["start"], json!({"row": 0, "column": 0}));
    assert_eq!(checked["goals"], json!([{"row": 0, "column": 1}]));
}

#[test]
fn an_end_in_a_gap_moves_to_the_room_inside() {
    piped("convert - --to rooms", "#####\nS...E\n#####\n")
        .prints("+---+---+\n  S   E  \n+---+---+\n");
}

#[test]
fn a_grid_that_is_not_rooms_is_refused_at_its_fault() {
    let faults = [
        ("####\n#SE#\n####\n", "it is 3×4, and rooms need an odd number"),
        ("#####\n#SE##\n#####\n", "row 1 column 3 is a wall, where a room would be"),
        ("##.##\n#S.E#\n#####\n", "row 0 column 2 is floor, where walls would meet"),
        ("#####\n#SE.#\n#####\n", "at row 1 column 2, between rooms"),
    ];
    for (grid, fault) in faults {
        piped("convert - --to rooms", grid).refuses(fault);
    }
}

#[cfg(unix)]
#[test]
fn grade_says_where_the_options_in_a_note_belong() {
    let field = "2,1,0,0\n0,1,0,1\n0,0,0,3\n";
    let folder = crate::support::Folder::new().with("field.csv", field);
    folder
        .run("grade --lab mouse --mazes field.csv -- true")
        .warns("--wall names another\nnote: `grade` has no reading options")
        .warns("\n  maze-runner convert field.csv --to mouse\n");
}
