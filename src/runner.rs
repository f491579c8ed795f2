//! The loop that runs a maze, and the rat lab's printout.

use std::io::{self, Write};

use crate::grid::{Pose, Position, parse};
use crate::walk::{CellState, Outcome, RunState, RunSummary, Step, Strategy, Trail};

/// What the rat leaves on every cell that it enters.
pub const DROPPING: char = '*';
/// The rat itself, on the cell where the run ended.
pub const RAT: char = '&';
pub const MUNCH: &str = "Munch! Munch! Munch!";

/// Takes one step after another until the walker stands on a goal, or its strategy gives up.
///
/// The walker is the rat or the mouse, and the strategy is its rule. The trail is a copy of the
/// maze that can be marked. `watch` is told of each step, so that the run can be shown later.
pub fn run(
    strategy: &mut impl Strategy,
    start: Pose,
    trail: &mut Trail,
    mut watch: impl FnMut(Step),
) -> RunSummary {
    let mut state = RunState::new(start);
    trail.drop_mark(start);

    while !trail[state.position()].is_goal() {
        let step = match strategy.step(trail) {
            Ok(step) => step,
            Err(outcome) => return state.summary(outcome, trail),
        };
        state.take(step);
        trail.drop_mark(step.pose());
        watch(step);
    }
    state.summary(Outcome::Reached, trail)
}

/// Prints what the handout asks for: the message, then the maze with the rat's marks.
pub fn print(trail: &Trail, summary: &RunSummary, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", message(summary))?;
    writeln!(out)?;
    writeln!(out, "Maze:")?;
    for row in 0..trail.size().rows {
        print_row(trail, row, summary.end.position, out)?;
    }
    Ok(())
}

pub fn message(summary: &RunSummary) -> String {
    match summary.outcome {
        Outcome::Reached => MUNCH.to_owned(),
        Outcome::Stuck => format!("The rat is stuck at {}.", summary.end.position),
        Outcome::Looping => "The rat is going round in circles.".to_owned(),
        Outcome::Unreachable => "There is no way to the cheese.".to_owned(),
    }
}

/// Each cell takes two bytes: its symbol, and a space. The last space becomes the line's end.
fn print_row(trail: &Trail, row: usize, rat: Position, out: &mut dyn Write) -> io::Result<()> {
    let cells = trail.row(row).iter();
    let mut line: Vec<u8> = cells.flat_map(|&cell| [symbol(cell) as u8, b' ']).collect();
    if row == rat.row {
        line[2 * rat.column] = RAT as u8;
    }
    line.pop();
    line.push(b'\n');
    out.write_all(&line)
}

fn symbol(cell: CellState) -> char {
    if cell.is_wall() {
        parse::WALL
    } else if cell.is_marked() {
        DROPPING
    } else if cell.is_goal() {
        parse::CHEESE
    } else {
        parse::OPEN
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rat::Rat;

    /// What a rat's run through the maze prints, a line at a time.
    fn printout(file: &str) -> Vec<String> {
        let maze = parse::parse(file).unwrap();
        let mut trail = Trail::new(&maze).unwrap();
        let mut rat = Rat::new(maze.start().position);
        let summary = run(&mut rat, maze.start(), &mut trail, |_step| {});

        let mut out = Vec::new();
        print(&trail, &summary, &mut out).unwrap();
        String::from_utf8(out).unwrap().lines().map(str::to_owned).collect()
    }

    #[test]
    fn the_rat_leaves_droppings_and_sits_on_the_cheese() {
        let lines = printout(
            "4
             H H H H
             H X D H
             H X X H
             H X H H",
        );
        assert_eq!(lines[..3], ["Munch! Munch! Munch!", "", "Maze:"]);
        assert_eq!(lines[3], "H H H H");
        assert_eq!(lines[4], "H * & H");
        assert_eq!(lines[5], "H * X H");
        assert_eq!(lines[6], "H * H H");
    }

    #[test]
    fn a_cornered_rat_stops_where_it_is() {
        let lines = printout(
            "4
             H H H H
             H X H H
             H X D H
             H X H H",
        );
        assert_eq!(lines[0], "The rat is stuck at row 1 column 1.");
        assert_eq!(lines[4], "H & H H");
        assert_eq!(lines[5], "H * D H");
    }
}
