//! `grade --mazes`: a teacher's own files as the suite.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use anyhow::{Result, bail};

use crate::cli::error::UserError;
use crate::cli::file_errors;
use crate::cli::input;
use crate::cli::output::Inputs;
use crate::cli::retry::Retry;
use crate::cli::source::Source;
use crate::formats::Overrides;
use crate::grade::{Case, RuleFails, is_clutter};
use crate::lab::Lab;
use crate::support::text;

pub fn read(lab: &Arc<Lab>, paths: &[PathBuf], inputs: &mut Inputs) -> Result<Vec<Case>> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(if path.is_dir() { mazes_in(path)? } else { vec![path.clone()] });
    }
    files.iter().map(|file| case(lab, file, name_among(file, &files), inputs)).collect()
}

fn mazes_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let bad_folder = |reason: String| {
        UserError::new(
            format!("{}: {reason}", text::name(folder)),
            "give --mazes a maze's file, or a folder of .txt mazes",
        )
    };
    let paths = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>());
    let mut paths = paths.map_err(|error| bad_folder(error.to_string()))?;
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
            && !path.file_name().is_some_and(is_clutter)
    });
    if paths.is_empty() {
        bail!(bad_folder("it holds no .txt file".to_owned()));
    }
    paths.sort();
    Ok(paths)
}

/// The file's own name, unless another has it too.
fn name_among(file: &Path, files: &[PathBuf]) -> String {
    let is_shared =
        files.iter().any(|other| other != file && other.file_name() == file.file_name());
    text::name(file.file_name().filter(|_| !is_shared).unwrap_or(file.as_os_str()))
}

fn case(lab: &Arc<Lab>, file: &Path, name: String, inputs: &mut Inputs) -> Result<Case> {
    let source = Source::find(file);
    inputs.add_source("one of the mazes", &source);
    let maze = input::read(&source, &Overrides::default(), &Retry::Converting(lab.format))?.maze;
    Case::new(name, lab, maze).map_err(|error| {
        if let Some(unfit) = error.downcast_ref() {
            let hint = "leave it out, or choose the other --lab";
            file_errors::of_conversion(&source, lab.format, unfit).with_hint(hint).into()
        } else if error.is::<RuleFails>() {
            let hint = "a right solution would fail on it, so leave it out; \
                        `maze-runner generate` makes mazes that the rule finishes";
            UserError::new(format!("{}: {error}", source.name()), hint).into()
        } else {
            error
        }
    })
}
