//! `maze-runner check`

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::grid::any_grid;
use crate::support::{Folder, golden, piped, project_file, seeded};

#[test]
fn it_says_how_the_file_was_read() {
    let findings = "\
<stdin>: ok
  format    text
  size      3 rows, 5 columns
  symbols   wall `%`, floor space, start `P`, goal `.`
  start     row 1 column 2 headed north
  goals     row 1 column 0 and row 1 column 3
  shortest  1 step
";
    piped("check -", "%%%%%\n. P.%\n%%%%%\n").exits(0).prints(findings);
}

#[test]
fn a_labs_maze_fails_if_the_labs_rule_does() {
    piped("check -", golden("dead-end.txt"))
        .exits(1)
        .shows("strict-rat gets stuck at row 1 column 1");
    piped("check -", golden("mouse-island.txt")).exits(1).shows("right-wall goes round in circles");
    piped("check -", "S.#E\n").exits(1).shows("there is no way");
}

#[test]
fn it_goes_on_past_a_bad_file_and_exits_with_the_worst_code() {
    let folder = Folder::new()
        .with("good.txt", project_file("mazes/maze1.txt"))
        .with("walled.txt", golden("walled-off.txt"));
    folder.run("check walled.txt good.txt").exits(1);
    let ran = folder.run("check gone.txt walled.txt good.txt --json").exits(2);
    let lines: Vec<Value> = ran.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(lines[0]["file"], "gone.txt");
    assert!(lines[0]["error"].as_str().unwrap().contains("no such file"));
    assert_eq!([&lines[1]["shortest"], &lines[1]["lab_rule"]], [&json!(null), &json!("stuck")]);
    let good = json!({
        "file": "good.txt", "format": "rat", "rows": 8, "columns": 8, "shortest": 14,
        "start": {"row": 7, "column": 1}, "goals": [{"row": 3, "column": 1}], "lab_rule": "reached",
    });
    assert_eq!(lines[2], good);
}

#[test]
fn with_costs_it_also_gives_the_cheapest() {
    // Straight through the water costs 5 + 1, and the way round costs 4.
    let ran =
        crate::support::piped("check - --cost '~=5'", "#####\n#S~E#\n#   #\n#####\n").exits(0);
    ran.shows("  shortest  2 steps\n  cheapest  a cost of 4\n");
}

#[test]
fn a_route_alone_decides_the_exit_code() {
    let check = |route: &str| piped(&format!("check - --route '{route}'"), golden("dead-end.txt"));
    for route in
        ["N 2W 2N 2E 2N 2E", "nwwnneennee", "F L 2F R 2F R 2F L 2F 3L 2 F", "FLFFRFFRFFLFFRFF"]
    {
        check(route).exits(0).shows("ends on a goal after 11 steps");
    }
    check("N 3W").exits(1).shows("move 4 hits a wall, going west from row 5 column 1 (character 3");
    check("S").exits(1).shows("move 1 hits a wall");
    check("N 2W 2N 2E 2N 2E W").exits(1).shows("stops short of a goal at row 1 column 4, after 12");
    check("").exits(1).shows("stops short");
    check("N 2Q").refuses("at character 4, `Q` is not a move");
    check("N F").refuses("are mixed");
    check("N 2").refuses("a count has no letter");
    check("99999999999999999999N").refuses("too large");
}

#[test]
fn json_gains_the_routes_verdict() {
    for (route, verdict) in [("E", "reached"), ("N", "wall"), ("", "short")] {
        assert_eq!(
            piped(&format!("check - --json --route '{route}'"), "SE#\n").json()["route"],
            verdict
        );
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn the_route_of_every_run_that_arrives_passes(grid in any_grid(3)) {
        let (maze, goals) = (grid.mouse_file(), grid.goal_options());
        for strategy in ["strict-rat", "rat", "right-wall", "left-wall", "bfs", "astar"] {
            for notation in ["compass", "turns"] {
                let run = piped(&format!("- -s {strategy} --route {notation}{goals}"), &maze);
                let check = piped(&format!("check - --route '{}'{goals}", run.stdout), &maze);
                prop_assert_eq!(check.code, run.code, "{} {}", strategy, run.stdout);
            }
        }
    }
}
