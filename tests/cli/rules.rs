//! The strategies on random mazes, against the model in `support::grid`.

use proptest::prelude::*;
use serde_json::Value;

use crate::support::grid::{At, Grid, any_grid, cells};
use crate::support::{Ran, piped, seeded};

fn run(grid: &Grid, strategy: &str) -> Value {
    let ran = piped(&format!("- --json -s {strategy}{}", grid.goal_options()), grid.mouse_file());
    let run = ran.json();
    ran.exits(if run["outcome"] == "reached" { 0 } else { 1 });
    run
}

/// A grid whose floor has digits, and `~` for the highest cost there is.
#[derive(Debug)]
struct Terrain {
    grid: Grid,
    symbols: Vec<char>,
}

fn any_terrain() -> impl Strategy<Value = Terrain> {
    let grid = prop_oneof![any_grid(1), any_grid(4), any_grid(20)];
    (grid, "[1-9~]{121}|[11112]{121}")
        .prop_map(|(grid, symbols)| Terrain { grid, symbols: symbols.chars().collect() })
}

impl Terrain {
    fn symbol(&self, at: At) -> char {
        let index = (at.row * self.grid.columns + at.column) as usize;
        if self.grid.floor.contains(&at) { self.symbols[index] } else { '#' }
    }

    fn cost(&self, at: At) -> u64 {
        self.symbol(at).to_digit(10).unwrap_or(99).into()
    }

    fn cheapest(&self) -> Option<u64> {
        let steps = |&at: &At| self.grid.neighbours(at).into_iter().map(|to| (to, self.cost(to)));
        let is_goal = |at: &At| self.grid.goals.contains(at);
        pathfinding::prelude::dijkstra(&self.grid.start, steps, is_goal).map(|(_, cost)| cost)
    }

    /// What a route such as `2N E` costs.
    fn cost_of(&self, route: &str) -> u64 {
        let (mut at, mut cost) = (self.grid.start, 0);
        for leg in route.split_whitespace() {
            let (count, letter) = leg.split_at(leg.len() - 1);
            for _ in 0..count.parse().unwrap_or(1) {
                at = at.ahead("NESW".find(letter).unwrap());
                cost += self.cost(at);
            }
        }
        cost
    }

    fn run(&self, command: &str) -> Ran {
        let Grid { rows, columns, start, .. } = self.grid;
        let text: String = cells(rows, columns)
            .flat_map(|at| [Some(self.symbol(at)), (at.column == columns - 1).then_some('\n')])
            .flatten()
            .collect();
        let reading = "--format text --cell-width 1 --wall '#' --cost digits --cost '~=99'";
        let ends = format!("--start {},{}{}", start.row, start.column, self.grid.goal_options());
        piped(&format!("{command} {reading} --lines 1-{rows} {ends}"), text)
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn with_costs_every_route_is_sound_and_two_are_as_cheap_as_the_pathfinding_crates(
        terrain in any_terrain(),
    ) {
        for strategy in ["dijkstra", "astar", "bfs", "dfs", "greedy", "rat"] {
            let run = terrain.run(&format!("- --json -s {strategy}")).json();
            let route = run["route"].as_str().unwrap();
            prop_assert_eq!(&run["cost"], terrain.cost_of(route));
            prop_assert_eq!(run["outcome"] == "reached", terrain.cheapest().is_some());
            if let Some(cheapest) = terrain.cheapest() {
                terrain.run(&format!("check - --route '{route}'")).exits(0);
                if ["dijkstra", "astar"].contains(&strategy) {
                    prop_assert_eq!(&run["cost"], cheapest);
                }
            }
        }
    }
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
        for strategy in ["bfs", "astar", "dijkstra"] {
            let run = run(&grid, strategy);
            let steps = run["steps"].as_u64().filter(|_| run["outcome"] == "reached");
            prop_assert_eq!(steps, grid.shortest().map(|route| route.len() as u64 - 1));
        }
    }
}
