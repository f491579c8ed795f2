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
    assert_learns(LOOPED, "", "header=1 heading raise kind=IndexError", &["# no_route"]);
}

#[test]
fn an_open_edge_and_a_missing_last_line_end() {
    let lines = ["outer_wall = false", "last_line_end = false", r#"start_at = "north""#];
    assert_learns("4 5\n.S.#.\n##.#.\n..F..\n.####", "", "header=1", &lines)
        .warns("write start_at = \"inside\"");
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
        [r#"arguments = ["-x", "{}", "-y"]"#, r#"notation = "turns""#, r#"rule = "right-wall""#];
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
fn when_nothing_fits_it_shows_what_was_printed_and_writes_nothing() {
    let folder = Folder::new().with("sample.txt", LOOPED);
    let ran = learn(&folder, "", "header=1 print=length").refuses("as marks or as moves");
    ran.warns("Shortest path: 5 steps").warns("docs/labs");
    learn(&folder, "", "header=1 search=ghost-if-stuck order=DRLU wall=% mark=+").exits(2);
    assert_eq!(folder.names(""), ["sample.txt"]);
    learn(&folder.with("lab.toml", "mine"), "", "header=1").refuses("lab.toml exists");
}
