//! A reader's error as the user sees it: the location, the line with a caret, and a hint.

use std::io;
use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::error::UserError;
use super::retry::Retry;
use super::source::Source;
use crate::formats::{Format, ParseError, ReadError, SourceLocation, Unfit};
use crate::lab::samples;
use crate::support::memory;
use crate::support::text::{self, Printable, printable};

/// What was piped into the dialogue may be no name at all.
const LONGEST_NAME: usize = 300;

pub fn of_reading(source: &Source, error: ReadError, retry: &Retry) -> UserError {
    let name = source.name();
    match error {
        ReadError::Io(error) => unreadable(source, &error),
        ReadError::OutOfMemory(error) => UserError::new(format!("{name}: {error}"), memory::HINT),
        ReadError::Parse(error) => {
            let ParseError { cause, hint, location, suggestion } = *error;
            let mut hint = hint.to_string();
            if let Some(command) = suggestion.map(|options| retry.command(source, &options)) {
                hint += &format!(". This reads it, if the guess is right:\n  {command}");
            }
            let cause = match &location {
                Some(SourceLocation { line, column, .. }) => {
                    format!("{name}:{line}:{column}: {cause}")
                }
                None => format!("{name}: {cause}"),
            };
            UserError { excerpt: location.as_ref().map(excerpt), ..UserError::new(cause, hint) }
        }
    }
}

pub fn of_conversion(source: &Source, format: Format, unfit: &Unfit) -> UserError {
    let hint = match unfit {
        Unfit::SeveralGoals(_) => "choose one with --goal ROW,COLUMN, or convert --to text",
        Unfit::NotRooms(_) => "rooms need a grid whose walls lie on the even rows and columns",
        Unfit::TooLarge(_) => "use a smaller maze",
        Unfit::OutOfMemory(_) => memory::HINT,
        _ => "the mouse format holds any maze that has one goal",
    };
    UserError::new(format!("{} can't be a {format} file: {unfit}", source.name()), hint)
}

fn unreadable(source: &Source, error: &io::Error) -> UserError {
    let cannot_read = |reason: &str, hint: &str| {
        UserError::new(
            format!("can't read {}: {reason}", text::clipped(&source.name(), LONGEST_NAME)),
            hint,
        )
    };
    match error.kind() {
        io::ErrorKind::NotFound => {
            cannot_read("there is no such file", &hint_for_missing(source.path()))
        }
        io::ErrorKind::IsADirectory => {
            cannot_read("it is a folder", "name a maze's file inside it")
        }
        _ => cannot_read(&error.to_string(), "name a file that you may read"),
    }
}

fn hint_for_missing(path: &Path) -> String {
    let with_extension = path.with_added_extension("txt");
    let is_sample = samples::all().any(|sample| with_extension == Path::new(sample.name));
    if is_sample || with_extension.is_file() {
        return format!("did you mean {}?", text::name(&with_extension));
    }
    let samples = text::list(samples::of_handouts().map(|sample| sample.name));
    format!("check the name and the folder; the built-in samples are {samples}")
}

fn excerpt(location: &SourceLocation) -> Printable {
    let (before, after) = (printable(&location.before), printable(&location.after));
    let margin = " ".repeat(location.line.to_string().len());
    let indent = " ".repeat(before.width());
    Printable::new(format!(" {} | {before}{after}\n {margin} | {indent}^", location.line))
}
