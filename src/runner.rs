//! The one loop: step, drop a `*`, and stop on the cheese. Then "Munch! Munch! Munch!" and the
//! maze, with `&` where the rat sits.
//!
//! A `Run` is an iterator of steps. The trace, the animation, the pictures and the grader all
//! watch it, so that no rule is written twice.

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

use crate::formats::{Format, MazeFile};
use crate::grid::{Maze, Pose, Position};
use crate::mouse::{Mouse, Paw, WallFollower};
use crate::rat::{BackingRat, Rat};
use crate::strategies::search::{AStar, Bfs, Search};
use crate::strategies::{StrategyConfig, StrategyName};
use crate::support::memory::OutOfMemory;
use crate::view::report::{self, ColourMode};
use crate::walk::Trail;
use crate::walk::{Halt, Outcome, RunSummary, Step, Strategy};

/// Where the walker is, and what it has left behind.
struct Walk {
    trail: Trail,
    walker: Pose,
    moves: usize,
    droppings: usize,
    first_cornered: Option<Position>,
    is_on_the_cheese: bool,
    halt: Option<Halt>,
}

impl Walk {
    /// One turn of the loop. `None` once the run is over.
    #[inline]
    fn advance(&mut self, strategy: &mut (impl Strategy + ?Sized)) -> Option<Step> {
        if self.is_on_the_cheese || self.halt.is_some() {
            return None;
        }
        let next = strategy.step(&mut self.trail);
        match next {
            Continue(Step::Move(pose)) => {
                self.walker = pose;
                self.moves += 1;
                self.leave_a_dropping();
            }
            Continue(Step::Back(pose)) => {
                self.first_cornered.get_or_insert(self.walker.position);
                self.walker = pose;
                self.moves += 1;
            }
            Continue(Step::Turn(pose)) => self.walker = pose,
            Continue(Step::Visit(_)) => {}
            Break(reason) => self.halt = Some(reason),
        }
        next.continue_value()
    }

    fn leave_a_dropping(&mut self) {
        let here = self.trail.spot(self.walker.position);
        let ground = self.trail.at(here);
        self.is_on_the_cheese = ground.is_goal();
        self.droppings += usize::from(!ground.is_marked());
        self.trail.mark(here);
    }
}

/// The loop is compiled once for each strategy, which spares a call through a pointer at each step.
trait Looped: Strategy {
    fn run_to_the_end(&mut self, walk: &mut Walk);
}

impl<S: Strategy> Looped for S {
    fn run_to_the_end(&mut self, walk: &mut Walk) {
        while walk.advance(self).is_some() {}
    }
}

pub struct Run {
    strategy: Box<dyn Looped>,
    walk: Walk,
}

impl Iterator for Run {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.walk.advance(&mut *self.strategy)
    }
}

impl Run {
    pub fn new(maze: &Maze, rule: impl Into<StrategyConfig>) -> Result<Self, OutOfMemory> {
        let StrategyConfig { name, order } = rule.into();
        let (start, mut trail) = (maze.start(), Trail::new(maze)?);
        let rat = Rat::new(start.position, order);
        Ok(match name {
            StrategyName::StrictRat => Run::of(rat, start, trail),
            StrategyName::Rat => Run::of(BackingRat::new(rat), start, trail),
            StrategyName::RightWall => Run::of(WallFollower::new(start, Paw::Right), start, trail),
            StrategyName::LeftWall => Run::of(WallFollower::new(start, Paw::Left), start, trail),
            StrategyName::Bfs => {
                Run::of(Search::new(start, Bfs::new(start, order, &mut trail)), start, trail)
            }
            StrategyName::Astar => {
                Run::of(Search::new(start, AStar::new(maze, &trail)?), start, trail)
            }
        })
    }

    pub fn of(strategy: impl Strategy + 'static, start: Pose, trail: Trail) -> Self {
        let mut walk = Walk {
            trail,
            walker: start,
            moves: 0,
            droppings: 0,
            first_cornered: None,
            is_on_the_cheese: false,
            halt: None,
        };
        walk.leave_a_dropping();
        Run { strategy: Box::new(strategy), walk }
    }

    pub fn trail(&self) -> &Trail {
        &self.walk.trail
    }

    /// The walker's steps alone. A search is much faster when nobody watches its visits.
    pub fn without_visits(&mut self) -> &mut Self {
        self.strategy.skip_visits(&mut self.walk.trail);
        self
    }

    /// Takes any steps that remain.
    pub fn finish(&mut self) -> Result<RunSummary, OutOfMemory> {
        self.without_visits();
        self.strategy.run_to_the_end(&mut self.walk);
        let Walk { walker, moves, droppings, first_cornered, halt, .. } = self.walk;
        let outcome = match halt {
            None => Outcome::Reached,
            Some(Halt::Stuck) => Outcome::Stuck,
            Some(Halt::Looping) => Outcome::Looping,
            Some(Halt::Unreachable) => Outcome::Unreachable,
            Some(Halt::OutOfMemory) => return Err(OutOfMemory),
        };
        Ok(RunSummary {
            outcome,
            end: walker,
            steps: moves,
            visited: self.strategy.visits().unwrap_or(droppings),
            first_cornered,
        })
    }

    /// Finishes the run and prints what the lab asks for: the headline, then the marked maze.
    pub fn print(
        &mut self,
        file: &MazeFile,
        colours: ColourMode,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let summary = self.finish()?;
        report::write_headline(file.format(), &summary, colours, out)?;
        if file.format() == Format::Mouse {
            writeln!(out, "{}", Mouse { pose: summary.end })?;
        }
        writeln!(out, "\nMaze:")?;
        report::write_maze(file, self.trail(), &summary, colours, out)
    }
}

pub fn solve(maze: &Maze, rule: impl Into<StrategyConfig>) -> Result<RunSummary, OutOfMemory> {
    Run::new(maze, rule)?.finish()
}

/// The length of a shortest route, if there is a route.
pub fn shortest(maze: &Maze) -> Result<Option<usize>, OutOfMemory> {
    let search = solve(maze, StrategyName::Bfs)?;
    Ok(search.has_reached_a_goal().then_some(search.steps))
}

pub fn has_route(maze: &Maze) -> Result<bool, OutOfMemory> {
    Ok(shortest(maze)?.is_some())
}
