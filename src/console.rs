//! Results go to stdout; errors, notes and hints go to stderr.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::memory::{self, OutOfMemory};
use crate::report::{BAD, Ink};

const ADVICE: Style = AnsiColor::Blue.on_default().bold();

/// An error that knows its cure. Its texts are already printable.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Refusal {
    pub cause: String,
    /// The line of the file that is at fault, with a caret under it.
    pub excerpt: Option<String>,
    pub cure: String,
}

impl Refusal {
    pub fn new(cause: impl Display, cure: impl Display) -> Self {
        Refusal { cause: cause.to_string(), excerpt: None, cure: cure.to_string() }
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
pub fn ink() -> Ink {
    match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => Ink::Plain,
        _ => Ink::Colour,
    }
}

/// Writes to stdout through a buffer. A reader that has gone away, as `head` does, is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let stdout: Box<dyn Write> = match ink() {
        Ink::Plain => Box::new(io::stdout().lock()),
        Ink::Colour => Box::new(AutoStream::always(io::stdout().lock())),
    };
    let mut out = BufWriter::with_capacity(64 << 10, stdout);
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("can't write to standard output"),
    }
}

/// A bar on stderr, if that is a terminal. It shows only once the work has taken a moment, and
/// is cleared when dropped.
pub fn progress(total: usize, doing: &'static str) -> Progress {
    let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
    let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len}, {elapsed}");
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    Progress(bar.with_message(doing).with_finish(ProgressFinish::AndClear))
}

pub struct Progress(ProgressBar);

impl Progress {
    /// For work that is known to be slow.
    pub fn show(&self) {
        self.0.set_draw_target(ProgressDrawTarget::stderr());
        self.0.tick();
    }

    pub fn advance(&self) {
        if self.0.is_hidden() && self.0.elapsed() > Duration::from_millis(200) {
            self.show();
        }
        self.0.inc(1);
    }
}

pub fn error(error: &anyhow::Error) {
    say(BAD, "error", format_args!("{error:#}"));
    if let Some(refusal) = error.downcast_ref::<Refusal>() {
        if let Some(excerpt) = &refusal.excerpt {
            plain(excerpt);
        }
        hint(&refusal.cure);
    } else if error.is::<OutOfMemory>() {
        hint(memory::CURE);
    }
}

pub fn note(message: impl Display) {
    say(ADVICE, "note", message);
}

pub fn hint(message: impl Display) {
    say(ADVICE, "hint", message);
}

fn say(style: Style, label: &str, message: impl Display) {
    plain(format_args!("{style}{label}:{style:#} {message}"));
}

fn plain(message: impl Display) {
    // If stderr itself fails, there is nowhere left to say so.
    let _ = anstream::stderr().write_all(format!("{message}\n").as_bytes());
}
