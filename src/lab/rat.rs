//! The rat lab.

use super::answer_form::{AnswerForm, Rule};
use super::definition::{GeneratedMaze, Lab, StartMark, Symbols};
use super::maze_form::{EndPlace, MazeForm};
use super::mistake::Mistake::*;
use super::run_form::RunForm;
use super::samples;
use super::template::Template;
use crate::formats::Format;
use crate::grid::{Direction, Size, parse};
use crate::runner;
use crate::strategies::StrategyName;

pub fn lab() -> Lab {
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
            goal_at: EndPlace::Inside,
            has_outer_wall: true,
            has_last_line_end: true,
            is_square: true,
            max_size: 31,
            may_have_loops: true,
            count_from: 0,
        },
        run: RunForm { arguments: Vec::new(), stdin: Some(Template::fixed("{}")), file: None },
        answer: AnswerForm::ExactMaze,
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
