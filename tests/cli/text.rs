//! Every form of the `text` format, on one small maze.

use serde_json::json;

use crate::saved_forms::saved_forms;
use crate::support::{Ran, piped};

/// Its one route is `2S 2E 2N 2E 2S`, ten steps.
const MAZE: &str = "\
#######
#S#   #
# # # #
#   #E#
#######
";
const ROUTE: &str = "2S 2E 2N 2E 2S\n";

/// `symbols` are for wall, floor, start and goal.
fn spelled(symbols: [&str; 4], separator: &str) -> String {
    let symbol = |cell| symbols["# SE".find(cell).unwrap()];
    let row = |row: &str| row.chars().map(symbol).collect::<Vec<_>>().join(separator) + "\n";
    MAZE.lines().map(row).collect()
}

#[track_caller]
fn assert_is_the_maze(text: impl AsRef<[u8]>, options: &str) -> Ran {
    let checked = piped(&format!("check - --json {options}"), &text).exits(0).json();
    let expected = json!({
        "file": "-", "format": "text", "rows": 5, "columns": 7, "shortest": 10, "lab_rule": null,
        "start": {"row": 1, "column": 1}, "goals": [{"row": 3, "column": 5}],
    });
    assert_eq!(checked, expected, "{}", String::from_utf8_lossy(text.as_ref()));
    piped(&format!("- --route compass {options}"), &text).prints(ROUTE)
}

#[test]
fn every_wall_with_every_floor() {
    for wall in ["#", "%", "█", "X", "x", "*", "1", "0"] {
        for floor in [" ", ".", "-", "_", "o", "0", "1"].into_iter().filter(|&floor| floor != wall)
        {
            let ran = assert_is_the_maze(spelled([wall, floor, "S", "E"], ""), "");
            assert_eq!(ran.stderr.is_empty(), wall != "0", "{ran:?}");
        }
    }
}

#[test]
fn every_pair_of_markers_in_either_case() {
    for pair in ["SE", "SG", "SF", "AB", "RC", "mc", "P.", "23"] {
        for pair in [pair.to_uppercase(), pair.to_lowercase()] {
            assert_is_the_maze(spelled(["#", " ", &pair[..1], &pair[1..]], ""), "");
        }
    }
}

#[test]
fn separated_cells() {
    for separator in [" ", "  ", ",", ", ", ";", "\t"] {
        for symbols in [["1", "0", "2", "3"], ["-1", "0", "S", "E"], ["#", ".", "A", "B"]] {
            assert_is_the_maze(spelled(symbols, separator), "");
        }
    }
    assert_is_the_maze(spelled(["#", " ", "S", "E"], " "), "");
    assert_is_the_maze(spelled(["#", "", "S", "E"], ","), "");
    assert_is_the_maze(spelled(["-1", " 0", " 2", " 3"], " "), "");
}

#[test]
fn what_spreadsheets_and_programs_add_to_separated_cells() {
    let csv = spelled(["1", "0", "2", "3"], ",");
    assert_is_the_maze(csv.replace('\n', ",\n"), "");
    assert_is_the_maze(format!("Our maze,,,,,,\n,,,,,,\n{csv}"), "");
    assert_is_the_maze(spelled(["1.0", "0.0", "2.0", "3.0"], ","), "");
    assert_is_the_maze(
        spelled(["1.00e+00", "0.00e+00", "2.00e+00", "3.00e+00"], " "),
        "--wall 1.0",
    );
    assert_is_the_maze(format!("{csv},,,,,,\n,,,,,,\n"), "");
    assert_is_the_maze(spelled(["\"1\"", "\"0\"", "\"S\"", "\"E\""], ","), "");
    assert_is_the_maze(csv.lines().map(|row| format!("[{row}],\n")).collect::<String>(), "");
    assert_is_the_maze(csv.replacen('\n', "\n\n", 1), "").warns("skipped an empty line");
}

