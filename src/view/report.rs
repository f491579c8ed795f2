//! The report on a run: a headline, then the marked maze. The file's format picks both, whatever
//! the strategy.

use std::io::{self, Write};

use anstyle::Style;

use super::colour::{BAD, ColourMode, FAINT, GOOD, TRAIL};
use crate::formats::{Format, MazeFile, Tile};
use crate::mouse::Mouse;
use crate::runner;
use crate::strategies::Run;
use crate::support::memory::{self, Buffer};
use crate::support::text::count;
use crate::walk::{CellState, Outcome, RunSummary};

pub fn write(
    file: &MazeFile,
    run: &Run,
    colours: ColourMode,
    out: &mut dyn Write,
) -> io::Result<()> {
    // For one row's tiles, and its line of plain text.
    memory::require_room(4 * file.maze.size().columns)?;
    if file.format == Format::Rat && colours == ColourMode::Plain && run.summary.cost.is_none() {
        return runner::print(&run.trail, &run.summary, out);
    }
    write_headline(file.format, &run.summary, colours, out)?;
    if file.format == Format::Mouse {
        writeln!(out, "{}", Mouse { pose: run.summary.end })?;
    }
    writeln!(out, "\nMaze:")?;
    write_maze(file, run, colours, out)
}

pub fn headline(format: Format, summary: &RunSummary) -> String {
    let ending = ending(format, summary);
    match (summary.cost, ending.strip_suffix('.')) {
        (None, _) => ending,
        (Some(0), _) if !summary.has_reached_a_goal() => ending,
        (Some(cost), Some(sentence)) if summary.has_reached_a_goal() => {
            format!("{sentence}, at a cost of {cost}.")
        }
        (Some(cost), _) => format!("{ending} The steps came to a cost of {cost}."),
    }
}

fn ending(format: Format, summary: &RunSummary) -> String {
    use Outcome::{Looping, Reached, Stuck, Unreachable};
    match (format, summary.outcome) {
        (Format::Rat, _) => runner::message(summary),
        (Format::Mouse, Reached) => "The mouse found the exit.".into(),
        (Format::Mouse, Stuck) => "The mouse is stuck.".into(),
        (Format::Mouse, Looping) => "The mouse is going round in circles.".into(),
        (Format::Mouse, Unreachable) => "There is no way to the exit.".into(),
        (_, Reached) => format!("Reached the goal in {}.", count(summary.steps, "step")),
        (_, Stuck) => format!("Stuck at {}.", summary.end.position),
        (_, Looping) => "Going round in circles.".into(),
        (_, Unreachable) => "There is no way to the goal.".into(),
    }
}

pub fn write_headline(
    format: Format,
    summary: &RunSummary,
    colours: ColourMode,
    out: &mut dyn Write,
) -> io::Result<()> {
    let style = colours.style(if summary.has_reached_a_goal() { GOOD } else { BAD });
    writeln!(out, "{style}{}{style:#}", headline(format, summary))
}

fn write_maze(
    file: &MazeFile,
    run: &Run,
    colours: ColourMode,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Run { summary, trail, .. } = run;
    let (start, end) = (file.maze.start().position, summary.end.position);
    let mut line = Buffer::default();
    for row in 0..file.maze.size().rows {
        let mut tiles: Vec<Tile> = trail.row(row).iter().map(|&cell| tile(cell)).collect();
        if row == start.row {
            tiles[start.column] = Tile::Start;
        }
        if row == end.row {
            tiles[end.column] =
                if summary.has_reached_a_goal() { Tile::Arrived } else { Tile::Stopped };
        }
        line.0.clear();
        match colours {
            ColourMode::Plain => file.style.spell_row(row, &tiles, &mut line)?,
            ColourMode::Colour => file.style.spell_cells(row, &tiles, &mut |tile, text| {
                let style = tile.map_or(Style::new(), colour);
                write!(line, "{style}{text}{style:#}")
            })?,
        }
        writeln!(line)?;
        out.write_all(&line.0)?;
    }
    Ok(())
}

fn tile(cell: CellState) -> Tile {
    if cell.is_wall() {
        Tile::Wall
    } else if cell.is_marked() {
        Tile::Mark
    } else if cell.is_goal() {
        Tile::Goal
    } else {
        Tile::Open
    }
}

fn colour(tile: Tile) -> Style {
    match tile {
        Tile::Wall => Style::new(),
        Tile::Open => FAINT,
        Tile::Mark => TRAIL,
        Tile::Start => TRAIL.invert(),
        Tile::Goal => GOOD,
        Tile::Arrived => GOOD.invert(),
        Tile::Stopped => BAD.invert(),
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;
    use proptest::prelude::*;

    use super::*;
    use crate::formats::fuzz::any_file;
    use crate::formats::{self, Overrides};
    use crate::strategies::{self, StrategyName};
    use crate::support::arbitrary::seeded;
    use crate::walk::Keep;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_report_on_any_file_is_safe_to_print(bytes in any_file()) {
            // A mutated header may claim a maze that is valid, empty and slow to walk.
            let file = formats::read(&mut &bytes[..], &Overrides::default()).ok();
            let Some(file) = file.filter(|file| file.maze.size().cells() <= 10_000) else {
                return Ok(());
            };
            for &strategy in StrategyName::value_variants() {
                let run = strategies::run(&file.maze, strategy, Keep::Nothing).unwrap();
                let mut out = Vec::new();
                write(&file, &run, ColourMode::Plain, &mut out).unwrap();
                let text = String::from_utf8(out).unwrap();
                prop_assert!(!text.contains(|c: char| c.is_control() && !"\n\t".contains(c)), "{:?}", text);
            }
        }
    }
}
