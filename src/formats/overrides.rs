//! The reading options. They override what a file says, and what a reader would guess.

use std::fmt;
use std::str::FromStr;

use super::format::Format;
use crate::grid::{Direction, Position};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Reading the maze")]
pub struct Overrides {
    /// Read the file as this format, whatever it looks like
    #[arg(long, value_name = "NAME")]
    pub format: Option<Format>,

    /// What stands for wall: each character given, or a cell's whole text where cells are
    /// separated. May repeat
    #[arg(long = "wall", value_name = "SYMBOLS", allow_negative_numbers = true)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub walls: Vec<String>,

    /// The start: ROW,COLUMN counted from 0, or a symbol in the file
    #[arg(long, value_name = "WHERE", allow_negative_numbers = true)]
    pub start: Option<Where>,

    /// A goal: ROW,COLUMN or a symbol. May repeat, and then any one will do
    #[arg(long = "goal", value_name = "WHERE", allow_negative_numbers = true)]
    pub goals: Vec<Where>,

    /// The way the start faces
    #[arg(long, value_name = "DIRECTION", ignore_case = true)]
    pub heading: Option<Direction>,
}

impl Overrides {
    /// These, with the walls, start and goals of `addition`.
    pub fn and(&self, addition: &Overrides) -> Self {
        Overrides {
            walls: [&self.walls[..], &addition.walls].concat(),
            start: self.start.clone().or_else(|| addition.start.clone()),
            goals: [&self.goals[..], &addition.goals].concat(),
            ..*self
        }
    }

    pub(super) fn names_both_ends(&self) -> bool {
        self.start.is_some() && !self.goals.is_empty()
    }

    pub(super) fn names_everything(&self) -> bool {
        self.names_both_ends() && !self.walls.is_empty()
    }

    /// The symbols that `--start` and `--goal` name.
    pub(super) fn markers(&self) -> impl Iterator<Item = &str> {
        self.start.iter().chain(&self.goals).filter_map(|end| match end {
            Where::Symbol(symbol) => Some(symbol.as_str()),
            Where::At(_) => None,
        })
    }

    pub(super) fn names_as_wall(&self, character: char) -> bool {
        self.walls.iter().any(|symbols| symbols.contains(character))
    }
}

/// The value of `--start` or `--goal`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Where {
    At(Position),
    Symbol(String),
}

#[derive(Debug, thiserror::Error)]
#[error("give ROW,COLUMN counted from 0, such as 3,5, or a symbol in the file, such as S")]
pub struct InvalidWhere;

impl FromStr for Where {
    type Err = InvalidWhere;

    fn from_str(text: &str) -> Result<Self, InvalidWhere> {
        let number = |digits: &str| digits.trim().parse().map_err(|_| InvalidWhere);
        match text.split_once(',') {
            Some((row, column)) if text != "," => {
                Ok(Where::At(Position { row: number(row)?, column: number(column)? }))
            }
            _ if text.is_empty() => Err(InvalidWhere),
            _ => Ok(Where::Symbol(text.to_owned())),
        }
    }
}

impl fmt::Display for Where {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Where::At(Position { row, column }) => write!(f, "{row},{column}"),
            Where::Symbol(symbol) => f.write_str(symbol),
        }
    }
}
