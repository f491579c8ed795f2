//! `--explain`. Each expected line was worked out by hand from the rule.

use crate::support::{Folder, golden, piped};

/// The lines before the report.
fn explained(options: &str, maze: &str) -> Vec<String> {
    let stdout = piped(&format!("- --explain {options}"), maze).stdout;
    stdout.lines().take_while(|line| !line.is_empty()).map(str::to_owned).collect()
}

const FORK: &str = "#####\n#.###\n#S.E#\n#####\n";

#[test]
fn the_report_follows_unchanged() {
    let stdout = Folder::new().run("maze1.txt --explain").exits(0).stdout;
    let (lines, report) = stdout.split_once("\n\n").unwrap();
    assert!(lines.starts_with("row 7 column 1: up is open, so up\n"));
    assert_eq!((lines.lines().count(), report), (14, &*golden("maze1.out")));
}

#[test]
fn the_rat_says_what_it_looked_at_and_no_more() {
    let cornered = "row 1 column 1: up is wall, left is wall, right is wall, down is a dropping";
    assert_eq!(
        explained("-s rat", FORK),
        [
            "row 2 column 1: up is open, so up",
            &format!("{cornered}, so back down"),
            "row 2 column 1: up is a dropping, left is wall, right is open, so right",
            "row 2 column 2: up is wall, left is a dropping, right is open, so right",
        ]
    );
    assert_eq!(explained("-s strict-rat", FORK)[1..], [format!("{cornered}, so stuck")]);
    assert_eq!(
        explained("-s rat --order down,right,up,left", FORK)[0],
        "row 2 column 1: down is wall, right is open, so right"
    );
}

#[test]
fn a_wall_follower_speaks_of_its_own_left_and_right() {
    assert_eq!(
        explained("-s right-wall", FORK),
        [
            "row 2 column 1 headed north: right is open, so turn right and go forward",
            "row 2 column 2 headed east: right is wall, ahead is open, so forward",
        ]
    );
    assert_eq!(
        explained("-s left-wall", FORK)[1..4],
        [
            "row 1 column 1 headed north: left is wall, ahead is wall, so turn right",
            "row 1 column 1 headed east: left is wall, ahead is wall, so turn right",
            "row 1 column 1 headed south: left is wall, ahead is open, so forward",
        ]
    );
}

#[test]
fn the_last_line_says_why_a_rule_gave_up() {
    let last = |options, maze| explained(options, maze).pop().unwrap();
    assert!(last("-s right-wall", "#S#E\n").ends_with("every side is wall, so stuck"));
    assert!(last("-s right-wall", "S.#E\n").ends_with("so the first move again: looping"));
    assert!(last("-s rat", "S.#E\n").ends_with("so no way, since this is the start"));
}

#[test]
fn a_search_says_why_each_cell_came_first() {
    let maze = "..E#\nS..#\n";
    assert_eq!(
        explained("-s astar", maze),
        [
            "row 1 column 0: g 0, h 3, f 3; 2 in the frontier",
            "row 1 column 1: g 1, h 2, f 3; 3 in the frontier",
            "row 1 column 2: g 2, h 1, f 3; 3 in the frontier",
            "row 0 column 2: g 3, h 0, f 3; 2 in the frontier",
        ]
    );
    // Row 0 column 1 has been added twice by now, and counts once.
    assert_eq!(explained("-s bfs", maze)[2], "row 1 column 1: oldest, depth 1; 2 in the frontier");
    assert_eq!(explained("-s dfs", maze)[2], "row 0 column 1: newest, depth 2; 2 in the frontier");
    assert_eq!(explained("-s greedy", maze)[2], "row 0 column 1: h 1; 2 in the frontier");
    assert_eq!(explained("-s dijkstra", maze)[2], "row 1 column 1: g 1; 2 in the frontier");
}
