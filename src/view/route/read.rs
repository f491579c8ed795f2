//! Reading a route that someone wrote, and walking it.

use std::str::FromStr;

use super::write::COMPASS;
use crate::grid::{Cell, Direction, Maze, Pose, Position};
use crate::support::text::quoted;

/// In either notation, with or without counts and spaces.
#[derive(Clone, Debug)]
pub struct Route(Vec<Leg>);

/// One count and its letter, such as `3E`.
#[derive(Clone, Copy, Debug)]
struct Leg {
    count: usize,
    action: Action,
    /// Of the leg's first character, counted from 1.
    column: usize,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Go(Direction),
    Forward,
    Left,
    Right,
}

impl Action {
    fn named(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'F' => Some(Action::Forward),
            'L' => Some(Action::Left),
            'R' => Some(Action::Right),
            letter => {
                let index = COMPASS.iter().position(|&point| point == letter)?;
                Some(Action::Go(Direction::ALL[index]))
            }
        }
    }

    fn is_by_compass(self) -> bool {
        matches!(self, Action::Go(_))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("at character {column}, {cause}; write a route as `2N 3E N` or as `5F 2L 2F R F`")]
pub struct RouteError {
    pub column: usize,
    cause: String,
}

impl FromStr for Route {
    type Err = RouteError;

    fn from_str(text: &str) -> Result<Self, RouteError> {
        let mut legs: Vec<Leg> = Vec::new();
        let mut characters = text.chars().zip(1..).peekable();
        let is_separator =
            |&(character, _): &(char, usize)| character.is_whitespace() || character == ',';
        loop {
            while characters.next_if(is_separator).is_some() {}
            let Some(&(_, column)) = characters.peek() else { return Ok(Route(legs)) };
            let error = |column, cause: &str| RouteError { column, cause: cause.to_owned() };

            let digits = std::iter::from_fn(|| characters.next_if(|(c, _)| c.is_ascii_digit()));
            let digits: String = digits.map(|(digit, _)| digit).collect();
            let count = if digits.is_empty() { Ok(1) } else { digits.parse() };
            let count = count.map_err(|_| error(column, "the count is too large"))?;

            let letter = characters.find(|(character, _)| !character.is_whitespace());
            let (letter, at) =
                letter.ok_or_else(|| error(column, "a count has no letter after it"))?;
            let action = Action::named(letter).ok_or_else(|| {
                error(at, &format!("{} is not a move", quoted(&letter.to_string())))
            })?;
            if legs
                .first()
                .is_some_and(|first| first.action.is_by_compass() != action.is_by_compass())
            {
                return Err(error(at, "compass points and turns are mixed"));
            }
            legs.push(Leg { count, action, column });
        }
    }
}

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

impl Route {
    pub fn walk(&self, maze: &Maze) -> RouteEnd {
        let mut pose = maze.start();
        let mut steps = 0;
        for &Leg { count, action, column } in &self.0 {
            let turned = |turn: fn(Direction) -> Direction| {
                (0..count % 4).fold(pose.heading, |heading, _| turn(heading))
            };
            let (heading, moves) = match action {
                Action::Go(direction) => (direction, count),
                Action::Forward => (pose.heading, count),
                Action::Left => (turned(Direction::left), 0),
                Action::Right => (turned(Direction::right), 0),
            };
            pose.heading = heading;
            for _ in 0..moves {
                steps += 1;
                if maze[pose.position.toward(heading)] == Cell::Wall {
                    return RouteEnd::Wall { step: steps, column, from: pose };
                }
                pose = pose.moved(heading);
            }
        }
        match maze[pose.position] {
            Cell::Goal => RouteEnd::Reached { steps },
            _ => RouteEnd::Short { steps, end: pose.position },
        }
    }
}
