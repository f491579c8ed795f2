//! The mouse lab.

use super::answer_form::{AnswerForm, Rule};
use super::definition::{GeneratedMaze, Lab, StartMark, Symbols};
use super::maze_form::{EndPlace, MazeForm};
use super::mistake::Mistake::*;
use super::run_form::RunForm;
use super::samples;
use super::template::Template;
use crate::formats::{Format, mouse};
use crate::grid::{Direction, Size};
use crate::strategies::StrategyName;

pub fn lab() -> Lab {
    Lab {
        name: "mouse".to_owned(),
        maze: MazeForm {
            template: Template::fixed(
                "{rows} {columns} {start.row} {start.column} {heading} {goal.row} {goal.column}\n{grid}",
            ),
            wall: mouse::WALL.into(),
            floor: mouse::FLOOR.into(),
            start: mouse::FLOOR.into(),
            goal: mouse::FLOOR.into(),
            separator: String::new(),
            start_at: EndPlace::Inside,
            goal_at: EndPlace::AnySide,
            has_outer_wall: true,
            has_last_line_end: true,
            is_square: false,
            max_size: 31,
            may_have_loops: true,
            count_from: 0,
        },
        run: RunForm { arguments: vec![Template::fixed("{}")], stdin: None, file: None },
        answer: AnswerForm::ExactMaze,
        rule: Rule::Strategy(StrategyName::RightWall.into()),
        no_route: None,
        message: None,
        walker: "mouse",
        direction_name: Direction::compass_name,
        format: Some(Format::Mouse),
        symbols: Symbols {
            wall: mouse::WALL,
            floor: mouse::FLOOR,
            goal: None,
            marks: vec![mouse::CRUMB, ':'],
            walker: None,
            separator: None,
        },
        main_classes: ["MazeSolver", "Maze"],
        start_mark: StartMark::Optional,
        mistakes: &[
            LeftWall,
            TurnOnly,
            SwappedStart,
            OldCell,
            StopsEarly,
            MissingRows,
            Endless,
            FixedFile,
        ],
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
