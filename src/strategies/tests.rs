//! The searches against their examples, and against each other.

use clap::ValueEnum;
use proptest::prelude::*;

use super::name::{StrategyConfig, StrategyName};
use super::run::run;
use crate::grid::{Cell, Direction, Maze, Position, Size, ThinWalls, rooms};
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

/// Five rooms by six, with a wall all round and others at random.
fn any_rooms() -> impl Strategy<Value = Maze> {
    let size = Size { rows: 5, columns: 6 };
    let room = || (0..size.cells()).prop_map(move |index| size.position(index));
    let pose = || (room(), 0..4usize).prop_map(|(room, way)| room.headed(Direction::ALL[way]));
    let parts = (pose(), prop::collection::vec(room(), 1..3), prop::collection::vec(pose(), 0..50));
    parts.prop_map(move |(start, goals, inner_walls)| {
        let mut walls = ThinWalls::none(size).unwrap();
        let sides = size.positions().flat_map(|room| Direction::ALL.map(|side| room.headed(side)));
        let rim = sides.filter(|wall| !size.contains(wall.position.toward(wall.heading)));
        rim.chain(inner_walls).for_each(|wall| walls.add(wall.position, wall.heading));
        Maze::from_fn(size, start, goals, |_| Cell::Open).unwrap().with_thin_walls(walls)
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

    #[test]
    fn no_strategy_goes_through_a_thin_wall(maze in any_rooms()) {
        for &name in StrategyName::value_variants() {
            for to in run(&maze, name, Keep::Steps).unwrap().recording.moves() {
                prop_assert!(maze.can_move(to.position, to.heading.opposite()), "{}", name);
            }
        }
    }

    #[test]
    fn rooms_and_their_grid_agree_on_the_shortest_route(maze in any_rooms()) {
        let in_grid = run(&rooms::to_grid(&maze).unwrap(), StrategyName::Bfs, Keep::Nothing);
        let in_grid = in_grid.unwrap().summary;
        for name in [StrategyName::Bfs, StrategyName::Dijkstra, StrategyName::Astar] {
            let in_rooms = run(&maze, name, Keep::Nothing).unwrap().summary;
            prop_assert_eq!((in_rooms.outcome, 2 * in_rooms.steps), (in_grid.outcome, in_grid.steps));
        }
    }

    #[test]
    fn rooms_and_their_grid_agree_under_the_wall_followers(maze in any_rooms()) {
        let grid = rooms::to_grid(&maze).unwrap();
        for name in [StrategyName::RightWall, StrategyName::LeftWall] {
            let [in_rooms, in_grid] = [&maze, &grid].map(|maze| run(maze, name, Keep::Steps).unwrap());
            prop_assert_eq!(in_rooms.summary.outcome, in_grid.summary.outcome);
            let rooms = in_rooms.recording.moves().map(|pose| rooms::cell_of(pose.position));
            let every_second_cell = in_grid.recording.moves().skip(1).step_by(2);
            prop_assert!(rooms.eq(every_second_cell.map(|pose| pose.position)));
        }
    }
}
