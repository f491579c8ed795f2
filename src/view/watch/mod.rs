//! A run, animated in the terminal.

mod board;
mod camera;
mod footer;
mod frame;
mod player;
mod screen;
mod suspension;
mod tiles;

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

pub use player::Playback;

use super::replay::Replay;
use crate::formats::Format;
use crate::support::interrupt::Interrupts;
use crate::view::colour::ColourMode;
use camera::Camera;
use player::{Key, Player};
use screen::Screen;
use suspension::Suspension;

const FRAME_TIME: Duration = Duration::from_millis(25);
/// Long enough for crossterm to look at its queue, which it does not do for a wait of zero.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

/// Returns when the user quits, or presses a key on the last frame. Stdout is a terminal.
pub fn watch(
    replay: Replay,
    format: Format,
    playback: Playback,
    colours: ColourMode,
) -> io::Result<()> {
    let mut player = Player::new(replay, playback);
    let interrupts = Interrupts::defer()?;
    let suspension = Suspension::defer()?;
    let mut screen = Screen::new();
    let mut camera = Camera::default();
    while !interrupts.is_pending() {
        if suspension.is_requested() || suspension.is_in_background() {
            screen.leave();
            suspension.stop()?;
            // It may have been continued only so that it can be ended.
            continue;
        }
        if suspension.has_continued() || !screen.is_entered() {
            screen.enter()?;
            player.forget_the_time_away();
        }
        player.catch_up();
        let window = screen.size()?;
        screen.show(frame::compose(&player, format, window, &mut camera, colours))?;

        // All waiting keys are read before the next frame, so that none lags.
        let mut wait = FRAME_TIME;
        while !interrupts.is_pending() && event::poll(std::mem::replace(&mut wait, SHORTEST_WAIT))?
        {
            match event::read()? {
                Event::Key(key) if key.kind == KeyEventKind::Release => {}
                Event::Key(key) if is_ctrl(key, 'c') => interrupts.press_ctrl_c(),
                Event::Key(key) if is_ctrl(key, 'z') => suspension.press_ctrl_z(),
                Event::Key(key) if player.handle_key(key_of(key.code)).is_break() => return Ok(()),
                Event::Resize(..) => screen.redraw_next_time(),
                _ => {}
            }
        }
    }
    Ok(())
}

fn is_ctrl(key: KeyEvent, letter: char) -> bool {
    key.code == KeyCode::Char(letter) && key.modifiers.contains(KeyModifiers::CONTROL)
}

fn key_of(key: KeyCode) -> Key {
    match key {
        KeyCode::Char(' ') => Key::TogglePause,
        KeyCode::Right | KeyCode::Down => Key::StepForward,
        KeyCode::Left | KeyCode::Up => Key::StepBack,
        KeyCode::Char('+' | '=') => Key::Faster,
        KeyCode::Char('-' | '_') => Key::Slower,
        KeyCode::Enter => Key::SkipToEnd,
        KeyCode::Char('q' | 'Q') | KeyCode::Esc => Key::Quit,
        _ => Key::Other,
    }
}
