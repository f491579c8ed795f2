//! The terminal in full-screen mode: the loop that draws frames and reads keys, and giving the
//! terminal back as it was after an error, a signal or Ctrl-Z.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
#[cfg(unix)]
use rustix::{process, termios};
#[cfg(unix)]
use signal_hook::{consts::SIGCONT, consts::SIGTSTP, flag, low_level};

use crate::grid::Size;
use crate::support::interrupt::Interrupts;

const QUIT_KEYS: [KeyCode; 3] = [KeyCode::Char('q'), KeyCode::Char('Q'), KeyCode::Esc];
const FRAME_TIME: Duration = Duration::from_millis(25);
/// Long enough for crossterm to look at its queue, which it does not do for a wait of zero.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

/// Something that fills the terminal and answers keys.
pub trait Interactive {
    /// A line for each row of the window, each narrower than the window.
    fn draw(&mut self, window: Size) -> Vec<String>;

    /// Breaks when the user is done. It never gets one of the `QUIT_KEYS`.
    fn press(&mut self, key: KeyCode) -> ControlFlow<()>;

    /// Called before the first frame, and when the program goes on after Ctrl-Z.
    fn resume(&mut self) {}
}

/// Returns when the user is done. Stdout must be a terminal.
pub fn run(shown: &mut dyn Interactive) -> io::Result<()> {
    let interrupts = Interrupts::defer()?;
    let suspension = Suspension::defer()?;
    let mut screen = Screen::new();
    while !interrupts.is_pending() {
        if suspension.must_stop() {
            restore();
            suspension.stop()?;
            // `kill` continues a stopped job in order to end it, so check for that first.
            continue;
        }
        if suspension.has_continued.swap(false, SeqCst)
            || !terminal::is_raw_mode_enabled().unwrap_or(false)
        {
            screen.enter()?;
            shown.resume();
        }
        // A terminal that has never been told its size is taken for the usual one.
        screen.show(shown.draw(match terminal::size()? {
            (0, _) | (_, 0) => Size { rows: 24, columns: 80 },
            (columns, rows) => Size { rows: rows.into(), columns: columns.into() },
        }))?;

        // All waiting keys are read before the next frame, so that none lags.
        let mut wait = FRAME_TIME;
        while !interrupts.is_pending() && event::poll(std::mem::replace(&mut wait, SHORTEST_WAIT))?
        {
            match event::read()? {
                Event::Key(key) if key.kind == KeyEventKind::Release => {}
                Event::Key(key) if is_ctrl(key, 'c') => interrupts.press_ctrl_c(),
                Event::Key(key) if is_ctrl(key, 'z') => suspension.press_ctrl_z(),
                Event::Key(key) if QUIT_KEYS.contains(&key.code) => return Ok(()),
                Event::Key(key) if shown.press(key.code).is_break() => return Ok(()),
                // After a resize, the terminal may have moved or lost any line.
                Event::Resize(..) => screen.lines.clear(),
                _ => {}
            }
        }
    }
    Ok(())
}

fn is_ctrl(key: KeyEvent, letter: char) -> bool {
    key.code == KeyCode::Char(letter) && key.modifiers.contains(KeyModifiers::CONTROL)
}

/// Restores the terminal when it is dropped, or on a panic.
struct Screen {
    /// What each line shows now. Clearing it has every line written again.
    lines: Vec<String>,
}

impl Screen {
    /// It leaves the terminal alone until `enter`.
    fn new() -> Self {
        // A panic's message is printed before anything is dropped, and would be lost with the screen.
        let print_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            print_panic(panic);
        }));
        Screen { lines: Vec::new() }
    }

    /// Takes the terminal, whatever state it has been left in.
    fn enter(&mut self) -> io::Result<()> {
        // crossterm would do nothing if it believed that the terminal was still in raw mode.
        restore();
        terminal::enable_raw_mode()?;
        self.lines.clear();
        execute!(io::stdout(), EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)
    }

    /// Overwrites the lines that changed, in one write. Nothing is blanked first, so nothing
    /// flickers. Each line is narrower than the window.
    fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        if lines == self.lines {
            return Ok(());
        }
        let mut update = Vec::new();
        queue!(update, terminal::BeginSynchronizedUpdate)?;
        for (row, line) in lines.iter().enumerate() {
            if self.lines.get(row) != Some(line) {
                queue!(update, cursor::MoveTo(0, row as u16))?;
                update.write_all(line.as_bytes())?;
                queue!(update, Clear(ClearType::UntilNewLine))?;
            }
        }
        queue!(update, terminal::EndSynchronizedUpdate)?;
        self.lines = lines;
        io::stdout().write_all(&update)?;
        io::stdout().flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Gives the terminal back as it was.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        // Each part is worth trying even if another fails, and nothing can be done about a failure.
        let _ = execute!(
            io::stdout(),
            SetAttribute(Attribute::Reset),
            cursor::Show,
            terminal::EnableLineWrap,
            LeaveAlternateScreen,
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Ctrl-Z: the shell gets its terminal back as it was, and `fg` takes it again. While this lives, a
/// request to stop is only recorded. Windows can't suspend a program, so there it does nothing.
#[derive(Default)]
struct Suspension {
    is_requested: Arc<AtomicBool>,
    /// Nothing can delay SIGSTOP, so this is the only sign that someone else may have had the terminal.
    has_continued: Arc<AtomicBool>,
    is_released: Arc<AtomicBool>,
}

impl Suspension {
    fn defer() -> io::Result<Self> {
        let suspension = Suspension::default();
        #[cfg(unix)]
        flag::register(SIGCONT, Arc::clone(&suspension.has_continued))?;
        // The system ignores Ctrl-Z in a terminal's first job, since no shell could continue that.
        #[cfg(unix)]
        if process::getsid(None).is_ok_and(|session| session != process::getpgrp()) {
            flag::register_conditional_default(SIGTSTP, Arc::clone(&suspension.is_released))?;
            flag::register(SIGTSTP, Arc::clone(&suspension.is_requested))?;
        }
        Ok(suspension)
    }

    /// In raw mode Ctrl-Z arrives as a key. Like the terminal, this tells the whole job.
    fn press_ctrl_z(&self) {
        #[cfg(unix)]
        let _ = process::kill_current_process_group(process::Signal::TSTP);
    }

    fn must_stop(&self) -> bool {
        // After `bg` the terminal is still the shell's, and so are its settings.
        #[cfg(unix)]
        if termios::tcgetpgrp(io::stdout()).is_ok_and(|owner| owner != process::getpgrp()) {
            return true;
        }
        self.is_requested.load(SeqCst)
    }

    /// Stops the program, and returns when it is continued.
    fn stop(&self) -> io::Result<()> {
        self.is_requested.store(false, SeqCst);
        #[cfg(unix)]
        low_level::emulate_default_handler(SIGTSTP)?;
        Ok(())
    }
}

impl Drop for Suspension {
    fn drop(&mut self) {
        self.is_released.store(true, SeqCst);
    }
}
