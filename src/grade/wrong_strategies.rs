//! The strategies that a student may follow in place of a lab file's rule.

use anyhow::Result;

use super::case::Case;
use crate::grid::{Maze, Position};
use crate::lab::Rule;
use crate::strategies::{self, StrategyConfig, StrategyName};
use crate::walk::{Keep, Order};

pub fn of(rule: Rule) -> Vec<StrategyConfig> {
    let in_every_order = |name| Order::all().map(move |order| StrategyConfig { name, order });
    match rule {
        Rule::Any => Vec::new(),
        Rule::Shortest => {
            in_every_order(StrategyName::Dfs).chain([StrategyName::Greedy.into()]).collect()
        }
        Rule::Strategy(right) => {
            let orders = in_every_order(right.name).filter(|_| right.name.takes_an_order());
            let others = [StrategyName::RightWall, StrategyName::LeftWall, StrategyName::Bfs];
            let others = others.into_iter().filter(|&name| name != right.name).map(Into::into);
            orders.filter(|config| config.order != right.order).chain(others).collect()
        }
    }
}

/// The cells that the strategy walks through, from the start to the goal, if it gets there.
pub fn route_of(maze: &Maze, strategy: StrategyConfig) -> Option<Vec<Position>> {
    let run = strategies::run(maze, strategy, Keep::Steps).ok()?;
    let moves = run.recording.moves().map(|pose| pose.position);
    run.summary
        .has_reached_a_goal()
        .then(|| [maze.start().position].into_iter().chain(moves).collect())
}

/// Whether a program that takes a shortest route fails on this maze. Or, if the lab asks for a
/// shortest route, whether one that searches depth-first may fail.
pub fn tells_the_rule_apart(case: &Case) -> Result<bool> {
    Ok(match case.lab.rule {
        Rule::Strategy(rule)
            if !matches!(
                rule.name,
                StrategyName::Bfs | StrategyName::Astar | StrategyName::Dijkstra
            ) =>
        {
            case.has_route() && strategies::shortest(&case.maze)? != Some(case.moves.len())
        }
        Rule::Shortest if case.lab.maze.may_have_loops => {
            let is_longer = |route: Vec<Position>| route.len() > case.moves.len() + 1;
            of(Rule::Shortest)
                .into_iter()
                .any(|wrong| route_of(&case.maze, wrong).is_some_and(is_longer))
        }
        _ => true,
    })
}