#[test]
fn doubled_cells() {
    assert_is_the_maze(spelled(["██", "  ", "S ", " E"], ""), "");
    assert_is_the_maze(spelled(["##", "..", "SS", "EE"], ""), "");
    assert_is_the_maze(spelled(["@@", "  ", "$ ", "! "], ""), "--wall @ --start $ --goal !");
}

#[test]
fn headers() {
    for grid in
        [MAZE.to_owned(), spelled(["1", "0", "2", "3"], ""), spelled(["1", "0", "2", "3"], " ")]
    {
        for header in ["5", "5 7", "7 5", "5\n7", "5,7", "A small maze\n5 7\n"] {
            assert_is_the_maze(format!("{header}\n{grid}"), "");
        }
    }
}

#[test]
fn a_header_restores_a_last_column_of_spaces() {
    assert_eq!(piped("- --json", "3 4\nS\n###\nE\n").exits(0).json()["steps"], 8);
}

#[test]
fn a_header_confirms_the_end_of_the_maze() {
    assert_is_the_maze(format!("5 7\n{MAZE}The answer is\n{MAZE}"), "").warns("skipped a remark");
}

#[test]
fn double_spacing_and_a_shared_indent_are_dropped() {
    let indented =
        |text: &str, indent| text.lines().map(|row| format!("{indent}{row}\n")).collect::<String>();
    assert_is_the_maze(MAZE.replace('\n', "\n\n"), "");
    assert_is_the_maze(MAZE.replace('\n', "\r\r\n"), "");
    assert_is_the_maze(indented(MAZE, "   "), "");
    assert_is_the_maze(indented(MAZE, "\t"), "");
    assert_is_the_maze(indented(&spelled(["#", " ", "S", "E"], " "), " "), "");
}

#[test]
fn an_indent_with_no_wall_after_it_is_floor() {
    piped("- --route compass", "  S\n ##\n  E\n  #\n").prints("2W 2S 2E\n");
}

#[test]
fn every_saved_form() {
    for clean in
        [MAZE.to_owned(), spelled(["1", "0", "2", "3"], " "), spelled(["██", "  ", "S ", "E "], "")]
    {
        for (_, bytes) in saved_forms(&clean)
            .into_iter()
            .filter(|(name, _)| !name.contains("Latin") || clean.is_ascii())
        {
            assert_is_the_maze(bytes, "");
        }
    }
    assert_is_the_maze(format!("Week four\n=========\n{MAZE}"), "");
}

#[test]
fn short_rows_and_empty_lines_are_floor() {
    piped("- --route compass", "#####\nS #\n# # #\n#   #\n#####\n").prints("E 2S 2E 2N E\n");
    piped("- --route turns", "#####\n\n#####\n").prints("4F\n");
}

#[test]
fn of_two_gaps_the_start_is_the_first_of_top_left_bottom_right_headed_inward() {
    let first_line =
        |maze| piped("- --trace", maze).exits(0).stdout.lines().next().map(String::from);
    let is = |pose| Some(format!("Current position is {pose}"));
    assert_eq!(first_line("# #\n  #\n###\n"), is("row 0 column 1 headed south"));
    assert_eq!(first_line("###\n  #\n# #\n"), is("row 1 column 0 headed east"));
    assert_eq!(first_line("###\n#  \n# #\n"), is("row 2 column 1 headed north"));
    assert_eq!(first_line("###\n#E \n###\n"), is("row 1 column 2 headed west"));
    assert_eq!(first_line("# #\n#S#\n###\n"), is("row 1 column 1 headed north"));
}

#[test]
fn any_of_several_goals_will_do() {
    piped("- --route compass", "%%%%%%%%\n%.  P .%\n%%%%%%%%\n").prints("2E\n");
    piped("- --route compass --goal 1,2 --goal E", MAZE.replace("#S#", "#S ")).prints("E\n");
}

