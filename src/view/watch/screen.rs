//! The terminal in full-screen mode.

use std::io::{self, Write};

use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use crate::grid::Size;

/// Restores the terminal when it is dropped, or on a panic.
pub struct Screen {
    /// What each line shows now.
    lines: Vec<String>,
}

impl Screen {
    /// It leaves the terminal alone until `enter`.
    pub fn new() -> Self {
        // A panic's message is printed before anything is dropped, and would be lost with the screen.
        let print_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            print_panic(panic);
        }));
        Screen { lines: Vec::new() }
    }

    pub fn is_entered(&self) -> bool {
        terminal::is_raw_mode_enabled().unwrap_or(false)
    }

    /// Gives the terminal back as it was, until `enter`.
    pub fn leave(&mut self) {
        restore();
    }

    /// Takes the terminal, whatever state it has been left in.
    pub fn enter(&mut self) -> io::Result<()> {
        // crossterm would do nothing if it believed that the terminal was still in raw mode.
        restore();
        terminal::enable_raw_mode()?;
        self.redraw_next_time();
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )
    }

    /// In characters. A terminal that has never been told its size is taken for the usual one.
    pub fn size(&self) -> io::Result<Size> {
        Ok(match terminal::size()? {
            (0, _) | (_, 0) => Size { rows: 24, columns: 80 },
            (columns, rows) => Size { rows: rows.into(), columns: columns.into() },
        })
    }

    /// Overwrites the lines that changed, in one write. Nothing is blanked first, so nothing
    /// flickers. Each line is narrower than the window.
    pub fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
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

    /// After a resize, nobody knows what the terminal kept.
    pub fn redraw_next_time(&mut self) {
        self.lines.clear();
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        // Each part is worth trying even if another fails, and nothing can be done about a failure.
        let _ = execute!(
            io::stdout(),
            SetAttribute(Attribute::Reset),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen,
        );
        let _ = terminal::disable_raw_mode();
    }
}
