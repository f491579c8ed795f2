//! The rat lab and the mouse lab, as their handouts set them.

use super::Mistake::*;
use super::{
    AnswerForm, EndPlace, GeneratedMaze, Lab, LabName, MazeForm, Rule, RunForm, WantedAnswer,
};
use super::{StartMark, Symbols, Template, samples};
use crate::formats::{Format, mouse};
use crate::grid::{Direction, Size, parse};
use crate::runner;
use crate::strategies::StrategyName;

impl LabName {
    pub fn lab(self) -> Lab {
        match self {
            LabName::Rat => rat(),
            LabName::Mouse => mouse(),
        }
    }
}

fn rat() -> Lab {
    // The samples are 8, 15 and 7 wide and start in columns 1, 9 and 3. Each of those sizes comes
    // again with another start, and each start with another size, to tell which a program assumes.
    let sides = [7, 7, 8, 8, 11, 15, 15, 21, 31];
    let start_columns = [1, 5, 1, 6, 9, 3, 13, 9, 15];
    let generated =
        |(side, column)| GeneratedMaze { size: Size::square(side), start_column: Some(column) };
    Lab {
        name: "rat".to_owned(),
        maze: MazeForm {
            template: Template::fixed("{rows}\n{grid}"),
            wall: parse::WALL.into(),
            floor: parse::OPEN.into(),
            start: parse::OPEN.into(),
            goal: parse::CHEESE.into(),
            separator: " ".into(),
            start_at: EndPlace::South,
            is_square: true,
            ..MazeForm::default()
        },
        run: RunForm { stdin: Some(Template::fixed("{}")), ..RunForm::default() },
        answers: vec![WantedAnswer { form: AnswerForm::ExactMaze, is_in_file: false }],
        tests: Vec::new(),
        allows_backwards: false,
        rule: Rule::Strategy(StrategyName::StrictRat.into()),
        no_route: None,
        message: Some(runner::MUNCH.to_owned()),
        walker: "rat",
        direction_name: Direction::page_name,
        format: Some(Format::Rat),
        symbols: Symbols {
            wall: parse::WALL,
            floor: parse::OPEN,
            goal: Some(parse::CHEESE),
            marks: vec![runner::DROPPING],
            walker: Some(runner::RAT),
            separator: Some(' '),
        },
        main_classes: ["Maze", "MazeSolver"],
        start_mark: StartMark::Required,
        mistakes: &[
            Order,
            Shortest,
            EarlyCheese,
            NoStart,
            NoAmpersand,
            NoMessage,
            MessageTypo,
            MisplacedAmpersand,
            MissingRows,
            Transposed,
            FixedSize,
            FixedStart,
            SamplesOnly,
            Endless,
            FixedFile,
        ],
        probes: &samples::RAT_PROBES,
        samples: &samples::RAT,
        generated: sides.into_iter().zip(start_columns).map(generated).collect(),
    }
}

fn mouse() -> Lab {
    let rows = [7, 7, 9, 11, 14, 9, 18, 15, 23, 25];
    let columns = [7, 15, 12, 11, 9, 25, 17, 31, 13, 31];
    let generated =
        |(rows, columns)| GeneratedMaze { size: Size { rows, columns }, start_column: None };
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
            goal_at: EndPlace::AnySide,
            ..MazeForm::default()
        },
        run: RunForm { arguments: vec![Template::fixed("{}")], ..RunForm::default() },
        answers: vec![WantedAnswer { form: AnswerForm::ExactMaze, is_in_file: false }],
        tests: Vec::new(),
        allows_backwards: false,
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
        generated: rows.into_iter().zip(columns).map(generated).collect(),
    }
}
