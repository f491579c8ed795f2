//! The rat lab's dialogue: it asks for the name of a file.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result, bail};

use super::console;
use super::error::UserError;
use super::input;
use super::retry::Retry;
use super::source::Source;
use super::typed_path;
use crate::formats::{MazeFile, Overrides};

/// No system allows a longer path, and an endless line must not fill the memory.
const LONGEST_NAME: u64 = 1 << 15;

const USAGE: &str = "type a name such as maze1.txt, or give it as an argument

Usage: maze-runner [FILE] [OPTIONS]
       maze-runner <COMMAND> [OPTIONS]

For more information, try '--help'.";

/// Someone at a terminal may try again; a pipe gets one try.
pub fn ask(overrides: &Overrides) -> Result<(Source, MazeFile)> {
    let may_retry = io::stdin().is_terminal();
    console::print(|out| write!(out, "Welcome to the Maze Runner!\n\n"))?;
    loop {
        console::print(|out| write!(out, "Please enter the name of the file: "))?;
        let line = read_line().context("can't read standard input")?;
        console::print(|out| writeln!(out))?;
        let Some(name) = typed_path::parse(&line) else {
            if may_retry && line.ends_with(b"\n") {
                continue;
            }
            bail!(UserError::new("no file was named", USAGE));
        };
        let source = Source::find(&name);
        match input::read(&source, overrides, &Retry::AddingTheFile) {
            Ok(file) => return Ok((source, file)),
            Err(error) if may_retry => console::error(&error.into()),
            Err(error) if name.exists() => bail!(error),
            Err(error) => {
                let hint = format!("{}. To pipe in a maze itself, give `-` as FILE", error.hint);
                bail!(error.with_hint(hint.replace("?.", "?")))
            }
        }
    }
}

fn read_line() -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    io::stdin().lock().take(LONGEST_NAME).read_until(b'\n', &mut line)?;
    Ok(line)
}
