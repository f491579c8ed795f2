//! Each known mistake gets its name, and nothing else does.

use serde_json::json;

use super::{
    JAVA_RAT, assert_says, class_of, grade_class, grade_in, has_tool, submissions, verdicts,
    with_one_maze, with_solution,
};
use crate::support::{Folder, Ran, cases_factor, project_file};

/// The suites that are tried. As in a property test, there are more if `cases_factor` is raised.
fn seeds() -> impl Iterator<Item = &'static str> {
    let seeds = ["", "--seed 1", "--seed 2026", "--seed 18446744073709551615"];
    seeds.into_iter().take(cases_factor() as usize)
}

/// Each row is the quirks, the mistakes to be named, and a part of the sentence.
#[track_caller]
pub fn assert_diagnoses(lab: &str, options: &str, table: &[[&str; 3]]) {
    let quirks: Vec<&str> = table.iter().map(|row| row[0]).collect();
    for ([quirks, mistakes, part], graded) in table.iter().zip(grade_class(lab, &quirks, options)) {
        let mistakes: Vec<&str> = mistakes.split_whitespace().collect();
        assert_eq!(graded["mistakes"], json!(mistakes), "{quirks} {options}: {graded:#}");
        assert_says(&graded, part);
        for maze in graded["mazes"].as_array().unwrap() {
            assert_eq!(maze["verdict"] == "pass", maze["diagnosis"].is_null(), "{quirks}: {maze}");
        }
    }
}

#[test]
fn each_of_the_24_orders_is_told_from_the_others() {
    let words = ["up", "left", "right", "down"];
    let orders =
        (0..256).map(|number: usize| [6, 4, 2, 0].map(|shift| words[(number >> shift) % 4]));
    let orders: Vec<_> =
        orders.filter(|order| words.iter().all(|word| order.contains(word))).collect();
    for (round, seed) in seeds().enumerate() {
        // Each order has another habit with the next seed.
        let habits = ["", "backs-up", "crashes-when-cornered"].into_iter().cycle().skip(round);
        let quirks = |(order, when_cornered): (&[&str; 4], &str)| {
            format!("order={} {when_cornered}", order.map(|word| &word[..1]).concat())
        };
        let class =
            grade_class("rat", &Vec::from_iter(orders.iter().zip(habits).map(quirks)), seed);
        assert_eq!([&class[0]["passed"], &class[0]["total"]], [15, 15]);
        for (order, graded) in orders.iter().zip(&class).skip(1) {
            assert_eq!(graded["mistakes"], json!(["order"]), "{order:?}");
            assert_says(graded, &format!("tries {},", order.join(", ")));
        }
    }
}

#[test]
fn every_mistake_of_the_rat_lab() {
    for seed in seeds() {
        assert_diagnoses(
            "rat",
            seed,
            &[
                ["shortest", "shortest", "shortest route"],
                ["early-cheese", "early-cheese", "cheese beside it"],
                ["no-start", "no-start", "no `*` on the start"],
                ["no-ampersand=*", "no-ampersand", "`&`"],
                ["no-ampersand=D", "no-ampersand", "`&`"],
                ["no-ampersand=@", "no-ampersand", "`&`"],
                ["no-message", "no-message", "Munch! Munch! Munch!"],
                ["transposed", "transposed", "rows as columns"],
                ["fixed-size=7", "fixed-size", "size 7"],
                ["fixed-size=8", "fixed-size", "size 8"],
                ["fixed-size=15", "fixed-size", "size 15"],
                ["fixed-start=1", "fixed-start", "column 1"],
                ["fixed-start=3", "fixed-start", "column 3"],
                ["fixed-start=9", "fixed-start", "column 9"],
                ["fixed-start=1 fixed-row=7", "fixed-start", "at row 7 column 1"],
                ["samples-only", "samples-only", "three samples"],
                ["fixed-file", "fixed-file", "ignores the name"],
            ],
        );
    }
}

