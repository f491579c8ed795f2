//! The `rooms` format.

use std::collections::HashSet;

use proptest::prelude::*;
use serde_json::json;

use super::takes;
use crate::saved_forms::saved_forms;
use crate::support::grid::{At, Grid, HEADINGS, cells};
use crate::support::{piped, seeded};

const POSTS: &str = "\
+---+---+---+
| S     |   |
+---+   +   +
| G         |
+---+---+---+
";
const GAPS: &str = "+  +--+--+\n|  |     |\n+  +  +  +\n|     |  |\n+--+--+  +\n";

#[test]
fn every_kind_of_line_and_every_width() {
    let drawings = [
        POSTS.to_owned(),
        POSTS.replace('+', "o"),
        POSTS.replace('S', "P"),
        POSTS.replace("---", " - "),
        "+-+-+\n|S  |\n+-+ +\n|E  |\n+-+-+\n".to_owned(),
        "+----+----+\n|S        |\n+----+    +\n|   E     |\n+----+----+\n".to_owned(),
        "┌───────┐\n│ S     │\n├───╴   │\n│ E     │\n└───────┘\n".to_owned(),
        "╔══╦══╗\n║A    ║\n╠══╣  ║\n║B    ║\n╚══╩══╝\n".to_owned(),
        "2 2\n - - \n|S .|\n -\n|F .|\n - - \n".to_owned(),
    ];
    for drawing in drawings {
        let ran = piped("- --route compass", &drawing).prints("E S W\n");
        assert_eq!(ran.stderr.is_empty(), !drawing.contains('.'), "{ran:?}");
    }
}

#[test]
fn however_it_was_saved() {
    let other_forms = [
        POSTS.replace('\n', "\n\n"),
        POSTS.replace('\n', "\n   "),
        POSTS.replacen('\n', "\n\n", 1),
    ];
    let saved = saved_forms(POSTS).into_iter().map(|(_, bytes)| bytes);
    for bytes in saved.chain(other_forms.map(String::into_bytes)) {
        takes(3, "", bytes);
    }
}

#[test]
fn positions_count_rooms() {
    let checked = piped("check - --json", POSTS).exits(0).json();
    let expected = json!({
        "file": "-", "format": "rooms", "rows": 2, "columns": 3, "shortest": 3, "lab_rule": null,
        "start": {"row": 0, "column": 0}, "goals": [{"row": 1, "column": 0}],
    });
    assert_eq!(checked, expected);
    takes(4, "--goal 0,2", POSTS);
    piped("- --goal 2,0", POSTS).refuses("off the grid");
    takes(8, "--wall '+-|'", POSTS);
}

#[test]
fn the_report_is_the_drawing_with_its_route() {
    let marked = "+---+---+---+\n| S   * |   |\n+---+   +   +\n| G   *     |\n+---+---+---+\n";
    piped("-", POSTS).prints(&format!("Reached the goal in 3 steps.\n\nMaze:\n{marked}"));
    piped("-", GAPS).shows("+  +--+--+\n|* |*  * |\n+  +  +  +\n|*  * |* |\n+--+--+  +\n");
}

#[test]
fn the_rooms_inside_two_gaps_are_the_ends() {
    takes(5, "", GAPS).warns_of_nothing();
    piped("- --trace", GAPS).shows("row 0 column 0 headed south");
    takes(5, "", GAPS.replacen("+  +", "+E +", 1).replace("--+  +\n", "--+ S+\n"));
    takes(1, "", "+--+--+\n\n+--+--+\n");
}

#[test]
fn sixteen_by_sixteen_with_no_ends_is_a_micromouse_maze() {
    let outer = "o---".repeat(16) + "o\n";
    let (rooms, inner) = (format!("|{}|\n", " ".repeat(63)), "o   ".repeat(16) + "o\n");
    let drawing = format!("{outer}{}{outer}", vec![rooms; 16].join(&inner));
    takes(14, "", &drawing).warns("micromouse maze").warns("--start and --goal");
    takes(15, "--goal 0,0", &drawing);
    takes(1, "--start 0,0 --goal 0,1", &drawing).warns_of_nothing();
}

#[test]
fn a_drawing_that_is_not_rooms_is_refused_and_nothing_is_offered() {
    let broken = [
        (POSTS.replace("| S     |", "| S    | "), "<stdin>:2:8: this is a drawing with thin walls"),
        (POSTS.replace("+---+   +", "+---+-- +"), "<stdin>:3:5: only part of this wall"),
        (POSTS.replace("G  ", "G #"), "what `#` stands for"),
        (POSTS.replace(['S', 'G'], " "), "nothing marks the start and the goal"),
        ("+---+\n| S |\n+   +\n| G |\n".to_owned(), "does not end with a wall line"),
        ("+-------+\n|S     G|\n+-------+\n".to_owned(), "too wide"),
        ("+---+\n|S G|\n+---+\n".to_owned(), "in the same room"),
        (" _ _ _\n|S _  |\n|_ _|E|\n".to_owned(), "`_` is out of line"),
    ];
    for (drawing, cause) in broken {
        assert!(!piped("-", drawing).refuses(cause).stderr.contains("maze-runner"));
    }
}

