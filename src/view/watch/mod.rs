//! A run, animated in the terminal: which step to show, given the clock and the keys.

mod board;
mod frame;
pub mod play;
mod screen;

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
use frame::{Footer, Message, ScreenFrame};
use screen::Interactive;
pub use screen::run;

/// In steps a second: slow enough to follow. A long run goes faster, to end in `MOST_SECONDS`.
const USUAL_SPEED: f64 = 6.0;
const MOST_SECONDS: f64 = 30.0;
/// While a search plays by itself, the view scrolls no more often than this.
const WAIT_BETWEEN_SCROLLS: Duration = Duration::from_millis(1500);
/// The view scrolls after a search that makes this many visits in a chain, each beside the last.
const CHAIN: usize = 12;

const CONTROLS: &str = "space pause · ←/→ step · +/- speed · Enter end · q quit";
const LAST_CONTROLS: &str = "← step back · any other key quits";

pub struct Animation<'a> {
    pub is_paused: bool,
    replay: Replay<'a>,
    format: Format,
    colours: ColourMode,
    /// In steps a second.
    speed: f64,
    /// How many steps should be showing. It has a fraction, since time passes between steps.
    progress: f64,
    last_drawn: Instant,
    /// The top left tile in view.
    corner: Position,
    last_scrolled: Option<Instant>,
}

impl<'a> Animation<'a> {
    pub fn new(
        replay: Replay<'a>,
        format: Format,
        speed: Option<f64>,
        colours: ColourMode,
    ) -> Self {
        Animation {
            is_paused: false,
            speed: speed.unwrap_or((replay.length() as f64 / MOST_SECONDS).max(USUAL_SPEED)),
            replay,
            format,
            colours,
            progress: 0.0,
            last_drawn: Instant::now(),
            corner: Position::default(),
            last_scrolled: None,
        }
    }

    fn step_by(&mut self, steps: f64) {
        self.is_paused = true;
        self.progress = (self.progress.floor() + steps).clamp(0.0, self.replay.length() as f64);
    }

    fn footer(&self, frame: &ScreenFrame) -> Footer {
        let replay = &self.replay;
        let message = match explain::giving_up(replay).or_else(|| explain::last_event(replay)) {
            Some(explanation) => Message::Reason(explanation),
            None if replay.shown == 0 => Message::Plain(String::new()),
            None => Message::Plain("walking the route that the search found".to_owned()),
        };
        let is_over = replay.is_at_end();
        let controls = match is_over {
            true => format!("{} · {LAST_CONTROLS}", report::headline(self.format, &replay.summary)),
            false => CONTROLS.to_owned(),
        };
        Footer { status: self.status(frame), message, controls, steps: replay.shown, is_over }
    }

    fn status(&self, frame: &ScreenFrame) -> String {
        let Animation { replay, speed, .. } = self;
        let place = match replay.last_event {
            Some(Event::Visit(visit)) if frame.shows(visit.position) => {
                format!("visiting {}", visit.position)
            }
            Some(Event::Visit(visit)) => format!("{}, out of view", visit.position),
            _ => replay.scene.walker.to_string(),
        };
        let shows_tenths = *speed < 2.0 || *speed < USUAL_SPEED && speed.fract() > 0.0;
        let speed = format!("{speed:.*} steps/s", usize::from(shows_tenths));
        let pause = if self.is_paused { "paused · " } else { "" };
        let state = if replay.is_at_end() { "done".to_owned() } else { format!("{pause}{speed}") };
        let name = replay.config.name;
        format!("{name} · step {}/{} · {place} · {state}", replay.shown, replay.length())
    }

    /// The view keeps still until the walker would leave it. A search's visits jump all over its
    /// frontier, so the view follows those only when there is no more to see where it is.
    fn may_scroll(&self, frame: &ScreenFrame) -> bool {
        let replay = &self.replay;
        let is_visit = matches!(replay.last_event, Some(Event::Visit(_))) && !replay.is_at_end();
        let is_too_soon =
            self.last_scrolled.is_some_and(|then| then.elapsed() < WAIT_BETWEEN_SCROLLS);
        !is_visit || (self.is_paused || !is_too_soon) && has_left(replay, frame)
    }
}

impl Interactive for Animation<'_> {
    fn draw(&mut self, window: Size) -> Vec<String> {
        let elapsed = std::mem::replace(&mut self.last_drawn, Instant::now()).elapsed();
        if !self.is_paused {
            let steps = elapsed.as_secs_f64() * self.speed;
            self.progress = (self.progress + steps).min(self.replay.length() as f64);
        }
        self.replay.seek(self.progress as usize);

        let replay = &self.replay;
        let walker = match replay.is_at_end() {
            false => TRAIL,
            true if replay.summary.has_reached_a_goal() => GOOD,
            true => BAD,
        };
        let board = Board { scene: &replay.scene, walker };
        let mut frame = ScreenFrame::new(board, window, self.corner, self.colours);
        let focus = replay.last_event.map_or(replay.scene.walker.position, Event::position);
        if !frame.shows(focus) && self.may_scroll(&frame) {
            frame.scroll_to(focus);
            (self.corner, self.last_scrolled) = (frame.corner, Some(Instant::now()));
        }
        frame.lines(self.footer(&frame))
    }

    /// On the last frame, any key but an arrow quits.
    fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        let length = self.replay.length() as f64;
        match key {
            KeyCode::Right | KeyCode::Down => self.step_by(1.0),
            KeyCode::Left | KeyCode::Up => self.step_by(-1.0),
            _ if self.progress >= length => return ControlFlow::Break(()),
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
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

/// Whether a search, whose current cell is out of view, has left the view for some time: it walked
/// out of it, or it follows one path from here, or none of its next visits is in view.
fn has_left(replay: &Replay, frame: &ScreenFrame) -> bool {
    let is_in_view = |cell| frame.shows(cell);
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
            let replay = Replay::explained(&maze, &run).unwrap();
            let mut animation = Animation::new(replay, Format::Text, None, ColourMode::Colour);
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
