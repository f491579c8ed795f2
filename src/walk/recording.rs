//! A run's steps, kept so that any number of views can show a run that was made once.

use super::step::Step;
use crate::grid::{Direction, Maze, Pose, Position, Size};
use crate::support::memory::{OutOfMemory, TryPush};

/// How much of a run to record. A large maze's run is faster and smaller with less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keep {
    Nothing,
    Steps,
    StepsAndVisits,
}

/// One thing that a view can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A search took this cell from its frontier.
    Visit(Position),
    Step(Step),
}

impl Event {
    pub fn position(self) -> Position {
        match self {
            Event::Visit(position) => position,
            Event::Step(step) => step.pose().position,
        }
    }
}

pub struct Recording {
    start: Pose,
    size: Size,
    /// Cells, by their number in reading order.
    visits: Vec<u32>,
    steps: Vec<StoredStep>,
    error: Option<OutOfMemory>,
}

/// A step in two bytes. Its position follows from the steps before it.
#[derive(Clone, Copy)]
enum StoredStep {
    Move(Direction),
    Back(Direction),
    Turn(Direction),
}

impl Recording {
    pub fn new(maze: &Maze) -> Self {
        let (start, size) = (maze.start(), maze.size());
        Recording { start, size, visits: Vec::new(), steps: Vec::new(), error: None }
    }

    pub fn add_visit(&mut self, position: Position) {
        if self.error.is_none() {
            self.error = self.visits.try_push(self.size.index(position) as u32).err();
        }
    }

    pub fn add_step(&mut self, step: Step) {
        let stored = match step {
            Step::Move(pose) => StoredStep::Move(pose.heading),
            Step::Back(pose) => StoredStep::Back(pose.heading),
            Step::Turn(pose) => StoredStep::Turn(pose.heading),
        };
        if self.error.is_none() {
            self.error = self.steps.try_push(stored).err();
        }
    }

    /// Fails if something that was added did not fit in memory.
    pub fn finish(self) -> Result<Self, OutOfMemory> {
        self.error.map_or(Ok(self), Err)
    }

    /// A search makes all its visits first, and then walks its route.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.visits().map(Event::Visit).chain(self.steps().map(Event::Step))
    }

    pub fn event_count(&self) -> usize {
        self.visits.len() + self.steps.len()
    }

    pub fn visits(&self) -> impl Iterator<Item = Position> {
        self.visits.iter().map(|&index| self.size.position(index as usize))
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let mut pose = self.start;
        self.steps.iter().map(move |&stored| {
            let step = match stored {
                StoredStep::Move(heading) => Step::Move(pose.moved(heading)),
                StoredStep::Back(heading) => Step::Back(pose.moved(heading)),
                StoredStep::Turn(heading) => Step::Turn(pose.position.headed(heading)),
            };
            pose = step.pose();
            step
        })
    }

    /// The pose after each step that went to another cell.
    pub fn moves(&self) -> impl Iterator<Item = Pose> {
        self.steps().filter(|step| step.is_a_move()).map(Step::pose)
    }
}
