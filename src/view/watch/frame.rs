//! One frame of the animation as lines of text: the part of the maze in view, and the status.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::camera::Camera;
use super::player::{Playback, Player};
use crate::formats::Format;
use crate::grid::{Cell, Position, Size};
use crate::view::colour::{BAD, ColourMode, FAINT, GOOD, TRAIL};
use crate::view::replay::Replay;
use crate::view::report;
use crate::walk::Event;

const STATUS_LINES: usize = 2;
/// A character is about half as wide as it is tall.
const CELL_WIDTH: usize = 2;
const VISITED: Style = AnsiColor::Cyan.on_default();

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
    let place = match replay.last_event {
        Some(Event::Visit(position)) => format!("visiting {position}"),
        _ => replay.scene.walker.to_string(),
    };
    let speed = format!("{:.*} steps/s", usize::from(player.speed < 2.0), player.speed);
    let state = match player.playback {
        _ if replay.is_at_end() => "done".to_owned(),
        Playback::Paused => format!("paused · {speed}"),
        Playback::Playing => speed,
    };
    format!("step {}/{} · {place} · {state}", replay.shown, replay.length())
}

fn maze_line(replay: &Replay, first: Position, cells: usize, colours: ColourMode) -> String {
    let mut line = String::new();
    let mut current = Style::new();
    for column in first.column..first.column + cells {
        let CellText { text, style } = cell_text(replay, Position { column, ..first });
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
struct CellText {
    text: &'static str,
    style: Style,
}

fn cell_text(replay: &Replay, position: Position) -> CellText {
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
        _ if replay.last_event == Some(Event::Visit(position)) => ("▒▒", VISITED.bold()),
        _ if traces.is_visited() => ("░░", VISITED),
        _ if traces.is_explored() => ("· ", FAINT),
        Cell::Open => ("  ", FAINT),
    };
    CellText { text, style }
}
