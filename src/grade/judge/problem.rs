//! What can be wrong with an answer.

use crate::grid::Position;
use crate::lab::Mistake;

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    NoAnswer,
    /// It printed the maze, but never with a mark.
    NoMarks,

    MissedRoute,
    FalseRoute,
    SaysBoth,
    /// It printed the maze or part of a route, but did not say that there is no route.
    NeverSaysNo,
    /// It said "no route" here, but said the same on a maze that has one.
    AlsoSaidElsewhere,

    /// The position may be off the grid.
    ThroughWall(Position),
    StopsShort(Position),
    PassesGoal,
    WrongFirstCell,
    Backwards,
    Jumps {
        from: Position,
        to: Position,
    },
    LooseMark(Position),

    NotShortest {
        steps: usize,
        shortest: usize,
    },
    WrongLength {
        said: i64,
        right: usize,
    },
    /// It is a route, but not the one that the lab's strategy takes.
    OtherRoute,

    /// A length that is one too many or too few.
    LengthOffByOne {
        said: i64,
        right: usize,
    },
    /// Cells that are counted from 1 in place of 0, or the other way round.
    CountedFrom(usize),
    Transposed,

    OtherMark(char),
    StartMark {
        found: char,
        wanted: char,
    },
    GoalMark {
        found: char,
        wanted: char,
    },
}

impl Problem {
    pub fn mistake(&self) -> Option<Mistake> {
        Some(match self {
            Problem::MissedRoute => Mistake::MissedRoute,
            Problem::FalseRoute => Mistake::FalseRoute,
            Problem::ThroughWall(_) => Mistake::ThroughWall,
            Problem::StopsShort(_) => Mistake::StopsShort,
            Problem::NotShortest { .. } => Mistake::NotShortest,
            Problem::LengthOffByOne { .. } | Problem::CountedFrom(_) => Mistake::OffByOne,
            Problem::Transposed => Mistake::Transposed,
            Problem::StartMark { .. } => Mistake::NoStart,
            Problem::GoalMark { wanted: '&', .. } => Mistake::NoAmpersand,
            _ => return None,
        })
    }

    /// The route itself is right.
    pub fn is_only_in_the_marks(&self) -> bool {
        matches!(self, Problem::OtherMark(_) | Problem::StartMark { .. } | Problem::GoalMark { .. })
    }
}
