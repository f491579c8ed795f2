//! What the runner counts during a run, and the result.

use super::step::{Outcome, Step};
use super::trail::Trail;
use crate::grid::{Pose, Position};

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

    pub fn record(&mut self, step: Step) {
        if let Step::Back(_) = step {
            self.first_cornered.get_or_insert(self.pose.position);
        }
        self.moves += usize::from(step.is_a_move());
        self.pose = step.pose();
    }

    pub fn summary(self, outcome: Outcome, trail: &Trail) -> RunSummary {
        let RunState { pose, moves, first_cornered } = self;
        RunSummary {
            outcome,
            end: pose,
            steps: moves,
            visited: trail.marks(),
            cost: None,
            first_cornered,
        }
    }
}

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
