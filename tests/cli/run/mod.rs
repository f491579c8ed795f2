//! The options of `run`.

mod costs;
mod explain;
mod rooms;
mod visits;

use crate::support::{Folder, golden, piped, project_file};

const ROOM: &str = "S..\n...\n..E\n";

#[test]
fn json_is_one_object_on_one_line() {
    let json = concat!(
        r#"{"file":"mazes/maze1.txt","format":"rat","rows":8,"columns":8,"strategy":"rat","#,
        r#""outcome":"reached","start":{"row":7,"column":1},"end":{"row":3,"column":1},"#,
        r#""steps":14,"visited":15,"route":"N 3E 2N E 2N 4W S"}"#,
        "\n"
    );
    let folder = Folder::new().with("mazes/maze1.txt", project_file("mazes/maze1.txt"));
    folder.run("mazes/maze1.txt --json").prints(json);
}

#[test]
fn backing_up_counts_as_steps_but_not_as_visits() {
    let run = piped("- --json", golden("dead-end.txt")).json();
    assert_eq!(run["route"], "N 2W 4N 2S 2E 2N 2E");
    assert_eq!([&run["steps"], &run["visited"]], [15, 14]);
}

#[test]
fn a_search_that_fails_ends_at_the_start() {
    for strategy in ["bfs", "astar", "dfs", "greedy", "dijkstra"] {
        let run =
            piped(&format!("- --json -s {strategy}"), golden("walled-off.txt")).exits(1).json();
        assert_eq!([&run["steps"], &run["visited"]], [0, 6]);
        assert_eq!([&run["end"], &run["route"]], [&run["start"], &"".into()]);
    }
}

#[test]
fn astar_heads_straight_for_the_goal_where_bfs_spreads() {
    assert_eq!(piped("- --json -s bfs", ROOM).json()["visited"], 9);
    assert_eq!(piped("- --json -s astar", ROOM).json()["visited"], 5);
}

#[test]
fn a_strategy_has_its_name_in_any_case_and_its_usual_other_names() {
    for (typed, name) in [("BFS", "bfs"), ("A*", "astar"), ("aStar", "astar"), ("UCS", "dijkstra")]
    {
        assert_eq!(piped(&format!("- --json -s {typed}"), ROOM).json()["strategy"], name);
    }
}

#[test]
fn routes_in_both_notations() {
    let folder = Folder::new();
    folder.run("mouse-small.txt --route compass").prints("2E 2N 2S 4W 2N 2E 2W N\n");
    folder.run("mouse-small.txt --route turns").prints("2F L 2F 2L 2F R 4F R 2F R 2F 2L 2F R F\n");
    folder.run("mouse-small.txt --route turns -s left-wall").prints("2F L 2F 2R 2F R 4F R 3F\n");
}

#[test]
fn the_order_steers_the_rats_bfs_and_dfs_and_no_other() {
    for strategy in ["rat", "strict-rat", "bfs", "dfs"] {
        piped(&format!("- --route compass -s {strategy}"), ROOM.replace("...", ".#."))
            .prints("2E 2S\n");
        piped(&format!("- --route compass -s {strategy} --order down,right,up,left"), ROOM)
            .prints("2S 2E\n");
    }
    for strategy in ["right-wall", "left-wall", "astar", "greedy", "dijkstra"] {
        piped(&format!("- -s {strategy} --order down,right,up,left"), ROOM)
            .refuses("--order means nothing");
    }
    piped("- --order up,up,left,right", ROOM).refuses("each of the four directions once");
    piped("- --order up,down,left,rigth", ROOM).refuses("`rigth` is not a direction");
}

#[test]
fn a_search_traces_its_route() {
    let trace = "Current position is row 0 column 0 headed north\n\
                 Current position is row 0 column 1 headed east\n\nReached the goal in 1 step.\n";
    piped("- --trace -q", "SE\n.#\n").prints(trace);
}

#[test]
fn forms_of_the_result_exclude_each_other() {
    for options in [
        "--json -q",
        "--json --route turns",
        "-q --route turns",
        "--trace --json",
        "--explain --json",
        "--trace --route turns",
    ] {
        Folder::new().run(&format!("maze1.txt {options}")).refuses("cannot be used with");
    }
}

#[test]
fn an_output_file_gets_the_result_and_stdout_the_headline() {
    let folder = Folder::new().with("out.txt", "old");
    folder.run("maze1.txt -o out.txt --color always").exits(0).shows("Munch! Munch! Munch!");
    assert_eq!(folder.read("out.txt"), golden("maze1.out"));
    folder.run("maze1.txt --route compass -o out.txt").prints("Munch! Munch! Munch!\n");
    assert_eq!(folder.read("out.txt"), "N 3E 2N E 2N 4W S\n");
    assert_eq!(folder.names(""), ["out.txt"]);
}

#[test]
fn an_output_that_would_lose_something_is_refused() {
    let folder = Folder::new().with("room.txt", ROOM);
    folder.run("room.txt -o ./room.txt").refuses("would replace the maze");
    folder.run("room.txt -o nowhere/out.txt").refuses("make its folder first");
    folder.run("room.txt -o .").refuses("can't write .");
    assert_eq!(folder.read("room.txt"), ROOM);
}

#[cfg(unix)]
#[test]
fn an_output_keeps_its_link_and_its_permissions() {
    let script = "echo old > real; chmod 640 real; ln -s real link; maze-runner maze1.txt -o link \
                  && test -L link && ls -l real";
    let folder = Folder::new();
    folder.shell(script).exits(0).shows("-rw-r-----");
    assert_eq!(folder.read("real"), golden("maze1.out"));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_whole() {
    let folder = Folder::new().with("out.txt", "old");
    let script = "trap '' XFSZ; ulimit -f 1; maze-runner mouse-large.txt --trace -o out.txt";
    folder.shell(script).refuses("can't write out.txt");
    assert_eq!(folder.read("out.txt"), "old");
    assert_eq!(folder.names(""), ["out.txt"]);
}
