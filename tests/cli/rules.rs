//! The strategies on random mazes, against the model in `support::grid`.

use proptest::prelude::*;
use serde_json::Value;

use crate::support::grid::{Grid, any_grid};
use crate::support::{piped, seeded};

fn run(grid: &Grid, strategy: &str) -> Value {
    let ran = piped(&format!("- --json -s {strategy}{}", grid.goal_options()), grid.mouse_file());
    let run = ran.json();
    ran.exits(if run["outcome"] == "reached" { 0 } else { 1 });
    run
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_rat_arrives_exactly_when_a_way_exists(grid in any_grid(1)) {
        let expected = if grid.shortest().is_some() { "reached" } else { "unreachable" };
        prop_assert_eq!(&run(&grid, "rat")["outcome"], expected);
    }

    #[test]
    fn the_rat_equals_the_strict_rat_wherever_that_succeeds(grid in any_grid(1)) {
        let strict = piped("- --trace -s strict-rat", grid.mouse_file());
        let backing = piped("- --trace -s rat", grid.mouse_file());
        if strict.code == Some(0) {
            backing.prints(&strict.stdout).warns_of_nothing();
        } else {
            let stuck = &run(&grid, "strict-rat")["end"];
            backing.warns(&format!("stuck at row {} column {}\n", stuck["row"], stuck["column"]));
        }
    }

    #[test]
    fn a_wall_follower_loops_exactly_when_a_naive_one_repeats_itself(grid in any_grid(1)) {
        prop_assert_eq!(&run(&grid, "right-wall")["outcome"], grid.follow_wall(1));
        prop_assert_eq!(&run(&grid, "left-wall")["outcome"], grid.follow_wall(3));
    }

    #[test]
    fn a_search_is_as_short_as_the_pathfinding_crates(
        grid in prop_oneof![any_grid(1), any_grid(4), any_grid(20)],
    ) {
        for strategy in ["bfs", "astar"] {
            let run = run(&grid, strategy);
            let steps = run["steps"].as_u64().filter(|_| run["outcome"] == "reached");
            prop_assert_eq!(steps, grid.shortest().map(|route| route.len() as u64 - 1));
        }
    }
}
