//! Reading the user's maze. Its file is named in the command, or asked for as the rat lab does.

mod questions;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::console::{self, UserError};
use super::file_errors::{self, Retry};
use super::source::MazeSource;
use crate::formats::{self, MazeFile, Overrides, ReadError};
use questions::{AskError, read_line};

const USAGE: &str = "type a name such as maze1.txt, or give it as an argument

Usage: maze-runner [FILE] [OPTIONS]
       maze-runner <COMMAND> [OPTIONS]

For more information, try '--help'.";

/// Reads the maze, and prints the notes on how it was read.
pub fn read(
    source: &MazeSource,
    overrides: &Overrides,
    retry: &Retry,
) -> Result<MazeFile, UserError> {
    read_or_ask(source, overrides, retry).map_err(|error| match error {
        AskError::Read(error) => file_errors::of_reading(source, error, retry),
        AskError::NoAnswer(error) => error,
    })
}

fn read_or_ask(
    source: &MazeSource,
    overrides: &Overrides,
    retry: &Retry,
) -> Result<MazeFile, AskError> {
    if overrides.ask && !can_be_read_again(source) {
        let cause = "--ask needs the maze in a file, since it reads the maze again for each answer";
        return Err(AskError::NoAnswer(UserError::new(cause, "save the maze, and name its file")));
    }
    let read = |options: &Overrides| formats::read(&mut source.open()?, options);
    let mut first = read(overrides);
    // In the dialogue at a terminal, the user is there to be asked.
    if let (Err(ReadError::Parse(error)), Retry::AddingTheFile) = (&first, retry)
        && error.is_askable
        && can_be_read_again(source)
        && io::stdin().is_terminal()
        && io::stderr().is_terminal()
    {
        console::note(format!("{}: {}", source.name(), error.cause));
        first = read(&Overrides { ask: true, ..overrides.clone() });
    }
    let file = match first {
        Err(ReadError::Questions(survey)) => {
            let answers = questions::ask(&read, overrides, *survey)?;
            let command = retry.command(source, &answers);
            console::note(format!("this command does the same without asking:\n  {command}"));
            read(&Overrides { ask: false, ..overrides.and(&answers) })?
        }
        Ok(file) if overrides.ask => {
            console::note(format!("a {} file names its ends, so nothing was asked", file.format));
            file
        }
        result => result?,
    };
    for note in &file.notes {
        let line = note.line.map_or(String::new(), |line| format!(":{line}"));
        console::note(format!("{}{line}: {}", source.name(), note.text));
    }
    if matches!(retry, Retry::Converting(_)) && file.notes.iter().any(|n| n.text.contains(" --")) {
        console::note(format!(
            "`grade` has no reading options. If the maze was read wrongly, add them to this \
             command, and give --mazes the new file:\n  {}",
            retry.command(source, overrides)
        ));
    }
    Ok(file)
}

/// False for a pipe. True for a missing file or a folder, so that opening it gives the usual error.
fn can_be_read_again(source: &MazeSource) -> bool {
    match source {
        MazeSource::Stdin => false,
        MazeSource::File(path) => path.is_file() || path.is_dir() || !path.exists(),
        MazeSource::BuiltIn(_) => true,
    }
}

/// When a text maze has no route, the wrong symbol may have been taken for its wall.
pub fn note_the_wall(file: &MazeFile) {
    if let Some(walls) = &file.listed_walls {
        console::note(format!("{walls} was taken for wall; --wall names another"));
    }
}

/// The rat lab's dialogue. At a terminal it asks again after a bad file; from a pipe it asks once.
pub fn ask(overrides: &Overrides) -> Result<(MazeSource, MazeFile)> {
    let may_retry = io::stdin().is_terminal();
    console::print(|out| write!(out, "Welcome to the Maze Runner!\n\n"))?;
    loop {
        console::print(|out| write!(out, "Please enter the name of the file: "))?;
        let line = read_line().context("can't read standard input")?;
        console::print(|out| writeln!(out))?;
        let Some(name) = typed_path(&line) else {
            if may_retry && line.ends_with(b"\n") {
                continue;
            }
            bail!(UserError::new("no file was named", USAGE));
        };
        let (source, retry) = (MazeSource::find(&name), &Retry::AddingTheFile);
        let error = match read_or_ask(&source, overrides, retry) {
            Ok(file) => return Ok((source, file)),
            Err(AskError::NoAnswer(error)) => bail!(error),
            Err(AskError::Read(error)) => file_errors::of_reading(&source, error, retry),
        };
        if may_retry {
            console::error(&error.into());
        } else if name.exists() {
            bail!(error);
        } else {
            let hint = format!("{}. To pipe in a maze itself, give `-` as FILE", error.hint);
            bail!(error.with_hint(hint.replace("?.", "?")));
        }
    }
}

/// A file's name as typed at a prompt, or dragged into the terminal. `None` for an empty line.
///
/// No shell has seen this text, so we undo what a shell would: quotes, `~`, and the backslashes in
/// `CS\ 101/maze\ \(1\).txt`. A file that really has such a name comes first.
fn typed_path(line: &[u8]) -> Option<PathBuf> {
    // PowerShell puts a byte-order mark before what it pipes.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    let name = without_quotes(line);
    if name.is_empty() {
        return None;
    }
    let as_typed = path_from(name);
    if as_typed.exists() {
        return Some(as_typed);
    }
    Some(with_home(&unescaped(line).unwrap_or(as_typed)))
}

fn without_quotes(line: &[u8]) -> &[u8] {
    match line {
        // The last form is what a drag into PowerShell gives.
        [b'"', name @ .., b'"']
        | [b'\'', name @ .., b'\'']
        | [b'&', b' ', b'\'', name @ .., b'\''] => name.trim_ascii(),
        name => name,
    }
}

/// On Windows a backslash stands between folders, and escapes nothing.
fn unescaped(line: &[u8]) -> Option<PathBuf> {
    if cfg!(windows) || !line.contains(&b'\\') {
        return None;
    }
    match &shlex::bytes::split(line)?[..] {
        [word] => Some(path_from(word)),
        _ => None,
    }
}

fn with_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

#[cfg(unix)]
fn path_from(bytes: &[u8]) -> PathBuf {
    use std::os::unix::ffi::OsStrExt;
    std::ffi::OsStr::from_bytes(bytes).into()
}

#[cfg(not(unix))]
fn path_from(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}
