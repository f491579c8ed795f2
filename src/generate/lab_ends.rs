//! Where the start and the goal go, in a maze for a lab file.

use anyhow::{Context, Result};

use super::ends::Ends;
use super::random::Random;
use crate::grid::{Direction, Position, Size};
use crate::lab::{EndPlace, Lab, MazeForm};

/// The goal is the farthest of this many tries: mostly far from the start, but not always.
const GOAL_TRIES: usize = 3;

/// `size` has an outer wall. An end is on every `spacing`-th cell inside it, or in a gap beside one.
pub fn choose(form: &MazeForm, size: Size, spacing: usize, random: &mut Random) -> Result<Ends> {
    let mut starts = candidates(form, form.start_at, size, spacing);
    let mut goals = candidates(form, form.goal_at, size, spacing);
    if let [only_goal] = goals[..] {
        starts.retain(|&start| start != only_goal);
    }
    let start = random.choose(starts.into_iter()).context("no cell can hold the start")?;
    goals.retain(|&goal| goal != start);
    let tries = (0..GOAL_TRIES).filter_map(|_| random.choose(goals.iter().copied()));
    let goal = tries
        .max_by_key(|goal| goal.manhattan_distance(start))
        .context("no cell can hold the goal")?;
    Ok(Ends { start: start.headed(Direction::North), goal })
}

fn candidates(form: &MazeForm, place: EndPlace, size: Size, spacing: usize) -> Vec<Position> {
    let is_spaced = |at: &Position| {
        (at.row - 1).is_multiple_of(spacing) && (at.column - 1).is_multiple_of(spacing)
    };
    let inner = size.positions().filter(|&at| !size.is_on_border(at)).filter(is_spaced);
    let at_side = |at: Position, side: Direction| {
        let gap = at.toward(side);
        size.is_on_border(gap).then_some(if form.has_outer_wall { gap } else { at })
    };
    match place {
        EndPlace::Inside => inner.collect(),
        EndPlace::TopLeft => inner.take(1).collect(),
        EndPlace::BottomRight => Vec::from_iter(inner.last()),
        _ => inner
            .flat_map(|at| place.sides().iter().filter_map(move |&side| at_side(at, side)))
            .collect(),
    }
}

/// A start inside faces any way, if the lab tells programs which.
pub fn heading(lab: &Lab, start: Position, size: Size, random: &mut Random) -> Direction {
    if lab.tells_the_heading() && lab.maze.start_at.sides().is_empty() {
        Direction::ALL[random.below(4)]
    } else {
        lab.maze.usual_heading(start, size)
    }
}
