//! The strategies on random mazes, against the model in `support::grid`.

use std::collections::{BTreeMap, HashSet};

use proptest::prelude::*;
use serde_json::Value;

use crate::support::grid::{At, Grid, any_grid, cells};
use crate::support::{Folder, Ran, piped, seeded};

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
        self.run_in(&Folder::new(), command)
    }

    fn run_in(&self, folder: &Folder, command: &str) -> Ran {
        let Grid { rows, columns, start, .. } = self.grid;
        let text: String = cells(rows, columns)
            .flat_map(|at| [Some(self.symbol(at)), (at.column == columns - 1).then_some('\n')])
            .flatten()
            .collect();
        let reading = "--format text --cell-width 1 --wall '#' --cost digits --cost '~=99'";
        let ends = format!("--start {},{}{}", start.row, start.column, self.grid.goal_options());
        folder.run_with_input(&format!("{command} {reading} --lines 1-{rows} {ends}"), text)
    }
}

proptest! {
    #![proptest_config(seeded(10))]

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
    #![proptest_config(seeded(20))]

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

/// A search as a textbook has it: one plain list, from which the best entry is picked.
struct ModelSearch<'a> {
    terrain: &'a Terrain,
    name: &'a str,
    weight: u64,
    /// Each entry's cell and g, the oldest first.
    list: Vec<(At, u64)>,
    visited: Vec<(At, u64)>,
}

impl<'a> ModelSearch<'a> {
    fn new(terrain: &'a Terrain, name: &'a str, weight: u64) -> Self {
        let list = vec![(terrain.grid.start, 0)];
        ModelSearch { terrain, name, weight, list, visited: Vec::new() }
    }

    fn options(&self) -> String {
        let weight =
            if self.name == "astar" { format!("--weight {}", self.weight) } else { String::new() };
        format!("-s {} {weight}", self.name)
    }

    fn number(&self, letter: &str, (at, g): (At, u64)) -> u64 {
        let distance = |goal: &At| at.row.abs_diff(goal.row) + at.column.abs_diff(goal.column);
        let h = u64::from(self.terrain.grid.goals.iter().map(distance).min().unwrap());
        match letter {
            "g" => g,
            "h" => h,
            _ => g + self.weight * h,
        }
    }

    fn priority(&self) -> Option<&'static str> {
        let letters = [("greedy", "h"), ("dijkstra", "g"), ("astar", "f")];
        letters.into_iter().find(|&(name, _)| name == self.name).map(|(_, letter)| letter)
    }

    fn frontier(&self) -> Vec<(At, u64)> {
        let mut entries = self.list.clone();
        if ["dfs", "astar"].contains(&self.name) {
            entries.reverse();
        }
        entries.sort_by_key(|&entry| self.priority().map(|letter| self.number(letter, entry)));
        let mut seen = HashSet::new();
        entries.retain(|&(at, _)| seen.insert(at));
        entries
    }

    /// `None` once the search is over.
    fn visit(&mut self) -> Option<At> {
        let Grid { goals, floor, .. } = &self.terrain.grid;
        if self.visited.last().is_some_and(|(at, _)| goals.contains(at)) {
            return None;
        }
        let (at, g) = *self.frontier().first()?;
        self.visited.push((at, g));
        self.list.retain(|&(other, _)| other != at);
        let headings = match self.name {
            "astar" => [0, 1, 2, 3],
            "dfs" => [2, 1, 3, 0],
            _ => [0, 3, 1, 2],
        };
        for next in headings.map(|heading| at.ahead(heading)) {
            let is_new = self.visited.iter().all(|&(other, _)| other != next);
            if !goals.contains(&at) && floor.contains(&next) && is_new {
                self.list.push((next, g + self.terrain.cost(next)));
            }
        }
        Some(at)
    }
}

const SEARCHES: [&str; 5] = ["dfs", "bfs", "greedy", "dijkstra", "astar"];

