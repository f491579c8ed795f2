//! What is the same for every submission.

use std::num::NonZeroUsize;

use super::runner::TimeLimit;
use crate::grade::case::Case;
use crate::grade::next_step::GradeCommand;
use crate::grade::program::Recipe;
use crate::lab::Lab;

pub struct Grader<'a> {
    pub lab: &'a Lab,
    pub suite: &'a [Case],
    pub recipe: Recipe,
    pub limit: TimeLimit,
    pub jobs: NonZeroUsize,
    pub command: GradeCommand,
}
