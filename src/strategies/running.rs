//! A run in progress. It adds up the cost, and records as much as was asked for.

use super::noting::Noting;
use super::search::{self, FoundRoute, Frontier, SearchResult};
use crate::grid::Maze;
use crate::runner;
use crate::support::memory::{self, OutOfMemory};
use crate::walk::{Keep, Order, Recording, RunSummary, Strategy, Trail, Viewpoint, VisitReason};

pub struct Running<'a> {
    maze: &'a Maze,
    keep: Keep,
    pub trail: Trail,
    pub recording: Recording,
}

impl<'a> Running<'a> {
    pub fn new(maze: &'a Maze, keep: Keep) -> Result<Self, OutOfMemory> {
        Ok(Running { maze, keep, trail: Trail::new(maze)?, recording: Recording::new(maze) })
    }

    /// Follows a walker's rule.
    pub fn follow(
        &mut self,
        mut rule: impl Strategy,
        viewpoint: Viewpoint,
    ) -> Result<RunSummary, OutOfMemory> {
        if self.keep < Keep::Reasons {
            return Ok(self.walk(&mut rule));
        }
        self.trail.note_looks();
        let mut rule = Noting::new(rule);
        let summary = self.walk(&mut rule);
        self.recording.looks = rule.into_passes()?;
        self.recording.viewpoint = viewpoint;
        Ok(summary)
    }

    /// Searches, and then walks the route that was found.
    #[inline(always)]
    pub fn search(
        &mut self,
        frontier: impl Frontier,
        order: Order,
    ) -> Result<RunSummary, OutOfMemory> {
        let result = if self.keep < Keep::StepsAndVisits {
            search::search(frontier, self.maze.start(), order, &mut self.trail, |_, _, _| {})?
        } else {
            self.record_search(frontier, order)?
        };
        Ok(self.walk_route(result))
    }

    pub fn fast_bfs(&mut self, order: Order) -> Result<RunSummary, OutOfMemory> {
        let result = search::fast_bfs(self.maze.start(), order, &mut self.trail)?;
        Ok(self.walk_route(result))
    }

    fn record_search(
        &mut self,
        frontier: impl Frontier,
        order: Order,
    ) -> Result<SearchResult, OutOfMemory> {
        let (start, size) = (self.maze.start(), self.maze.size());
        let wants_reasons = self.keep == Keep::Reasons;
        let mut depths = memory::filled(if wants_reasons { size.cells() } else { 0 }, 0)?;
        search::search(frontier, start, order, &mut self.trail, |visit, frontier, trail| {
            self.recording.add_visit(visit);
            if wants_reasons {
                let cell = visit.position;
                let parent = cell.toward(trail[cell].came_from());
                let depth = if cell == start.position { 0 } else { depths[size.index(parent)] + 1 };
                depths[size.index(cell)] = depth;
                let priority = frontier.priority(cell);
                self.recording.add_visit_reason(VisitReason { priority, depth });
            }
        })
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
