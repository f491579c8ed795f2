//! The handouts' examples, byte for byte, and the rest of `run` on hand-worked cases.

use crate::support::{Folder, Ran, golden, piped, project_file};

fn run_example(name: &str, options: &str) -> Ran {
    Folder::new().with(name, golden(name)).run(&format!("{name} {options}"))
}

#[test]
fn the_rat_samples_give_the_handouts_answers() {
    for name in ["maze1", "maze2", "maze3"] {
        let maze = project_file(&format!("mazes/{name}.txt"));
        let answer = golden(&format!("{name}.out"));
        let folder = Folder::new().with("given.txt", &maze);
        folder.run("given.txt").exits(0).prints(&answer).warns_of_nothing();
        folder.run("run given.txt -s strict-rat").exits(0).prints(&answer).warns_of_nothing();
        folder.run(&format!("{name}.txt")).exits(0).prints(&answer);
        piped("-", &maze).exits(0).prints(&answer).warns_of_nothing();
    }
}

#[test]
fn a_cornered_rat_backs_up_and_says_where() {
    let ran = run_example("dead-end.txt", "").exits(0).prints(&golden("dead-end.out"));
    ran.warns("note: ").warns("stuck at row 1 column 1");
}

#[test]
fn the_strict_rat_is_stuck_and_hints_at_a_way() {
    let ran = run_example("dead-end.txt", "-s strict-rat").exits(1);
    ran.prints(&golden("dead-end-strict.out")).warns("hint: a way exists").warns("-s rat");
}

#[test]
fn a_walled_off_cheese_is_unreachable() {
    run_example("walled-off.txt", "").exits(1).prints(&golden("walled-off.out"));
    run_example("walled-off.txt", "-s strict-rat").exits(1).warns("hint: no way exists");
}

#[test]
fn the_mouse_finds_the_exit() {
    Folder::new().run("mouse-small.txt").exits(0).prints(&golden("mouse-small.out"));
}

#[test]
fn the_trace_has_a_line_for_each_pass_of_the_rule() {
    Folder::new().run("mouse-small.txt --trace").exits(0).prints(&golden("mouse-small-trace.out"));
}

#[test]
fn the_mouse_circles_an_island() {
    let ran = run_example("mouse-island.txt", "").exits(1).prints(&golden("mouse-island.out"));
    ran.warns("hint: a way exists: `-s bfs` finds it in 4 steps");
}

#[test]
fn a_mouse_in_a_wall_is_an_error_at_line_1() {
    run_example("mouse-in-wall.txt", "")
        .refuses("mouse-in-wall.txt:1:5: the mouse starts in a wall");
}

#[test]
fn the_large_mouse_maze_is_laid_out_like_the_handouts() {
    assert!(project_file("mazes/mouse-large.txt").starts_with("18 17 16 15 north 0 1\n"));
    let ran = Folder::new().run("mouse-large.txt").exits(0);
    ran.shows("The mouse found the exit.\nCurrent position is row 0 column 1 headed north\n");
}

#[test]
fn quiet_prints_the_headline_alone() {
    Folder::new().run("maze1.txt -q").prints("Munch! Munch! Munch!\n");
    Folder::new().run("--quiet mouse-small.txt").prints("The mouse found the exit.\n");
}

#[test]
fn a_boxed_in_mouse_keeps_her_heading() {
    let pose = "Current position is row 0 column 0 headed west\n";
    let report = format!("{pose}\nThe mouse is stuck.\n{pose}\nMaze:\n.# \n");
    piped("- --trace", "1 3 0 0 west 0 2\n #\n").exits(1).prints(&report);
}

#[test]
fn a_mouse_in_an_open_room_runs_round_four_cells() {
    let report = "The mouse is going round in circles.\n\
                  Current position is row 1 column 1 headed north\n\nMaze:\n    \n .. \n .. \n    \n";
    piped("-", "4 4 1 1 north 0 0\n\n\n\n\n").exits(1).prints(report);
}

#[test]
fn a_start_on_the_goal_takes_no_steps() {
    for strategy in ["strict-rat", "rat", "right-wall", "left-wall", "bfs", "astar"] {
        let run =
            piped(&format!("- --json -s {strategy}"), "1 2 0 1 east 0 1\n#\n").exits(0).json();
        assert_eq!([&run["steps"], &run["visited"]], [0, 1], "{strategy}");
    }
}

#[test]
fn off_the_grid_is_wall() {
    piped("-", "3\nX X X\nX H D\nX H H\n").exits(0).shows("* * *\n* H &\n* H H\n");
}

#[test]
fn a_corridor_of_200_000_cells_ends_either_way() {
    let open = "1 200000 0 0 east 0 199999\n\n";
    let blocked = format!("1 200000 0 0 east 0 199999\n{}#\n", " ".repeat(199_998));
    for strategy in ["rat", "right-wall", "bfs", "astar"] {
        assert_eq!(piped(&format!("- --json -s {strategy}"), open).json()["steps"], 199_999);
        piped(&format!("- -q -s {strategy}"), &blocked).exits(1);
    }
}

#[test]
fn the_format_picks_the_words_whatever_the_strategy() {
    let folder = Folder::new().with("walled-off.txt", golden("walled-off.txt"));
    folder.run("walled-off.txt -q -s right-wall").prints("The rat is going round in circles.\n");
    folder.run("walled-off.txt -s bfs").shows("H X X X H\nH H & H H\n");
    folder.run("mouse-small.txt -s bfs").shows("#.#####\n#.  # #\n#.### #\n#...  #\n");
    piped("- -q -s rat", "1 3 0 0 west 0 2\n #\n").prints("There is no way to the exit.\n");
}
