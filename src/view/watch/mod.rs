//! A run, animated in the terminal.

mod frame;
mod player;
mod screen;

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

pub use player::Playback;

use super::replay::Replay;
use crate::formats::MazeFile;
use crate::strategies::StrategyConfig;
use crate::support::interrupt::Interrupts;
use crate::view::report::ColourMode;
use frame::Camera;
use player::{Control, Player};
use screen::Screen;

const FRAME_TIME: Duration = Duration::from_millis(25);
/// Long enough for crossterm to look at its queue, which it does not do for a wait of zero.
const GLANCE: Duration = Duration::from_millis(1);

/// Returns when the user quits, or presses a key on the last frame. Stdout is a terminal.
pub fn watch(
    file: &MazeFile,
    rule: StrategyConfig,
    playback: Playback,
    colours: ColourMode,
) -> io::Result<()> {
    let mut player = Player::new(Replay::new(&file.maze, rule)?, playback);
    let interrupts = Interrupts::hold()?;
    let mut screen = Screen::open()?;
    let mut camera = Camera::default();
    while !interrupts.has_come() {
        player.catch_up()?;
        let window = screen.size()?;
        screen.show(frame::compose(&player, file.format(), window, &mut camera, colours))?;

        // Keys that have piled up are all taken before the next frame, so that none lags.
        let mut patience = FRAME_TIME;
        while !interrupts.has_come() && event::poll(std::mem::replace(&mut patience, GLANCE))? {
            match event::read()? {
                Event::Key(key) if key.kind == KeyEventKind::Release => {}
                Event::Key(key) if is_ctrl_c(key) => interrupts.press_ctrl_c(),
                Event::Key(key) if player.handle_key(control(key.code)).is_break() => return Ok(()),
                Event::Resize(..) => screen.forget(),
                _ => {}
            }
        }
    }
    Ok(())
}

fn is_ctrl_c(key: KeyEvent) -> bool {
    key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
}

fn control(key: KeyCode) -> Control {
    match key {
        KeyCode::Char(' ') => Control::TogglePause,
        KeyCode::Right | KeyCode::Down => Control::StepForward,
        KeyCode::Left | KeyCode::Up => Control::StepBack,
        KeyCode::Char('+' | '=') => Control::Faster,
        KeyCode::Char('-' | '_') => Control::Slower,
        KeyCode::Enter => Control::SkipToEnd,
        KeyCode::Char('q' | 'Q') | KeyCode::Esc => Control::Quit,
        _ => Control::Other,
    }
}
