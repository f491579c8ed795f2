//! Noting what a walker's rule looks at in each pass, so that its moves can be explained.

use crate::support::memory::{OutOfMemory, TryPush};
use crate::walk::{Looks, Outcome, Step, Strategy, Trail};

/// The same strategy. The trail has to be told to `note_looks` first.
pub struct Noting<S> {
    strategy: S,
    passes: Result<Vec<Looks>, OutOfMemory>,
}

impl<S> Noting<S> {
    pub fn new(strategy: S) -> Self {
        Noting { strategy, passes: Ok(Vec::new()) }
    }

    /// One for each step, and one more if the rule gave up.
    pub fn into_passes(self) -> Result<Vec<Looks>, OutOfMemory> {
        self.passes
    }
}

impl<S: Strategy> Strategy for Noting<S> {
    fn step(&mut self, trail: &Trail) -> Result<Step, Outcome> {
        let step = self.strategy.step(trail);
        if let Ok(passes) = &mut self.passes
            && let Err(error) = passes.try_push(trail.take_looks())
        {
            self.passes = Err(error);
        }
        step
    }
}
