//! Which step to show now, given the clock and the keys.

use std::ops::ControlFlow;
use std::time::Instant;

use crate::view::replay::Replay;

/// In steps a second: slow enough to follow. A long run goes faster, to end in `MOST_SECONDS`.
const USUAL_SPEED: f64 = 6.0;
const MOST_SECONDS: f64 = 30.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Playback {
    Playing,
    Paused,
}

#[derive(Clone, Copy)]
pub enum Key {
    TogglePause,
    StepForward,
    StepBack,
    Faster,
    Slower,
    SkipToEnd,
    Quit,
    Other,
}

pub struct Player<'a> {
    pub replay: Replay<'a>,
    pub playback: Playback,
    /// In steps a second.
    pub speed: f64,
    /// How many steps should be showing. It has a fraction, since time passes between steps.
    progress: f64,
    last_tick: Instant,
}

impl<'a> Player<'a> {
    pub fn new(replay: Replay<'a>, playback: Playback) -> Self {
        let speed = (replay.length() as f64 / MOST_SECONDS).max(USUAL_SPEED);
        Player { replay, playback, speed, progress: 0.0, last_tick: Instant::now() }
    }

    pub fn catch_up(&mut self) {
        let elapsed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed();
        if self.playback == Playback::Playing {
            self.move_by(elapsed.as_secs_f64() * self.speed);
        }
        self.replay.seek(self.progress as usize);
    }

    /// After a suspension, the animation goes on from where it was.
    pub fn forget_the_time_away(&mut self) {
        self.last_tick = Instant::now();
    }

    /// Breaks when the user is done. On the last frame that is any key but an arrow.
    pub fn handle_key(&mut self, key: Key) -> ControlFlow<()> {
        let length = self.replay.length() as f64;
        match key {
            Key::StepForward => self.step_by(1.0),
            Key::StepBack => self.step_by(-1.0),
            Key::Quit => return ControlFlow::Break(()),
            _ if self.progress >= length => return ControlFlow::Break(()),
            Key::TogglePause => {
                let is_paused = self.playback == Playback::Paused;
                self.playback = if is_paused { Playback::Playing } else { Playback::Paused };
            }
            Key::Faster => self.speed = (self.speed * 2.0).min(length.max(100.0)),
            Key::Slower => self.speed = (self.speed / 2.0).max(0.5),
            Key::SkipToEnd => self.progress = length,
            Key::Other => {}
        }
        ControlFlow::Continue(())
    }

    fn step_by(&mut self, steps: f64) {
        self.playback = Playback::Paused;
        self.progress = self.progress.floor();
        self.move_by(steps);
    }

    fn move_by(&mut self, steps: f64) {
        self.progress = (self.progress + steps).clamp(0.0, self.replay.length() as f64);
    }
}
