//! A lab that a teacher describes in TOML. `docs/labs.md` lists the keys.

mod answer;
mod ends;
mod error;
mod maze;
mod run;

use serde::Deserialize;

pub use error::LabFileError;

use super::answer_form::AnswerForm;
use super::definition::{Lab, StartMark, Symbols};
use super::maze_form::MazeForm;
use super::mistake::Mistake;
use crate::grid::Direction;
use crate::view::route::Notation;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    #[serde(default)]
    maze: maze::Keys,
    #[serde(default)]
    run: run::Keys,
    answer: toml::Spanned<answer::Keys>,
}

/// `name` is how the user named the file.
pub fn parse(name: &str, text: &str) -> Result<Lab, LabFileError> {
    let keys: Keys = toml::from_str(text)?;
    let maze = keys.maze.to_form()?;
    let run = keys.run.to_form()?;
    ends::check(&keys.maze, &maze, &run)?;

    let (span, keys) = (keys.answer.span(), keys.answer.into_inner());
    let answer = keys.to_form(span, &maze)?;
    let says_north =
        matches!(answer, AnswerForm::Moves { notation: Notation::Compass | Notation::Turns, .. });
    Ok(Lab {
        name: name.to_owned(),
        walker: "program",
        direction_name: if says_north { Direction::compass_name } else { Direction::page_name },
        format: None,
        symbols: symbols_for_reports(&maze, &answer),
        rule: keys.rule()?,
        no_route: keys.no_route()?,
        message: keys.message(),
        maze,
        run,
        answer,
        main_classes: ["MazeSolver", "Maze"],
        start_mark: StartMark::Optional,
        mistakes: &[Mistake::NoMessage, Mistake::MessageTypo, Mistake::Endless],
        probes: &[],
        samples: &[],
        generated: Vec::new(),
    })
}

/// A report draws one character a cell: the lab's own, where it can.
fn symbols_for_reports(maze: &MazeForm, answer: &AnswerForm) -> Symbols {
    let single = |text: &str| text.parse::<char>().ok().filter(|c| c.is_ascii() && !c.is_control());
    let (wall, floor) = single(&maze.wall).zip(single(&maze.floor)).unwrap_or(('#', ' '));
    let own_mark = match answer {
        AnswerForm::Marks(marks) => marks.route.first().copied().filter(char::is_ascii_graphic),
        _ => None,
    };
    let marks =
        own_mark.into_iter().chain(['*', '+', '@']).filter(|mark| ![wall, floor].contains(mark));
    Symbols {
        wall,
        floor,
        goal: None,
        marks: marks.take(1).collect(),
        walker: None,
        separator: (!maze.separator.is_empty()).then_some(' '),
    }
}
