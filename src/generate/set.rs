//! Several mazes, all different.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::Request;
use super::random::Random;
use crate::grid::Maze;
use crate::support::memory::{OutOfMemory, TryPush};
use crate::support::text::count;

/// After this many repeats in a row, the size is taken to allow no more.
const MOST_TRIES: usize = 1000;

/// Holds the random state that makes each maze, not the maze, so a set of large ones stays small.
pub struct Set {
    request: Request,
    states: Vec<Random>,
}

#[derive(Debug, thiserror::Error)]
pub enum SetError {
    #[error("only {} of this kind turned up", count(*found, "different maze"))]
    TooFew { found: usize },
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl Set {
    /// A larger set from the same seed begins with the smaller. `on_found` is called for each maze.
    pub fn find(
        request: Request,
        count: usize,
        mut random: Random,
        mut on_found: impl FnMut(),
    ) -> Result<Self, SetError> {
        let hasher = RandomState::new();
        let mut fingerprints = HashSet::new();
        let mut states = Vec::new();
        let mut repeats = 0;
        while states.len() < count {
            let state = random.clone();
            if fingerprints.insert(hasher.hash_one(request.generate(&mut random)?)) {
                states.try_push(state)?;
                on_found();
                repeats = 0;
            } else {
                repeats += 1;
            }
            if repeats == MOST_TRIES {
                return Err(SetError::TooFew { found: states.len() });
            }
        }
        Ok(Set { request, states })
    }

    pub fn mazes(&self) -> impl Iterator<Item = Result<Maze, OutOfMemory>> {
        self.states.iter().map(|state| self.request.generate(&mut state.clone()))
    }
}
