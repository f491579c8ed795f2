//! A teacher's own mazes, saved suites, and generated mazes with no route.

use super::{Lab, SOLVER, example};
use crate::support::{Folder, piped, project_file};

const OWN: &str = "5 5\r\n#####\r\n#S..#\r\n#.#.#\r\n#.F.#\r\n#####";

#[cfg(unix)]
#[test]
fn a_file_in_the_labs_form_reaches_the_program_byte_for_byte() {
    let folder = Folder::new().with("lab.toml", example("marks").toml).with("own.txt", OWN);
    let ran = folder.run("grade --lab lab.toml --mazes own.txt -- cp {} got").exits(1);
    assert_eq!(folder.read("got"), OWN);
    assert!(!ran.stderr.contains("rewritten"), "{ran:?}");

    let folder = folder.with("other.txt", "#####\n#A  #\n# # #\n# B #\n#####\n");
    let ran = folder.run("grade --lab lab.toml --mazes other.txt -- cp {} got").exits(1);
    ran.warns("other.txt is not written as the lab.toml lab writes a maze");
    assert_eq!(folder.read("got"), OWN.replace('\r', "") + "\n");
    folder
        .run("grade --lab mouse --mazes other.txt -- true")
        .warns("beginning `5 5 1 1 north 3 2`");
}

