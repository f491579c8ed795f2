//! Writing a run's moves as text.

use std::io::{self, Write};

use super::notation::{Action, Notation};
use crate::grid::{Direction, Pose};
use crate::strategies::StrategyName;

pub struct RouteWriter {
    notation: Notation,
    heading: Direction,
    /// `L` or `R`. To turn back, a wall follower turns twice, away from its wall.
    about_turn: char,
}

impl RouteWriter {
    pub fn new(notation: Notation, heading: Direction, strategy: StrategyName) -> Self {
        let about_turn = if strategy == StrategyName::LeftWall { 'R' } else { 'L' };
        RouteWriter { notation, heading, about_turn }
    }

    pub fn write(
        mut self,
        moves: impl Iterator<Item = Pose>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut letters = moves.flat_map(|pose| self.letters(pose.heading)).flatten().peekable();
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

    fn letters(&mut self, direction: Direction) -> [Option<char>; 3] {
        let heading = std::mem::replace(&mut self.heading, direction);
        match self.notation {
            Notation::Compass | Notation::Udlr => {
                [self.notation.letter(Action::Go(direction)), None, None]
            }
            Notation::Turns if direction == heading => [None, None, Some('F')],
            Notation::Turns if direction == heading.left() => [None, Some('L'), Some('F')],
            Notation::Turns if direction == heading.right() => [None, Some('R'), Some('F')],
            Notation::Turns => [Some(self.about_turn), Some(self.about_turn), Some('F')],
        }
    }
}
