//! A strategy, and the steps that it gives.

use super::trail::Trail;
use crate::grid::Pose;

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
