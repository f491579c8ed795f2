//! An attempt, with what a replay of the known mistakes says about it.

use crate::grade::attempt::Attempt;

pub struct Observation<'a> {
    pub attempt: &'a Attempt<'a>,
    /// The route is wrong, and the mistake that was named takes just that one.
    pub is_reproduced: bool,
}

impl Observation<'_> {
    /// The program got to the goal, so what it printed there can be judged.
    pub fn has_arrived(&self) -> bool {
        let Attempt { case, route, has_message, .. } = self.attempt;
        let is_goal_marked =
            self.attempt.answer().is_some_and(|printed| printed[case.goal()].is_written_over());
        let is_beside_goal =
            route.iter().flatten().any(|cell| cell.manhattan_distance(case.goal()) == 1);
        is_goal_marked
            || self.is_reproduced
            || self.attempt.has_right_route()
            || *has_message && is_beside_goal
    }
}
