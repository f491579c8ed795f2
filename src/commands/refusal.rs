//! Wording a reader's error for the user: the place, the line with a caret, and the cure.

use std::io;
use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::input::Source;
use super::retry::Retry;
use crate::console::Refusal;
use crate::grid::format::{Fault, Format, Place, ReadError, Unfit};
use crate::words::{self, printable};
use crate::{memory, samples};

/// What was piped into the dialogue may be no name at all.
const LONGEST_NAME: usize = 300;

pub fn of_file(source: &Source, error: ReadError, retry: &Retry) -> Refusal {
    let name = source.name();
    match error {
        ReadError::Io(error) => unreadable(source, &error),
        ReadError::OutOfMemory(error) => Refusal::new(format!("{name}: {error}"), memory::CURE),
        ReadError::Fault(fault) => {
            let Fault { cause, mut cure, place, suggestion } = *fault;
            if let Some(command) = suggestion.map(|options| retry.command(source, &options)) {
                cure += &format!(". This reads it, if the guess is right:\n  {command}");
            }
            let cause = match &place {
                Some(Place { line, column, .. }) => format!("{name}:{line}:{column}: {cause}"),
                None => format!("{name}: {cause}"),
            };
            Refusal { cause, excerpt: place.as_ref().map(excerpt), cure }
        }
    }
}

pub fn of_fit(source: &Source, format: Format, unfit: &Unfit) -> Refusal {
    let cure = match unfit {
        Unfit::SeveralGoals(_) => "choose one with --goal ROW,COLUMN, or convert --to text",
        Unfit::OutOfMemory(_) => memory::CURE,
        _ => "the mouse format holds any maze that has one goal",
    };
    Refusal::new(format!("{} can't be a {format} file: {unfit}", source.name()), cure)
}

fn unreadable(source: &Source, error: &io::Error) -> Refusal {
    let refusal = |reason: &str, cure: &str| {
        Refusal::new(
            format!("can't read {}: {reason}", words::clipped(&source.name(), LONGEST_NAME)),
            cure,
        )
    };
    match error.kind() {
        io::ErrorKind::NotFound => {
            refusal("there is no such file", &cure_for_missing(source.path()))
        }
        io::ErrorKind::IsADirectory => refusal("it is a folder", "name a maze's file inside it"),
        _ => refusal(&error.to_string(), "name a file that you may read"),
    }
}

fn cure_for_missing(path: &Path) -> String {
    let with_extension = path.with_added_extension("txt");
    let is_sample = samples::all().any(|sample| with_extension == Path::new(sample.name));
    if is_sample || with_extension.is_file() {
        return format!("did you mean {}?", words::name(&with_extension));
    }
    let samples = words::list(samples::all().map(|sample| sample.name));
    format!("check the name and the folder; `run` and `compare` also know the samples {samples}")
}

fn excerpt(place: &Place) -> String {
    let (before, after) = (printable(&place.before), printable(&place.after));
    let margin = " ".repeat(place.line.to_string().len());
    let indent = " ".repeat(before.width());
    format!(" {} | {before}{after}\n {margin} | {indent}^", place.line)
}
