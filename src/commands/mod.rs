//! One file for each command, with its options, and what the commands share.

pub mod check;
pub mod compare;
pub mod completions;
pub mod convert;
mod dialogue;
pub mod generate;
pub mod grade;
mod input;
mod maze_set;
mod refusal;
mod retry;
pub mod run;
mod summary;
mod teachers_mazes;

use std::path::Path;

use crate::console::{self, Refusal};
use crate::grid::format::{MazeFile, Style};
use crate::view::picture::{Picture, Still};

/// A command's answer, as an exit code. The worse is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    Yes = 0,
    /// The input was fine, and the answer is no.
    No = 1,
    /// Bad usage, or a file that can't be read or written.
    Trouble = 2,
}

impl Answer {
    fn yes_if(condition: bool) -> Self {
        if condition { Answer::Yes } else { Answer::No }
    }
}

/// When a text maze has no way through, the wrong symbol may have been taken for its wall.
fn note_the_wall(file: &MazeFile) {
    if let Style::Text(legend) = &file.style {
        console::note(format!("{} was taken for wall; --wall names another", legend.walls()));
    }
}

/// The kind of picture that `-o` asks for, where there is a maze but no run to animate.
fn still_named_by(path: Option<&Path>) -> Result<Option<Still>, Refusal> {
    match path.and_then(Picture::named_by) {
        None => Ok(None),
        Some(Picture::Still(still)) => Ok(Some(still)),
        Some(Picture::Gif) => Err(Refusal::new(
            "a GIF shows a run, and this is only a maze",
            "name a .svg or .png file, or animate it with `maze-runner FILE -o run.gif`",
        )),
    }
}
