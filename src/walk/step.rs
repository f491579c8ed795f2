//! What a strategy and those who watch it say to each other.

use std::ops::ControlFlow;

use crate::grid::{Pose, Position};
use crate::walk::Trail;

/// One pass of a rule. A pose is the walker's after the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Move(Pose),
    /// A move back along the way the walker came.
    Back(Pose),
    /// A turn on the spot.
    Turn(Pose),
    /// A search took this cell from its frontier. Its route follows, as moves.
    Visit(Position),
}

impl Step {
    /// The pose after the step, if the step was a walker's.
    pub fn pose(self) -> Option<Pose> {
        match self {
            Step::Move(pose) | Step::Back(pose) | Step::Turn(pose) => Some(pose),
            Step::Visit(_) => None,
        }
    }

    /// The pose after the step, if the step changed cells.
    pub fn arrival(self) -> Option<Pose> {
        match self {
            Step::Move(pose) | Step::Back(pose) => Some(pose),
            Step::Turn(_) | Step::Visit(_) => None,
        }
    }
}

/// Why a strategy has no further step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stuck,
    Looping,
    Unreachable,
    OutOfMemory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "kebab-case")]
pub enum Outcome {
    Reached,
    Stuck,
    Looping,
    Unreachable,
}

/// How a run ended.
#[derive(Clone, Copy, Debug)]
pub struct RunSummary {
    pub outcome: Outcome,
    pub end: Pose,
    /// Moves, backing up included.
    pub steps: usize,
    /// Distinct cells entered, or taken from a search's frontier.
    pub visited: usize,
    /// Where the walker first had to back up.
    pub first_cornered: Option<Position>,
}

impl RunSummary {
    pub fn has_reached_a_goal(&self) -> bool {
        self.outcome == Outcome::Reached
    }
}

/// A rule for getting through a maze. It does no I/O and drops no marks: the runner marks each
/// cell it enters, and stops asking once it stands on a goal. It must halt if it never gets there.
pub trait Strategy {
    fn step(&mut self, trail: &mut Trail) -> ControlFlow<Halt, Step>;

    /// Makes at once all the visits that `step` would have told one by one.
    fn skip_visits(&mut self, _trail: &mut Trail) {}

    /// How many cells a search has taken from its frontier. A walker has none.
    fn visits(&self) -> Option<usize> {
        None
    }
}
