//! The rat lab.

use super::definition::{GeneratedMaze, Input, Lab, StartMark, Symbols};
use super::mistake::Mistake::*;
use super::samples;
use crate::formats::Format;
use crate::grid::{Direction, Size, parse};
use crate::runner;
use crate::strategies::StrategyName;

pub fn lab() -> Lab {
    Lab {
        walker: "rat",
        direction_name: Direction::page_name,
        format: Format::Rat,
        symbols: Symbols {
            wall: parse::WALL,
            floor: parse::OPEN,
            goal: Some(parse::CHEESE),
            marks: &[runner::DROPPING],
            walker: Some(runner::RAT),
            separator: Some(' '),
        },
        input: Input::Typed,
        main_classes: ["Maze", "MazeSolver"],
        rule: StrategyName::StrictRat,
        start_mark: StartMark::Required,
        message: Some(runner::MUNCH),
        mistakes: &[
            Order,
            Shortest,
            EarlyCheese,
            NoStart,
            NoAmpersand,
            NoMessage,
            Transposed,
            FixedSize,
            FixedStart,
            SamplesOnly,
            Endless,
            FixedFile,
        ],
        probes: &samples::RAT_PROBES,
        samples: &samples::RAT,
        generated: generated(),
    }
}

/// The samples are 8, 15 and 7 wide and start in columns 1, 9 and 3. Each of those sizes comes
/// again with another start, and each start with another size, to tell which a program assumes.
fn generated() -> Vec<GeneratedMaze> {
    let sides = [7, 7, 8, 8, 11, 15, 15, 21, 31];
    let start_columns = [1, 5, 1, 6, 9, 3, 13, 9, 15];
    let maze =
        |(side, column)| GeneratedMaze { size: Size::square(side), start_column: Some(column) };
    sides.into_iter().zip(start_columns).map(maze).collect()
}
