//! A strategy, the steps that it gives, and the result that they add up to.

use super::trail::Trail;
use crate::grid::{Pose, Position};

/// A rule for getting through a maze. It does no I/O, and leaves no marks: the runner does that.
pub trait Strategy {
    /// Gives the next step, or gives up and says why. The runner stops asking once the walker
    /// stands on a goal, so a strategy that would never get there has to give up.
    fn step(&mut self, trail: &Trail) -> Result<Step, Outcome>;
}

/// One pass of a rule, with the walker's pose after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Move(Pose),
    /// A move back along the way the walker came.
    Back(Pose),
    /// A turn on the spot.
    Turn(Pose),
}

impl Step {
    pub fn pose(self) -> Pose {
        let (Step::Move(pose) | Step::Back(pose) | Step::Turn(pose)) = self;
        pose
    }

    /// Whether the walker went to another cell.
    pub fn is_a_move(self) -> bool {
        !matches!(self, Step::Turn(_))
    }
}

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    /// The walker stands on a goal.
    Reached,
    /// Its rule allows no move.
    Stuck,
    /// It would repeat the same moves for ever.
    Looping,
    /// It has tried every cell that it can reach.
    Unreachable,
}

/// What the runner counts during a run.
pub struct RunState {
    pose: Pose,
    moves: usize,
    first_cornered: Option<Position>,
}

impl RunState {
    pub fn new(start: Pose) -> Self {
        RunState { pose: start, moves: 0, first_cornered: None }
    }

    pub fn position(&self) -> Position {
        self.pose.position
    }

    #[inline]
    pub fn record(&mut self, step: Step) {
        if let Step::Back(_) = step {
            self.first_cornered.get_or_insert(self.pose.position);
        }
        self.moves += usize::from(step.is_a_move());
        self.pose = step.pose();
    }

    pub fn summary(self, outcome: Outcome, trail: &Trail) -> RunSummary {
        let RunState { pose: end, moves: steps, first_cornered } = self;
        RunSummary { outcome, end, steps, visited: trail.marks(), cost: None, first_cornered }
    }
}

/// The result of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunSummary {
    pub outcome: Outcome,
    pub end: Pose,
    /// Moves, backing up included.
    pub steps: usize,
    /// How many different cells the walker entered, or a search took from its frontier.
    pub visited: usize,
    /// What the moves cost in all, if the maze has costs.
    pub cost: Option<u64>,
    /// Where the walker first had to back up.
    pub first_cornered: Option<Position>,
}

impl RunSummary {
    pub fn has_reached_a_goal(&self) -> bool {
        self.outcome == Outcome::Reached
    }
}
