use crate::formats::Format;
use crate::grid::Direction;
use crate::strategies::StrategyName;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Lab {
    /// The maze's name is typed on standard input; strict-rat is right
    Rat,
    /// The maze's name is the last argument; right-wall is right
    Mouse,
}

impl Lab {
    pub fn format(self) -> Format {
        match self {
            Lab::Rat => Format::Rat,
            Lab::Mouse => Format::Mouse,
        }
    }

    pub fn rule(self) -> StrategyName {
        match self {
            Lab::Rat => StrategyName::StrictRat,
            Lab::Mouse => StrategyName::RightWall,
        }
    }

    /// As the lab's handout says it.
    pub fn word_for(self, direction: Direction) -> &'static str {
        match self {
            Lab::Rat => direction.page_name(),
            Lab::Mouse => direction.compass_name(),
        }
    }
}
