//! Each cell's g, h and f, and a search's frontier in order, part of the way through a run.
//!
//! The searches keep none of these, which is much of why they are fast. So they are worked out from
//! the recorded visits, and only when the user asks for them.

use std::collections::BTreeMap;

use super::search::distance::DistanceToGoal;
use super::{StrategyConfig, StrategyName};
use crate::grid::{Maze, Position};
use crate::support::memory::{self, OutOfMemory};
use crate::walk::{Event, Visit};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum CellNumber {
    /// 1 for the start, 2 for the next cell that was visited, and so on
    Order,
    /// The cost of the search's route from the start
    G,
    /// The Manhattan distance to the nearest goal, for greedy and astar
    H,
    /// g + h, for astar
    F,
}

impl CellNumber {
    pub fn is_used_by(self, name: StrategyName) -> bool {
        match self {
            CellNumber::Order => true,
            CellNumber::G => name.is_search(),
            CellNumber::H => matches!(name, StrategyName::Greedy | StrategyName::Astar),
            CellNumber::F => name == StrategyName::Astar,
        }
    }

    /// The number of which a search takes the least, if it goes by one.
    pub fn priority_of(name: StrategyName) -> Option<Self> {
        match name {
            StrategyName::Greedy => Some(CellNumber::H),
            StrategyName::Dijkstra => Some(CellNumber::G),
            StrategyName::Astar => Some(CellNumber::F),
            _ => None,
        }
    }
}

pub struct RunNumbers<'a> {
    maze: &'a Maze,
    config: StrategyConfig,
    h: DistanceToGoal,
    /// In reading order.
    cells: Vec<Option<SeenCell>>,
    frontier: BTreeMap<Rank, Position>,
    added: u32,
    visited: u32,
}

/// A cell that is in the frontier, or has been visited.
#[derive(Clone, Copy, Default)]
struct SeenCell {
    g: u64,
    /// How many steps the search's route to the cell has.
    depth: u32,
    /// The cell was the search's first, second or third addition to the frontier, and so on.
    added: u32,
    order: Option<u32>,
}

/// The cell with the least rank is visited next.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    priority: u64,
    tie_break: i64,
}

impl<'a> RunNumbers<'a> {
    pub fn new(maze: &'a Maze, config: StrategyConfig) -> Result<Self, OutOfMemory> {
        let (h, cells) = (DistanceToGoal::of(maze)?, memory::filled(maze.size().cells(), None)?);
        // The frontier grows in the usual way, and may come to hold half of the cells.
        memory::require_room(32 * maze.size().cells())?;
        let frontier = BTreeMap::new();
        let mut numbers = RunNumbers { maze, config, h, cells, frontier, added: 0, visited: 0 };
        numbers.clear();
        Ok(numbers)
    }

    /// Goes back to before the first event.
    pub fn clear(&mut self) {
        self.cells.fill(None);
        self.frontier.clear();
        (self.added, self.visited) = (0, 0);
        if !self.config.name.is_search() {
            self.enter(self.maze.start().position);
        }
    }

    pub fn follow(&mut self, event: Event) {
        let cell = self.enter(event.position());
        if let Event::Visit(Visit { position, added }) = event {
            self.frontier.remove(&self.rank(cell, position));
            for side in self.config.order_of_adding().iter().filter(|&side| added.has(side)) {
                self.add(position.toward(side), cell);
            }
        }
    }

    /// `None` if the run has not come to the cell, or its strategy uses no such number.
    pub fn at(&self, position: Position, number: CellNumber) -> Option<u64> {
        let cell = self.cells[self.maze.size().index(position)]?;
        self.value(cell, position, number).filter(|_| number.is_used_by(self.config.name))
    }

    pub fn depth(&self, position: Position) -> Option<u32> {
        Some(self.cells[self.maze.size().index(position)]?.depth)
    }

    /// Each cell once, the next to be visited first.
    pub fn frontier(&self) -> impl Iterator<Item = Position> {
        self.frontier.values().copied()
    }

    fn value(&self, cell: SeenCell, position: Position, number: CellNumber) -> Option<u64> {
        let h = self.h.at(position) as u64;
        match number {
            CellNumber::Order => cell.order.map(u64::from),
            CellNumber::G => Some(cell.g),
            CellNumber::H => Some(h),
            CellNumber::F => Some(cell.g + u64::from(self.config.weight) * h),
        }
    }

    /// Gives the cell the next number in the order, unless it has one.
    fn enter(&mut self, position: Position) -> SeenCell {
        let cell = self.cells[self.maze.size().index(position)].get_or_insert_default();
        if cell.order.is_none() {
            self.visited += 1;
            cell.order = Some(self.visited);
        }
        *cell
    }

    /// A cell may be added from several sides. The one that the search would take first counts.
    fn add(&mut self, position: Position, from: SeenCell) {
        self.added += 1;
        let g = from.g + u64::from(self.maze.cost_to_enter(position));
        let cell = SeenCell { g, depth: from.depth + 1, added: self.added, order: None };
        let (index, rank) = (self.maze.size().index(position), self.rank(cell, position));
        match self.cells[index].map(|earlier| self.rank(earlier, position)) {
            Some(earlier) if earlier < rank => return,
            Some(earlier) => _ = self.frontier.remove(&earlier),
            None => {}
        }
        self.cells[index] = Some(cell);
        self.frontier.insert(rank, position);
    }

    fn rank(&self, cell: SeenCell, position: Position) -> Rank {
        let (name, added) = (self.config.name, i64::from(cell.added));
        let priority = CellNumber::priority_of(name).and_then(|by| self.value(cell, position, by));
        let takes_the_newest = matches!(name, StrategyName::Dfs | StrategyName::Astar);
        Rank {
            priority: priority.unwrap_or(0),
            tie_break: if takes_the_newest { -added } else { added },
        }
    }
}
