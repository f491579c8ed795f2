//! A run, animated in the terminal: which step to show, given the clock and the keys.

mod board;
mod frame;
pub mod play;
mod screen;

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

use super::colour::{BAD, ColourMode, GOOD, TRAIL};
use super::replay::Replay;
use super::{explain, report};
use crate::formats::Format;
use crate::grid::{Position, Size};
use crate::walk::Event;
use board::Board;
use frame::{Footer, Message, ScreenFrame, View};
use screen::Interactive;

/// In steps a second: slow enough to follow. A long run goes faster, to end in `MOST_SECONDS`.
const USUAL_SPEED: f64 = 6.0;
const MOST_SECONDS: f64 = 30.0;
/// While a search plays by itself, the view scrolls no more often than this.
const WAIT_BETWEEN_SCROLLS: Duration = Duration::from_millis(1500);
/// The view scrolls after a search that makes this many visits in a chain, each beside the last.
const CHAIN: usize = 12;

const CONTROLS: &str = "space pause · ←/→ step · +/- speed · Enter end · q quit";
const LAST_CONTROLS: &str = "← step back · any other key quits";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Playback {
    Playing,
    Paused,
}

/// Returns when the user quits, or presses a key on the last frame. Stdout must be a terminal.
pub fn watch(
    replay: Replay,
    format: Format,
    playback: Playback,
    speed: Option<f64>,
    colours: ColourMode,
) -> io::Result<()> {
    let usual = Animation::new(replay, format, playback, colours);
    screen::run(&mut Animation { speed: speed.unwrap_or(usual.speed), ..usual })
}

struct Animation<'a> {
    replay: Replay<'a>,
    format: Format,
    colours: ColourMode,
    playback: Playback,
    /// In steps a second.
    speed: f64,
    /// How many steps should be showing. It has a fraction, since time passes between steps.
    progress: f64,
    last_drawn: Instant,
    camera: Camera,
}

impl Interactive for Animation<'_> {
    fn draw(&mut self, window: Size) -> Vec<String> {
        let elapsed = std::mem::replace(&mut self.last_drawn, Instant::now()).elapsed();
        if self.playback == Playback::Playing {
            self.move_by(elapsed.as_secs_f64() * self.speed);
        }
        self.replay.seek(self.progress as usize);

        let replay = &self.replay;
        let board = Board { scene: &replay.scene };
        let frame = ScreenFrame::new(board, window, self.colours);
        let view = frame.tiles_in_view.map(|size| self.camera.follow(replay, size, self.playback));
        let walker = match replay.is_at_end() {
            false => TRAIL,
            true if replay.summary.has_reached_a_goal() => GOOD,
            true => BAD,
        };
        let is_in_view = |cell| view.is_none_or(|view| view.contains(board.place_of(cell)));
        frame.lines(view, walker, self.footer(is_in_view))
    }

    /// On the last frame, any key but an arrow quits.
    fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        let length = self.replay.length() as f64;
        match key {
            KeyCode::Right | KeyCode::Down => self.step_by(1.0),
            KeyCode::Left | KeyCode::Up => self.step_by(-1.0),
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return ControlFlow::Break(()),
            _ if self.progress >= length => return ControlFlow::Break(()),
            KeyCode::Char(' ') => {
                let is_paused = self.playback == Playback::Paused;
                self.playback = if is_paused { Playback::Playing } else { Playback::Paused };
            }
            KeyCode::Char('+' | '=') => {
                self.speed = (self.speed * 2.0).min(length.max(100.0).max(self.speed))
            }
            KeyCode::Char('-' | '_') => self.speed = (self.speed / 2.0).max(self.speed.min(0.5)),
            KeyCode::Enter => self.progress = length,
            _ => {}
        }
        ControlFlow::Continue(())
    }

    /// The time spent suspended does not count.
    fn resume(&mut self) {
        self.last_drawn = Instant::now();
    }
}

impl<'a> Animation<'a> {
    fn new(replay: Replay<'a>, format: Format, playback: Playback, colours: ColourMode) -> Self {
        let speed = (replay.length() as f64 / MOST_SECONDS).max(USUAL_SPEED);
        let (last_drawn, camera) = (Instant::now(), Camera::default());
        Animation { replay, format, colours, playback, speed, progress: 0.0, last_drawn, camera }
    }

    fn step_by(&mut self, steps: f64) {
        self.playback = Playback::Paused;
        self.progress = self.progress.floor();
        self.move_by(steps);
    }

    fn move_by(&mut self, steps: f64) {
        self.progress = (self.progress + steps).clamp(0.0, self.replay.length() as f64);
    }

