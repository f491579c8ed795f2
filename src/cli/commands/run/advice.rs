//! The notes and hints that follow a run that did not go smoothly.

use crate::cli::{console, input};
use crate::formats::MazeFile;
use crate::grid::Maze;
use crate::strategies::{self, StrategyName};
use crate::support::text::count;
use crate::walk::{Outcome, RunSummary};

pub fn print(file: &MazeFile, strategy: StrategyName, summary: &RunSummary) {
    let is_boxed_in = summary.outcome == Outcome::Unreachable && summary.steps == 0;
    if strategy == StrategyName::Rat
        && let Some(corner) = summary.first_cornered.or(is_boxed_in.then_some(summary.end.position))
    {
        console::note(format!("the rule alone (-s strict-rat) gets stuck at {corner}"));
    }
    match summary.outcome {
        Outcome::Reached => {}
        Outcome::Unreachable => input::note_the_wall(file),
        Outcome::Stuck | Outcome::Looping => say_whether_a_way_exists(&file.maze, strategy),
    }
}

fn say_whether_a_way_exists(maze: &Maze, strategy: StrategyName) {
    match strategies::shortest(maze) {
        Ok(Some(steps)) => {
            let backing_up = match strategy {
                StrategyName::StrictRat => "`-s rat` backs up and gets there, and ",
                _ => "",
            };
            let steps = count(steps, "step");
            console::hint(format!("a way exists: {backing_up}`-s bfs` finds it in {steps}"));
        }
        Ok(None) => console::hint("no way exists, so no strategy can find one"),
        Err(error) => console::note(format!("can't tell whether a way exists: {error}")),
    }
}
