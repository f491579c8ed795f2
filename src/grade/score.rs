//! Turning results into points.

use super::attempt::Attempt;

/// Which parts of its answer a program got right on one maze.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Credit {
    route: bool,
}

impl Credit {
    pub fn of(attempt: &Attempt) -> Self {
        Credit { route: attempt.has_right_route() }
    }
}
