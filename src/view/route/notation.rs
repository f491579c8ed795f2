//! The ways to write a move.

use crate::grid::Direction::{self, East, North, South, West};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize, strum::Display,
)]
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

    pub fn letter(self, action: Action) -> Option<char> {
        let (word, _) = self.words().iter().find(|(_, meaning)| *meaning == action)?;
        word.chars().next().map(|letter| letter.to_ascii_uppercase())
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
