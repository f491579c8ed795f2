//! The strategies by name.

use crate::grid::Maze;
use crate::grid::format::Format;
use crate::memory::OutOfMemory;
use crate::mouse::{Paw, WallFollower};
use crate::order::Order;
use crate::rat::{BackingRat, Rat};
use crate::search::{AStar, Bfs, Search};
use crate::step::Strategy;
use crate::trail::Trail;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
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
    /// A* search: a shortest route, often after fewer visits
    Astar,
}
crate::words::display_as_typed!(StrategyName);

impl StrategyName {
    pub fn default_for(format: Format) -> Self {
        match format {
            Format::Rat => Self::Rat,
            Format::Mouse => Self::RightWall,
            Format::Text => Self::Bfs,
        }
    }

    /// The rule that a lab's handout teaches.
    pub fn of_lab(format: Format) -> Option<Self> {
        match format {
            Format::Rat => Some(Self::StrictRat),
            Format::Mouse => Some(Self::RightWall),
            Format::Text => None,
        }
    }

    pub fn takes_an_order(self) -> bool {
        matches!(self, Self::StrictRat | Self::Rat | Self::Bfs)
    }
}

/// All that it takes to make a run, and to make the same run again.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub name: StrategyName,
    pub order: Order,
}

impl From<StrategyName> for Rule {
    fn from(name: StrategyName) -> Self {
        Rule { name, order: Order::UP_LEFT_RIGHT_DOWN }
    }
}

impl Rule {
    pub fn strategy(
        self,
        maze: &Maze,
        trail: &mut Trail,
    ) -> Result<Box<dyn Strategy>, OutOfMemory> {
        let start = maze.start();
        let rat = Rat::new(start.position, self.order);
        Ok(match self.name {
            StrategyName::StrictRat => Box::new(rat),
            StrategyName::Rat => Box::new(BackingRat::new(rat)),
            StrategyName::RightWall => Box::new(WallFollower::new(start, Paw::Right)),
            StrategyName::LeftWall => Box::new(WallFollower::new(start, Paw::Left)),
            StrategyName::Bfs => Box::new(Search::new(start, Bfs::new(start, self.order, trail))),
            StrategyName::Astar => Box::new(Search::new(start, AStar::new(maze, trail)?)),
        })
    }
}
