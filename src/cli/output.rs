//! Writing a file whole or not at all: it is written under a temporary name, then renamed.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::NamedTempFile;

use super::console;
use super::error::UserError;
use crate::support::memory;
use crate::support::text;
use crate::view::colour::ColourMode;
use crate::view::picture::{Picture, Still};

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

/// A file that could be written a moment ago. Ask for one before slow work, and write it after.
pub struct Output {
    path: PathBuf,
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        let output = Output { path: path.to_owned() };
        if !output.is_a_stream() {
            output.temporary().map_err(|error| output.user_error(&error))?;
        }
        Ok(output)
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let attempt = || {
            if self.is_a_stream() {
                return fill(&OpenOptions::new().write(true).open(&self.path)?, write);
            }
            let temporary = self.temporary()?;
            fill(temporary.as_file(), write)?;
            temporary.persist(self.target())?;
            Ok(())
        };
        Ok(attempt().map_err(|error| self.user_error(&error))?)
    }

    /// A device or a pipe is written in place: renaming a file over it would destroy it.
    fn is_a_stream(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    /// The file itself, if the path is a link to it.
    fn target(&self) -> PathBuf {
        fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone())
    }

    /// Beside the target, since a rename can't cross disks, and with the target's permissions.
    fn temporary(&self) -> io::Result<NamedTempFile> {
        let target = self.target();
        let existing = match OpenOptions::new().write(true).open(&target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?.metadata()?),
        };
        let create = |path: &Path| File::create_new(path);
        let folder = target.parent().unwrap_or(Path::new("."));
        let temporary = tempfile::Builder::new().prefix(".maze-runner-").make_in(folder, create)?;
        if let Some(existing) = existing {
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        Ok(temporary)
    }

    fn user_error(&self, error: &io::Error) -> UserError {
        let hint = match error.kind() {
            io::ErrorKind::NotFound => "make its folder first, or name another file",
            io::ErrorKind::IsADirectory => "name a file inside that folder",
            io::ErrorKind::StorageFull => "free some space, or name a file on another disk",
            io::ErrorKind::OutOfMemory => memory::HINT,
            _ => "name a file that you may write",
        };
        UserError::new(format!("can't write {}: {error}", text::name(&self.path)), hint)
    }
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, file);
    write(&mut out)?;
    out.flush()
}

/// The kind of picture that `-o` asks for, where there is a maze but no run to animate.
pub fn still_named_by(path: Option<&Path>) -> Result<Option<Still>, UserError> {
    match path.and_then(Picture::named_by) {
        None => Ok(None),
        Some(Picture::Still(still)) => Ok(Some(still)),
        Some(Picture::Gif) => Err(UserError::new(
            "a GIF shows a run, and this is only a maze",
            "name a .svg or .png file, or animate it with `maze-runner FILE -o run.gif`",
        )),
    }
}
