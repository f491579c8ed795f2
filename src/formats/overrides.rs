//! The reading options. They override what a file says, and what a reader would guess.

use super::format::Format;
use super::option_values::{CellWidth, Cost, LineRange, Where};
use crate::grid::Direction;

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

    /// Floor that costs 1 to 99 to enter, such as '~=5'; or `digits`, for 1 to 9 at their own
    /// value. May repeat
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
    /// These, with the walls, start and goals of `addition`.
    pub fn and(&self, addition: &Overrides) -> Self {
        Overrides {
            walls: [&self.walls[..], &addition.walls].concat(),
            start: self.start.clone().or_else(|| addition.start.clone()),
            goals: [&self.goals[..], &addition.goals].concat(),
            ..self.clone()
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

    /// Whether `--wall` or `--cost` shows that this character is part of the maze.
    pub(super) fn names_as_cell(&self, character: char) -> bool {
        self.names_as_wall(character)
            || self.costs.iter().any(|cost| match cost {
                Cost::Digits => character.is_ascii_digit(),
                Cost::Symbol { symbol, .. } => symbol.contains(character),
            })
    }
}
