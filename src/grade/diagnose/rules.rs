//! Replaying wrong rules, to see which one takes the routes that a program printed.

use anyhow::Result;

use super::finding::Finding;
use crate::grade::attempt::Attempt;
use crate::grade::case::Case;
use crate::grade::judge::Problem;
use crate::grade::printed::{RouteCells, distances_along, route_through, swapped};
use crate::grade::suite::{route_of, wrong_strategies};
use crate::grid::{Cell, Direction, Maze, Pose};
use crate::lab::{Lab, Mistake, Rule};
use crate::mouse::Mouse;
use crate::rat::Rat;
use crate::runner;
use crate::strategies::{self, Side, StrategyConfig, StrategyName, WallFollower};
use crate::support::text::list;
use crate::walk::{Order, Outcome, Step, Strategy, Trail};

/// The rules that a student may have written in place of the lab's, besides other orders.
const WRONG_RULES: [(Mistake, &str); 6] = [
    (Mistake::Shortest, "the rat takes a shortest route, not the rule's"),
    (Mistake::EarlyCheese, "the rat takes a cheese beside it even when the rule goes another way"),
    (Mistake::LeftWall, "the mouse follows the left wall, not the right"),
    (Mistake::TurnOnly, "the mouse turns right without moving"),
    (Mistake::SwappedStart, "the mouse's start is read as column and row, not row and column"),
    (Mistake::StopsEarly, STOPS_EARLY),
];
const STOPS_EARLY: &str = "the mouse stops as soon as she is in the exit's row or column; \
                           see whether the loop's condition has `&&` for `||`";
const RATS_ORDER: Order = Order::UP_LEFT_RIGHT_DOWN;

#[derive(Clone, Copy, Debug)]
struct WrongRule {
    mistake: Mistake,
    /// In which a rat tries the directions.
    order: Order,
}

/// What one maze says about a wrong rule.
#[derive(PartialEq)]
enum Agreement {
    Agrees,
    Contradicts,
    /// The rule does not finish this maze. That explains any failure, and proves nothing.
    Stuck,
}

/// Of the lab's known wrong rules, the one that no maze contradicts and that reproduces the most
/// wrong routes. If several tie, they must all be orders. It is noted in the attempts that take it.
pub fn replay_known_rules(lab: &Lab, attempts: &mut [Attempt]) -> Result<Option<Finding>> {
    if attempts.iter().all(|it| it.judgement.route.is_none() || it.has_right_route()) {
        return Ok(None);
    }
    let (mut best, mut most) = (Vec::new(), Vec::new());
    for rule in WrongRule::all(lab) {
        let reproduced = rule.reproduced(attempts)?;
        if reproduced.len() > most.len() {
            (best, most) = (vec![rule], reproduced);
        } else if reproduced.len() == most.len() && !most.is_empty() {
            best.push(rule);
        }
    }
    let Some(&WrongRule { mistake, .. }) = best.first() else { return Ok(None) };
    if best.iter().any(|rule| rule.mistake != mistake) {
        return Ok(None);
    }
    most.into_iter().for_each(|index| attempts[index].wrong_rule = Some(mistake));
    Ok(Some(match WRONG_RULES.into_iter().find(|&(other, _)| other == mistake) {
        Some((_, clause)) => Finding::new(mistake, clause),
        None => Finding::new(mistake, describe_orders(&best)),
    }))
}

/// Where the mazes leave several orders possible, it says only what they share.
fn describe_orders(rules: &[WrongRule]) -> String {
    if let [WrongRule { order, .. }] = rules {
        return format!("the rat tries {order}, in place of {RATS_ORDER}");
    }
    let mut shared = Vec::new();
    for first in Direction::ALL {
        for second in Direction::ALL.into_iter().filter(|&way| RATS_ORDER.prefers(way, first)) {
            if rules.iter().all(|rule| rule.order.prefers(first, second)) {
                shared.push(format!("{} before {}", first.page_name(), second.page_name()));
            }
        }
    }
    match shared.is_empty() {
        true => format!("the rat tries some other order than {RATS_ORDER}"),
        false => format!("the rat tries {}, though the rule is {RATS_ORDER}", list(shared)),
    }
}

