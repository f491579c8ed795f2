//! Why a maze can't be read or converted, as the user sees it: the place, the line with a caret
//! under it, a hint, and perhaps a command to try next.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use unicode_width::UnicodeWidthStr;

use super::console::UserError;
use super::source::MazeSource;
use crate::formats::{Format, Overrides, ParseError, ReadError, SourceLocation, Unfit};
use crate::grid::rooms::NotRooms;
use crate::lab::samples;
use crate::support::text::{self, Printable, printable};
use crate::support::{memory, shell};

/// A longer name is cut. It may be a line of some file that was piped into the dialogue by mistake.
const LONGEST_NAME: usize = 300;

pub fn of_reading(source: &MazeSource, error: ReadError, retry: &Retry) -> UserError {
    let name = source.name();
    match error {
        ReadError::Io(error) => unreadable(source, &error),
        ReadError::OutOfMemory(error) => UserError::new(format!("{name}: {error}"), memory::HINT),
        ReadError::Questions(_) => UserError::new(format!("{name}: {error}"), "leave out --ask"),
        ReadError::Parse(ParseError { cause, hint, location, suggestion, is_askable }) => {
            let mut hint = hint.to_string();
            if is_askable && !matches!(retry, Retry::Converting(_)) {
                hint += match source {
                    MazeSource::Stdin => ". With the maze in a file, --ask shows it and asks you",
                    _ => ". Or add --ask, which shows the maze and asks you",
                };
            }
            if let Some(command) = suggestion.map(|options| retry.command(source, &options)) {
                hint += &format!(". This reads it, if the guess is right:\n  {command}");
            }
            let place = location.as_ref().map(|at| format!(":{}:{}", at.line, at.column));
            let cause = format!("{name}{}: {cause}", place.unwrap_or_default());
            UserError { excerpt: location.as_deref().map(excerpt), ..UserError::new(cause, hint) }
        }
    }
}

pub fn of_conversion(source: &MazeSource, format: Format, unfit: &Unfit) -> UserError {
    let hint = match unfit {
        Unfit::SeveralGoals(_) => "choose one with --goal ROW,COLUMN, or convert --to text",
        Unfit::OutOfMemory(_) | Unfit::NotRooms(NotRooms::OutOfMemory(_)) => memory::HINT,
        Unfit::NotRooms(_) => "rooms need a grid whose walls lie on the even rows and columns",
        Unfit::TooLarge(_) => "use a smaller maze",
        _ => "the mouse format holds any maze that has one goal",
    };
    UserError::new(format!("{} can't be a {format} file: {unfit}", source.name()), hint)
}

fn unreadable(source: &MazeSource, error: &io::Error) -> UserError {
    let (reason, hint) = match error.kind() {
        io::ErrorKind::NotFound => ("there is no such file", &*hint_for_missing(source.path())),
        io::ErrorKind::IsADirectory => ("it is a folder", "name a maze's file inside it"),
        _ => (&*error.to_string(), "name a file that you may read"),
    };
    let name = text::clipped(&source.name(), LONGEST_NAME);
    UserError::new(format!("can't read {name}: {reason}"), hint)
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

/// When a file needs options such as `--wall`, the hint offers a whole command that has them. This
/// says how to make that command from the one that the user typed.
pub enum Retry<'a> {
    /// Only the options are added.
    AsTyped,
    /// The file was named in the dialogue.
    AddingTheFile,
    /// These files were named together, and the options are for only one of them.
    DroppingTheOthers(&'a [PathBuf]),
    /// The command takes no reading options, so the file has to be converted first.
    Converting(Format),
}

impl Retry<'_> {
    pub fn command(&self, source: &MazeSource, options: &Overrides) -> String {
        let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
        let options_end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        if let Some(index) = words[..options_end].iter().position(|word| word == "--ask") {
            words.remove(index);
        }
        let file = Path::new(".").join(source.path());
        let looks_like_an_option = source.path().as_os_str().as_encoded_bytes().starts_with(b"-");
        let file = if looks_like_an_option { &file } else { source.path() };
        match self {
            Retry::AsTyped => {}
            Retry::AddingTheFile => words.push(file.into()),
            Retry::DroppingTheOthers(files) => {
                for other in files.iter().filter(|&other| other != source.path()) {
                    if let Some(index) = words.iter().rposition(|word| word == other.as_os_str()) {
                        words.remove(index);
                    }
                }
                // The file was named only by a wildcard, or was found in `mazes/`.
                if !files.iter().any(|named| named == source.path()) {
                    words.push(file.into());
                }
            }
            Retry::Converting(format) => {
                words =
                    vec!["convert".into(), file.into(), "--to".into(), format.to_string().into()];
            }
        }
        let end_of_options = words.iter().position(|word| word == "--").unwrap_or(words.len());
        let mut words: Vec<String> = words.iter().map(shell::quote).collect();
        words.splice(end_of_options..end_of_options, as_arguments(options));
        format!("maze-runner {}", words.join(" "))
    }
}

fn as_arguments(options: &Overrides) -> impl Iterator<Item = String> {
    let walls = options.walls.iter().map(|wall| ("--wall", wall.clone()));
    let start = options.start.iter().map(|start| ("--start", start.to_string()));
    let goals = options.goals.iter().map(|goal| ("--goal", goal.to_string()));
    let lines = options.lines.iter().map(|lines| ("--lines", lines.to_string()));
    lines.chain(walls).chain(start).chain(goals).map(|(option, value)| {
        let separator = if value.starts_with('-') { '=' } else { ' ' };
        format!("{option}{separator}{}", shell::quote(&value))
    })
}