#[test]
fn every_mistake_of_the_mouse_lab() {
    for seed in seeds() {
        assert_diagnoses(
            "mouse",
            seed,
            &[
                ["left-wall", "left-wall", "left wall"],
                ["turn-only", "turn-only", "without moving"],
                ["swapped-start", "swapped-start", "column and row"],
                ["swapped-start bare-start", "swapped-start", "column and row"],
                ["old-cell", "old-cell", "the cell she left"],
                ["fixed-file", "fixed-file", "ignores the name"],
            ],
        );
    }
}

#[test]
fn mistakes_in_how_the_answer_is_printed() {
    assert_diagnoses(
        "rat",
        "",
        &[
            ["typo", "message-typo", "prints `Much! Much! Much!` in place of"],
            ["ampersand-before", "misplaced-ampersand", "the last cell before the cheese"],
            ["ampersand-swapped", "misplaced-ampersand", "row and column swapped"],
            ["no-last-row", "missing-rows", "without its last row."],
            ["no-first-row every-step", "missing-rows", "without its first row."],
            ["no-last-column", "missing-rows", "without its last column."],
            ["no-last-row no-last-column", "missing-rows", "last row and last column."],
            ["order=urld no-first-column", "order missing-rows", "without its first column."],
        ],
    );
    assert_diagnoses(
        "mouse",
        "",
        &[
            ["stops-early", "stops-early", "the exit's row or column"],
            ["stops-early bare-start", "stops-early", "`&&` for `||`"],
            ["no-last-row", "missing-rows", "without its last row."],
            ["no-last-column", "missing-rows", "without its last column."],
            ["left-wall banner", "left-wall", "left wall"],
            ["banner-first crash", "", "panicked at"],
        ],
    );
}

#[test]
fn mistakes_in_how_the_maze_is_read() {
    assert_diagnoses(
        "rat",
        "",
        &[
            ["path=labs/{}", "wrong-path", "looks for `labs/NAME`"],
            ["path={}.txt sorry", "wrong-path", "looks for `NAME.txt`"],
            ["path=mazes/{} sorry", "wrong-path", "looks for `mazes/NAME`"],
            ["path=maze.dat sorry", "", "its last line was `File not found, sorry`"],
        ],
    );
}

#[test]
fn a_program_can_have_two_mistakes() {
    assert_diagnoses(
        "rat",
        "",
        &[
            [
                "order=urld no-start no-ampersand=D",
                "order no-start no-ampersand",
                "up, right, left, down",
            ],
            ["shortest transposed no-message", "shortest transposed no-message", "rows as columns"],
            ["fixed-size=8 no-ampersand=*", "fixed-size no-ampersand", "size 8"],
        ],
    );
    assert_diagnoses("mouse", "", &[["left-wall old-cell", "left-wall old-cell", "left wall"]]);
}

#[test]
fn routes_are_counted_whatever_the_marks() {
    let graded = &grade_class("rat", &["no-ampersand=* transposed"], "")[0];
    assert_eq!([&graded["passed"], &graded["routes"], &graded["total"]], [0, 15, 15]);
}

#[test]
fn an_unknown_mistake_gets_no_name() {
    assert_diagnoses(
        "rat",
        "",
        &[
            ["whimsical", "", "the rule goes"],
            ["order=urld early-cheese whimsical", "", "the rule goes"],
            ["crash", "", "panicked at"],
            ["silent", "", "printed no maze"],
        ],
    );
    assert_diagnoses("mouse", "", &[["crumb=o", "", "shows `o` in place of `.`"]]);
}

