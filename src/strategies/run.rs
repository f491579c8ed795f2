//! From a strategy's name to a finished run.

use super::backing_rat::BackingRat;
use super::name::{StrategyConfig, StrategyName};
use super::running::Running;
use super::search::{AStar, Bfs, Dfs, Dijkstra, Greedy};
use super::wall_follower::{Side, WallFollower};
use crate::grid::Maze;
use crate::rat::Rat;
use crate::support::memory::OutOfMemory;
use crate::walk::{Keep, Order, Recording, RunSummary, Trail, Viewpoint};

pub struct Run {
    pub summary: RunSummary,
    pub trail: Trail,
    /// It holds as much as the caller asked to keep.
    pub recording: Recording,
}

pub fn run(maze: &Maze, config: impl Into<StrategyConfig>, keep: Keep) -> Result<Run, OutOfMemory> {
    let StrategyConfig { name, order } = config.into();
    let start = maze.start();
    let mut run = Running::new(maze, keep)?;
    let rat = Rat::new(start.position).preferring(order);
    let mouse = |side| WallFollower::new(start, side);
    let is_bfs_fast = keep < Keep::StepsAndVisits && maze.thin_walls().is_none();
    let summary = match name {
        StrategyName::StrictRat => run.follow(rat, Viewpoint::Page),
        StrategyName::Rat => run.follow(BackingRat::new(rat), Viewpoint::Page),
        StrategyName::RightWall => run.follow(mouse(Side::Right), Viewpoint::Heading),
        StrategyName::LeftWall => run.follow(mouse(Side::Left), Viewpoint::Heading),
        StrategyName::Bfs if is_bfs_fast => run.fast_bfs(order),
        StrategyName::Bfs => run.search(Bfs::default(), order),
        StrategyName::Astar => run.search(AStar::new(maze)?, Order::CLOCKWISE),
        StrategyName::Dfs => run.search(Dfs::default(), order.reversed()),
        StrategyName::Greedy => run.search(Greedy::new(maze)?, order),
        StrategyName::Dijkstra => run.search(Dijkstra::new(maze), order),
    }?;
    run.recording.name = name.to_string();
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
