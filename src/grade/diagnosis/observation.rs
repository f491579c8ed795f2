//! An attempt, with what a replay of the known mistakes says about it.

use super::ending;
use crate::grade::attempt::Attempt;
use crate::lab::Mistake;

pub struct Observation<'a> {
    pub attempt: &'a Attempt<'a>,
    /// The route is wrong, and the mistake that was named takes just that one.
    pub is_reproduced: bool,
    /// That mistake is to stop before the goal.
    stops_early: bool,
}

impl<'a> Observation<'a> {
    pub fn new(attempt: &'a Attempt<'a>, reproduced_by: Option<Mistake>) -> Self {
        let stops_early = reproduced_by == Some(Mistake::StopsEarly);
        Observation { attempt, is_reproduced: reproduced_by.is_some(), stops_early }
    }

    /// A crash or a time-out kept the program from finishing its answer.
    pub fn was_cut_short(&self) -> bool {
        let attempt = self.attempt;
        ending::is_bad(attempt)
            && (!self.has_arrived() || attempt.has_right_route() && attempt.lacks_message())
    }

    /// The program got to the goal, so what it printed there can be judged.
    pub fn has_arrived(&self) -> bool {
        let Attempt { case, route, has_message, judgement, .. } = self.attempt;
        if judgement.is_some() {
            let is_whole = self.attempt.has_answer() && !ending::is_bad(self.attempt);
            return is_whole || self.attempt.has_right_route();
        }
        let is_goal_marked =
            self.attempt.answer().is_some_and(|printed| printed[case.goal()].is_written_over());
        let is_beside_goal =
            route.iter().flatten().any(|cell| cell.manhattan_distance(case.goal()) == 1);
        // A program that is cut short may have marked the whole route, and never reached the goal.
        let has_whole_route =
            self.is_reproduced && !self.stops_early || self.attempt.has_right_route();
        self.attempt.passes()
            || is_goal_marked
            || has_whole_route && !ending::is_bad(self.attempt)
            || *has_message && is_beside_goal
    }
}
