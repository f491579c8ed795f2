//! The searches against their examples, and against each other.

use proptest::prelude::*;

use super::name::{StrategyConfig, StrategyName};
use super::run::run;
use crate::grid::{Cell, Direction, Maze, Position, Size};
use crate::support::arbitrary::seeded;
use crate::walk::{Keep, Order, Step};

fn visits(rows: &[&str], name: StrategyName) -> Vec<[usize; 2]> {
    let run = run(&Maze::drawn(rows), name, Keep::StepsAndVisits).unwrap();
    run.recording.visits().map(|Position { row, column }| [row, column]).collect()
}

#[test]
fn the_searches_visit_as_their_examples_say() {
    let maze = ["..E", "S.."];
    let bfs = [[1, 0], [0, 0], [1, 1], [0, 1], [1, 2], [0, 2]];
    assert_eq!(visits(&maze, StrategyName::Bfs), bfs);
    assert_eq!(visits(&maze, StrategyName::Astar), [[1, 0], [1, 1], [1, 2], [0, 2]]);

    let over_the_top = [[1, 0], [0, 0], [0, 1], [0, 2], [1, 2]];
    assert_eq!(visits(&["...", "S.E"], StrategyName::Dfs), over_the_top);
    assert_eq!(visits(&["...", "S5E"], StrategyName::Dijkstra), over_the_top);
    assert_eq!(visits(&["...", "S5E"], StrategyName::Greedy), [[1, 0], [1, 1], [1, 2]]);
}

fn any_maze() -> impl Strategy<Value = Maze> {
    "[.#.]{20}S[.#.]{20}[.E][.#.]{20}E".prop_map(|cells| {
        let rows: Vec<&str> = (0..7).map(|row| &cells[9 * row..][..9]).collect();
        Maze::drawn(&rows)
    })
}

fn any_order() -> impl Strategy<Value = Order> {
    prop::sample::select(Vec::from_iter(Order::all()))
}

fn assert_fast_bfs_is_plain_bfs(maze: &Maze, order: Order) {
    let config = StrategyConfig { name: StrategyName::Bfs, order };
    let fast = run(maze, config, Keep::Steps).unwrap();
    let plain = run(maze, config, Keep::StepsAndVisits).unwrap();
    assert_eq!(fast.summary, plain.summary);
    assert!(fast.recording.steps().eq(plain.recording.steps()));
}

#[test]
fn the_fast_bfs_agrees_when_its_frontier_is_larger_than_a_batch() {
    let start = Position { row: 200, column: 200 }.headed(Direction::North);
    let goals = vec![Position { row: 0, column: 0 }];
    let field = Maze::from_fn(Size::square(401), start, goals, |_| Cell::Open).unwrap();
    assert_fast_bfs_is_plain_bfs(&field, Order::UP_LEFT_RIGHT_DOWN);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_fast_bfs_agrees_with_the_plain_loop(maze in any_maze(), order in any_order()) {
        assert_fast_bfs_is_plain_bfs(&maze, order);
    }

    #[test]
    fn without_costs_dijkstra_is_bfs(maze in any_maze()) {
        let [dijkstra, bfs] = [StrategyName::Dijkstra, StrategyName::Bfs]
            .map(|name| run(&maze, name, Keep::StepsAndVisits).unwrap().recording);
        prop_assert!(dijkstra.events().eq(bfs.events()));
    }

    #[test]
    fn dfs_is_the_rat_without_its_dead_ends(maze in any_maze(), order in any_order()) {
        let [dfs, rat] = [StrategyName::Dfs, StrategyName::Rat]
            .map(|name| run(&maze, StrategyConfig { name, order }, Keep::StepsAndVisits).unwrap());
        let mut entered = vec![maze.start().position];
        let mut route = Vec::new();
        for step in rat.recording.steps() {
            if let Step::Back(_) = step {
                route.pop();
            } else {
                entered.push(step.pose().position);
                route.push(step);
            }
        }
        prop_assert_eq!(Vec::from_iter(dfs.recording.visits()), entered);
        prop_assert_eq!(Vec::from_iter(dfs.recording.steps()), route);
        prop_assert_eq!(dfs.summary.outcome, rat.summary.outcome);
    }
}
