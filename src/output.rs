//! Writing a file whole or not at all: it is written under a temporary name, then renamed.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::NamedTempFile;

use crate::console::{self, Refusal};
use crate::report::Ink;
use crate::{memory, words};

/// The file that `-o` names, if it names one: `-` is standard output.
pub fn file_named(option: Option<&Path>) -> Option<&Path> {
    option.filter(|path| *path != "-")
}

/// Writes to the file if there is one, else to stdout.
pub fn deliver(
    output: Option<&Output>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    match output {
        Some(output) => output.write(write),
        None => console::print(write),
    }
}

/// A file never gets colour.
pub fn ink_for(output: Option<&Output>) -> Ink {
    if output.is_some() { Ink::Plain } else { console::ink() }
}

pub fn write_json_line(value: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

pub fn make_folder(path: &Path) -> Result<()> {
    let cause = |error| format!("can't make the folder {}: {error}", words::name(path));
    Ok(fs::create_dir_all(path)
        .map_err(|error| Refusal::new(cause(error), "name a folder that you may write"))?)
}

/// A file that could be written a moment ago. Ask for one before slow work, and write it after.
pub struct Output {
    path: PathBuf,
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        let output = Output { path: path.to_owned() };
        if !output.is_a_stream() {
            output.temporary().map_err(|error| output.refusal(&error))?;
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
        Ok(attempt().map_err(|error| self.refusal(&error))?)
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

    fn refusal(&self, error: &io::Error) -> Refusal {
        let cure = match error.kind() {
            io::ErrorKind::NotFound => "make its folder first, or name another file",
            io::ErrorKind::IsADirectory => "name a file inside that folder",
            io::ErrorKind::StorageFull => "free some space, or name a file on another disk",
            io::ErrorKind::OutOfMemory => memory::CURE,
            _ => "name a file that you may write",
        };
        Refusal::new(format!("can't write {}: {error}", words::name(&self.path)), cure)
    }
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, file);
    write(&mut out)?;
    out.flush()
}
