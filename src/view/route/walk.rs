//! Walking a route through a maze.

use std::iter;

use super::notation::Action;
use super::read::{Leg, Route};
use crate::grid::{Cell, Direction, Maze, Pose, Position};

/// Where walking a route leads.
#[derive(Clone, Copy, Debug)]
pub enum RouteEnd {
    Reached {
        steps: usize,
    },
    /// Move number `step`, written at that character of the route, is blocked.
    Wall {
        step: usize,
        column: usize,
        from: Pose,
    },
    /// It ends, but not on a goal.
    Short {
        steps: usize,
        end: Position,
    },
}

pub struct Move {
    pub direction: Direction,
    /// Where it is written in the route, counted from 1.
    column: usize,
}

impl Route {
    /// A count may be huge, so stop at the edge of the maze.
    pub fn moves(&self, mut heading: Direction) -> impl Iterator<Item = Move> {
        self.legs.iter().flat_map(move |&Leg { count, action, column }| {
            let turned =
                |turn: fn(Direction) -> Direction| (0..count % 4).fold(heading, |way, _| turn(way));
            let (direction, moves) = match action {
                Action::Go(direction) => (direction, count),
                Action::Forward => (heading, count),
                Action::TurnLeft => (turned(Direction::left), 0),
                Action::TurnRight => (turned(Direction::right), 0),
            };
            heading = direction;
            iter::repeat_with(move || Move { direction, column }).take(moves)
        })
    }

    pub fn walk(&self, maze: &Maze) -> RouteEnd {
        let mut position = maze.start().position;
        let mut steps = 0;
        for Move { direction, column } in self.moves(maze.start().heading) {
            steps += 1;
            if !maze.can_move(position, direction) {
                return RouteEnd::Wall { step: steps, column, from: position.headed(direction) };
            }
            position = position.toward(direction);
        }
        match maze[position] {
            Cell::Goal => RouteEnd::Reached { steps },
            _ => RouteEnd::Short { steps, end: position },
        }
    }
}
