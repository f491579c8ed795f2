//! `maze-runner convert`

use proptest::prelude::*;

use crate::support::grid::{At, Grid, any_grid};
use crate::support::{Folder, piped, project_file, seeded};

const RAT: &str = "3\nH H H\nH X D\nH X H\n";

#[test]
fn each_format_is_written_in_its_exact_form() {
    piped("convert - --to text", RAT).prints("###\n# E\n#S#\n").warns_of_nothing();
    piped("convert - --to mouse", RAT).prints("3 3 2 1 north 1 2\n###\n#  \n# #\n");
    piped("convert - --to rat", "###\n# E\n#S#\n").prints(RAT);
}

#[test]
fn text_has_dots_where_spaces_would_be_lost() {
    piped("convert - --to text", "2 3 0 0 north 1 0\n #\n\n").prints("S#.\nE..\n");
}

#[test]
fn a_lost_heading_is_noted() {
    piped("convert - --to text", project_file("mazes/mouse-small.txt"))
        .exits(0)
        .warns("--heading east");
}

#[test]
fn a_maze_that_the_target_cannot_hold_is_refused_and_the_old_file_stays() {
    let folder = Folder::new().with("old.txt", "old");
    let convert =
        |to: &str, maze| folder.run_with_input(&format!("convert - -o old.txt --to {to}"), maze);
    convert("rat", "#E#\n#S#\n").refuses("it is 2×3, and a rat maze is square");
    convert("mouse", "E#\nSE\n").refuses("it has 2 goals");
    convert("rat", "S#\nE#\n").refuses("its start is not the only open cell of the bottom row");
    convert("text", "1 2 0 0 north 0 0\n #\n").refuses("its start is a goal");
    assert_eq!(folder.read("old.txt"), "old");
    assert_eq!(folder.names(""), ["old.txt"]);
}

#[test]
fn a_file_can_be_converted_in_place() {
    let folder = Folder::new().with("maze.txt", RAT);
    folder.run("convert maze.txt").refuses("give --to");
    folder.run("convert maze.txt --to text -o maze.txt").exits(0).prints("");
    assert_eq!(folder.read("maze.txt"), "###\n# E\n#S#\n");
}

/// Made square, with the start alone in a new bottom row.
fn fit_for_a_rat(mut grid: Grid) -> Grid {
    let side = grid.rows.max(grid.columns) + 1;
    grid.start = At { row: side - 1, column: grid.start.column };
    grid.floor.insert(grid.start);
    Grid { rows: side, columns: side, ..grid }
}

proptest! {
    #![proptest_config(seeded(15))]

    #[test]
    fn what_is_written_reads_back_the_same(
        grid in prop_oneof![any_grid(3), any_grid(1).prop_map(fit_for_a_rat)],
    ) {
        let first_goal = grid.goals.first().unwrap();
        for format in ["rat", "mouse", "text"] {
            let written = piped(&format!("convert - --to {format}{}", grid.goal_options()), grid.mouse_file());
            if written.code != Some(0) {
                let has_a_wall = grid.floor.len() < (grid.rows * grid.columns) as usize;
                let must_fit = format == "text" && has_a_wall && !grid.goals.contains(&grid.start)
                    || format == "mouse" && grid.goals.len() == 1;
                prop_assert!(!must_fit, "{}", written.stderr);
                written.refuses("can't be a");
                continue;
            }
            let heading = crate::support::grid::HEADINGS[grid.heading];
            let options = format!("--heading {heading} --goal {},{}", first_goal.row, first_goal.column);
            piped(&format!("convert - --to mouse {options}"), &written.stdout).prints(&grid.mouse_file());
            let goals: Vec<_> = grid.goals.iter().map(|at| serde_json::json!({"row": at.row, "column": at.column})).collect();
            prop_assert_eq!(&piped("check - --json", &written.stdout).json()["goals"], &serde_json::json!(goals));
        }
    }
}
