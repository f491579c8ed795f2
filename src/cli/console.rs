//! Results go to stdout; errors, notes and hints go to stderr.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::error::UserError;
use crate::support::memory::{self, OutOfMemory};
use crate::view::colour::{BAD, ColourMode};

const ADVICE: Style = AnsiColor::Blue.on_default().bold();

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

/// Writes to stdout through a buffer. A reader that has gone away, as `head` does, is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let stdout: Box<dyn Write> = match colours() {
        ColourMode::Plain => Box::new(io::stdout().lock()),
        ColourMode::Colour => Box::new(AutoStream::always(io::stdout().lock())),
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
        self.0.enable_steady_tick(Duration::from_millis(250));
    }

    pub fn advance(&self) {
        if self.0.is_hidden() && self.0.elapsed() > Duration::from_millis(200) {
            self.show();
        }
        self.0.inc(1);
    }
}

pub fn error(error: &anyhow::Error) {
    print_labelled(BAD, "error", format_args!("{error:#}"));
    if let Some(error) = error.downcast_ref::<UserError>() {
        if let Some(excerpt) = &error.excerpt {
            print_to_stderr(excerpt);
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
    print_to_stderr(format_args!("{style}{label}:{style:#} {message}"));
}

fn print_to_stderr(message: impl Display) {
    // If stderr itself fails, there is nowhere left to say so.
    let _ = anstream::stderr().write_all(format!("{message}\n").as_bytes());
}
