//! Every strategy by name, and `run`, which makes a run with one.
//!
//! A strategy is either a walker's rule, which chooses each step as it goes, or a search, which
//! finds a whole route first and then walks it.

mod backing_rat;
pub mod numbers;
mod search;
mod wall_follower;

pub use wall_follower::{Side, WallFollower};

use crate::grid::Maze;
use crate::rat::Rat;
use crate::runner;
use crate::support::memory::{OutOfMemory, TryPush};
use crate::walk::{Keep, Looks, Order, Outcome, Recording, RunSummary, Step, Strategy, Trail};
use backing_rat::BackingRat;
use search::astar::{AStar, WeightedAStar};
use search::{FoundRoute, Frontier, SearchResult};
use search::{bfs::Bfs, dfs::Dfs, dijkstra::Dijkstra, fast_bfs::fast_bfs, greedy::Greedy};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum StrategyName {
    /// The rat lab's rule: up, left, right or down, never onto a dropping
    StrictRat,
    /// The same, but it backs up when cornered
    Rat,
    /// The mouse lab's rule: follow the right wall
    RightWall,
    /// Follow the left wall
    LeftWall,
    /// Breadth-first search: a shortest route
    Bfs,
    /// A* search, or a*: a cheapest route, often after fewer visits
    #[value(alias = "a*")]
    Astar,
    /// Depth-first search: the rat's route without its dead ends
    Dfs,
    /// Greedy best-first search: always the cell that looks nearest to a goal
    Greedy,
    /// Dijkstra's search, or ucs: a cheapest route
    #[value(alias = "ucs")]
    Dijkstra,
}

impl StrategyName {
    pub fn preferring(self, order: Order) -> StrategyConfig {
        StrategyConfig { name: self, order, weight: 1 }
    }

    pub fn takes_an_order(self) -> bool {
        matches!(self, Self::StrictRat | Self::Rat | Self::Bfs | Self::Dfs)
    }

    /// Such a rule speaks of ahead and of the walker's own left and right, and ignores its marks.
    /// The rat's rule speaks of up, down, left and right on the page.
    pub fn follows_a_wall(self) -> bool {
        matches!(self, Self::RightWall | Self::LeftWall)
    }

    pub fn is_search(self) -> bool {
        !matches!(self, Self::StrictRat | Self::Rat) && !self.follows_a_wall()
    }
}

/// A strategy, with the order of directions for those that take one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StrategyConfig {
    pub name: StrategyName,
    pub order: Order,
    /// A* takes the least g + `weight` × h. For the others it is 1.
    pub weight: u8,
}

impl StrategyConfig {
    /// The usual name, for a picture.
    pub fn title(self) -> String {
        let name = match self.name {
            StrategyName::StrictRat => "Strict rat",
            StrategyName::Rat => "Rat",
            StrategyName::RightWall => "Right wall",
            StrategyName::LeftWall => "Left wall",
            StrategyName::Bfs => "Breadth-first",
            StrategyName::Astar => "A*",
            StrategyName::Dfs => "Depth-first",
            StrategyName::Greedy => "Greedy",
            StrategyName::Dijkstra => "Dijkstra",
        };
        if self.weight == 1 { name.to_owned() } else { format!("{name}, weight {}", self.weight) }
    }

    /// The order in which a search adds a cell's neighbours to its frontier.
    fn order_of_adding(self) -> Order {
        match self.name {
            StrategyName::Astar => Order::CLOCKWISE,
            StrategyName::Dfs => self.order.reversed(),
            _ => self.order,
        }
    }
}

impl From<StrategyName> for StrategyConfig {
    fn from(name: StrategyName) -> Self {
        name.preferring(Order::UP_LEFT_RIGHT_DOWN)
    }
}

pub struct Run {
    pub config: StrategyConfig,
    pub summary: RunSummary,
    pub trail: Trail,
    /// It holds as much as the caller asked to keep.
    pub recording: Recording,
}

