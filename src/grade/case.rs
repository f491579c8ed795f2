//! One maze of a suite, with its right answer.

use std::sync::Arc;

use anyhow::Result;

use super::printed_maze::{PrintedMaze, RouteCells, Symbol, route_through};
use crate::formats;
use crate::grid::{Cell, Maze, Pose, Position};
use crate::lab::{Lab, StartMark};
use crate::strategies::{self, Run, StrategyName};
use crate::support::memory;
use crate::walk::Keep;

pub struct Case {
    pub name: String,
    pub lab: Arc<Lab>,
    pub maze: Maze,
    /// The file that a program is given, in the handout's exact form.
    pub text: Vec<u8>,
    pub expected: PrintedMaze,
    /// The pose after each of the rule's moves.
    pub moves: Vec<Pose>,
    pub route: RouteCells,
}

#[derive(Debug, thiserror::Error)]
#[error("the lab's rule, {0}, can't finish it")]
pub struct RuleFails(StrategyName);

impl Case {
    /// Fails with `Unfit` if the lab's format can't hold the maze, or with `RuleFails`.
    pub fn new(name: String, lab: &Arc<Lab>, maze: Maze) -> Result<Self> {
        let text = formats::convert(&maze, lab.format)?;
        let Run { summary, trail, recording } = strategies::run(&maze, lab.rule, Keep::Steps)?;
        if !summary.has_reached_a_goal() {
            return Err(RuleFails(lab.rule).into());
        }
        let moves = memory::collect(recording.moves())?;
        let expected = PrintedMaze::from_fn(maze.size(), |position| match maze[position] {
            Cell::Wall => Symbol::Wall,
            Cell::Goal if lab.symbols.walker.is_some() => Symbol::Walker,
            _ if trail[position].is_marked() => Symbol::Mark,
            _ => Symbol::Floor,
        });
        let route = route_through(&maze, moves.iter().map(|pose| pose.position));
        Ok(Case { name, lab: Arc::clone(lab), maze, text, expected, moves, route })
    }

    pub fn start(&self) -> Position {
        self.maze.start().position
    }

    /// A lab's maze has exactly one.
    pub fn goal(&self) -> Position {
        self.moves.last().map_or(self.start(), |pose| pose.position)
    }

    /// It is one of the handout's mazes, under whatever name.
    pub fn is_sample(&self) -> bool {
        self.lab.samples.iter().any(|sample| sample.text.as_bytes() == self.text)
    }

    /// The cells where a printed maze is wrong.
    pub fn differences(&self, printed: &PrintedMaze) -> impl Iterator<Item = Position> {
        self.maze.size().positions().filter(move |&at| {
            let is_bare_start = self.lab.start_mark == StartMark::Optional
                && at == self.start()
                && printed[at] == Symbol::Floor;
            printed[at] != self.expected[at] && !is_bare_start
        })
    }
}
