//! Each form of answer, with right and wrong programs.

use super::{Lab, example};

#[test]
fn marks_pass_however_they_are_presented() {
    example("marks").passes(&[
        "",
        "order=DRLU",
        "chatty stderr",
        "start=* goal=*",
        "style=blocks",
        "style=list",
        "style=numbered",
        "style=colour",
    ]);
}

#[test]
fn wrong_marks_are_named() {
    example("marks").fails(&[
        ["search=unmarking", "not-shortest", "but a shortest takes"],
        ["search=ghost", "through-wall false-route", "through the wall at row"],
        ["search=ghost-if-stuck", "false-route", "the maze has none"],
        ["short", "stops-short", "the route stops at row"],
        ["swap", "transposed", "rows and columns are swapped"],
        ["mark=+", "", "marked with `+`, not `*`"],
        ["mute", "", "did not say `No path could be found`"],
    ]);
}

#[test]
fn a_program_that_solves_nothing_gets_nothing() {
    let any_route = Lab::answering("form = 'marks'\nno_route = 'No path'", "header=1");
    any_route.passes(&["search=unmarking", "search=unmarking order=DRLU"]);
    let yes_no = Lab::answering(
        "form = 'yes-no'\npattern = 'path found'\nno_route = 'No path'",
        "header=1 print=yes",
    );
    let quirks = ["silent", "echo", "search=none", "hedge", "mark-all"];
    for lab in [any_route, example("marks"), example("moves"), yes_no] {
        for (graded, quirks) in lab.grade(&quirks).iter().zip(quirks) {
            // In a tiny open room, the whole floor may be a fair route.
            let most = if quirks == "mark-all" { 3 } else { 0 };
            assert!(
                graded["passed"].as_u64().unwrap() <= most,
                "{quirks} on {}: {graded}",
                lab.toml
            );
        }
    }
}

#[test]
fn moves() {
    example("moves")
        .passes(&[
            "",
            "search=unmarking",
            "style=counts",
            "style=label",
            "style=lines",
            "print=up,right,down,left style=list",
            "chatty",
        ])
        .fails(&[
            ["swap", "transposed", "swapped"],
            ["search=none", "missed-route", "said `-1`, but the maze has a route"],
            ["print=N,E,S,W", "", "no route that is written as moves (U, R, D, L)"],
        ]);
    Lab::answering(
        "form = 'moves'\npattern = 'way: (.*)'\nrule = 'shortest'",
        "header=1 style=label",
    )
    .passes(&["print=N,E,S,W", "print=North,East,South,West"])
    .fails(&[["print=N,E,S,W search=unmarking", "not-shortest", "steps"]]);
}

#[test]
fn turns_are_judged_by_the_cells_that_they_visit() {
    let toml = "[maze]\nstart_at = 'west'\ngoal_at = 'east'\n[answer]\nform = 'moves'\nnotation = 'turns'\nrule = 'right-wall'";
    Lab { toml: toml.into(), settings: "ends=west-east print=turns" }
        .passes(&["search=right-wall", "search=right-wall 2R"])
        .fails(&[
            ["search=left-wall", "left-wall", "follows the left wall"],
            ["search=bfs", "shortest", "not the rule's"],
        ]);
}

#[test]
fn cells() {
    let answer = r"form = 'cells'
                   pattern = '\((?<row>\d+), (?<column>\d+)\)'
                   no_route = 'no path'";
    let lab = Lab::answering(answer, "header=1 print=cells");
    lab.passes(&["", "no-start", "chatty", "search=unmarking"]).fails(&[
        ["plus=1", "off-by-one", "counted from 1, but the lab counts from 0"],
        ["swap", "transposed", "swapped"],
        ["backwards", "", "from the goal back to the start"],
    ]);
    Lab { toml: format!("{}\nbackwards = true", lab.toml), ..lab }
        .passes(&["", "backwards", "backwards chatty"])
        .fails(&[["backwards search=ghost", "through-wall false-route", "the wall"]]);
    Lab { toml: lab.toml.replace("[maze]", "[maze]\ncount_from = 1"), ..lab }.passes(&["plus=1"]);
}

#[cfg(unix)]
#[test]
fn a_prompt_may_run_into_the_first_row() {
    let keys = "floor = '.'\nstart = 'S'\ngoal = 'E'\nouter_wall = false";
    for (wall, maze, marked) in [
        ('W', "...E\n.WWW\n...S", "***E\n*WWW\n***S"),
        ('|', "|S||\n|..E\n||||", "|*||\n|**E\n||||"),
    ] {
        let lab = format!("[maze]\nwall = '{wall}'\n{keys}\n[answer]\nform = 'marks'");
        let folder = crate::support::Folder::new().with("lab.toml", lab).with("maze.txt", maze);
        let folder = folder.with("printed", format!("Please choose: {marked}\n"));
        folder.run("grade --lab lab.toml --mazes maze.txt -- sh -c 'cat printed'").exits(0);
    }
}

