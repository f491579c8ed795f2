//! Runs through a maze with costs.

use crate::support::piped;

/// Through the swamp is 2 steps at a cost of 6. Over the top is 4 steps at a cost of 4.
const SWAMP: &str = "#####\n#...#\n#S~E#\n#####\n";

#[test]
fn the_default_is_dijkstra_and_the_headline_gives_the_cost() {
    piped("- --cost '~=5' -q", SWAMP).prints("Reached the goal in 4 steps, at a cost of 4.\n");
    let run = piped("- --cost '~=5' --json", SWAMP).json();
    assert_eq!((&run["strategy"], &run["cost"]), (&"dijkstra".into(), &4.into()));
}

#[test]
fn another_strategy_reports_what_its_steps_came_to() {
    piped("- --cost '~=5' -q -s bfs", SWAMP).shows("in 2 steps, at a cost of 6.");
    let stuck = "Stuck at row 0 column 1. The steps came to a cost of 5.\n";
    piped("- --cost '~=5' -q -s strict-rat", "S~#E\n").exits(1).prints(stuck);
    piped("- --cost '~=5' -q", "S~#E\n").exits(1).prints("There is no way to the goal.\n");
}

#[test]
fn a_turn_on_the_spot_is_free() {
    let run = piped("- --cost '~=5' --json -s right-wall", "#E#\n#.#\nS~#\n").json();
    assert_eq!([&run["steps"], &run["cost"]], [3, 7]);
}

#[test]
fn compare_measures_each_run_against_the_cheapest() {
    let table = "\
strategy    outcome          steps    visited       cost  × cheapest
greedy      reached              2          3          6        1.50
astar       reached              4          5          4        1.00
";
    piped("compare - --cost '~=5' -s greedy,astar", SWAMP).prints(table);
}

#[test]
fn g_is_the_cost_so_far() {
    piped("- --cost '~=5' --explain -s astar", "#S~E\n").shows("row 0 column 2: g 5, h 1, f 6;");
}
