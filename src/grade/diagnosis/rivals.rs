//! Replaying each known mistake in the route, to see which one takes the routes that were printed.

use super::mistake::{Finding, Mistake};
use super::slips::{GreedyRat, TurningMouse};
use crate::grade::attempt::Attempt;
use crate::grade::sheet::{Route, route_through};
use crate::grade::{Case, Lab};
use crate::grid::{Cell, Direction, Maze, Pose, Position};
use crate::mouse::{Paw, WallFollower};
use crate::rat::Rat;
use crate::runner::{self, Run};
use crate::support::memory::OutOfMemory;
use crate::support::text::list;
use crate::walk::Order;
use crate::walk::Trail;
use crate::walk::{Step, Strategy};

/// A rule that a student may have written in place of the lab's.
#[derive(Clone, Copy, Debug, PartialEq)]
enum WrongRule {
    Order(Order),
    Shortest,
    EarlyCheese,
    LeftWall,
    TurnOnly,
    SwappedStart,
}

#[derive(PartialEq)]
enum Evidence {
    Agrees,
    Contradicts,
    /// The rival does not finish this maze. That excuses any failure, and proves nothing.
    Cornered,
}

pub struct Best {
    pub finding: Finding,
    /// The indices of the attempts whose wrong route it takes.
    pub reproduced: Vec<usize>,
}

/// The rival that no maze contradicts and that reproduces the most wrong routes, if it has no equal
/// but other orders.
pub fn best(lab: Lab, attempts: &[Attempt]) -> Result<Option<Best>, OutOfMemory> {
    if attempts.iter().all(|attempt| attempt.route.is_none() || attempt.has_right_route()) {
        return Ok(None);
    }
    let mut leaders = Vec::new();
    let mut most: Vec<usize> = Vec::new();
    for rival in WrongRule::all(lab) {
        let reproduced = rival.reproduced(attempts)?;
        if reproduced.len() > most.len() {
            (leaders, most) = (vec![rival], reproduced);
        } else if reproduced.len() == most.len() && !most.is_empty() {
            leaders.push(rival);
        }
    }
    Ok(name(&leaders).map(|finding| Best { finding, reproduced: most }))
}

fn name(leaders: &[WrongRule]) -> Option<Finding> {
    Some(match leaders {
        [] => return None,
        [WrongRule::Shortest] => {
            Mistake::Shortest.said("the rat takes a shortest route, not the rule's")
        }
        [WrongRule::EarlyCheese] => Mistake::EarlyCheese
            .said("the rat takes a cheese beside it even when the rule goes another way"),
        [WrongRule::LeftWall] => {
            Mistake::LeftWall.said("the mouse follows the left wall, not the right")
        }
        [WrongRule::TurnOnly] => Mistake::TurnOnly.said("the mouse turns right without moving"),
        [WrongRule::SwappedStart] => Mistake::SwappedStart
            .said("the mouse's start is read as column and row, not row and column"),
        _ => {
            let order = |rival: &WrongRule| {
                if let WrongRule::Order(order) = *rival { Some(order) } else { None }
            };
            Mistake::Order
                .said(describe_orders(&leaders.iter().map(order).collect::<Option<Vec<_>>>()?))
        }
    })
}

/// Where the mazes leave several orders possible, it says only what they share.
fn describe_orders(orders: &[Order]) -> String {
    let rule = Order::UP_LEFT_RIGHT_DOWN;
    if let [order] = orders {
        return format!("the rat tries {order}, in place of {rule}");
    }
    let pairs =
        Direction::ALL.into_iter().flat_map(|first| Direction::ALL.map(|second| [first, second]));
    let shared: Vec<String> = pairs
        .filter(|&[first, second]| {
            rule.prefers(second, first) && orders.iter().all(|order| order.prefers(first, second))
        })
        .map(|[first, second]| format!("{} before {}", first.page_name(), second.page_name()))
        .collect();
    match shared.is_empty() {
        true => format!("the rat tries some other order than {rule}"),
        false => format!("the rat tries {}, though the rule is {rule}", list(shared)),
    }
}

