//! Labs that ask for more than one printed answer: `[[answer]]`, an answer's `file`, and `[[test]]`.

use super::{Lab, SOLVER};
use crate::grade::submissions;
use crate::support::{Folder, Ran, project_file};

const ROUTE_AND_COUNT: &str =
    "[maze]\ntemplate = \"{rows} {columns}\\n{grid}\"\nfloor = '.'\nstart = 'S'\ngoal = 'F'
    [[answer]]\nform = 'length'\npattern = '(\\d+) steps'\nno_route = 'No path'
    [[answer]]\nform = 'marks'";

/// The manual's example, in a folder of its own, and a submission for each set of quirks.
fn class(lab: &str, all_quirks: &[&str]) -> Folder {
    let folder = Folder::new().with("lab/lab.toml", lab);
    let folder = folder.with("lab/ragged.txt", project_file("docs/labs/ragged.txt"));
    let submit =
        |folder: Folder, (index, quirks)| folder.with(format!("class/{index}/quirks"), quirks);
    all_quirks.iter().enumerate().fold(folder, submit)
}

fn grade(folder: &Folder, options: &str) -> Ran {
    folder.run(&format!("grade --lab lab/lab.toml --each class {options} -- {} header=1", *SOLVER))
}

#[test]
fn a_length_beside_a_route_is_that_routes() {
    Lab { toml: ROUTE_AND_COUNT.into(), settings: "header=1" }
        .passes(&["count=steps", "count=steps search=unmarking order=DRLU chatty"])
        .fails(&[
            ["count=999", "wrong-length", "gave the length 999, but its own route's is"],
            ["count=cells", "off-by-one", "the lab counts steps"],
            ["", "", "no answer in the lab's form"],
            ["count=steps short", "stops-short", "the route stops at"],
        ]);
}

#[cfg(unix)]
#[test]
fn wrong_moves_beside_right_marks_are_no_right_route() {
    let lab =
        "[maze]\nstart = 'S'\ngoal = 'F'\n[[answer]]\nform = 'marks'\n[[answer]]\nform = 'moves'";
    let folder = Folder::new().with("lab.toml", lab).with("maze.txt", "#####\n#S F#\n#####\n");
    let folder = folder.with("printed", "#####\n#S*F#\n#####\nE S\n");
    let ran = folder.run("grade --lab lab.toml --mazes maze.txt -- sh -c 'cat printed'").exits(1);
    assert!(!ran.shows("[through-wall]").stdout.contains("route was right"));
}

#[test]
fn an_answer_in_a_file_is_read_from_there_alone() {
    let lab = Lab::answering("form = 'marks'\nno_route = 'No path'\nfile = 'out.txt'", "header=1");
    lab.passes(&["into=out.txt"]).fails(&[
        ["", "", "did not write its answer file, `out.txt`"],
        ["into=other.txt", "", "did not write"],
        ["into=out.txt short", "stops-short", "the route stops at"],
    ]);
}

#[test]
fn an_answer_file_that_was_handed_in_neither_counts_nor_changes() {
    let lab = "[maze]\nstart = 'S'\ngoal = 'F'\n[run]\narguments = ['{}', 'into={answer}']
        [answer]\nform = 'yes-no'\npattern = 'Path found'\nno_route = 'No path'\nfile = 'out/answer.txt'";
    let folder = Folder::new().with("lab.toml", lab).with("out/answer.txt", "Path found");
    let grade =
        |quirks| folder.run(&format!("grade --lab lab.toml -- {} print=yes {quirks}", *SOLVER));
    grade("").shows("Passed 15 of 15");
    grade("printing silent").shows("Passed 0 of 15");
    assert_eq!(folder.read("out/answer.txt"), "Path found");
}

