//! A run's steps and visits, kept so that any number of views can show a run that was made once.

use super::step::Step;
use super::trail::Looks;
use crate::grid::{Direction, Maze, Pose, Position, Sides, Size};
use crate::support::memory::{OutOfMemory, TryPush};

/// How much of a run to record. A large maze's run is faster and smaller with less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keep {
    Nothing,
    Steps,
    StepsAndVisits,
    /// Also what a walker's rule looked at in each pass, which `view/explain.rs` puts into words.
    Reasons,
}

pub struct Recording {
    /// One for each step of a walker's rule, and one more if it gave up.
    pub looks: Vec<Looks>,
    start: Pose,
    size: Size,
    /// Cells, by their number in reading order.
    visits: Vec<u32>,
    /// For each visit, the neighbours that it added to the frontier.
    added: Vec<Sides>,
    steps: Vec<StoredStep>,
    /// Set by the first item that did not fit in memory.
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
        Recording {
            looks: Vec::new(),
            start: maze.start(),
            size: maze.size(),
            visits: Vec::new(),
            added: Vec::new(),
            steps: Vec::new(),
            error: None,
        }
    }

    pub fn add_visit(&mut self, Visit { position, added }: Visit) {
        if self.error.is_none() {
            let index = self.size.index(position) as u32;
            self.error = self.visits.try_push(index).and(self.added.try_push(added)).err();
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
        let visits = self.visits().zip(&self.added);
        visits
            .map(|(position, &added)| Event::Visit(Visit { position, added }))
            .chain(self.steps().map(Event::Step))
    }

    pub fn event_count(&self) -> usize {
        self.visits.len() + self.steps.len()
    }

    pub fn visit_count(&self) -> usize {
        self.visits.len()
    }

    pub fn visits(&self) -> impl Iterator<Item = Position> {
        self.visits_after(0)
    }

    /// All but the first `count`.
    pub fn visits_after(&self, count: usize) -> impl Iterator<Item = Position> {
        self.visits.iter().skip(count).map(|&index| self.size.position(index as usize))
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

/// One thing that a view can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Visit(Visit),
    Step(Step),
}

impl Event {
    pub fn position(self) -> Position {
        match self {
            Event::Visit(visit) => visit.position,
            Event::Step(step) => step.pose().position,
        }
    }
}

/// A search took a cell from its frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    pub position: Position,
    /// The neighbours that it then added.
    pub added: Sides,
}