/// The black or white numbers of an SVG with one panel, by their cells.
fn labels(svg: &str, grid: &Grid) -> BTreeMap<At, u64> {
    let svg = roxmltree::Document::parse(svg).unwrap();
    // Every cell of so small a maze is 64 pixels wide, and a visited cell's ground has the origin.
    let transform = svg.descendants().find_map(|node| node.attribute("transform")).unwrap();
    let origin: Vec<i32> =
        transform.split(['(', ' ', ')']).filter_map(|n| n.parse().ok()).collect();
    let label = |node: roxmltree::Node| {
        let pixel = |name| node.attribute(name)?.parse::<i32>().ok();
        let [row, column] =
            [pixel("y")? - origin[1], pixel("x")? - origin[0]].map(|n| n.div_euclid(64));
        let is_label = ["#000000", "#ffffff"].contains(&node.attribute("fill")?);
        Some((At { row, column }, node.text()?.parse().ok()?))
            .filter(|_| is_label && row < grid.rows)
    };
    svg.descendants().filter_map(label).collect()
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn the_listed_frontier_is_the_models(terrain in any_terrain(), weight in 0..=9u64) {
        for name in SEARCHES {
            let mut model = ModelSearch::new(&terrain, name, weight);
            let printed = terrain.run(&format!("- -q --frontier {}", model.options())).stdout;
            let mut lines = printed.lines();
            while let Some(At { row, column }) = model.visit() {
                let (visit, frontier) = (lines.next().unwrap(), model.frontier());
                prop_assert!(visit.starts_with(&format!("row {row} column {column}: ")), "{}", visit);
                prop_assert!(visit.ends_with(&format!("; {} in the frontier", frontier.len())), "{}", visit);
                let mut expected = "  frontier:".to_owned();
                for entry in frontier {
                    expected += &format!(" {},{}", entry.0.row, entry.0.column);
                    if let Some(letter) = model.priority() {
                        expected += &format!(" ({letter} {})", model.number(letter, entry));
                    }
                }
                prop_assert_eq!(lines.next().unwrap(), expected);
                if let Some(letter) = model.priority() {
                    let value = model.number(letter, *model.visited.last().unwrap());
                    prop_assert!(visit.contains(&format!("{letter} {value};")), "{}", visit);
                }
            }
            prop_assert_eq!(lines.next(), Some(""));
        }
    }

    #[test]
    fn the_labels_after_any_step_are_the_models(
        terrain in any_terrain(),
        (weight, step) in (0..=9u64, 1..40usize),
        name in prop::sample::select(&SEARCHES[..]),
    ) {
        let mut model = ModelSearch::new(&terrain, name, weight);
        while model.visited.len() < step && model.visit().is_some() {}
        let letters = match name { "astar" => 4, "greedy" => 3, _ => 2 };
        for &letter in &["order", "g", "h", "f"][..letters] {
            let seen = model.visited.iter().copied().chain(model.frontier());
            let expected: BTreeMap<At, u64> = match letter {
                "order" => model.visited.iter().map(|&(at, _)| at).zip(1..).collect(),
                _ => seen.map(|entry| (entry.0, model.number(letter, entry))).collect(),
            };
            let folder = Folder::new();
            let options = format!("{} --labels {letter} --step {step}", model.options());
            terrain.run_in(&folder, &format!("- {options} -o run.svg"));
            prop_assert_eq!(labels(&folder.read("run.svg"), &terrain.grid), expected);
        }
    }

    #[test]
    fn a_weighted_route_costs_at_most_that_many_times_the_cheapest(
        terrain in any_terrain(),
        weight in 0..=9u64,
    ) {
        let run = terrain.run(&format!("- --json -s astar --weight {weight}")).json();
        prop_assert_eq!(run["outcome"] == "reached", terrain.cheapest().is_some());
        let cost = terrain.cost_of(run["route"].as_str().unwrap());
        prop_assert!(cost <= weight.max(1) * terrain.cheapest().unwrap_or(0));
        terrain.run("- -s astar --explain --weight 1").prints(&terrain.run("- -s astar --explain").stdout);
    }
}
