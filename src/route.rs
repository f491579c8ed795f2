//! Routes as text: `2N 3E N` by the compass, `2U 3R U` on the page, or `5F 2L 2F R F` by turns.
//! This reads one, walks it through a maze, and writes a run's moves as one.

use std::io::{self, Write};
use std::iter;

use clap::ValueEnum;

use crate::grid::Direction::{self, East, North, South, West};
use crate::grid::{Cell, Maze, Pose, Position};
use crate::strategies::StrategyName;
use crate::support::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, serde::Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Notation {
    /// N, E, S and W, as in `2N 3E N`
    Compass,
    /// U, D, L and R for up, down, left and right on the page, as in `2U 3R U`
    Udlr,
    /// F moves, L and R turn on the spot, as in `5F 2L 2F R F`
    Turns,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Go(Direction),
    Forward,
    TurnLeft,
    TurnRight,
}

impl Notation {
    /// Each word, or its first letter, stands for the action beside it.
    pub fn words(self) -> &'static [(&'static str, Action)] {
        use Action::{Forward, Go, TurnLeft, TurnRight};
        match self {
            Notation::Compass => &[
                ("north", Go(North)),
                ("east", Go(East)),
                ("south", Go(South)),
                ("west", Go(West)),
            ],
            Notation::Udlr => {
                &[("up", Go(North)), ("right", Go(East)), ("down", Go(South)), ("left", Go(West))]
            }
            Notation::Turns => &[("forward", Forward), ("left", TurnLeft), ("right", TurnRight)],
        }
    }

    /// The action that the text begins with, and how many bytes it takes.
    pub fn first_action(self, text: &str) -> Option<(Action, usize)> {
        let begins_with = |word: &str| {
            text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        self.words().iter().find_map(|&(word, action)| {
            let found = [word, &word[..1]].into_iter().find(|spelling| begins_with(spelling))?;
            Some((action, found.len()))
        })
    }
}

#[derive(Clone, Debug)]
pub struct Route {
    legs: Vec<Leg>,
}

/// One action and its count, such as `3E`.
#[derive(Clone, Copy, Debug)]
struct Leg {
    count: usize,
    action: Action,
    /// Of the leg's first character, counted from 1.
    column: usize,
}

impl Route {
    /// Moves are letters or words, in any case, with or without counts and punctuation.
    pub fn parse(text: &str, notation: Notation) -> Result<Self, RouteError> {
        let rest = text.trim_end_matches(|c| is_separator(c) || c == '.');
        let mut reader = RouteReader { rest, column: 1 };
        reader.skip(is_separator);
        // `N3 E2` has its counts after the moves.
        let is_digit = |c: char| c.is_ascii_digit();
        let counts_follow = reader.rest.ends_with(is_digit)
            && reader.rest.starts_with(char::is_alphabetic)
            && reader.rest.matches(is_digit).count() > 1;
        let mut legs = Vec::new();
        while !reader.rest.is_empty() {
            let column = reader.column;
            let count_before = if counts_follow { 1 } else { reader.count()? };
            if reader.rest.is_empty() {
                let cause = "a count has no letter after it".to_owned();
                return Err(RouteError { column, cause });
            }
            let action = reader.action(notation)?;
            reader.skip(char::is_whitespace);
            let count = if counts_follow { reader.count()? } else { count_before };
            legs.push(Leg { count, action, column });
            reader.skip(is_separator);
        }
        Ok(Route { legs })
    }

    /// In whichever notation fits. A route of only `L` and `R` is taken for turns.
    pub fn parse_any(text: &str) -> Result<Self, RouteError> {
        let mut result = Route::parse(text, Notation::Turns);
        for notation in [Notation::Compass, Notation::Udlr] {
            // If none fits, the one that got farthest has the most useful error.
            result = result.or_else(|first| {
                let farther =
                    |next: RouteError| if next.column > first.column { next } else { first };
                Route::parse(text, notation).map_err(farther)
            });
        }
        result
    }

