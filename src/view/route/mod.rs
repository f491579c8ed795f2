//! Routes as text: `2N 3E N` by the compass, or `5F 2L 2F R F` by turns.

mod walk;

use std::io::{self, Write};

pub use walk::{Route, Verdict};

use crate::grid::Direction;
use crate::strategies::StrategyName;
use crate::walk::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Notation {
    /// N, E, S and W, as in `2N 3E N`
    Compass,
    /// F moves, L and R turn on the spot, as in `5F 2L 2F R F`
    Turns,
}

/// In the order of `Direction::ALL`.
const COMPASS: [char; 4] = ['N', 'E', 'S', 'W'];

/// Spells the moves among a run's steps, as they come.
pub struct Speller {
    notation: Notation,
    heading: Direction,
    /// A wall follower turns about away from its wall.
    about_turn: char,
}

impl Speller {
    pub fn new(notation: Notation, heading: Direction, strategy: StrategyName) -> Self {
        let about_turn = if strategy == StrategyName::LeftWall { 'R' } else { 'L' };
        Speller { notation, heading, about_turn }
    }

    pub fn write(
        mut self,
        steps: impl Iterator<Item = Step>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let moves = steps.filter_map(Step::arrival);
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
            Notation::Compass => [Some(COMPASS[direction as usize]), None, None],
            Notation::Turns if direction == heading => [None, None, Some('F')],
            Notation::Turns if direction == heading.left() => [None, Some('L'), Some('F')],
            Notation::Turns if direction == heading.right() => [None, Some('R'), Some('F')],
            Notation::Turns => [Some(self.about_turn), Some(self.about_turn), Some('F')],
        }
    }
}