#[test]
fn files_that_only_look_like_a_labs() {
    piped("- --route compass", "1 1 1 1 S 1 1\n1 0 0 0 0 0 1\n1 E 1 1 1 1 1\n").prints("S 3W S\n");
    assert_is_the_maze(spelled(["#", " ", "S", "H"], ""), "--goal H");
    assert_is_the_maze(spelled(["H", ".", "S", "E"], ""), "--wall H");
}

#[test]
fn the_report_keeps_the_files_own_symbols() {
    let report = |maze: &str| format!("Reached the goal in 2 steps.\n\nMaze:\n{maze}");
    piped("-", "%%%\na-b\n%-%\n").prints(&report("%%%\na*b\n%-%\n"));
    piped("-", "***\nS G\n***\n").prints(&report("***\nS+G\n***\n"));
    piped("-", "###\n\n###\n").prints(&report("###\n***\n###\n"));
    piped("-", "██████\nS    E\n██████\n").prints(&report("██████\nS ** E\n██████\n"));
    piped("-", "-1;-1;-1\n2;0;3\n").prints(&report("-1;-1;-1\n2;*;3\n"));
    piped("- --wall '#@' --start S --goal E", "#@~\nS~E\n\x07@#\n")
        .prints(&report("#@~\nS*E\n\\u{7}@#\n"));
}

#[test]
fn the_other_headlines() {
    piped("- -q", "###\nSE#\n###\n").prints("Reached the goal in 1 step.\n");
    piped("- -q -s left-wall", "S.#E\n").exits(1).prints("Going round in circles.\n");
    piped("- -q -s strict-rat", "S.#E\n").exits(1).prints("Stuck at row 0 column 1.\n");
    piped("- -q", "S.#E\n")
        .exits(1)
        .prints("There is no way to the goal.\n")
        .warns("`#` was taken for wall");
}

#[test]
fn options_override_the_file() {
    piped("- --route compass --start E --goal S", MAZE).prints("2N 2W 2S 2W 2N\n");
    piped("- --route turns --heading west --start 3,1 --goal 3,3", MAZE).prints("2L 2F\n");
    piped("- --route compass --start 2,1", "# #\n# #\n# #\n").prints("2N\n");
    piped("- --route compass --format text --wall H --start D --goal 1,1", "HD\nHX\n")
        .prints("S\n");
    assert_is_the_maze(spelled(["-1", "0", "1", "2"], " "), "--wall=-1 --start 1 --goal 2");
    assert_is_the_maze(spelled(["10", "1", "5", "7"], ","), "--wall 10 --start 5 --goal 7");
}

#[test]
fn with_everything_named_a_row_of_terrain_is_no_title() {
    let map = "type octile\nabc@def\nghi@jkl\nmnopqrs\ntu@vwyz\n";
    piped("- --route compass --wall @ --start 0,2 --goal 0,4", map).prints("2S 2E 2N\n");
}

#[test]
fn naming_markers_does_not_make_a_remark_a_row() {
    piped("- --json --start a --goal e", "###\na e\n###\neast\n").exits(0).shows(r#""rows":3"#);
}

#[test]
fn nor_is_a_title_below_a_header_a_row() {
    let ran = piped("- --json --wall '#' --start S --goal E", "2 3\nLab\nS..\n##E\n");
    assert_eq!(ran.exits(0).json()["rows"], 2);
}

#[test]
fn nor_is_a_remark_with_a_wall_in_it_a_row() {
    let ran = piped("- --route compass --wall '#' --start S --goal E", "S.\n#E\nmaze #2\n");
    ran.prints("E S\n").warns("skipped a remark");
}

#[test]
fn options_override_a_labs_file_too() {
    piped("- --route compass --start 1,0 --goal D", "3\nD H H\nX X D\nX H X\n").prints("N\n");
    piped(
        "- --route turns --heading north --start M --goal 0,0 --wall =",
        "1 4 0 3 east 0 3\n#M= \n",
    )
    .prints("L F\n");
    piped("- --format rat --wall X", "2\nH D\nH X\n").refuses("always `H`");
}
