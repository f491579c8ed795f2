//! The words and the marked maze that tell how a run ended. The maze's format picks both,
//! whatever the strategy.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::formats::{Format, MazeFile, Tile};
use crate::support::memory::{self, Buffer};
use crate::support::text::count;
use crate::walk::{CellState, Trail};
use crate::walk::{Outcome, RunSummary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourMode {
    Plain,
    Colour,
}

/// From the terminal's own sixteen colours, which its theme keeps legible on its background.
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const TRAIL: Style = AnsiColor::Magenta.on_default().bold();
pub const FAINT: Style = Style::new().dimmed();

impl ColourMode {
    /// A style prints its opening code with `{}` and its closing code with `{:#}`.
    pub fn style(self, style: Style) -> Style {
        match self {
            ColourMode::Plain => Style::new(),
            ColourMode::Colour => style,
        }
    }
}

pub fn headline(format: Format, summary: &RunSummary) -> String {
    use Outcome::{Looping, Reached, Stuck, Unreachable};
    let end = summary.end.position;
    match (format, summary.outcome) {
        (Format::Rat, Reached) => "Munch! Munch! Munch!".into(),
        (Format::Rat, Stuck) => format!("The rat is stuck at {end}."),
        (Format::Rat, Looping) => "The rat is going round in circles.".into(),
        (Format::Rat, Unreachable) => "There is no way to the cheese.".into(),
        (Format::Mouse, Reached) => "The mouse found the exit.".into(),
        (Format::Mouse, Stuck) => "The mouse is stuck.".into(),
        (Format::Mouse, Looping) => "The mouse is going round in circles.".into(),
        (Format::Mouse, Unreachable) => "There is no way to the exit.".into(),
        (Format::Text, Reached) => format!("Reached the goal in {}.", count(summary.steps, "step")),
        (Format::Text, Stuck) => format!("Stuck at {end}."),
        (Format::Text, Looping) => "Going round in circles.".into(),
        (Format::Text, Unreachable) => "There is no way to the goal.".into(),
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

pub fn write_maze(
    file: &MazeFile,
    trail: &Trail,
    summary: &RunSummary,
    colours: ColourMode,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (start, end) = (file.maze.start().position, summary.end.position);
    let mut tiles = memory::with_capacity(file.maze.size().columns)?;
    let mut line = Buffer::default();
    for row in 0..file.maze.size().rows {
        tiles.clear();
        tiles.extend(trail.row(row).iter().map(|&ground| tile(ground)));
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
            ColourMode::Colour => file.style.spell_cells(row, &tiles, |tile, text| {
                let style = tile.map_or(Style::new(), colour);
                write!(line, "{style}{text}{style:#}")
            })?,
        }
        writeln!(line)?;
        out.write_all(&line.0)?;
    }
    Ok(())
}

fn tile(ground: CellState) -> Tile {
    if ground.is_wall() {
        Tile::Wall
    } else if ground.is_marked() {
        Tile::Mark
    } else if ground.is_goal() {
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
