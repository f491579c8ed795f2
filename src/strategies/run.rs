//! From a strategy's name to a finished run.

use super::backing_rat::BackingRat;
use super::name::{StrategyConfig, StrategyName};
use super::search::{self, AStar, Bfs, FoundRoute, SearchResult};
use super::wall_follower::{Side, WallFollower};
use crate::grid::{Maze, Pose};
use crate::rat::Rat;
use crate::runner;
use crate::support::memory::OutOfMemory;
use crate::walk::{Keep, Order, Recording, RunSummary, Strategy, Trail};

pub struct Run {
    pub summary: RunSummary,
    pub trail: Trail,
    /// It holds as much as the caller asked to keep.
    pub recording: Recording,
}

pub fn run(maze: &Maze, config: impl Into<StrategyConfig>, keep: Keep) -> Result<Run, OutOfMemory> {
    let StrategyConfig { name, order } = config.into();
    let start = maze.start();
    let mut run =
        Running { start, trail: Trail::new(maze)?, recording: Recording::new(maze), keep };
    let rat = Rat::new(start.position).preferring(order);
    let summary = match name {
        StrategyName::StrictRat => run.walk(rat),
        StrategyName::Rat => run.walk(BackingRat::new(rat)),
        StrategyName::RightWall => run.walk(WallFollower::new(start, Side::Right)),
        StrategyName::LeftWall => run.walk(WallFollower::new(start, Side::Left)),
        StrategyName::Bfs if keep < Keep::StepsAndVisits && maze.thin_walls().is_none() => {
            let result = search::fast_bfs(start, order, &mut run.trail)?;
            run.walk_route(result)
        }
        StrategyName::Bfs => run.search(Bfs::default(), order)?,
        StrategyName::Astar => run.search(AStar::new(maze)?, Order::CLOCKWISE)?,
    };
    Ok(Run { summary, trail: run.trail, recording: run.recording.finish()? })
}

pub fn solve(maze: &Maze, config: impl Into<StrategyConfig>) -> Result<RunSummary, OutOfMemory> {
    Ok(run(maze, config, Keep::Nothing)?.summary)
}

/// The length of a shortest route, if there is a route.
pub fn shortest(maze: &Maze) -> Result<Option<usize>, OutOfMemory> {
    let summary = solve(maze, StrategyName::Bfs)?;
    Ok(summary.has_reached_a_goal().then_some(summary.steps))
}

pub fn has_route(maze: &Maze) -> Result<bool, OutOfMemory> {
    Ok(shortest(maze)?.is_some())
}

struct Running {
    start: Pose,
    trail: Trail,
    recording: Recording,
    keep: Keep,
}

impl Running {
    fn walk(&mut self, mut strategy: impl Strategy) -> RunSummary {
        runner::run(&mut strategy, self.start, &mut self.trail, |step| {
            if self.keep >= Keep::Steps {
                self.recording.add_step(step);
            }
        })
    }

    #[inline(always)]
    fn search(
        &mut self,
        frontier: impl search::Frontier,
        order: Order,
    ) -> Result<RunSummary, OutOfMemory> {
        let result = search::search(frontier, self.start, order, &mut self.trail, |position| {
            if self.keep == Keep::StepsAndVisits {
                self.recording.add_visit(position);
            }
        })?;
        Ok(self.walk_route(result))
    }

    fn walk_route(&mut self, result: SearchResult) -> RunSummary {
        let route = FoundRoute::new(self.start, result.goal, &mut self.trail);
        RunSummary { visited: result.visited, ..self.walk(route) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::{Cell, Direction, Position, Size};
    use crate::support::arbitrary::seeded;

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
        fn the_fast_bfs_agrees_with_the_plain_loop(
            cells in "[.#.]{20}S[.#.]{20}[.E][.#.]{20}E",
            order in prop::sample::select(Vec::from_iter(Order::all())),
        ) {
            let rows: Vec<&str> = (0..7).map(|row| &cells[9 * row..][..9]).collect();
            assert_fast_bfs_is_plain_bfs(&Maze::drawn(&rows), order);
        }
    }
}