    fn footer(&self, is_in_view: impl Fn(Position) -> bool) -> Footer {
        let replay = &self.replay;
        let message = match explain::giving_up(replay).or_else(|| explain::last_event(replay)) {
            Some(explanation) => Message::Reason(explanation),
            None if replay.shown > 0 => {
                Message::Plain("walking the route that the search found".to_owned())
            }
            None => Message::Plain(String::new()),
        };
        let is_over = replay.is_at_end();
        let controls = match is_over {
            true => format!("{} · {LAST_CONTROLS}", report::headline(self.format, &replay.summary)),
            false => CONTROLS.to_owned(),
        };
        Footer { status: self.status(is_in_view), message, controls, steps: replay.shown, is_over }
    }

    fn status(&self, is_in_view: impl Fn(Position) -> bool) -> String {
        let Animation { replay, speed, playback, .. } = self;
        let place = match replay.last_event {
            Some(Event::Visit(visit)) if is_in_view(visit.position) => {
                format!("visiting {}", visit.position)
            }
            Some(Event::Visit(visit)) => format!("{}, out of view", visit.position),
            _ => replay.scene.walker.to_string(),
        };
        let shows_tenths = *speed < 2.0 || *speed < USUAL_SPEED && speed.fract() > 0.0;
        let speed = format!("{speed:.*} steps/s", usize::from(shows_tenths));
        let state = match playback {
            _ if replay.is_at_end() => "done".to_owned(),
            Playback::Paused => format!("paused · {speed}"),
            Playback::Playing => speed,
        };
        let name = replay.config.name;
        format!("{name} · step {}/{} · {place} · {state}", replay.shown, replay.length())
    }
}

/// Keeps the view still until the walker would leave it. A search's visits jump all over its
/// frontier, so the view follows those only when there is no more to see where it is.
#[derive(Default)]
struct Camera {
    corner: Position,
    last_scrolled: Option<Instant>,
}

impl Camera {
    fn follow(&mut self, replay: &Replay, size: Size, playback: Playback) -> View {
        let board = Board { scene: &replay.scene };
        let view = View::new(self.corner, size, board);
        let focus = replay.last_event.map_or(replay.scene.walker.position, Event::position);
        let focus = board.place_of(focus);
        let is_visit = matches!(replay.last_event, Some(Event::Visit(_))) && !replay.is_at_end();
        let is_too_soon = playback == Playback::Playing
            && self.last_scrolled.is_some_and(|then| then.elapsed() < WAIT_BETWEEN_SCROLLS);
        if view.contains(focus) || is_visit && (is_too_soon || !has_left(replay, board, view)) {
            return view;
        }
        let view = view.scrolled_to(focus, board);
        *self = Camera { corner: view.corner, last_scrolled: Some(Instant::now()) };
        view
    }
}

/// Whether a search, whose current cell is out of view, has left the view for some time: it walked
/// out of it, or it follows one path from here, or none of its next visits is in view.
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

#[cfg(test)]
mod tests {
    use clap::ValueEnum;
    use proptest::prelude::*;

    use super::*;
    use crate::grid::{Maze, rooms};
    use crate::strategies::{self, StrategyName};
    use crate::support::arbitrary::seeded;
    use crate::walk::Keep;

    fn any_maze() -> impl Strategy<Value = Maze> {
        let drawn = |cells: String| {
            Maze::drawn(&Vec::from_iter((0..cells.len()).step_by(7).map(|at| &cells[at..][..7])))
        };
        let with_costs = "[.#7]{10}S[.#7]{23}E".prop_map(drawn);
        let with_rooms = "[#]{8}S[.#]\\.[.#]\\.##[.#]#[.#]#[.#]##\\.[.#]\\.[.#]E[#]{8}"
            .prop_map(move |cells| rooms::from_grid(&drawn(cells)).unwrap());
        prop_oneof![with_costs, with_rooms]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: seeded().cases / 6, ..seeded() })]

        #[test]
        fn a_frame_fits_any_window(
            maze in any_maze(),
            name in prop::sample::select(StrategyName::value_variants()),
            (rows, columns, events) in (1..12usize, prop_oneof![1..20usize, 60..90usize], 0..30usize),
        ) {
            let run = strategies::run(&maze, name, Keep::Reasons).unwrap();
            let replay = Replay::new(&maze, &run).unwrap();
            let mut animation = Animation::new(replay, Format::Text, Playback::Paused, ColourMode::Colour);
            animation.step_by(events as f64);
            let lines = animation.draw(Size { rows, columns });
            prop_assert_eq!(lines.len(), rows);
            for line in lines {
                let shown = anstream::adapter::strip_str(&line).to_string();
                prop_assert!(shown.chars().count() < columns, "{}", shown);
            }
        }
    }
}