#[test]
fn marks_may_stay_in_dead_ends_if_the_lab_says_so() {
    let answer = "form = 'marks'\ndead_ends = true\nno_route = 'No path'";
    Lab::answering(answer, "header=1").passes(&["", "flood"]).fails(&[
        ["search=ghost", "through-wall false-route", "through the wall"],
        ["flood say=No_path", "missed-route", "but the maze has a route"],
    ]);
    Lab::answering("form = 'marks'", "header=1").fails(&[["flood", "", "not part of a trail"]]);
}

#[test]
fn the_words_for_no_route_may_end_in_symbols() {
    let answer = "form = 'marks'\nno_route = 'Path: []'";
    Lab::answering(answer, "header=1 no=Path:_[]")
        .passes(&["say=Path:_[see_below]", "no=PATH:[_]"])
        .fails(&[["no=Path:_[start]", "", "did not say `Path: []`"]]);
    let answer = "form = 'marks'\nno_route = '*** No path ***'";
    Lab::answering(answer, "header=1").passes(&["no=**_No_path_**", "no=No_path_here"]);
}

#[test]
fn a_typo_is_measured_in_letters_of_any_script() {
    Lab::answering("form = 'marks'\nmessage = '탐색 성공'", "header=1")
        .fails(&[["say=탐색_경로", "no-message", ""], ["say=탐색_성곰", "message-typo", ""]]);
}

#[test]
fn a_length() {
    example("length").passes(&["", "chatty", "label=SHORTEST_PATH:"]).fails(&[
        ["plus=1", "off-by-one", "the lab counts steps"],
        ["search=unmarking", "not-shortest", "but a shortest route has"],
        ["label=Length:", "", "no answer in the lab's form"],
    ]);
    let answer = "form = 'length'\npattern = '(\\d+)'\ncounts = 'cells'\nno_route = '-1'";
    Lab::answering(answer, "header=1 print=length no=-1")
        .passes(&["plus=1", "plus=1 chatty"])
        .fails(&[["", "off-by-one", "the lab counts cells"]]);
}

#[test]
fn yes_or_no() {
    let answer = "form = 'yes-no'\npattern = '(?i)path found'\nno_route = 'No path'";
    Lab::answering(answer, "header=1 print=yes no=No_path_found").passes(&["", "stderr"]).fails(&[
        ["search=ghost", "false-route", "the maze has none"],
        ["search=rat", "missed-route", "but the maze has a route"],
        ["hedge", "", "and also that there is a route"],
    ]);
}

#[test]
fn a_message_is_needed_only_with_a_route() {
    let answer = "form = 'marks'\nmessage = 'Got out, out!'\nno_route = 'No path'";
    let lab = Lab::answering(answer, "header=1");
    lab.passes(&["say=GOT_OUT_out"]);
    assert_eq!(lab.grade(&["say=Got_out"])[0]["passed"], 3);
}

#[test]
fn a_strategy_takes_an_order() {
    Lab::answering(
        "form = 'marks'\nrule = 'dfs'\norder = 'down,right,left,up'",
        "header=1 search=unmarking",
    )
    .passes(&["order=DRLU"])
    .fails(&[[
        "order=RDLU",
        "order",
        "tries right, down, left, up, in place of down, right, left, up",
    ]]);
}

const RAT_LAB: &str = r#"
    [maze]
    template = "{rows}\n{grid}"
    wall = "H"
    floor = "X"
    goal = "D"
    separator = " "
    start_at = "south"
    square = true
    [run]
    stdin = "{}"
    [answer]
    form = "marks"
    rule = "strict-rat"
    start_mark = "*"
    goal_mark = "&"
    message = "Munch! Munch! Munch!"
"#;

#[test]
fn a_file_that_describes_the_rat_lab_passes_whom_the_built_in_lab_passes() {
    let settings = "input=name header=1 spaced wall=H ends=rat search=rat start=* goal=& say=Munch_munch_munch";
    let mut quirks = vec![
        "",
        "chatty",
        "style=list",
        "early",
        "search=bfs",
        "start=X",
        "goal=D",
        "say=Munch",
        "swap",
        "mark=+",
        "short",
    ];
    let orders = ["URLD", "ULDR", "LURD", "RULD", "DULR", "UDLR", "LRUD"]
        .map(|order| format!("order={order}"));
    quirks.extend(orders.iter().map(String::as_str));
    let passers =
        |lab: Lab| Vec::from_iter(lab.grade(&quirks).iter().map(|graded| graded["passed"] == 15));
    let by_file = passers(Lab { toml: RAT_LAB.into(), settings });
    assert_eq!(by_file, Vec::from_iter((0..quirks.len()).map(|index| index < 3)));
    assert_eq!(by_file, passers(Lab { toml: String::new(), settings }));
}

#[test]
fn the_source_lines_in_a_crash_are_not_the_programs_words() {
    let graded = Lab::answering("form = 'marks'\nno_route = 'No path'", "header=1")
        .grade(&["raise kind=TypeError"]);
    assert_eq!(graded[0]["passed"], 12);
}
