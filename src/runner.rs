//! The one loop: step, drop a `*`, and stop on the cheese. Then "Munch! Munch! Munch!" and the
//! maze, with `&` where the rat sits.
//!
//! A `Run` is an iterator of steps. The trace, the animation, the pictures and the grader all
//! watch it, so that no rule is written twice.

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

use crate::grid::format::{Format, MazeFile};
use crate::grid::{Maze, Pose, Position};
use crate::memory::OutOfMemory;
use crate::mouse::Mouse;
use crate::report::{self, Ink};
use crate::rule::{Rule, StrategyName};
use crate::step::{Ending, Halt, Outcome, Step, Strategy};
use crate::trail::Trail;

pub struct Run {
    strategy: Box<dyn Strategy>,
    trail: Trail,
    walker: Pose,
    moves: usize,
    droppings: usize,
    first_cornered: Option<Position>,
    halt: Option<Halt>,
}

impl Iterator for Run {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        if self.is_on_the_cheese() || self.halt.is_some() {
            return None;
        }
        match self.strategy.step(&mut self.trail) {
            Continue(step) => {
                self.take(step);
                Some(step)
            }
            Break(reason) => {
                self.halt = Some(reason);
                None
            }
        }
    }
}

impl Run {
    pub fn new(maze: &Maze, rule: impl Into<Rule>) -> Result<Self, OutOfMemory> {
        let mut trail = Trail::new(maze)?;
        let strategy = rule.into().strategy(maze, &mut trail)?;
        Ok(Run::of(strategy, maze.start(), trail))
    }

    /// A run of a strategy that has no name.
    pub fn of(strategy: Box<dyn Strategy>, start: Pose, trail: Trail) -> Self {
        let mut run = Run {
            strategy,
            trail,
            walker: start,
            moves: 0,
            droppings: 0,
            first_cornered: None,
            halt: None,
        };
        run.leave_a_dropping();
        run
    }

    #[inline]
    fn take(&mut self, step: Step) {
        match step {
            Step::Move(pose) => {
                self.walker = pose;
                self.moves += 1;
                self.leave_a_dropping();
            }
            Step::Back(pose) => {
                self.first_cornered.get_or_insert(self.walker.position);
                self.walker = pose;
                self.moves += 1;
            }
            Step::Turn(pose) => self.walker = pose,
            Step::Visit(_) => {}
        }
    }

    fn leave_a_dropping(&mut self) {
        let here = self.trail.spot(self.walker.position);
        self.droppings += usize::from(!self.trail.at(here).is_marked());
        self.trail.mark(here);
    }

    fn is_on_the_cheese(&self) -> bool {
        self.trail.at(self.trail.spot(self.walker.position)).is_goal()
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// The walker's steps alone. A search is much faster when nobody watches its visits.
    pub fn walk(&mut self) -> &mut Self {
        self.strategy.skip_visits(&mut self.trail);
        self
    }

    /// Takes any steps that remain.
    pub fn finish(&mut self) -> Result<Ending, OutOfMemory> {
        self.walk().for_each(drop);
        let outcome = match self.halt {
            None => Outcome::Reached,
            Some(Halt::Stuck) => Outcome::Stuck,
            Some(Halt::Looping) => Outcome::Looping,
            Some(Halt::Unreachable) => Outcome::Unreachable,
            Some(Halt::OutOfMemory) => return Err(OutOfMemory),
        };
        Ok(Ending {
            outcome,
            end: self.walker,
            steps: self.moves,
            visited: self.strategy.visits().unwrap_or(self.droppings),
            first_cornered: self.first_cornered,
        })
    }

    /// Finishes the run and prints what the lab asks for: the headline, then the marked maze.
    pub fn print(&mut self, file: &MazeFile, ink: Ink, out: &mut dyn Write) -> io::Result<()> {
        let ending = self.finish()?;
        report::write_headline(file.format(), &ending, ink, out)?;
        if file.format() == Format::Mouse {
            writeln!(out, "{}", Mouse { pose: ending.end })?;
        }
        writeln!(out, "\nMaze:")?;
        report::write_maze(file, &self.trail, &ending, ink, out)
    }
}

pub fn solve(maze: &Maze, rule: impl Into<Rule>) -> Result<Ending, OutOfMemory> {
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
