//! Which outputs pass: each is printed, as it stands, by one submission of a class.

use serde_json::Value;

use super::submissions;
use crate::support::{Folder, golden, project_file};

/// Its one shortest route is south, south, east, east, north.
const MAZE: &str = "#####\n#S###\n#.#E#\n#...#\n#####\n";

/// The JSON for each output, on the maze in the folder's `maze.txt`.
fn grade(folder: Folder, lab: &str, outputs: &[&str]) -> Vec<Value> {
    let submit =
        |folder: Folder, (index, output)| folder.with(format!("class/{index:02}/output"), output);
    let folder = outputs.iter().enumerate().fold(folder, submit);
    // The maze's name goes in place of the `{}`, and so does not reach the output.
    let print =
        if cfg!(windows) { "cmd /C 'type output & rem' {}" } else { "sh -c 'cat output' {}" };
    let options = format!("--lab {lab} --mazes maze.txt --each class --report json");
    let graded = submissions(&folder.run(&format!("grade {options} -- {print}")));
    assert_eq!(graded.len(), outputs.len());
    graded
}

#[track_caller]
fn check_on(maze: &str, answer_keys: &str, right: &[&str], wrong: &[&str]) {
    let lab = format!("[maze]\nfloor = '.'\nstart = 'S'\ngoal = 'E'\n[answer]\n{answer_keys}");
    let folder = Folder::new().with("lab.toml", lab).with("maze.txt", maze);
    let outputs = [right, wrong].concat();
    for (output, graded) in outputs.iter().zip(grade(folder, "lab.toml", &outputs)) {
        assert_eq!(graded["passed"], usize::from(right.contains(output)), "{output}\n{graded}");
    }
}

#[track_caller]
fn check(answer_keys: &str, right: &[&str], wrong: &[&str]) {
    check_on(MAZE, &format!("{answer_keys}\nrule = 'shortest'"), right, wrong);
}

#[test]
fn moves_may_be_spelled_in_many_ways_and_the_last_real_answer_counts() {
    let right = [
        "Path: SSEEN (5 steps)",
        "5 moves: S S E E N",
        "SSEEN 5",
        "SSEEN, and back is S",
        "2S 2E N",
        "S2 E2 N1",
        "sseen in 12s",
        "Go south, then south, east, east and north.",
        "South, south, east, east, north",
        "Step 1: S\nStep 2: S\nStep 3: E\nStep 4: E\nStep 5: N\nTime: 1s",
        "1. S\n2. S\n3. E\n4. E\n5. N",
        "1 S\n2 S\n3 E\n4 E\n5 N",
        "Move 2 south\nMove 2 east\nMove 1 north",
        "S -> (2, 1)\nS -> (3, 1)\nE -> (3, 2)\nE -> (3, 3)\nN -> (2, 3)",
        "go S\n#.#\ngo S\n#.#\ngo E\n#.#\ngo E\n#.#\ngo N",
        "Path: SSE\nEN",
        "Walk 2 steps south\nWalk 2 steps east\nWalk 1 step north",
        "2 steps south, 2 steps east, 1 step north",
        "Go south 2 steps\nGo east 2 steps\nGo north 1 step",
        "N S E W\nS\nS\nE\nE\nN\nN S E W",
        "NNE\nSSEEN",
        "SSEEN\nWay back: SWW",
        "SSEEN\n#S###\n#*#E#",
    ];
    let wrong = [
        "SSEE",
        "SSEENS",
        "S S E E N S",
        "SSEEN\nNNE",
        "Path: SSEEN\nPath: NNE",
        "First: SSEEN\nThen: SSEWEEN",
        "SSEEN or else SEE",
        "Step 1: S\nStep 2: S\nStep 3: E\nStep 4: E\nStep 5: N\nStep 6: N",
        "SSEEN\nNo path",
        "N S E W",
    ];
    check("form = 'moves'\nno_route = 'No path'", &right, &wrong);
}

#[test]
fn of_several_lengths_the_last_real_one_counts() {
    let right = ["Length: 7\nLength: 5", "Length: 5\nQueue Length: 0", "Length: 5\nLength: 0.02 s"];
    let wrong = ["Length: 5\nLength: 7", "Length: 5\nLength: 999", "Length: 5.5", "Length: 5\n-1"];
    check("form = 'length'\npattern = 'Length: (\\d+)'\nno_route = '-1'", &right, &wrong);
    let right = ["The shortest path is 5 steps\n(The search took 9 steps)"];
    check(
        "form = 'length'\npattern = '(\\d+) steps'",
        &right,
        &["So far 5 steps\nResult: 7 steps"],
    );
    let right = ["5\nVisited: 7", "5 by 5\nSteps: 5\nVisited: 7"];
    check("form = 'length'\npattern = '(\\d+)'", &right, &["depth 5\n6", "5\n6", "5 ms"]);
}