/// Of 16 points, the 12 mazes with a route have 0.4 each for the route, 0.4 for the count and 0.2 for the marks.
#[test]
fn a_fixed_test_is_worth_a_maze_and_a_wrong_count_costs_half_the_route() {
    let lab = project_file("docs/labs/tests.toml");
    assert!(project_file("docs/labs.md").contains(lab.split_once("[[answer]]").unwrap().1));
    let quirks = [
        "count=steps checks",
        "count=steps",
        "count=steps checks goes-on",
        "count=steps checks error=Valid_maze",
        "count=999 checks",
    ];
    let folder = class(&lab, &quirks);
    let graded =
        submissions(&grade(&folder, "--partial --points 16 --report json --feedback notes"));
    let scores = Vec::from_iter(graded.iter().map(|one| one["score"].as_f64().unwrap()));
    assert_eq!(scores, [16.0, 15.0, 15.0, 15.0, 11.2]);
    assert_eq!(graded[1]["mazes"][15]["name"], "a ragged maze");

    let notes = folder.read("notes/1.txt");
    assert!(notes.contains("(route 12.6 of 12.6, marks 2.4 of 2.4, tests 0 of 1)"), "{notes}");
    assert!(
        notes.contains("On a ragged maze, the program did not print `Invalid maze`"),
        "{notes}"
    );
    assert!(folder.read("notes/2.txt").contains("printed `Solved`, which is wrong here"));
}

#[test]
fn a_lab_may_have_only_tests_with_their_own_arguments() {
    let lab = "[[test]]\nname = '<mode>'\nmaze = 'ragged.txt'\narguments = ['{}', 'print=length']
        expect = ['shortest PATH:2', 'steps']
        [[test]]\nname = 'no file'\nexpect = [\"can't open\"]";
    let folder = class(lab, &["", "plus=20"]);
    let ran = grade(&folder, "--feedback notes -o class.html");
    assert!(folder.read("notes/0.txt").contains("Passed 2 of 2 tests"), "{}", ran.stderr);
    assert!(folder.read("notes/1.txt").contains("Shortest path: 22 steps"));
    assert!(folder.read("class.html").contains("On <b>&lt;mode&gt;</b>"));

    grade(&folder, "--mazes maze1.txt").refuses("has only tests");
    folder.run("generate --lab lab/lab.toml").refuses("has only tests");
    folder
        .run("grade --lab lab/lab.toml -- solve {}")
        .refuses("the arguments of the test `<mode>`");
}

#[test]
fn keys_that_can_not_work_are_refused_with_their_line() {
    let rows = [
        [
            "[[answer]]\nform = 'marks'\n[[answer]]\nform = 'marks'",
            "7:8",
            "two can't be told apart",
        ],
        [
            "[[test]]\nname = 'a'\nmaze = 'lost.txt'\nexpect = ['x']",
            "6:8",
            "lost.txt can't be read",
        ],
        ["[[test]]\nname = 'a'", "4:1", "the test checks nothing"],
        ["[[test]]\nname = 'a'\nexpect = ['']", "6:10", "an empty text"],
        ["[[test]]\nname = 'a'\nexpect = ['x']\n[[test]]\nname = 'a'", "7:1", "the same name"],
        ["[[test]]\nname = 'a'\nstdin = '{rows}'\nexpect = ['x']", "4:1", "`{rows}` is not known"],
        [
            "[[answer]]\nform = 'marks'\n[[answer]]\nform = 'moves'\nrule = 'rat'",
            "8:8",
            "move it to the first",
        ],
        [
            "[[answer]]\nform = 'marks'\nfile = 'a'\n[[answer]]\nform = 'moves'\nfile = 'b'",
            "9:8",
            "one answer file",
        ],
        ["[[answer]]\nform = 'marks'\n[[answer]]\npatern = 'x'", "7:1", "unknown key `patern`"],
        ["[answer]\nform = 'marks'\nfile = 'a/../../out.txt'", "6:8", "not a plain name"],
        [
            "[run]\narguments = ['{}', '{answer}']\n[answer]\nform = 'marks'",
            "5:13",
            "there is none",
        ],
    ];
    for [keys, place, cause] in rows {
        let folder =
            Folder::new().with("lab.toml", format!("[maze]\nstart = 'S'\ngoal = 'F'\n{keys}"));
        folder.run("grade --lab lab.toml").refuses(&format!("lab.toml:{place}: ")).warns(cause);
    }
}
