//! What a program has to print: the `[answer]` part of a lab file.

use super::pattern::Pattern;
use crate::strategies::{StrategyConfig, StrategyName};
use crate::view::route::Notation;

pub enum AnswerForm {
    /// The whole maze, cell for cell as the handout shows it, in the lab's own symbols.
    ExactMaze,
    /// The maze in any symbols, with the route marked.
    Marks(Marks),
    /// Without a pattern, they are on the last line that holds only moves.
    Moves {
        notation: Notation,
        pattern: Option<Pattern>,
    },
    /// Each match is one cell, in the groups `row` and `column`.
    Cells(Pattern),
    Length {
        pattern: Pattern,
        counts: Counts,
    },
    /// A match says that there is a route.
    YesNo(Pattern),
}

pub struct Marks {
    /// Any of these marks the route. There is at least one.
    pub route: Vec<char>,
    /// What must stand on the start, and on the goal, if the lab says.
    pub start: Option<char>,
    pub goal: Option<char>,
}

/// What a length counts. A route has one more cell than it has steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Counts {
    #[default]
    Steps,
    Cells,
}

impl Counts {
    pub fn length_of(self, steps: usize) -> usize {
        steps + usize::from(self == Counts::Cells)
    }
}

/// Which routes are right.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    Any,
    Shortest,
    /// Only the route that this strategy takes.
    Strategy(StrategyConfig),
}

impl Rule {
    /// A strategy whose route is right.
    pub fn strategy(self) -> StrategyConfig {
        match self {
            Rule::Any | Rule::Shortest => StrategyName::Bfs.into(),
            Rule::Strategy(config) => config,
        }
    }
}