impl WrongRule {
    fn all(lab: &Lab) -> Vec<WrongRule> {
        let orders = Order::all().filter(|&order| order != RATS_ORDER);
        let orders = orders.map(|order| WrongRule { mistake: Mistake::Order, order });
        let others = WRONG_RULES.map(|(mistake, _)| WrongRule { mistake, order: RATS_ORDER });
        orders.chain(others).filter(|rule| lab.mistakes.contains(&rule.mistake)).collect()
    }

    /// Empty if any attempt contradicts it.
    fn reproduced(self, attempts: &[Attempt]) -> Result<Vec<usize>> {
        let mut reproduced = Vec::new();
        for (index, attempt) in attempts.iter().enumerate() {
            match self.compare(attempt.case, attempt.judgement.route.as_ref())? {
                Agreement::Contradicts => return Ok(Vec::new()),
                Agreement::Agrees if !attempt.has_right_route() => reproduced.push(index),
                Agreement::Agrees | Agreement::Stuck => {}
            }
        }
        Ok(reproduced)
    }

    fn compare(self, case: &Case, printed: Option<&RouteCells>) -> Result<Agreement> {
        let agrees_if = |agrees| if agrees { Agreement::Agrees } else { Agreement::Contradicts };
        let (maze, mut start) = (&case.maze, case.maze.start());
        if self.mistake == Mistake::SwappedStart {
            start.position = swapped(start.position);
        }
        let rat = Rat::new(start.position).preferring(self.order);
        let route = match self.mistake {
            _ if maze[start.position] == Cell::Wall => None,
            Mistake::Shortest => {
                return Ok(agrees_if(printed.map_or(Ok(false), |route| is_shortest(case, route))?));
            }
            Mistake::StopsEarly => return Ok(compare_early_stop(case, printed)),
            Mistake::EarlyCheese => replay(EarlyCheeseRat(rat), start, maze)?,
            Mistake::LeftWall => replay(WallFollower::new(start, Side::Left), start, maze)?,
            Mistake::SwappedStart => replay(WallFollower::new(start, Side::Right), start, maze)?,
            Mistake::TurnOnly => {
                let passes_left = 0..4 * maze.size().cells();
                replay(TurnOnlyMouse { mouse: Mouse { pose: start }, passes_left }, start, maze)?
            }
            _ => replay(rat, start, maze)?,
        };
        let Some(route) = route else { return Ok(Agreement::Stuck) };
        // Wherever the mouse starts, a crumb there is optional.
        let is_same = |printed: &RouteCells| {
            route.symmetric_difference(printed).all(|&cell| cell == start.position)
        };
        Ok(agrees_if(printed.is_some_and(is_same)))
    }
}

/// `None` if the strategy does not reach the goal.
fn replay(mut strategy: impl Strategy, start: Pose, maze: &Maze) -> Result<Option<RouteCells>> {
    let mut cells = Vec::new();
    let watch = |step: Step| cells.extend(step.is_a_move().then_some(step.pose().position));
    let summary = runner::run(&mut strategy, start, &mut Trail::new(maze)?, watch);
    Ok(summary.has_reached_a_goal().then(|| route_through(maze, cells.into_iter())))
}

/// The right route, up to its first cell in the goal's row or column, which may lack its mark.
fn compare_early_stop(case: &Case, printed: Option<&RouteCells>) -> Agreement {
    let (goal, path) = (case.goal(), case.path());
    let cells = || path.iter().copied();
    let before = cells().take_while(|at| at.row != goal.row && at.column != goal.column).count();
    let routes = [before, before + 1].map(|count| route_through(&case.maze, cells().take(count)));
    match printed {
        Some(printed) if routes.contains(printed) => Agreement::Agrees,
        None if routes[0].is_empty() => Agreement::Stuck,
        _ => Agreement::Contradicts,
    }
}

/// Any shortest route counts: there are just enough cells for one, and they lead to the goal.
fn is_shortest(case: &Case, route: &RouteCells) -> Result<bool> {
    let is_on_trail =
        |at| case.maze[at] != Cell::Wall && (route.contains(&at) || at == case.goal());
    Ok(strategies::shortest(&case.maze)? == Some(route.len() + 1)
        && distances_along(case.start(), is_on_trail).contains_key(&case.goal()))
}

/// Looks all round for the cheese before it follows the rule.
struct EarlyCheeseRat(Rat);