#[test]
fn a_grid_converts_to_rooms_and_back() {
    let grid = "#######\n#S  # #\n### # #\n#E    #\n#######\n";
    piped("convert - --to rooms", grid).prints(&POSTS.replace('G', "E")).warns_of_nothing();
    piped("convert - --to text", POSTS).prints(grid);
    piped("convert - --to rooms", "####\n#SE#\n####\n").refuses("an odd number of rows");
    piped("convert - --to rooms", "#####\n#SE #\n#####\n").refuses("between rooms");
}

#[test]
fn generated_rooms_are_solved_by_the_strategy_asked_for() {
    for (seed, strategy) in
        ["strict-rat", "right-wall", "left-wall", "bfs"].repeat(3).iter().enumerate()
    {
        let options =
            format!("--size 6x9 --loops {} --seed {seed} --solvable-by {strategy}", seed % 3 * 15);
        let drawing = piped(&format!("generate --to rooms {options}"), "").exits(0).stdout;
        let run =
            piped(&format!("- --json -s {strategy}"), drawing).exits(0).warns_of_nothing().json();
        assert_eq!((&run["rows"], &run["columns"]), (&json!(6), &json!(9)));
    }
    takes(1, "", piped("generate --to rooms --size 1x2", "").exits(0).stdout);
    let cut = piped("generate --to rooms --size 8 --loops 30 --unsolvable --seed 1", "").stdout;
    piped("- -q", cut).exits(1).prints("There is no way to the goal.\n");
    piped("generate --to rooms --size 1", "").refuses("two rooms");
    piped("generate --to rooms --size 8000", "").refuses("too large");
}

/// A closed grid whose rooms are at the odd rows and columns, with any of its doorways open.
pub fn any_grid_of_rooms() -> impl Strategy<Value = Grid> {
    (1..7, 2..7, 0.3..0.9).prop_flat_map(|(rows, columns, openness)| {
        let room =
            (0..rows, 0..columns).prop_map(|(r, c)| At { row: 2 * r + 1, column: 2 * c + 1 });
        let (rows, columns) = (2 * rows + 1, 2 * columns + 1);
        let doors =
            prop::collection::vec(prop::bool::weighted(openness), (rows * columns) as usize);
        let ends = (room.clone(), room).prop_filter("two rooms", |(start, goal)| start != goal);
        (doors, ends, 0..4usize).prop_map(move |(doors, (start, goal), heading)| {
            let is_floor = |&(at, is_open): &(At, bool)| {
                let is_inside =
                    (1..rows - 1).contains(&at.row) && (1..columns - 1).contains(&at.column);
                is_inside && at.row % 2 + at.column % 2 + i32::from(is_open) >= 2
            };
            let floor =
                cells(rows, columns).zip(doors).filter(is_floor).map(|(at, _)| at).collect();
            Grid { rows, columns, floor, start, heading, goals: [goal].into() }
        })
    })
}

/// The rooms that a `--trace` passes through, in order. A room is `cells_per_room` cells across.
fn rooms_passed(trace: &str, cells_per_room: usize) -> Vec<[usize; 2]> {
    let positions = trace.lines().filter_map(|line| {
        let words: Vec<&str> = line.strip_prefix("Current position is ")?.split(' ').collect();
        Some([words[1], words[3]].map(|number| number.parse::<usize>().unwrap()))
    });
    let is_room = |at: &[usize; 2]| at.iter().all(|n| n % cells_per_room == cells_per_room - 1);
    let mut rooms: Vec<_> =
        positions.filter(is_room).map(|at| at.map(|n| n / cells_per_room)).collect();
    rooms.dedup();
    rooms
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn rooms_and_their_grid_agree(grid in any_grid_of_rooms()) {
        let file = grid.mouse_file();
        let drawing = piped("convert - --to rooms", &file).exits(0).stdout;
        let heading = format!("--heading {}", HEADINGS[grid.heading]);
        piped(&format!("convert - --to mouse {heading}"), &drawing).prints(&file);

        let shortest = grid.shortest().map(|cells| (cells.len() - 1) / 2);
        prop_assert_eq!(&piped("check - --json", &drawing).json()["shortest"], &json!(shortest));
        for strategy in ["right-wall", "left-wall"] {
            let in_grid = piped(&format!("- --trace -s {strategy}"), &file);
            let in_rooms = piped(&format!("- --trace -s {strategy} {heading}"), &drawing);
            prop_assert_eq!(in_grid.code, in_rooms.code);
            let passed = [rooms_passed(&in_grid.stdout, 2), rooms_passed(&in_rooms.stdout, 1)];
            prop_assert!(!passed[0].is_empty());
            if in_grid.code == Some(0) {
                prop_assert_eq!(&passed[0], &passed[1]);
            } else {
                // Each notices that it is going round at a different point of the circle.
                let [in_grid, in_rooms] = passed.map(HashSet::<_>::from_iter);
                prop_assert_eq!(in_grid, in_rooms);
            }
        }
    }
}
