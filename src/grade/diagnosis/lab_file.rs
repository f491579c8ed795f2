//! What the judges of a lab file found, in the diagnosis's own terms.

use super::finding::Finding;
use super::observation::Observation;
use crate::grade::attempt::Attempt;
use crate::grade::judge::{self, Judged, Problem};

/// An answer that a crash or a time-out cut short shows no mistake of its own.
pub fn findings(observations: &[Observation]) -> Vec<Finding> {
    let attempts =
        observations.iter().filter(|seen| !seen.was_cut_short()).map(|seen| seen.attempt);
    let judged =
        attempts.filter_map(|it| Some(Judged { case: it.case, judgement: it.judgement.as_ref()? }));
    let found = judge::findings(&Vec::from_iter(judged)).into_iter();
    found.map(|found| Finding::new(found.mistake, found.clause)).collect()
}

/// A clause for this maze. `None` if nothing is wrong with the answer, or the lab is built in.
pub fn describe(attempt: &Attempt) -> Option<String> {
    let judgement = attempt.judgement.as_ref()?;
    Some(judge::describe(judgement.problem.as_ref()?, judgement.answer.as_ref(), attempt.case))
}

/// A clause that is true of every maze with the same kind of problem.
pub fn summary(attempt: &Attempt) -> Option<String> {
    let clause = match attempt.judgement.as_ref()?.problem.as_ref()? {
        Problem::ThroughWall(_) => "the route goes through a wall, or off the edge",
        Problem::StopsShort(_) => "the route stops before the goal",
        Problem::PassesGoal => "the route goes on past the goal",
        Problem::WrongFirstCell => "the list of cells does not begin at the start",
        Problem::Jumps { .. } => "the route jumps",
        Problem::LooseMark(_) => "some mark is not part of a trail from the start to the goal",
        Problem::NotShortest { .. } => "the answer is longer than a shortest route",
        Problem::WrongLength { .. } | Problem::LengthOffByOne { .. } => "the length is wrong",
        Problem::OtherRoute => "the route differs from the rule's",
        _ => return describe(attempt),
    };
    Some(clause.to_owned())
}
