//! Which step is due, given the clock and the keys.

use std::ops::ControlFlow;
use std::time::Instant;

use crate::support::memory::OutOfMemory;
use crate::view::replay::Replay;

/// In steps a second: slow enough to follow. A run too long for that takes `SECONDS`.
const EASY_PACE: f64 = 6.0;
const SECONDS: f64 = 30.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Playback {
    Playing,
    Paused,
}

#[derive(Clone, Copy)]
pub enum Control {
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
    pub pace: f64,
    /// The steps that should be showing, with the part of a step that time has run on.
    due: f64,
    last_tick: Instant,
}

impl<'a> Player<'a> {
    pub fn new(replay: Replay<'a>, playback: Playback) -> Self {
        let pace = (replay.length as f64 / SECONDS).max(EASY_PACE);
        Player { replay, playback, pace, due: 0.0, last_tick: Instant::now() }
    }

    pub fn catch_up(&mut self) -> Result<(), OutOfMemory> {
        let elapsed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed();
        if self.playback == Playback::Playing {
            self.move_by(elapsed.as_secs_f64() * self.pace);
        }
        self.replay.wind_to(self.due as usize)
    }

    /// Breaks when the user is done. On the last frame that is any key but an arrow.
    pub fn handle_key(&mut self, control: Control) -> ControlFlow<()> {
        let length = self.replay.length as f64;
        match control {
            Control::StepForward => self.step_by(1.0),
            Control::StepBack => self.step_by(-1.0),
            Control::Quit => return ControlFlow::Break(()),
            _ if self.due >= length => return ControlFlow::Break(()),
            Control::TogglePause => {
                let is_paused = self.playback == Playback::Paused;
                self.playback = if is_paused { Playback::Playing } else { Playback::Paused };
            }
            Control::Faster => self.pace = (self.pace * 2.0).min(length.max(100.0)),
            Control::Slower => self.pace = (self.pace / 2.0).max(0.5),
            Control::SkipToEnd => self.due = length,
            Control::Other => {}
        }
        ControlFlow::Continue(())
    }

    fn step_by(&mut self, steps: f64) {
        self.playback = Playback::Paused;
        self.due = self.due.floor();
        self.move_by(steps);
    }

    fn move_by(&mut self, steps: f64) {
        self.due = (self.due + steps).clamp(0.0, self.replay.length as f64);
    }
}
