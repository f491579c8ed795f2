//! What there is to see part of the way through a run.

use super::traces::{Crossing, SHADES, Searched, Traces};
use crate::grid::{Maze, Pose, Position};
use crate::support::memory::{self, OutOfMemory};
use crate::walk::{Event, Step, Visit};

/// How far a run has come.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub steps: usize,
    pub cost: u64,
    /// The cells that a search has visited, or else that the walker has stood on.
    pub visited: usize,
    pub frontier: usize,
}

pub struct Scene<'a> {
    pub maze: &'a Maze,
    pub walker: Pose,
    /// The cell that a search visited last.
    pub current: Option<Position>,
    pub counts: Counts,
    /// How many visits the whole run makes. It is 0 for a walker's rule.
    all_visits: usize,
    traces: Vec<Traces>,
}

impl<'a> Scene<'a> {
    pub fn new(maze: &'a Maze, all_visits: usize) -> Result<Self, OutOfMemory> {
        let traces = memory::filled(maze.size().cells(), Traces::default())?;
        let (walker, counts) = (maze.start(), Counts::default());
        let mut scene = Scene { maze, walker, current: None, counts, all_visits, traces };
        scene.clear();
        Ok(scene)
    }

    /// Goes back to before the first event.
    pub fn clear(&mut self) {
        self.walker = self.maze.start();
        self.current = None;
        self.counts = Counts { visited: usize::from(!self.is_search()), ..Counts::default() };
        self.traces.fill(Traces::default());
    }

    pub fn is_search(&self) -> bool {
        self.all_visits > 0
    }

    /// A search has no walker until it has found a route.
    pub fn shows_walker(&self) -> bool {
        !self.is_search() || self.counts.steps > 0
    }

    pub fn traces(&self, position: Position) -> Traces {
        self.traces[self.maze.size().index(position)]
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Visit(visit) => self.visit(visit),
            Event::Step(Step::Turn(pose)) => self.walker = pose,
            Event::Step(Step::Move(pose) | Step::Back(pose)) => self.walk(pose),
        }
    }

    fn visit(&mut self, Visit { position, added }: Visit) {
        // The first visit gets the first shade, and the last visit the last.
        let share = self.counts.visited as f64 / (self.all_visits - 1).max(1) as f64;
        let shade = ((share * f64::from(SHADES)) as u8).min(SHADES - 1);
        self.set_searched(position, Searched::Visited { shade });
        for side in added.iter() {
            self.set_searched(position.toward(side), Searched::Frontier);
        }
        self.current = Some(position);
        self.counts.visited += 1;
    }

    fn set_searched(&mut self, position: Position, searched: Searched) {
        self.counts.frontier -= usize::from(self.traces(position).searched() == Searched::Frontier);
        self.counts.frontier += usize::from(searched == Searched::Frontier);
        self.traces_mut(position).set_searched(searched);
    }

    /// A wall follower never says that it is backing up, so a side that is crossed both ways
    /// is taken to lead to a dead end.
    fn walk(&mut self, to: Pose) {
        self.counts.steps += 1;
        self.counts.cost += u64::from(self.maze.cost_to_enter(to.position));
        self.counts.visited += usize::from(self.traces(to.position).is_blank());
        let from = std::mem::replace(&mut self.walker, to).position;
        let [here, there] = match self.traces(from).sides(Crossing::Entering).has(to.heading) {
            true => [Crossing::Retraced; 2],
            false => [Crossing::Leaving, Crossing::Entering],
        };
        self.traces_mut(from).cross(to.heading, here);
        self.traces_mut(to.position).cross(to.heading.opposite(), there);
    }

    fn traces_mut(&mut self, position: Position) -> &mut Traces {
        &mut self.traces[self.maze.size().index(position)]
    }
}