impl WrongRule {
    fn all(lab: Lab) -> Vec<WrongRule> {
        let other_orders = Order::all().filter(|&order| order != Order::UP_LEFT_RIGHT_DOWN);
        match lab {
            Lab::Rat => other_orders
                .map(WrongRule::Order)
                .chain([WrongRule::Shortest, WrongRule::EarlyCheese])
                .collect(),
            Lab::Mouse => vec![WrongRule::LeftWall, WrongRule::TurnOnly, WrongRule::SwappedStart],
        }
    }

    /// Empty if any attempt contradicts it.
    fn reproduced(self, attempts: &[Attempt]) -> Result<Vec<usize>, OutOfMemory> {
        let mut reproduced = Vec::new();
        for (index, attempt) in attempts.iter().enumerate() {
            match self.weigh(attempt.case, attempt.route.as_ref())? {
                Evidence::Contradicts => return Ok(Vec::new()),
                Evidence::Agrees if !attempt.has_right_route() => reproduced.push(index),
                Evidence::Agrees | Evidence::Cornered => {}
            }
        }
        Ok(reproduced)
    }

    fn weigh(self, case: &Case, printed: Option<&Route>) -> Result<Evidence, OutOfMemory> {
        let agrees_if = |agrees| if agrees { Evidence::Agrees } else { Evidence::Contradicts };
        let mut start = case.maze.start();
        if self == WrongRule::SwappedStart {
            start.position = Position { row: start.position.column, column: start.position.row };
        }
        let rat = |order| Rat::new(start.position, order);
        let maze = &case.maze;
        let route = match self {
            _ if maze[start.position] == Cell::Wall => None,
            WrongRule::Shortest => {
                return Ok(agrees_if(printed.map_or(Ok(false), |route| is_shortest(case, route))?));
            }
            WrongRule::Order(order) => replay(rat(order), start, maze)?,
            WrongRule::EarlyCheese => {
                replay(GreedyRat(rat(Order::UP_LEFT_RIGHT_DOWN)), start, maze)?
            }
            WrongRule::LeftWall => replay(WallFollower::new(start, Paw::Left), start, maze)?,
            WrongRule::SwappedStart => replay(WallFollower::new(start, Paw::Right), start, maze)?,
            WrongRule::TurnOnly => replay(TurningMouse::new(start, maze), start, maze)?,
        };
        let Some(route) = route else { return Ok(Evidence::Cornered) };
        // Wherever the mouse starts, a crumb there is optional.
        let is_same = |printed: &Route| {
            route.symmetric_difference(printed).all(|&cell| cell == start.position)
        };
        Ok(agrees_if(printed.is_some_and(is_same)))
    }
}

/// `None` if the strategy does not reach the goal.
fn replay(
    strategy: impl Strategy + 'static,
    start: Pose,
    maze: &Maze,
) -> Result<Option<Route>, OutOfMemory> {
    let mut run = Run::of(strategy, start, Trail::new(maze)?);
    let route =
        route_through(maze, run.by_ref().filter_map(Step::arrival).map(|pose| pose.position));
    Ok(run.finish()?.has_reached_a_goal().then_some(route))
}

/// Any shortest route counts: there are just enough cells for one, and they lead to the goal.
fn is_shortest(case: &Case, route: &Route) -> Result<bool, OutOfMemory> {
    let maze = &case.maze;
    let is_kept =
        |at: Position| maze[at] != Cell::Wall && (route.contains(&at) || at == case.start());
    let cell_at = |at| if is_kept(at) { Cell::Open } else { Cell::Wall };
    Ok(runner::shortest(maze)? == Some(route.len() + 1)
        && runner::has_route(&Maze::from_fn(
            maze.size(),
            maze.start(),
            vec![case.goal()],
            cell_at,
        )?)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::standard_suite;

    #[test]
    fn whatever_the_seed_the_suite_contradicts_every_rival_of_a_right_program() {
        for seed in 0..40 {
            for lab in [Lab::Rat, Lab::Mouse] {
                let suite = standard_suite(lab, seed).unwrap();
                assert!(suite.iter().all(|case| case.maze.size().longer_side() <= 31));
                for rival in WrongRule::all(lab) {
                    // The first three are the probes, which run before any time-out can skip them.
                    let mut evidence =
                        suite[..3].iter().map(|case| rival.weigh(case, Some(&case.route)));
                    assert!(evidence.any(|found| found == Ok(Evidence::Contradicts)), "{rival:?}");
                }
            }
        }
    }
}
