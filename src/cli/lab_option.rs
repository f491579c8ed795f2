//! `--lab`: a built-in lab's name, or a lab file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::console::UserError;
use super::output::Inputs;
use crate::lab::file::LabFileError;
use crate::lab::{self, Lab, LabName};
use crate::support::text::{self, Printable, clipped};

/// A lab file has a few dozen lines, and an endless one must not fill the memory.
const LONGEST_FILE: u64 = 1 << 20;
const LAB_HINT: &str =
    "give --lab rat, mouse or a TOML file; `maze-runner learn` writes one from your own solution";

pub fn read(option: &Path, inputs: &mut Inputs) -> Result<Lab, UserError> {
    if let Some(name) = option.to_str().and_then(|word| word.parse::<LabName>().ok()) {
        return Ok(name.lab());
    }
    inputs.add_file("the lab file", option);
    let mut bytes = Vec::new();
    let read = File::open(option).and_then(|file| file.take(LONGEST_FILE).read_to_end(&mut bytes));
    let cause = |error| format!("can't read the lab {}: {error}", text::name(option));
    read.map_err(|error| UserError::new(cause(error), LAB_HINT))?;
    // `decode` follows a byte-order mark, so it also reads the UTF-16 that PowerShell saves.
    let source = encoding_rs::UTF_8.decode(&bytes).0;
    let lab = lab::file::parse(&option.to_string_lossy(), &source)
        .map_err(|error| user_error(option, &source, error))?;
    lab.run.files.iter().for_each(|file| inputs.add_file("a file of the lab", &file.path));
    let mazes = lab.tests.iter().flat_map(|test| &test.path);
    mazes.for_each(|path| inputs.add_file("a test's maze", path));
    Ok(lab)
}

/// A lab that has only fixed tests says nothing about other mazes.
pub fn require_an_answer(lab: &Lab, use_of_it: &str) -> Result<(), UserError> {
    if lab.answers.is_empty() {
        let name = text::name(&lab.name);
        let cause = format!("{name} has only tests, so it can't be used with {use_of_it}");
        return Err(UserError::new(cause, "describe its mazes in [maze], and add an [answer]"));
    }
    Ok(())
}

fn user_error(path: &Path, source: &str, error: LabFileError) -> UserError {
    let before = &source[..source.floor_char_boundary(error.offset)];
    let line = before.matches('\n').count() + 1;
    let column = before.rsplit('\n').next().unwrap_or("").chars().count() + 1;
    let shown = clipped(source.lines().nth(line - 1).unwrap_or(""), 100);
    let excerpt = Some(Printable::new(format!(" {line} | {shown}")));
    let cause = format!("{}:{line}:{column}: {}", text::name(path), error.cause);
    UserError { excerpt, ..UserError::new(cause, error.hint) }
}
