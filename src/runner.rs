//! The loop that runs a maze, and the rat lab's printout.
//!
//! `cli/` opens the file and `grid/parse.rs` reads it. Then come `run` and `print`, below.

use std::io::{self, Write};

use crate::grid::{Pose, Position, parse};
use crate::walk::{CellState, Outcome, RunState, RunSummary, Step, Strategy, Trail};

/// What the rat leaves on every cell that it enters.
pub const DROPPING: char = '*';
/// The rat itself, on the cell where the run ended.
pub const RAT: char = '&';
pub const MUNCH: &str = "Munch! Munch! Munch!";

/// Takes one step after another, until the rat stands on the goal (the cheese) or gives up.
///
/// - `strategy` is whoever chooses the steps: the `Rat`, or another rule such as the mouse's.
/// - `start` is a pose: a position, and the direction faced there.
/// - `trail` is a copy of the maze on which marks (droppings) can be left.
/// - `watch` is a function that is called after each step, so that the run can be shown later.
pub fn run(
    strategy: &mut impl Strategy,
    start: Pose,
    trail: &mut Trail,
    mut watch: impl FnMut(Step),
) -> RunSummary {
    // It counts the steps, and remembers where the last one ended.
    let mut state = RunState::new(start);
    trail.leave_mark(start);

    while !trail[state.position()].is_goal() {
        let step = match strategy.step(trail) {
            Ok(step) => step,
            Err(outcome) => return state.summary(outcome, trail),
        };
        state.record(step);
        trail.leave_mark(step.pose());
        watch(step);
    }
    state.summary(Outcome::Reached, trail)
}

/// Prints what the handout asks for: the message, then the maze with the rat's marks. `out` is
/// the screen or a file.
pub fn print(trail: &Trail, summary: &RunSummary, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", message(summary))?;
    writeln!(out)?;
    writeln!(out, "Maze:")?;
    for row in 0..trail.size().rows {
        print_row(trail, row, summary.end.position, out)?;
    }
    Ok(())
}

/// The lab's rat either arrives or gets stuck. Only other strategies end in the last two ways.
pub fn message(summary: &RunSummary) -> String {
    match summary.outcome {
        Outcome::Reached => MUNCH.to_owned(),
        Outcome::Stuck => format!("The rat is stuck at {}.", summary.end.position),
        Outcome::Looping => "The rat is going round in circles.".to_owned(),
        Outcome::Unreachable => "There is no way to the cheese.".to_owned(),
    }
}

fn print_row(trail: &Trail, row: usize, rat: Position, out: &mut dyn Write) -> io::Result<()> {
    // For each cell, two characters as bytes: its symbol, and a space.
    let mut pairs: Vec<[u8; 2]> = trail.row(row).iter().map(|&cell| pair(symbol(cell))).collect();
    if row == rat.row {
        pairs[rat.column] = pair(RAT);
    }
    let line = pairs.as_flattened();
    out.write_all(line.trim_ascii_end())?;
    writeln!(out)
}

fn pair(symbol: char) -> [u8; 2] {
    [symbol as u8, b' ']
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
