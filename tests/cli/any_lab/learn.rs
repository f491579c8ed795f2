//! `maze-runner learn`

use super::SOLVER;
use crate::support::{Folder, Ran, project_file};

const LOOPED: &str = "5 7\n#######\n#S....#\n#.###.#\n#...F.#\n#######\n";
const GAPS: &str = "#######\n    # #\n# # # #\n# #    \n#######\n";

fn learn(folder: &Folder, options: &str, settings: &str) -> Ran {
    folder.run(&format!("learn sample.txt -o lab.toml {options} -- {} {settings}", *SOLVER))
}

/// The lab file has these lines, and the solution passes it on mazes from another seed.
#[track_caller]
fn assert_learns(sample: &str, options: &str, settings: &str, lines: &[&str]) -> Ran {
    let folder = Folder::new().with("sample.txt", sample);
    let ran = learn(&folder, options, settings).exits(0);
    let lab = folder.read("lab.toml");
    for line in lines {
        assert!(lab.lines().any(|own| own.starts_with(line)), "no {line} in:\n{lab}");
    }
    let settings = settings.split(" -x").next().unwrap();
    folder.run(&format!("grade --lab lab.toml --seed 9 -- {} {settings}", *SOLVER)).exits(0);
    ran
}

#[test]
fn marks_from_an_argument() {
    let lines = [
        r#"template = "{rows} {columns}\n{grid}""#,
        r#"arguments = ["{}"]"#,
        r#"rule = "shortest""#,
        r#"no_route = "No path could be found""#,
    ];
    assert_learns(LOOPED, "", "header=1", &lines).warns("to pass any route, write rule = \"any\"");
    let lines = [r#"mark = "o""#, r#"rule = "any""#, "# no_route"];
    assert_learns(LOOPED, "", "header=1 mark=o search=unmarking mute style=blocks", &lines)
        .warns("could not learn `no_route`");
}

#[test]
fn the_words_for_no_route_are_said_on_no_other_maze() {
    let raised = "header=1 heading raise kind=Exception";
    assert_learns(LOOPED, "", raised, &[r#"no_route = "stuck""#]).warns("must say `stuck`");
    assert_learns(
        LOOPED,
        "",
        "header=1 no=Gave_up_after_0.0_s",
        &[r#"no_route = "Gave up after""#],
    );
    assert_learns(LOOPED, "", "header=1 no=Stuck_at_[1,4]", &[r#"no_route = "Stuck at""#]);
    assert_learns(LOOPED, "", "header=1 caught", &["# no_route"]);
    assert_learns(LOOPED, "", "header=1 heading raise kind=IndexError", &["# no_route"]);
}

#[test]
fn an_open_edge_and_a_missing_last_line_end() {
    let lines = ["outer_wall = false", "last_line_end = false", r#"start_at = "inside""#];
    assert_learns("4 5\n.S.#.\n##.#.\n..F..\n.####", "", "header=1", &lines);
    assert_learns(LOOPED, "", "header=1", &["outer_wall = true", "last_line_end = true"]);
}

#[test]
fn moves_from_standard_input() {
    let lines = [
        r#"stdin = "{maze}""#,
        r#"notation = "udlr""#,
        r#"no_route = "-1""#,
        "square = true",
        r#"goal_at = "bottom-right""#,
    ];
    let settings = "input=maze header=1 spaced wall=0 ends=corners print=U,R,D,L no=-1";
    assert_learns("3\n1 0 1\n1 1 0\n0 1 1\n", "--wall 0 --start 0,0 --goal 2,2", settings, &lines);
}

#[test]
fn a_wall_follower_with_options_of_its_own() {
    let lines =
        [r#"arguments = ["-x","{}","-y"]"#, r#"notation = "turns""#, r#"rule = "right-wall""#];
    assert_learns(GAPS, "", "ends=west-east print=turns search=right-wall -x {} -y", &lines);
}

#[test]
fn the_rat_lab() {
    let settings = "input=name header=1 spaced wall=H ends=rat search=rat start=* goal=&";
    assert_learns(
        &project_file("mazes/maze3.txt"),
        "",
        settings,
        &[r#"stdin = "{}""#, r#"rule = "strict-rat""#],
    );
}

#[test]
fn numbers_that_count_from_one_in_a_fixed_file() {
    let sample = "2 2 4 5\n#######\n#.....#\n#.###.#\n#.....#\n#######\n";
    let lines = [
        r#"template = "{start.row} {start.column} {goal.row} {goal.column}"#,
        "count_from = 1",
        r#"file = "sample.txt""#,
    ];
    assert_learns(
        sample,
        "--start 1,1 --goal 3,4",
        "input=sample.txt header=1 ends=header from=1 print=N,E,S,W",
        &lines,
    );
}

#[test]
fn an_end_with_a_symbol_stays_in_its_corner_only_if_the_solution_needs_that() {
    let sample = "3 5\nS..#.\n.#...\n...#F\n";
    assert_learns(sample, "", "header=1", &[r#"start_at = "inside""#, r#"goal_at = "inside""#]);
    let lines = [r#"start_at = "inside""#, r#"goal_at = "bottom-right""#];
    assert_learns(sample, "", "header=1 ends=S", &lines).warns("failed with the goal elsewhere");
}

#[test]
fn a_length_a_list_of_cells_and_a_yes_or_no() {
    let lines = [r#"form = "length""#, r"pattern = 'Shortest path\W*(\d+)'", r#"counts = "cells""#];
    assert_learns(LOOPED, "", "header=1 print=length plus=1", &lines);
    let lines = [r#"form = "cells""#, r"pattern = '\( *(?<column>", "count_from = 1"];
    assert_learns(LOOPED, "", "header=1 print=cells plus=1 swap", &lines);
    let lines = [r#"form = "yes-no""#, r"pattern = '\bPath found\b'", r#"no_route = "No path"#];
    assert_learns(LOOPED, "", "header=1 print=yes", &lines).warns("only a yes");
}

#[test]
fn a_count_beside_a_route_is_checked_and_another_number_is_named() {
    let lines = ["[[answer]]", r#"form = "marks""#, r"pattern = 'Solved in\W*(\d+)'"];
    let ran = assert_learns(LOOPED, "", "header=1 count=steps say=Tried_77_cells", &lines);
    ran.warns("does not check the numbers in `Tried 77 cells`\n");
}

#[test]
fn an_answer_in_a_file() {
    assert_learns(
        LOOPED,
        "",
        "header=1 into=out.txt",
        &[r#"file = "out.txt""#, r#"form = "marks""#],
    );
}

#[test]
fn a_prompt_is_no_part_of_the_words_that_are_learnt() {
    let lines = [r#"no_route = "Stuck""#];
    assert_learns(LOOPED, "", "header=1 input=name prompt=Name_the_maze_ no=Stuck", &lines);
}

#[cfg(unix)]
#[test]
fn a_solution_that_first_waits_for_enter() {
    assert_learns(LOOPED, "", "header=1 input=pause", &[r#"stdin = "{}""#, r#"form = "marks""#]);
}

#[test]
fn the_solution_settles_the_wall_and_the_ends() {
    let sample = "5 5\n0 1\n4 3\nH HHH\nH   H\nH H H\nH H H\nHHH H\n";
    let lines = [r#"template = "{rows} {columns}\n{start.row} {start.column}\n{goal.row} {goal"#];
    assert_learns(sample, "", "header=3 wall=H ends=header print=N,E,S,W", &lines);
    let lines = [r#"wall = "0""#, r#"start_at = "top-left""#];
    assert_learns("1 0 1\n1 1 0\n0 1 1\n", "", "spaced wall=0 ends=corners print=U,R,D,L", &lines);
}

#[test]
fn a_promise_that_the_solution_needs_is_kept_and_no_other() {
    let sample = LOOPED.replace(['S', 'F'], ".");
    let lines = [r#"size = "5x7""#, r#"start_at = "1,1""#, r#"goal_at = "-2,-2""#, "loops = true"];
    assert_learns(&sample, "", "header=1 ends=inner-corners 5x7", &lines).warns("other sizes");
    let lines = ["max_size = 10", "square = false", r#"start_at = "inside""#];
    assert_learns(LOOPED, "", "header=1 most=10", &lines).warns("larger mazes");
}

#[test]
fn choices_from_menus_and_a_route_that_runs_backwards() {
    let lines = [r#"stdin = "2\n{}\nBFS""#, "backwards = true"];
    assert_learns(LOOPED, "", "header=1 input=menu print=cells backwards", &lines)
        .warns("asks several questions");
}

#[cfg(unix)]
#[test]
fn a_menu_that_loads_then_solves_and_must_be_left() {
    let lines = [r#"stdin = "2\n{}\n3\n0""#, r#"form = "marks""#, r#"rule = "shortest""#];
    assert_learns(LOOPED, "", "header=1 input=commands", &lines);
}

#[test]
fn a_solution_with_a_fault_gets_its_lab_and_a_warning() {
    let folder = Folder::new().with("sample.txt", LOOPED);
    let ran = learn(&folder, "", "header=1 unlucky").exits(1);
    ran.warns("the lab is written, but your solution fails ").warns("printed no maze");
    let grade = |settings| {
        folder.run(&format!("grade --lab lab.toml --seed 9 -- {} header=1 {settings}", *SOLVER))
    };
    grade("").exits(0);
    grade("unlucky").exits(1);
    // The fault has loosened neither the rule nor the words for no route.
    grade("search=unmarking").exits(1);
    grade("mute").exits(1);
}

#[test]
fn a_wall_follower_keeps_its_ends_in_the_outer_wall_and_not_the_samples_size() {
    let sample = "5 7 0 1 4 5\n#.#####\n#.....#\n#.###.#\n#.....#\n#####.#\n";
    let lines = [r#"start_at = "any-side""#, "max_size = 31", r#"rule = "right-wall""#];
    assert_learns(sample, "", "header=1 ends=header search=right-wall print=U,R,D,L", &lines);
}

#[test]
fn a_space_may_be_both_the_floor_and_the_separator() {
    let sample = "X X X X X X X\nX       X   X\nX   X       X\nX   X   X   X\nX X X X X X X\n";
    let settings = "spaced wall=X ends=inner-corners print=cells";
    assert_learns(sample, "", settings, &[r#"separator = " ""#, r#"floor = " ""#]);
}

#[test]
fn a_list_of_walls() {
    let lines = [
        r#"template = "{rows} {columns}\n{start.row} {start.column}\n{goal.row} {goal.column}\n{walls}""#,
        "count_from = 0",
        "max_size = 31",
    ];
    let settings = "header=3 wall-list ends=header print=cells";
    assert_learns("4 6\r\n1 1\r\n3 4\r\n1 2\r\n2 2\r\n", "", settings, &lines);
}

#[test]
fn a_sample_without_a_wall() {
    let lines = [r#"wall = "1""#, r#"start_at = "top-left""#, r#"goal_at = "bottom-right""#];
    let settings = "spaced wall=1 ends=corners print=U,R,D,L";
    assert_learns(&"0 0 0 0\n".repeat(3), "", settings, &lines);
}

#[cfg(unix)]
#[test]
fn a_maze_above_the_programs_folder_replaces_no_file_there() {
    let source = "text = open('../data/one.txt').read()";
    let folder = Folder::new().with("data/one.txt", LOOPED).with("code/solve.py", source);
    let command = format!("{} header=1 input=../data/one.txt", *SOLVER);
    let changed = || std::fs::metadata(folder.path("data")).unwrap().modified().unwrap();
    let before = changed();
    let run =
        |words| folder.shell(&format!("cd code && maze-runner {words} -- {command}")).exits(0);
    run("learn ../data/one.txt -o ../lab.toml");
    assert!(folder.read("lab.toml").contains(r#"file = "../data/one.txt""#));
    run("grade --lab ../lab.toml");
    assert_eq!((changed(), folder.read("data/one.txt")), (before, LOOPED.to_owned()));
}

#[test]
fn numbers_among_the_arguments_become_the_ends() {
    let lines = [r#"arguments = ["-x","{}","{start.column}","{start.row}","{goal.column}""#];
    let sample = LOOPED.replace(['S', 'F'], ".");
    assert_learns(&sample, "", "header=1 ends=x-y -x {} 1 1 4 3", &lines);
}

#[test]
fn rows_that_have_lost_their_last_floor() {
    let lines = [r#"start_at = "top-left""#, r#"goal = "F""#];
    assert_learns("  #  #\n# # #\n#   ##\n###  F\n", "", "ends=F padded", &lines);
}

#[test]
fn marks_on_every_cell_that_was_tried() {
    let lines = ["dead_ends = true", r#"no_route = "No path"#];
    assert_learns(LOOPED, "", "header=1 flood", &lines).warns("leaves marks in dead ends");
}

#[test]
fn several_goals() {
    assert_learns(
        &LOOPED.replace(".#\n#...F", "F#\n#...F"),
        "",
        "header=1 goals=F",
        &["goals = 2"],
    );
}

#[test]
fn the_other_mazes_of_a_file_stay_out_of_the_lab() {
    let sample = format!("2\n{LOOPED}\n3 5\n#####\n#F.S#\n#####\n");
    for lines in ["--lines 3-7", "--lines 10-12"] {
        assert_learns(
            &sample,
            lines,
            "header=2",
            &[r#"template = "1\n{rows} {columns}\n{grid}" "#],
        );
    }
}

#[test]
fn a_failure_names_its_stage_and_writes_nothing() {
    let folder = Folder::new().with("sample.txt", LOOPED);
    let ran = learn(&folder, "", "header=1 silent").refuses("we found no answer");
    ran.warns("exited with code 0 and printed nothing").warns("docs/labs");
    learn(&folder, "", "header=1 input=other.txt")
        .refuses("does not read the maze")
        .warns("can't open the maze");
    learn(&folder, "--timeout 0.1", "hang loud {}")
        .refuses("reached the time limit")
        .warns("after 0.1 s")
        .warns("--timeout");
    let folder = folder.with("sample.txt", "3 5\n#####\n#S.F#\n#####\n");
    learn(&folder, "", "header=1 print=length search=ghost {}").refuses("but not other mazes");
    assert_eq!(folder.names(""), ["sample.txt"]);
    let folder = folder.with("sample.txt", "#####\n#S#F#\n#####\n");
    learn(&folder, "", "").refuses("the sample has no route");
    learn(&folder.with("lab.toml", "mine"), "", "header=1").refuses("lab.toml exists");
}

#[test]
fn a_solution_that_opens_the_sample_in_its_folder() {
    let folder = Folder::new().with("mazes/one.dat", LOOPED);
    let ran =
        folder.run(&format!("learn mazes/one.dat -- {} header=1 input=mazes/one.dat", *SOLVER));
    ran.exits(0).shows(r#"file = "mazes/one.dat""#);
}

#[cfg(unix)]
#[test]
fn a_typed_maze_gets_no_line_end_that_the_courses_files_lack() {
    let lab = "[maze]\nstart = 'S'\ngoal = 'F'\nlast_line_end = false\n[run]\nstdin = '{maze}'\n[answer]\nform = 'marks'";
    let maze = "#####\n#S F#\n#####";
    let folder = Folder::new().with("lab.toml", lab).with("m.txt", maze);
    folder.run("grade --lab lab.toml --mazes m.txt -- sh -c 'cat > typed; echo \"#####\n#S*F#\n#####\"'").exits(0);
    assert_eq!(folder.read("typed"), maze);
}