#[test]
fn a_drawing_with_thin_walls_keeps_its_walls() {
    let rooms = "+---+---+\n| S | G |\n+   +   +\n|       |\n+---+---+\n";
    let folder = Folder::new().with("lab.toml", example("marks").toml).with("rooms.txt", rooms);
    let options = "--lab lab.toml --mazes rooms.txt --save-mazes saved";
    folder.run(&format!("grade {options} -- {} header=1", *SOLVER)).exits(0);
    assert_eq!(folder.read("saved/rooms.txt"), "5 5\n#####\n#S#F#\n#.#.#\n#...#\n#####\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_maze_too_large_to_grade_is_an_error_and_no_abort() {
    let field = format!("3001 3001 0 0 north 0 3000\n{}", "\n".repeat(3001));
    let script = "ulimit -v 100000; maze-runner grade --lab mouse --mazes field.txt -- true";
    Folder::new().with("field.txt", field).shell(script).refuses("not enough memory");
}

#[test]
fn a_maze_that_would_fail_a_right_program_is_refused() {
    let folder = Folder::new().with("moves.toml", example("moves").toml).with("own.txt", OWN);
    folder
        .run("grade --lab moves.toml --mazes own.txt -- none")
        .refuses("would lose its shape, its start");
    let folder = folder.with("length.toml", example("length").toml).with("shut.txt", "S#E\n");
    folder.run("grade --lab length.toml --mazes shut.txt -- none").refuses("it has no route");
}

#[test]
fn a_wall_on_the_start_or_the_goal_means_that_there_is_no_route() {
    let lab = example("moves");
    let folder = Folder::new().with("lab.toml", &lab.toml);
    let folder = folder
        .with("own/start.txt", "3\n0 1 1\n1 1 1\n1 1 1\n")
        .with("own/goal.txt", "3\n1 1 1\n1 1 1\n1 1 0\n");
    folder.run("grade --lab lab.toml --mazes own --save-mazes saved -- none").exits(2);
    assert_eq!(folder.read("saved/start.out") + &folder.read("saved/goal.out"), "-1\n-1\n");
    // The stand-in never looks at the cell that it starts on.
    let ran =
        folder.run(&format!("grade --lab lab.toml --mazes own -- {} {}", *SOLVER, lab.settings));
    assert!(ran.exits(1).stdout.contains("Passed 1 of 2"));

    let folder = folder.with("odd.txt", "3\n1 7 1\n1 1 0\n0 4 1\n");
    let ran = folder.run("grade --lab lab.toml --mazes odd.txt -- none").refuses("[[test]]");
    assert!(!ran.stderr.contains("--wall"), "{ran:?}");
}

fn with_goals(maze: &str, answer: &str, settings: &'static str) -> Lab {
    let toml = format!(
        "[maze]\nfloor = '.'\nstart = 'S'\nmax_size = 11\n{maze}\n[answer]\nno_route = 'No path'\n{answer}"
    );
    Lab { toml, settings }
}

#[test]
fn any_of_several_goals_will_do() {
    let three = "goal = 'F'\ngoals = 3";
    with_goals(three, "form = 'marks'\ngoal_mark = '&'", "goals=F goal=&")
        .passes(&["", "choose=farthest"])
        .fails(&[["choose=first", "missed-route", "has a route"]]);
    with_goals(three, "form = 'moves'\nrule = 'shortest'", "goals=F print=N,E,S,W")
        .passes(&[""])
        .fails(&[["choose=farthest", "not-shortest", "steps"]]);
}

#[test]
fn all_the_floor_of_an_open_side_is_a_goal() {
    with_goals("outer_wall = false\ngoal_at = 'south'", "form = 'marks'", "ends=S goals=south")
        .passes(&[""])
        .fails(&[["choose=first", "missed-route", "has a route"]]);
    let lab = with_goals(
        "outer_wall = false\ngoal_at = 'south'",
        "form = 'length'\npattern = '(\\d+)'",
        "",
    );
    let folder =
        Folder::new().with("lab.toml", lab.toml).with("own.txt", ".S#.\n#.#.\n#..#\n.#..\n");
    folder.run("grade --lab lab.toml --mazes own.txt --save-mazes saved -- none");
    assert_eq!(folder.read("saved/own.out"), "4\n");
}

#[test]
fn goals_that_cannot_work_are_refused_with_their_line() {
    for (keys, cause) in [
        ("goals = 0\ngoal = 'F'", "a maze needs a goal"),
        ("goals = 2\ngoal_at = 'bottom-right'", "a cell holds only one goal"),
        ("goals = 2\ntemplate = \"{goal.row} {goal.column}\\n{grid}\"", "only one goal"),
        ("goals = 2\ngoal = 'S'", "could not be told from the start"),
        ("goal_at = 'north'\nstart_at = 'top-left'", "the start's cell is on the side"),
    ] {
        let folder = Folder::new().with("lab.toml", with_goals(keys, "form = 'marks'", "").toml);
        folder.run("grade --lab lab.toml -- none").refuses(cause).warns("lab.toml:5:");
    }
}

#[test]
fn mazes_that_cannot_tell_the_rule_from_a_search_get_a_warning() {
    let folder = Folder::new();
    folder.run("generate --count 3 --dir set --seed 1").exits(0);
    let grade = |mazes: &str| {
        folder.run(&format!("grade --mazes {mazes} -- {} silent input=name", *SOLVER)).exits(1)
    };
    grade("set").warns("can't tell strict-rat from a shortest route");
    assert!(!grade("rat-room-a.txt").stderr.contains("can't tell"));
}

#[test]
fn a_saved_suite_grades_as_the_suite_did() {
    let lab = example("marks");
    let folder = Folder::new().with("lab.toml", lab.toml);
    let grade = |options: &str| {
        folder.run(&format!(
            "grade --lab lab.toml --report json {options} -- {} header=1 search=unmarking",
            *SOLVER
        ))
    };
    let first = grade("--save-mazes saved").exits(1).json();
    assert_eq!(folder.names("saved").len(), 30);
    assert_eq!(folder.read("saved/generated05.out"), "No path could be found\n");
    assert_eq!(grade("--mazes saved --save-mazes saved").json(), first);
    grade("--seed 2 --save-mazes saved").refuses("exists, and is not this suite's");
}

#[test]
fn the_built_in_suite_is_saved_with_the_handouts_answers() {
    let folder = Folder::new();
    folder.run(&format!("grade --save-mazes saved --lab rat -- {} silent", *SOLVER)).exits(1);
    assert_eq!(folder.read("saved/maze1.txt"), project_file("mazes/maze1.txt"));
    assert_eq!(folder.read("saved/maze1.out"), project_file("tests/golden/maze1.out"));
}

#[test]
fn an_unsolvable_maze_has_no_route() {
    for (seed, format) in (0..12).zip(["rat", "mouse", "text"].into_iter().cycle()) {
        let options =
            format!("--to {format} --size {} --loops {} --seed {seed}", 5 + seed, 8 * seed);
        let maze = Folder::new().run(&format!("generate --unsolvable {options}")).exits(0).stdout;
        assert_eq!(piped("- -s bfs --json", maze).exits(1).json()["outcome"], "unreachable");
    }
    Folder::new().run("generate --unsolvable --size 3").refuses("give a larger --size");
}

#[test]
fn a_set_for_a_lab_has_its_answers() {
    let folder = Folder::new().with("lab.toml", example("moves").toml);
    folder.run("generate --lab lab.toml --count 2 --dir open --pictures svg").exits(0);
    folder.run("generate --lab lab.toml --unsolvable --dir shut").exits(0);
    assert_eq!(folder.read("shut/maze01.out"), "-1\n");
    let options = "--wall 0 --start 0,0 --goal 11,11 --notation udlr";
    folder
        .run(&format!(
            "check open/maze02.txt {options} --route '{}'",
            folder.read("open/maze02.out")
        ))
        .exits(0);
}

#[test]
fn check_takes_a_route_in_any_notation() {
    let check = |options: &str| piped(&format!("check - {options}"), "E..\n#.S\n");
    for route in [
        "ULL",
        "u 2l",
        "up, left, left",
        "\"['West', 'North', 'West']\"",
        "N -> W -> W.",
        "U1 L2",
        "F L 2F",
    ] {
        let quoted = if route.starts_with('"') { route.to_owned() } else { format!("'{route}'") };
        check(&format!("--route {quoted}")).exits(0);
    }
    check("--route 'N L'").refuses("at character 3, the notations compass and");
    let check = |options: &str| piped(&format!("check - --route 'L L' {options}"), "E.S\n");
    check("").exits(1).shows("after 0 steps");
    check("--notation udlr").exits(0);
}
