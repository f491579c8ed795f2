//! What a command tells the user: results on stdout; errors, notes, hints and progress on stderr;
//! and an exit code.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::support::memory::{self, OutOfMemory};
use crate::support::text::Printable;
use crate::view::colour::{BAD, ColourMode};

const ADVICE: Style = AnsiColor::Blue.on_default().bold();

/// A command's answer, and its exit code. A worse status is greater, so `max` picks the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes = 0,
    /// The input was fine, and the answer is no.
    No = 1,
    /// Bad usage, or a file that can't be read or written.
    Error = 2,
}

impl Status {
    pub fn yes_if(condition: bool) -> Self {
        if condition { Status::Yes } else { Status::No }
    }
}

/// An error with a hint that tells the user what to do about it.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct UserError {
    pub cause: Printable,
    /// The line of the file that is wrong, with a caret under it.
    pub excerpt: Option<Printable>,
    pub hint: Printable,
}

impl UserError {
    pub fn new(cause: impl Display, hint: impl Display) -> Self {
        UserError { cause: Printable::new(cause), excerpt: None, hint: Printable::new(hint) }
    }

    pub fn with_hint(self, hint: impl Display) -> Self {
        UserError { hint: Printable::new(hint), ..self }
    }
}

pub fn choose_colour(choice: clap::ColorChoice) {
    let choice = match choice {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    };
    choice.write_global();
}

/// Whether stdout takes colour.
pub fn colours() -> ColourMode {
    match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => ColourMode::Plain,
        _ => ColourMode::Colour,
    }
}

/// Writes to stdout through a buffer. A closed pipe, as with `| head`, is not an error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout: Box<dyn Write> = match colours() {
        ColourMode::Plain => Box::new(io::stdout().lock()),
        ColourMode::Colour => Box::new(AutoStream::always(io::stdout().lock())),
    };
    match write_buffered(&mut stdout, Box::new(write)) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("can't write to standard output"),
    }
}

pub type Writing<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

pub fn write_buffered(out: &mut dyn Write, write: Writing) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, out);
    write(&mut out)?;
    out.flush()
}

pub fn error(error: &anyhow::Error) {
    print_labelled(BAD, "error", format_args!("{error:#}"));
    if let Some(error) = error.downcast_ref::<UserError>() {
        if let Some(excerpt) = &error.excerpt {
            say(&format!("{excerpt}\n"));
        }
        hint(&error.hint);
    } else if error.is::<OutOfMemory>() {
        hint(memory::HINT);
    }
}

pub fn warning(message: impl Display) {
    print_labelled(BAD, "warning", message);
}

pub fn note(message: impl Display) {
    print_labelled(ADVICE, "note", message);
}

pub fn hint(message: impl Display) {
    print_labelled(ADVICE, "hint", message);
}

fn print_labelled(style: Style, label: &str, message: impl Display) {
    say(&format!("{style}{label}:{style:#} {message}\n"));
}

/// Writes to stderr, and adds no line end.
pub fn say(text: &str) {
    // If stderr itself fails, there is nowhere left to say so.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// A bar on stderr, if that is a terminal. It shows only once the work has taken a moment, and
/// is cleared when dropped. With a `total` of 0, it shows only the time.
pub fn progress(total: usize, doing: &'static str) -> Progress {
    let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
    let count = if total > 0 { " {bar:30} {pos}/{len}" } else { "" };
    let style = ProgressStyle::with_template(&["{msg}", count, ", {elapsed}"].concat());
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    Progress(bar.with_message(doing).with_finish(ProgressFinish::AndClear))
}

pub struct Progress(ProgressBar);

impl Progress {
    /// Shows the bar at once, for work that is known to be slow.
    pub fn show(&self) {
        self.0.set_draw_target(ProgressDrawTarget::stderr());
        self.0.tick();
        self.0.enable_steady_tick(Duration::from_millis(250));
    }

    pub fn now_doing(&self, doing: &'static str) {
        self.0.set_message(doing);
    }

    pub fn advance(&self) {
        if self.0.is_hidden() && self.0.elapsed() > Duration::from_millis(200) {
            self.show();
        }
        self.0.inc(1);
    }
}
