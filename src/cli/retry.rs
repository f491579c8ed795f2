//! The command to type next, when a file needs more options than it was given.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::source::Source;
use crate::formats::{Format, Overrides};
use crate::support::shell;

/// How to turn the command that was typed into one that reads the file.
pub enum Retry<'a> {
    AsTyped,
    /// The file was named in the dialogue.
    AddingTheFile,
    /// These were named together, and the options suit only one of them.
    DroppingTheOthers(&'a [PathBuf]),
    /// The command takes no reading options, so the file has to be converted first.
    Converting(Format),
}

impl Retry<'_> {
    pub fn command(&self, source: &Source, options: &Overrides) -> String {
        let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
        let file = Path::new(".").join(source.path());
        let looks_like_an_option = source.path().as_os_str().as_encoded_bytes().starts_with(b"-");
        let file = if looks_like_an_option { &file } else { source.path() };
        match self {
            Retry::AsTyped => {}
            Retry::AddingTheFile => words.push(file.into()),
            Retry::DroppingTheOthers(files) => {
                for other in files.iter().filter(|&other| other != source.path()) {
                    let index = words.iter().rposition(|word| word == other.as_os_str());
                    index.map(|index| words.remove(index));
                }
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
        words.splice(end_of_options..end_of_options, spelled(options));
        format!("maze-runner {}", words.join(" "))
    }
}

fn spelled(options: &Overrides) -> impl Iterator<Item = String> {
    let walls = options.walls.iter().map(|wall| ("--wall", wall.clone()));
    let start = options.start.iter().map(|start| ("--start", start.to_string()));
    let goals = options.goals.iter().map(|goal| ("--goal", goal.to_string()));
    walls.chain(start).chain(goals).map(|(option, value)| {
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        format!("{option}{joint}{}", shell::quote(&value))
    })
}
