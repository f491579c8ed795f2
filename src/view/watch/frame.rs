//! One frame of the animation as lines of text: the part of the maze in view, and the status.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};

use super::player::{Playback, Player};
use crate::formats::Format;
use crate::grid::{Cell, Position, Size};
use crate::view::replay::Replay;
use crate::view::report::{self, BAD, ColourMode, FAINT, GOOD, TRAIL};
use crate::walk::Step;

const STATUS_LINES: usize = 2;
/// A character is about half as wide as it is tall.
const CELL_WIDTH: usize = 2;
const VISITED: Style = AnsiColor::Cyan.on_default();
/// A search's visits leap about its frontier; the view would shake if it followed each.
const SEARCH_GLANCE: Duration = Duration::from_millis(1500);

const KEYS: &str = "space pause · ←/→ step · +/- speed · Enter end · q quit";
const LAST_KEYS: &str = "← step back · any other key quits";

/// Exactly one line for each row of the window.
pub fn compose(
    player: &Player,
    format: Format,
    window: Size,
    camera: &mut Camera,
    colours: ColourMode,
) -> Vec<String> {
    let replay = &player.replay;
    let maze = replay.scene.maze.size();
    // Writing in the last column would leave the cursor on it, to be cleared with the line's end.
    let width = window.columns - 1;
    let view = Size {
        rows: maze.rows.min(window.rows.saturating_sub(STATUS_LINES)),
        columns: maze.columns.min(width / CELL_WIDTH),
    };
    let corner = camera.follow(player, view);
    let rows = corner.row..corner.row + view.rows;
    let mut lines: Vec<String> = rows
        .map(|row| maze_line(replay, Position { row, ..corner }, view.columns, colours))
        .collect();

    let fit = |text: &str| text.chars().take(width).collect::<String>();
    let faint = colours.style(FAINT);
    lines.push(fit(&status(player)));
    lines.push(match replay.is_at_end() {
        true => fit(&format!("{} · {LAST_KEYS}", report::headline(format, &replay.summary))),
        false => format!("{faint}{}{faint:#}", fit(KEYS)),
    });
    lines.resize(window.rows, String::new());
    lines
}

fn status(player: &Player) -> String {
    let replay = &player.replay;
    let place = match replay.last_step {
        Some(Step::Visit(position)) => format!("visiting {position}"),
        _ => replay.scene.walker.to_string(),
    };
    let pace = format!("{:.*} steps/s", usize::from(player.pace < 2.0), player.pace);
    let state = match player.playback {
        _ if replay.is_at_end() => "done".to_owned(),
        Playback::Paused => format!("paused · {pace}"),
        Playback::Playing => pace,
    };
    format!("step {}/{} · {place} · {state}", replay.shown, replay.length)
}

fn maze_line(replay: &Replay, first: Position, cells: usize, colours: ColourMode) -> String {
    let mut line = String::new();
    let mut current = Style::new();
    for column in first.column..first.column + cells {
        let Glyph { text, style } = glyph(replay, Position { column, ..first });
        let style = colours.style(style);
        if style != current {
            let _ = write!(line, "{current:#}{style}");
            current = style;
        }
        line += text;
    }
    format!("{line}{current:#}")
}

/// Every kind of cell has characters of its own, so the animation also reads without colour.
struct Glyph {
    text: &'static str,
    style: Style,
}

fn glyph(replay: &Replay, position: Position) -> Glyph {
    let scene = &replay.scene;
    let traces = scene.traces(position);
    let walker_style = match replay.is_at_end() {
        false => TRAIL,
        true if replay.summary.has_reached_a_goal() => GOOD,
        true => BAD,
    };
    let (text, style) = match scene.maze[position] {
        Cell::Wall => ("██", FAINT),
        _ if position == scene.walker.position => {
            (["▲ ", "▶ ", "▼ ", "◀ "][scene.walker.heading as usize], walker_style.invert())
        }
        Cell::Goal => ("◆ ", GOOD),
        _ if position == scene.maze.start().position => ("S ", TRAIL),
        _ if !traces.route().is_empty() => ("● ", TRAIL),
        _ if replay.last_step == Some(Step::Visit(position)) => ("▒▒", VISITED.bold()),
        _ if traces.is_visited() => ("░░", VISITED),
        _ if traces.is_explored() => ("· ", FAINT),
        Cell::Open => ("  ", FAINT),
    };
    Glyph { text, style }
}

/// Which part of a maze larger than the window is in view.
#[derive(Default)]
pub struct Camera {
    top: usize,
    left: usize,
    last_glance: Option<Instant>,
}

impl Camera {
    /// Gives the top left cell in view.
    fn follow(&mut self, player: &Player, view: Size) -> Position {
        let replay = &player.replay;
        let maze = replay.scene.maze.size();
        let has_just_looked = self.last_glance.is_some_and(|then| then.elapsed() < SEARCH_GLANCE);
        let focus = match replay.last_step {
            Some(Step::Visit(_))
                if has_just_looked
                    && player.playback == Playback::Playing
                    && !replay.is_at_end() =>
            {
                None
            }
            Some(Step::Visit(position)) => Some(position),
            _ => Some(replay.scene.walker.position),
        };
        if let Some(focus) = focus {
            self.top = scrolled(self.top, view.rows, focus.row);
            self.left = scrolled(self.left, view.columns, focus.column);
            self.last_glance = Some(Instant::now());
        }
        self.top = self.top.min(maze.rows - view.rows);
        self.left = self.left.min(maze.columns - view.columns);
        Position { row: self.top, column: self.left }
    }
}

/// The least move of a view's first index that keeps the focus out of its outer quarters.
fn scrolled(first: usize, length: usize, focus: usize) -> usize {
    let margin = length / 4;
    first.max((focus + margin + 1).saturating_sub(length)).min(focus.saturating_sub(margin))
}