    /// A count may be huge, as in `9999999999F`, so the caller must stop at the first wall.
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

pub struct Move {
    pub direction: Direction,
    /// Where it is written in the route, counted from 1.
    column: usize,
}

/// Where walking a route leads.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum RouteEnd {
    /// It ends on a goal.
    Reached { steps: usize },
    /// Move number `step`, written at that character of the route, is blocked.
    Wall { step: usize, column: usize, from: Pose },
    /// It ends, but not on a goal.
    Short { steps: usize, end: Position },
}

#[derive(Debug, thiserror::Error)]
#[error("at character {column}, {cause}")]
pub struct RouteError {
    pub column: usize,
    cause: String,
}

/// What stands between moves, as in `['South', 'West']` or `U -> R`.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;|[](){}'\"->→".contains(character)
}

struct RouteReader<'a> {
    rest: &'a str,
    column: usize,
}

impl<'a> RouteReader<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.column += taken.chars().count();
        taken
    }

    fn skip(&mut self, is_skipped: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.len() - self.rest.trim_start_matches(is_skipped).len())
    }

    /// Gives 1 if no count is written.
    fn count(&mut self) -> Result<usize, RouteError> {
        let column = self.column;
        let digits = self.skip(|character| character.is_ascii_digit());
        self.skip(char::is_whitespace);
        let count = if digits.is_empty() { Ok(1) } else { digits.parse() };
        count.map_err(|_| RouteError { column, cause: "the count is too large".to_owned() })
    }

    fn action(&mut self, notation: Notation) -> Result<Action, RouteError> {
        if let Some((action, bytes)) = notation.first_action(self.rest) {
            self.take(bytes);
            return Ok(action);
        }
        let mut others = Notation::value_variants().iter();
        let cause = match others.find(|other| other.first_action(self.rest).is_some()) {
            Some(other) => format!("the notations {notation} and {other} are mixed"),
            None => {
                format!("{} is not a move", quoted(&String::from_iter(self.rest.chars().take(1))))
            }
        };
        Err(RouteError { column: self.column, cause })
    }
}

/// Writes the moves that the strategy made from the maze's start.
pub fn write(
    maze: &Maze,
    strategy: StrategyName,
    moves: impl Iterator<Item = Pose>,
    notation: Notation,
    out: &mut dyn Write,
) -> io::Result<()> {
    // To turn back, a wall follower turns twice, away from its wall.
    let about_turn = if strategy == StrategyName::LeftWall { "RRF" } else { "LLF" };
    let mut heading = maze.start().heading;
    let letters_of = |Pose { heading: direction, .. }| {
        let right_turns = (4 + direction as usize - heading as usize) % 4;
        heading = direction;
        match notation {
            Notation::Compass => ["N", "E", "S", "W"][direction as usize],
            Notation::Udlr => ["U", "R", "D", "L"][direction as usize],
            Notation::Turns => ["F", "RF", about_turn, "LF"][right_turns],
        }
    };
    let mut letters = moves.map(letters_of).flat_map(str::chars).peekable();
    while let Some(letter) = letters.next() {
        let mut count = 1;
        while letters.next_if_eq(&letter).is_some() {
            count += 1;
        }
        let separator = if letters.peek().is_some() { " " } else { "" };
        match count {
            1 => write!(out, "{letter}{separator}")?,
            _ => write!(out, "{count}{letter}{separator}")?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::parse::parse;
    use crate::support::arbitrary::{mangled, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_route_is_walked_or_refused_at_a_place_within_it(
            bytes in mangled(vec!["N 3E 2N E 2N 4W S", "F R 3F 7L 18446744073709551615F"]),
        ) {
            let text = String::from_utf8_lossy(&bytes);
            let maze = parse(include_str!("../mazes/maze1.txt")).unwrap();
            match Route::parse_any(&text) {
                Ok(route) => {
                    if let RouteEnd::Reached { steps } = route.walk(&maze) {
                        prop_assert!(steps >= 14);
                    }
                }
                Err(error) => prop_assert!((1..=text.chars().count()).contains(&error.column)),
            }
        }
    }
}