pub fn run(maze: &Maze, config: impl Into<StrategyConfig>, keep: Keep) -> Result<Run, OutOfMemory> {
    let config @ StrategyConfig { name, order, weight } = config.into();
    let start = maze.start();
    let mut run =
        RunInProgress { maze, keep, trail: Trail::new(maze)?, recording: Recording::new(maze) };
    let rat = Rat::new(start.position).preferring(order);
    let mouse = |side| WallFollower::new(start, side);
    let adding = config.order_of_adding();
    let is_bfs_fast = keep < Keep::StepsAndVisits && maze.thin_walls().is_none();
    let summary = match name {
        StrategyName::StrictRat => run.follow(rat),
        StrategyName::Rat => run.follow(BackingRat::new(rat)),
        StrategyName::RightWall => run.follow(mouse(Side::Right)),
        StrategyName::LeftWall => run.follow(mouse(Side::Left)),
        StrategyName::Bfs if is_bfs_fast => {
            fast_bfs(start, order, &mut run.trail).map(|found| run.walk_route(found))
        }
        StrategyName::Bfs => run.search(Bfs::default(), adding),
        // This loop is faster when the compiler knows the directions.
        StrategyName::Astar if weight == 1 => run.search(AStar::new(maze)?, Order::CLOCKWISE),
        StrategyName::Astar => run.search(WeightedAStar::new(maze, weight)?, adding),
        StrategyName::Dfs => run.search(Dfs::default(), adding),
        StrategyName::Greedy => run.search(Greedy::new(maze)?, adding),
        StrategyName::Dijkstra => run.search(Dijkstra::new(maze), adding),
    }?;
    Ok(Run { config, summary, trail: run.trail, recording: run.recording.finish()? })
}

/// A run of which only the result is wanted.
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

/// A run being made. It adds up the cost, and records as much as `keep` asks for.
struct RunInProgress<'a> {
    maze: &'a Maze,
    keep: Keep,
    trail: Trail,
    recording: Recording,
}

impl RunInProgress<'_> {
    /// Follows a walker's rule.
    fn follow(&mut self, mut rule: impl Strategy) -> Result<RunSummary, OutOfMemory> {
        if self.keep < Keep::Reasons {
            return Ok(self.walk(&mut rule));
        }
        self.trail.note_looks();
        let mut rule = Noting { rule: &mut rule, passes: Ok(Vec::new()) };
        let summary = self.walk(&mut rule);
        self.recording.looks = rule.passes?;
        Ok(summary)
    }

    /// Searches, and then walks the route that was found.
    #[inline(always)]
    fn search(&mut self, frontier: impl Frontier, order: Order) -> Result<RunSummary, OutOfMemory> {
        let (start, trail) = (self.maze.start(), &mut self.trail);
        let result = if self.keep < Keep::StepsAndVisits {
            search::search(frontier, start, order, trail, |_| {})?
        } else {
            search::search(frontier, start, order, trail, |visit| self.recording.add_visit(visit))?
        };
        Ok(self.walk_route(result))
    }

    fn walk_route(&mut self, result: SearchResult) -> RunSummary {
        let mut route = FoundRoute::new(self.maze.start(), result.goal, &mut self.trail);
        RunSummary { visited: result.visited, ..self.walk(&mut route) }
    }

    fn walk(&mut self, strategy: &mut impl Strategy) -> RunSummary {
        let costs = self.maze.costs();
        let mut cost = 0;
        let summary = runner::run(strategy, self.maze.start(), &mut self.trail, |step| {
            if let Some(costs) = costs
                && step.is_a_move()
            {
                cost += u64::from(costs.at(step.pose().position));
            }
            if self.keep >= Keep::Steps {
                self.recording.add_step(step);
            }
        });
        RunSummary { cost: costs.map(|_| cost), ..summary }
    }
}

/// Wraps a rule, and keeps what it looked at in each pass.
struct Noting<'a> {
    rule: &'a mut dyn Strategy,
    passes: Result<Vec<Looks>, OutOfMemory>,
}

impl Strategy for Noting<'_> {
    fn step(&mut self, trail: &Trail) -> Result<Step, Outcome> {
        let step = self.rule.step(trail);
        if let Ok(passes) = &mut self.passes
            && let Err(error) = passes.try_push(trail.take_looks())
        {
            self.passes = Err(error);
        }
        step
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{StrategyName, run};
    use crate::grid::{Cell, Direction, Maze, Position, Size};
    use crate::support::arbitrary::seeded;
    use crate::walk::{Keep, Order};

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
        let config = StrategyName::Bfs.preferring(order);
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
    }
}
