//! The mouse lab.

use super::definition::{GeneratedMaze, Input, Lab, StartMark, Symbols};
use super::mistake::Mistake::*;
use super::samples;
use crate::formats::{Format, mouse};
use crate::grid::{Direction, Size};
use crate::strategies::StrategyName;

pub fn lab() -> Lab {
    Lab {
        walker: "mouse",
        direction_name: Direction::compass_name,
        format: Format::Mouse,
        symbols: Symbols {
            wall: mouse::WALL,
            floor: mouse::FLOOR,
            goal: None,
            marks: &[mouse::CRUMB, ':'],
            walker: None,
            separator: None,
        },
        input: Input::LastArgument,
        main_classes: ["MazeSolver", "Maze"],
        rule: StrategyName::RightWall,
        start_mark: StartMark::Optional,
        message: None,
        mistakes: &[LeftWall, TurnOnly, SwappedStart, OldCell, Endless, FixedFile],
        probes: &samples::MOUSE_PROBES,
        samples: &samples::MOUSE,
        generated: generated(),
    }
}

fn generated() -> Vec<GeneratedMaze> {
    let rows = [7, 7, 9, 11, 14, 9, 18, 15, 23, 25];
    let columns = [7, 15, 12, 11, 9, 25, 17, 31, 13, 31];
    let maze = |(rows, columns)| GeneratedMaze { size: Size { rows, columns }, start_column: None };
    rows.into_iter().zip(columns).map(maze).collect()
}
