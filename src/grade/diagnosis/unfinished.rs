//! Mistakes of a program that gives no answer, or gives it too late.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::ending;
use super::finding::Finding;
use super::observation::Observation;
use crate::grade::attempt::{Attempt, Cause};
use crate::grade::program::{Activity, Exit};
use crate::lab::Mistake;
use crate::support::text::clipped;

/// The cause that a second try found, if no maze got an answer.
pub fn input_mistake(observations: &[Observation]) -> Option<Finding> {
    let attempts = || observations.iter().map(|seen| seen.attempt);
    let cause = attempts().find_map(|attempt| attempt.cause.as_ref())?;
    let mistake = match cause {
        _ if attempts().any(Attempt::has_answer) => return None,
        Cause::WaitsForInput => Mistake::WaitsForInput,
        Cause::WrongPath(_) => Mistake::WrongPath,
        Cause::ReadsOnWithNoAnswer => return None,
    };
    Some(Finding::new(mistake, describe(cause)))
}

pub fn describe(cause: &Cause) -> String {
    match cause {
        Cause::WaitsForInput => "the program waits for input that the lab does not give".to_owned(),
        Cause::ReadsOnWithNoAnswer => {
            "the program printed no answer, and then waited for more input".to_owned()
        }
        Cause::WrongPath(path) => format!(
            "the program adds to the maze's name: given NAME, it looks for `{}`",
            clipped(&path.replace("{}", "NAME"), 100)
        ),
    }
}

/// Wherever the program did not get to the goal, it had to be stopped on its way.
pub fn time_mistake(observations: &[Observation]) -> Option<Finding> {
    let is_unfinished = |seen: &&Observation| !seen.has_arrived();
    let has_wrong_route =
        |seen: &Observation| seen.has_arrived() && !seen.attempt.has_right_route();
    let unfinished: Vec<&Attempt> =
        observations.iter().filter(is_unfinished).map(|seen| seen.attempt).collect();
    if unfinished.is_empty()
        || observations.iter().any(has_wrong_route)
        || unfinished.iter().any(|attempt| !attempt.exit.was_stopped() || attempt.cause.is_some())
    {
        return None;
    }
    let finished = observations.iter().filter(|seen| seen.has_arrived()).map(|seen| seen.attempt);
    let finished: Vec<&Attempt> = finished.filter(|one| !one.exit.was_stopped()).collect();
    if unfinished.iter().all(|one| is_on_its_way(one))
        && unfinished.iter().any(|one| one.was_advancing())
    {
        let clause = "the program is too slow: it was on the right route when time ran out \
                      (--timeout gives it longer)";
        Some(Finding::new(Mistake::Slow, clause))
    } else if unfinished.iter().all(|attempt| needs_longer(attempt, &finished)) {
        let clause = "the program is too slow: it was right on the shorter routes, and time ran \
                      out on the longer ones (--timeout gives it longer)";
        Some(Finding::new(Mistake::Slow, clause))
    } else {
        let stuck = unfinished.iter().filter(|attempt| !may_only_be_slow(attempt));
        let smallest = stuck
            .min_by_key(|one| (Reverse(one.timed_out_after()), one.case.maze.size().cells()))?;
        let (maze, how) = (&smallest.case.name, ending::describe(smallest));
        Some(Finding::new(
            Mistake::Endless,
            format!("the program does not finish {maze}: it {how}"),
        ))
    }
}

/// Its last picture shows the start of the right route, and it was not standing still.
fn is_on_its_way(attempt: &Attempt) -> bool {
    let (Exit::TimedOut(_), Some(route)) = (attempt.exit, &attempt.route) else { return false };
    let case = attempt.case;
    let cells = || case.moves.iter().map(|pose| pose.position).filter(|at| case.route.contains(at));
    let mut walked = BTreeSet::new();
    let mut ahead = cells().peekable();
    while walked.len() < route.len()
        && let Some(cell) = ahead.next()
    {
        walked.insert(cell);
    }
    // Walking back out of a dead end adds no marks.
    let is_going_back = ahead.peek().is_some_and(|next| walked.contains(next));
    walked == *route
        && (attempt.was_advancing() || is_going_back && attempt.behaviour.kept_printing())
}

/// At the best speed that it showed on the mazes that it finished, this one would not fit.
fn needs_longer(attempt: &Attempt, finished: &[&Attempt]) -> bool {
    let Exit::TimedOut(limit) = attempt.exit else { return false };
    let steps = |attempt: &Attempt| attempt.case.moves.len().max(1) as f64;
    let seconds_a_step = finished.iter().map(|one| one.behaviour.time.as_secs_f64() / steps(one));
    finished.iter().any(|one| one.behaviour.time > limit / 3)
        && seconds_a_step
            .reduce(f64::min)
            .is_some_and(|best| best * steps(attempt) > 0.9 * limit.as_secs_f64())
}

/// It was still adding marks, or printing between pauses, so it might have finished.
fn may_only_be_slow(attempt: &Attempt) -> bool {
    let is_pausing =
        attempt.behaviour.kept_printing() && attempt.behaviour.activity != Some(Activity::Busy);
    matches!(attempt.exit, Exit::TimedOut(_))
        && (attempt.was_advancing() || is_pausing && !attempt.has_answer())
}