#[test]
fn the_first_cell_where_the_routes_differ_is_named() {
    // On row 4 this rat tries right first, and it backs out of nothing.
    let maze = "6\nH H H H H H\nH X D X H H\nH X H X H H\nH X H X H H\nH X X X H H\nH H X H H H\n";
    let folder = class_of("rat", &["whimsical"])
        .with("fork.txt", maze)
        .with("maze3.txt", project_file("mazes/maze3.txt"));
    let graded =
        submissions(&grade_in(&folder, "rat", "--each class --mazes fork.txt --report json"));
    assert_says(
        &graded[0]["mazes"][0],
        "at row 4 column 2 the rule goes left, but this rat went right",
    );
}

#[test]
fn tied_orders_are_told_by_what_they_share() {
    // Only left and right ever compete, and the way to the right is the longer.
    let maze = "6\nH H H H H H\nH D X X X H\nH X H H X H\nH X H H X H\nH X X X X H\nH H X H H H\n";
    let folder = class_of("rat", &["order=urld"]).with("fork.txt", maze);
    let graded =
        submissions(&grade_in(&folder, "rat", "--each class --mazes fork.txt --report json"));
    assert_eq!(graded[0]["mistakes"], json!(["order"]));
    assert_says(
        &graded[0],
        "The rat tries right before left, though the rule is up, left, right, down.",
    );
}

#[test]
fn a_rat_that_never_ends_is_skipped_after_three_time_outs() {
    let folder = Folder::new().with("quirks.txt", "treads-on-droppings");
    let graded = &submissions(&grade_in(&folder, "rat", "--timeout 0.3 --report json").exits(1))[0];
    assert_eq!(graded["mistakes"], json!(["endless"]));
    assert_eq!(verdicts(graded), [["timeout"; 3].as_slice(), &["skipped"; 12]].concat());
}

/// The report on a program that prints this, for a maze whose route is 4,2 3,2 2,2 2,3 1,3.
fn report_on(output: &str) -> Ran {
    let maze = "5\nH H H H H\nH H H D H\nH H X X H\nH X X H H\nH H X H H\n";
    let print = if cfg!(windows) { "cmd /C type output" } else { "cat output" };
    let folder = Folder::new().with("m.txt", maze).with("output", output.replace('/', "\n"));
    folder.run(&format!("grade --mazes m.txt -- {print}"))
}

#[test]
fn what_the_output_alone_shows() {
    for [output, words] in [
        [
            "H H H/H H H/H H */H X */H H */",
            "[missing-columns] On m.txt, the program printed only the first 3 of the maze's 5 columns",
        ],
        [
            "[[C@1b6d3586/",
            "[prints-object] On m.txt, the program printed no maze, but `[[C@1b6d3586`",
        ],
        [
            "H H H H H/H H H & H/H H * * H/H X * H H/H H * * H/",
            "[through-wall] On m.txt, the wall at row 4 column 3 has a mark",
        ],
        [
            "H H H H H/H H H D H/H H X X H/H X X H H/H H & H H/",
            "but the only mark is `&` on the start",
        ],
        [
            "H H H H H/H H H & H/H H X X H/H X X H H/H H * H H/",
            "but only the start and the goal have marks",
        ],
        [
            "H H H H H/H H H D H/H H X * H/H X X H H/H H X H H/",
            "no cell beside the start has a mark, while row 2 column 3 has one",
        ],
        // Without its first row and its `&`, the maze is still level with the right one.
        ["H H H D H/H H * * H/H X * H H/H H * H H/", "  H H H H H\n  H H H & H    H H H D H\n"],
    ] {
        report_on(output).shows(words);
    }
}

#[test]
fn an_empty_queue_is_no_end_of_input_and_an_array_list_is_noted() {
    if !has_tool("javac", "-version") {
        return;
    }
    let edits = [["int start = 0;", "new ArrayDeque<>(new ArrayList<>()).pop(); int start = 0;"]];
    with_solution(with_one_maze(), "", JAVA_RAT, &edits)
        .run("grade --mazes rat.txt --no-inspect")
        .shows("  The stack, queue or list had no item left to give.\n")
        .shows("\nNote: Line 15 of Maze.java makes an ArrayList.");
}
