//! The names of the formats.

use crate::strategies::StrategyName;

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
