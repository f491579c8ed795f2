//! The strategies by name.

use crate::walk::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum StrategyName {
    /// The rat lab's rule: up, left, right or down, never onto a dropping
    StrictRat,
    /// The same, but it backs up when cornered
    Rat,
    /// The mouse lab's rule: follow the right wall
    RightWall,
    /// Follow the left wall
    LeftWall,
    /// Breadth-first search: a shortest route
    Bfs,
    /// A* search, or a*: a cheapest route, often after fewer visits
    #[value(alias = "a*")]
    Astar,
    /// Depth-first search: the rat's route without its dead ends
    Dfs,
    /// Greedy best-first search: always the cell that looks nearest to a goal
    Greedy,
    /// Dijkstra's search, or ucs: a cheapest route
    #[value(alias = "ucs")]
    Dijkstra,
}

impl StrategyName {
    pub fn takes_an_order(self) -> bool {
        matches!(self, Self::StrictRat | Self::Rat | Self::Bfs | Self::Dfs)
    }
}

/// A strategy, with the order of directions for those that take one.
#[derive(Clone, Copy, Debug)]
pub struct StrategyConfig {
    pub name: StrategyName,
    pub order: Order,
}

impl From<StrategyName> for StrategyConfig {
    fn from(name: StrategyName) -> Self {
        StrategyConfig { name, order: Order::UP_LEFT_RIGHT_DOWN }
    }
}
