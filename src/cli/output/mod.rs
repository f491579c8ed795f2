//! Where results go: standard output, or a file that is written whole and replaces no input.

mod extension;
mod file;
mod inputs;

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

pub use extension::{check_extension, still_named_by};
pub use file::Output;
pub use inputs::Inputs;

use super::console;
use super::error::UserError;
use crate::support::text;
use crate::view::colour::ColourMode;

/// The file that `-o` names, if it names one: `-` is standard output.
pub fn file_named(option: Option<&Path>) -> Option<&Path> {
    option.filter(|path| *path != "-")
}

/// Writes to the file if there is one, else to stdout.
pub fn write_to(
    output: Option<&Output>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    match output {
        Some(output) => output.write(write),
        None => console::print(write),
    }
}

/// A file never gets colour.
pub fn colours_for(output: Option<&Output>) -> ColourMode {
    if output.is_some() { ColourMode::Plain } else { console::colours() }
}

pub fn make_folder(path: &Path) -> Result<()> {
    let cause = |error| format!("can't make the folder {}: {error}", text::name(path));
    Ok(fs::create_dir_all(path)
        .map_err(|error| UserError::new(cause(error), "name a folder that you may write"))?)
}
