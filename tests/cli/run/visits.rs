//! The order in which the searches visit cells, and how the strategies are related to each other.

use proptest::prelude::*;

use crate::support::grid::any_grid;
use crate::support::{piped, seeded};

/// A run's visits and the cells that its walker stands on, each as `[row, column]`.
#[derive(Debug, PartialEq)]
struct Cells {
    visits: Vec<[usize; 2]>,
    walked: Vec<[usize; 2]>,
    has_arrived: bool,
}

fn cells(options: &str, maze: &str) -> Cells {
    let ran = piped(&format!("- -q --trace --explain {options}"), maze);
    let positions = |text: &str| -> Vec<[usize; 2]> {
        let position = |line: &str| {
            let mut numbers = line.split([' ', ':', '.']).filter_map(|word| word.parse().ok());
            [numbers.next().unwrap(), numbers.next().unwrap()]
        };
        text.lines().filter(|line| line.contains(" column ")).map(position).collect()
    };
    let (trace, reasons) = ran.stdout.split_once("\n\n").expect(&ran.stderr);
    Cells { visits: positions(reasons), walked: positions(trace), has_arrived: ran.code == Some(0) }
}

#[test]
fn the_searches_visit_as_the_examples_in_their_files_say() {
    let visits = |options, maze| cells(options, maze).visits;
    let open = "..E#\nS..#\n";
    assert_eq!(visits("-s bfs", open), [[1, 0], [0, 0], [1, 1], [0, 1], [1, 2], [0, 2]]);
    assert_eq!(visits("-s astar", open), [[1, 0], [1, 1], [1, 2], [0, 2]]);

    let (swamp, over_the_top) = ("...#\nS5E#\n", [[1, 0], [0, 0], [0, 1], [0, 2], [1, 2]]);
    assert_eq!(visits("-s dfs", "...#\nS.E#\n"), over_the_top);
    assert_eq!(visits("-s dijkstra --cost digits", swamp), over_the_top);
    assert_eq!(visits("-s greedy --cost digits", swamp), [[1, 0], [1, 1], [1, 2]]);
}

/// Four rooms by five as a text grid, with a wall all round and others at random.
fn any_rooms_as_a_grid() -> impl Strategy<Value = String> {
    let rooms = Just(Vec::from_iter(0..20)).prop_shuffle();
    (rooms, "[#..]{99}", any::<bool>()).prop_map(|(rooms, doors, has_two_goals)| {
        let symbol = |row: usize, column: usize| match (row % 2, column % 2) {
            _ if row == 0 || row == 8 || column == 0 || column == 10 => '#',
            (0, 0) => '#',
            (1, 1) => match rooms[row / 2 * 5 + column / 2] {
                0 => 'S',
                1 => 'E',
                2 if has_two_goals => 'E',
                _ => '.',
            },
            _ => doors.as_bytes()[11 * row + column].into(),
        };
        let line = |row| String::from_iter((0..11).map(|column| symbol(row, column))) + "\n";
        (0..9).map(line).collect()
    })
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn every_strategy_keeps_to_the_doorways_of_rooms_and_does_as_in_their_grid(
        grid in any_rooms_as_a_grid(),
        heading in prop::sample::select(&["north", "east", "south", "west"][..]),
    ) {
        let rooms = piped("convert - --wall '#' --to rooms", &grid).exits(0).stdout;
        let walkers = ["strict-rat", "rat", "right-wall", "left-wall"];
        for name in walkers.into_iter().chain(["dfs", "bfs", "greedy", "dijkstra", "astar"]) {
            let options = format!("-s {name} --heading {heading}");
            let mut in_rooms = cells(&options, &rooms);
            // A turn on the spot repeats its cell.
            in_rooms.walked.dedup();
            for pair in in_rooms.walked.windows(2) {
                let [row, column] = [0, 1].map(|axis| pair[0][axis] + pair[1][axis] + 1);
                prop_assert_eq!(grid.as_bytes()[12 * row + column], b'.', "{}", name);
            }
            if ["strict-rat", "rat", "dfs", "greedy"].contains(&name) {
                continue;
            }
            let mut in_grid = cells(&format!("{options} --wall '#'"), &grid);
            in_grid.walked.dedup();
            let rooms_of_grid = in_grid.walked.iter().step_by(2).map(|cell| cell.map(|n| n / 2));
            prop_assert_eq!(in_rooms.has_arrived, in_grid.has_arrived);
            prop_assert_eq!(in_rooms.walked.len(), rooms_of_grid.len());
            prop_assert!(!name.ends_with("wall") || rooms_of_grid.eq(in_rooms.walked), "{}", name);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn without_costs_dijkstra_is_bfs(grid in any_grid(2)) {
        let run = |name| cells(&format!("-s {name}{}", grid.goal_options()), &grid.mouse_file());
        prop_assert_eq!(run("dijkstra"), run("bfs"));
    }

    #[test]
    fn dfs_is_the_rat_without_its_dead_ends(
        grid in any_grid(2),
        order in Just(["up", "down", "left", "right"]).prop_shuffle(),
    ) {
        let options = format!("--order {}{}", order.join(","), grid.goal_options());
        let run = |name| cells(&format!("-s {name} {options}"), &grid.mouse_file());
        let rat = run("rat");
        let (mut visits, mut walked) = (Vec::new(), Vec::new());
        for cell in rat.walked {
            if visits.contains(&cell) {
                walked.pop();
            } else {
                visits.push(cell);
                walked.push(cell);
            }
        }
        prop_assert_eq!(run("dfs"), Cells { visits, walked, has_arrived: rat.has_arrived });
    }
}