impl Strategy for EarlyCheeseRat {
    fn step(&mut self, trail: &Trail) -> Result<Step, Outcome> {
        let here = self.0.position();
        match Direction::ALL.into_iter().find(|&way| trail.look(here, way).is_goal()) {
            Some(way) => Ok(Step::Move(here.toward(way).headed(way))),
            None => self.0.step(trail),
        }
    }
}

/// Leaves out the move after a right turn.
struct TurnOnlyMouse {
    mouse: Mouse,
    /// A mouse has four poses on each cell. After that many steps she must be circling.
    passes_left: std::ops::Range<usize>,
}

impl Strategy for TurnOnlyMouse {
    fn step(&mut self, trail: &Trail) -> Result<Step, Outcome> {
        match self.passes_left.next() {
            None => Err(Outcome::Looping),
            Some(_) if self.mouse.can_move_right(trail) => Ok(self.mouse.turn_right()),
            Some(_) => Ok(self.mouse.follow_right_wall(trail)),
        }
    }
}

/// For a lab file: another strategy, if it gives every answer that the program gave.
pub fn other_strategy(all: &[&Attempt]) -> Option<Finding> {
    let first = all.iter().find(|attempt| attempt.judgement.answer.is_some())?;
    let Rule::Strategy(right) = first.case.lab.rule else { return None };
    let mut fitting = wrong_strategies(Rule::Strategy(right));
    fitting.retain(|&wrong| explains(wrong, all));
    let is_other_order = fitting.iter().all(|wrong| wrong.name == right.name);
    let (mistake, what) = match fitting[..] {
        [only] if is_other_order => {
            (Mistake::Order, &*format!("tries {}, in place of {}", only.order, right.order))
        }
        [_, _, ..] if is_other_order => {
            (Mistake::Order, &*format!("tries some other order than {}", right.order))
        }
        [only] => match only.name {
            StrategyName::LeftWall => (Mistake::LeftWall, "follows the left wall"),
            StrategyName::RightWall => (Mistake::RightWall, "follows the right wall"),
            _ => (Mistake::Shortest, "takes a shortest route, not the rule's"),
        },
        _ => return None,
    };
    Some(Finding::new(mistake, format!("the program {what}")))
}

/// A maze that the wrong strategy can't finish explains any failure, and proves nothing.
fn explains(wrong: StrategyConfig, all: &[&Attempt]) -> bool {
    let mut explains_a_wrong_route = false;
    for Attempt { case, judgement, .. } in all {
        let Some(path) = route_of(&case.maze, wrong) else { continue };
        let Some(answer) = &judgement.answer else { return false };
        // For a search, any shortest route will do, whichever one our own finds.
        let is_as_short = wrong.name == StrategyName::Bfs
            && case.lab.rule.strategy().name != StrategyName::Bfs
            && matches!(judgement.problem, None | Some(Problem::OtherRoute))
            && answer.route(case).is_some_and(|route| route.len() + 2 == path.len());
        if !is_as_short && !answer.describes(&path, case) {
            return false;
        }
        explains_a_wrong_route |= !judgement.has_right_route();
    }
    explains_a_wrong_route
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::grade::suite::standard_suite;
    use crate::lab::LabName;

    /// Otherwise a program that was tuned to the fixed mazes could pass with a wrong rule.
    #[test]
    fn whatever_the_seed_some_generated_maze_fails_each_wrong_rule() {
        for lab in [LabName::Rat, LabName::Mouse].map(|name| Arc::new(name.lab())) {
            // Only an open room shows an early cheese, and the generator makes corridors.
            let mut rules = WrongRule::all(&lab);
            rules.retain(|rule| rule.mistake != Mistake::EarlyCheese);
            for seed in 0..40 {
                let suite = standard_suite(&lab, seed).unwrap();
                let generated = &suite[lab.probes.len() + lab.samples.len()..];
                assert!(generated.iter().all(|case| case.maze.size().longer_side() <= 31));
                for &rule in &rules {
                    let on_right_route =
                        |case: &Case| rule.compare(case, Some(&case.route)).unwrap();
                    let fails = |case| on_right_route(case) != Agreement::Agrees;
                    assert!(generated.iter().any(fails), "{rule:?} with seed {seed}");
                }
            }
        }
    }
}
