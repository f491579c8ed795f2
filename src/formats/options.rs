//! The reading options and their values. They override what a file says, and what a reader would
//! guess.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Costs, Direction, Position};
use crate::strategies::StrategyName;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Reading the maze")]
pub struct Overrides {
    /// Show the maze, and ask for its wall, start and goal
    #[arg(long)]
    pub ask: bool,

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

    /// Floor that costs 1 to 99 to enter, such as '~=5'; or `digits` (1 to 9) or `numbers` (1 to
    /// 99), for cells that cost their own value. May repeat
    #[arg(long = "cost", value_name = "SYMBOL=COST", allow_hyphen_values = true)]
    pub costs: Vec<Cost>,

    /// How many characters make one cell of a text maze
    #[arg(long, value_name = "1|2", hide_possible_values = true)]
    pub cell_width: Option<CellWidth>,

    /// The lines of the file that hold the maze, counted from 1
    #[arg(long, value_name = "FIRST-LAST")]
    pub lines: Option<LineRange>,
}

impl Overrides {
    /// These options, with the walls, start, goals and lines of `addition` added.
    pub fn and(&self, addition: &Overrides) -> Self {
        Overrides {
            walls: [&self.walls[..], &addition.walls].concat(),
            start: self.start.clone().or_else(|| addition.start.clone()),
            goals: [&self.goals[..], &addition.goals].concat(),
            lines: self.lines.or(addition.lines),
            ..self.clone()
        }
    }

    pub(super) fn names_an_end(&self) -> bool {
        self.start.is_some() || !self.goals.is_empty()
    }

    pub(super) fn names_both_ends(&self) -> bool {
        self.start.is_some() && !self.goals.is_empty()
    }

    /// Whether `--wall`, `--start` and `--goal` are all given. Any other symbol is then floor.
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

    pub(super) fn names_as_marker(&self, symbol: &str) -> bool {
        self.markers().any(|marker| marker == symbol)
    }

    /// With `--cost digits` or `--cost numbers`, the greatest number that costs its own value.
    pub(super) fn greatest_own_cost(&self) -> Option<u8> {
        let greatest = |cost: &Cost| match cost {
            Cost::OwnValue { greatest } => Some(*greatest),
            Cost::Symbol { .. } => None,
        };
        self.costs.iter().filter_map(greatest).max()
    }

    /// Where a space is the wall, a blank margin is part of the maze. `--lines` says how far it
    /// goes.
    pub(super) fn keeps_margins(&self) -> bool {
        self.lines.is_some() && self.names_as_wall(' ')
    }

    pub(super) fn names_as_wall(&self, character: char) -> bool {
        self.walls.iter().any(|symbols| symbols.contains(character))
    }

    /// Whether `--wall` or `--cost` shows that this character is part of the maze.
    pub(super) fn names_as_cell(&self, character: char) -> bool {
        self.names_as_wall(character)
            || self.costs.iter().any(|cost| match cost {
                Cost::OwnValue { .. } => character.is_ascii_digit(),
                Cost::Symbol { symbol, .. } => symbol.contains(character),
            })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    /// The rat lab's: a size, then H, X and D
    Rat,
    /// The mouse lab's: a header, then rows of # and space
    Mouse,
    /// Any other grid of symbols
    Text,
    /// A drawing with thin walls between rooms
    Rooms,
    /// Known by its first bytes, and written by `-o NAME.png`.
    #[value(skip)]
    Png,
}

impl Format {
    pub fn default_strategy(self) -> StrategyName {
        match self {
            Format::Rat => StrategyName::Rat,
            Format::Mouse => StrategyName::RightWall,
            Format::Text | Format::Rooms | Format::Png => StrategyName::Bfs,
        }
    }

    /// The rule that the handout teaches, if this is a lab's format.
    pub fn lab_rule(self) -> Option<StrategyName> {
        match self {
            Format::Rat => Some(StrategyName::StrictRat),
            Format::Mouse => Some(StrategyName::RightWall),
            Format::Text | Format::Rooms | Format::Png => None,
        }
    }
}

/// The value of `--start` or `--goal`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Where {
    At(Position),
    Symbol(String),
}

impl FromStr for Where {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let form =
            "give ROW,COLUMN counted from 0, such as 3,5, or a symbol in the file, such as S";
        let number = |digits: &str| digits.trim().parse().map_err(|_| form);
        match text.split_once(',') {
            Some((row, column)) if text != "," => {
                Ok(Where::At(Position { row: number(row)?, column: number(column)? }))
            }
            _ if text.is_empty() => Err(form),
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

/// A value of `--cost`.
#[derive(Clone, Debug)]
pub enum Cost {
    /// `digits` or `numbers`: each number from 1 to the greatest costs its own value.
    OwnValue { greatest: u8 },
    /// `~=5`
    Symbol { symbol: String, cost: u8 },
}

impl FromStr for Cost {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.rsplit_once('=').map(|(symbol, cost)| (symbol, cost.trim().parse())) {
            None if text.eq_ignore_ascii_case("digits") => Ok(Cost::OwnValue { greatest: 9 }),
            None if text.eq_ignore_ascii_case("numbers") => Ok(Cost::OwnValue { greatest: 99 }),
            Some((symbol, Ok(cost @ 1..=Costs::MOST))) if !symbol.is_empty() => {
                Ok(Cost::Symbol { symbol: symbol.to_owned(), cost })
            }
            _ => Err("give a symbol and a cost from 1 to 99, such as '~=5', or digits, or numbers"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum CellWidth {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
}

/// The value of `--lines`. Both lines are counted from 1, and both are included.
#[derive(Clone, Copy, Debug)]
pub struct LineRange {
    pub first: usize,
    pub last: usize,
}

impl FromStr for LineRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or(("", ""));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if 0 < first && first <= last => Ok(LineRange { first, last }),
            _ => Err("give the first and the last line, counted from 1, such as 2-11"),
        }
    }
}

impl fmt::Display for LineRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.first, self.last)
    }
}