#[test]
fn of_several_lists_of_cells_the_last_route_counts() {
    let route = "1,1 2,1 3,1 3,2 3,3 2,3";
    let right = [format!("Path: {route}\nSeen: 3,1 3,2"), format!("{route}\nBefore the goal: 3,3")];
    let wrong = [
        format!("Path: {route}\nPath: 1,1 2,1"),
        format!("{route} 3,3"),
        "Path: 1,1 2,1 3,1 3,2 3,3\nGoal: 2,3".into(),
    ];
    let keys = "form = 'cells'\npattern = '(?<row>\\d+),(?<column>\\d+)'";
    check(keys, &right.each_ref().map(String::as_str), &wrong.each_ref().map(String::as_str));
}

#[test]
fn saying_both_yes_and_no_is_wrong() {
    let right = [
        "Solvable (yes/no)? YES",
        "No. of rows: 5\nYes there is a way",
        "at 1,1 goal? no\nYes",
        "Loops: no\nSolvable: yes",
    ];
    let wrong =
        ["Yes\nNo", "No\nyes", "Answer: Yes\nAnswer: No", "Solvable, yes or no?", "My eyes hurt"];
    check("form = 'yes-no'\npattern = 'Yes'\nno_route = 'No'", &right, &wrong);
}

#[test]
fn a_marked_maze_is_found_beside_text_and_other_mazes() {
    let rows = ["#####", "#S###", "#*#E#", "#***#", "#####"];
    let with_text = rows.map(|row| format!("{row}   a row of the maze\n")).concat();
    let beside = rows.map(|row| format!("{}    ---->    {row}\n", row.replace('*', "."))).concat();
    let then_explored =
        format!("{0}\nExplored:\n{1}", rows.join("\n"), rows.join("\n").replace('*', "x"));
    let on_one_line = format!("{:?}", rows.map(|row| Vec::from_iter(row.chars())));
    check("form = 'marks'", &[&with_text, &beside, &then_explored, &on_one_line], &[]);
}

#[test]
fn a_count_on_the_line_that_says_no_route_is_no_length() {
    let keys = "form = 'length'\npattern = '(\\d+) steps'\nno_route = 'No path'";
    let (right, wrong) = ("No path (gave up after 27 steps)", "No path\n27 steps");
    check_on("#####\n#S#E#\n#####\n", keys, &[right], &[wrong]);
}

#[test]
fn a_maze_cut_short_does_not_swallow_the_first_row_of_the_next() {
    let folder = Folder::new().with("maze.txt", project_file("mazes/mouse-small.txt"));
    let output = format!("#.#####\n#...#.#\n#.###.#\n#.....#\n{}", golden("mouse-small.out"));
    assert_eq!(grade(folder, "mouse", &[&output])[0]["passed"], 1);
}

#[test]
fn what_is_near_the_message_and_what_is_not() {
    let rows = [
        ("Welcome\nMuch! Much! Much!\nH X H\n", Some("Much! Much! Much!")),
        ("Munch! Munch!", Some("Munch! Munch!")),
        ("It says crunch crunch crunch", Some("It says crunch crunch crunch")),
        ("MunchMunhcMunch", Some("MunchMunhcMunch")),
        ("Munch!\nMunch!\nMunhc!", Some("Munch! Munch! Munhc!")),
        ("File name: Much! Much! Much!", Some("Much! Much! Much!")),
        ("Munch!", None),
        ("Yum! Yum! Yum!", None),
        ("Thank you so much for the maze", None),
        ("", None),
    ];
    let right = golden("maze1.out");
    let maze = &right[right.find("H H").unwrap()..];
    let outputs = rows.map(|(words, _)| format!("{words}\n{maze}"));
    let folder = Folder::new().with("maze.txt", project_file("mazes/maze1.txt"));
    let graded = grade(folder, "rat", &outputs.each_ref().map(String::as_str));
    for ((_, near), graded) in rows.into_iter().zip(graded) {
        let sentence = match near {
            Some(line) => {
                format!("The program prints `{line}` in place of \"Munch! Munch! Munch!\".")
            }
            None => "The message \"Munch! Munch! Munch!\" is missing.".to_owned(),
        };
        assert_eq!(graded["diagnosis"], sentence);
    }
}
