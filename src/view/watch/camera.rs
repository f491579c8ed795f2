//! Which part of a maze is in view, when it is larger than the window.

use std::time::{Duration, Instant};

use super::player::{Playback, Player};
use crate::grid::{Position, Size};
use crate::walk::Event;

/// A search's visits jump about its frontier, and the view would shake if it followed each one.
const WAIT_BETWEEN_MOVES: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Camera {
    top: usize,
    left: usize,
    last_moved: Option<Instant>,
}

impl Camera {
    /// Gives the top left cell in view.
    pub fn follow(&mut self, player: &Player, view: Size) -> Position {
        let replay = &player.replay;
        let maze = replay.scene.maze.size();
        let has_just_moved =
            self.last_moved.is_some_and(|then| then.elapsed() < WAIT_BETWEEN_MOVES);
        let focus = match replay.last_event {
            Some(Event::Visit(_))
                if has_just_moved
                    && player.playback == Playback::Playing
                    && !replay.is_at_end() =>
            {
                None
            }
            Some(Event::Visit(position)) => Some(position),
            _ => Some(replay.scene.walker.position),
        };
        if let Some(focus) = focus {
            self.top = scrolled(self.top, view.rows, focus.row);
            self.left = scrolled(self.left, view.columns, focus.column);
            self.last_moved = Some(Instant::now());
        }
        self.top = self.top.min(maze.rows - view.rows);
        self.left = self.left.min(maze.columns - view.columns);
        Position { row: self.top, column: self.left }
    }
}

/// Scrolls as little as possible, so that the focus stays in the middle half of the view.
fn scrolled(first: usize, length: usize, focus: usize) -> usize {
    let margin = length / 4;
    first.max((focus + margin + 1).saturating_sub(length)).min(focus.saturating_sub(margin))
}
