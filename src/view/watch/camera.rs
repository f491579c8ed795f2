//! Which part of a maze is in view, when it is larger than the window.
//!
//! The view stays still until the walker would leave it. A search's visits jump all over its
//! frontier, so the view follows those only when there is no more to see where it is.

use std::time::{Duration, Instant};

use super::board::Board;
use super::player::{Playback, Player};
use crate::grid::{Position, Size};
use crate::view::replay::Replay;
use crate::walk::Event;

/// While a search plays by itself, this gives the eye time to settle.
const WAIT_BETWEEN_MOVES: Duration = Duration::from_millis(1500);
/// A search that makes this many visits in a chain, each beside the last, is worth following.
const CHAIN: usize = 12;

/// In tiles.
#[derive(Clone, Copy)]
pub struct View {
    pub corner: Position,
    pub size: Size,
}

impl View {
    pub fn contains(self, Position { row, column }: Position) -> bool {
        let row = row.wrapping_sub(self.corner.row);
        self.size.contains(Position { row, column: column.wrapping_sub(self.corner.column) })
    }
}

#[derive(Default)]
pub struct Camera {
    top: usize,
    left: usize,
    last_moved: Option<Instant>,
}

impl Camera {
    pub fn follow(&mut self, player: &Player, size: Size) -> View {
        let replay = &player.replay;
        let board = Board { scene: &replay.scene };
        let view = self.view(board, size);
        let focus = replay.last_event.map_or(replay.scene.walker.position, Event::position);
        let focus = board.place_of(focus);
        let is_visit = matches!(replay.last_event, Some(Event::Visit(_))) && !replay.is_at_end();
        let is_settling = player.playback == Playback::Playing
            && self.last_moved.is_some_and(|then| then.elapsed() < WAIT_BETWEEN_MOVES);
        if view.contains(focus) || is_visit && (is_settling || !has_left(replay, board, view)) {
            return view;
        }
        self.top = scrolled(view.corner.row, size.rows, focus.row);
        self.left = scrolled(view.corner.column, size.columns, focus.column);
        self.last_moved = Some(Instant::now());
        self.view(board, size)
    }

    fn view(&self, board: Board, size: Size) -> View {
        let row = self.top.min(board.size().rows - size.rows);
        let column = self.left.min(board.size().columns - size.columns);
        View { corner: Position { row, column }, size }
    }
}

/// Whether a search, whose current cell is out of view, now carries on somewhere else.
fn has_left(replay: &Replay, board: Board, view: View) -> bool {
    let is_in_view = |cell| view.contains(board.place_of(cell));
    let from = |back: usize| replay.recording.visits_after(replay.shown.saturating_sub(back));
    let is_beside = |(one, next): (Position, Position)| one.manhattan_distance(next) == 1;

    let has_walked_out =
        from(2).zip(from(1)).take(1).any(|pair| is_in_view(pair.0) && is_beside(pair));
    let starts_a_chain = from(1).zip(from(0)).take(CHAIN).all(is_beside);
    let comes_back_soon = from(0).take(replay.scene.counts.frontier + CHAIN).any(is_in_view);
    has_walked_out || starts_a_chain || !comes_back_soon
}

/// Puts the focus in the middle if it is outside, so that the next move is a long way off.
fn scrolled(first: usize, length: usize, focus: usize) -> usize {
    if (first..first + length).contains(&focus) { first } else { focus.saturating_sub(length / 2) }
}
