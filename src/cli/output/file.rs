//! Writing a file whole or not at all: it is written under a temporary name, then renamed.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use same_file::Handle;
use tempfile::NamedTempFile;

use super::inputs::Inputs;
use crate::cli::error::UserError;
use crate::support::interrupt::Interrupts;
use crate::support::{memory, text};

/// As many as Linux follows. More than that are a circle.
const MOST_LINKS: usize = 40;

/// A file that could be written a moment ago. Ask for one before slow work, and write it after.
pub struct Output {
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    /// An ordinary file, at this path once links are followed. It need not exist yet.
    File(PathBuf),
    /// The file that stdout or stderr already goes to, as with `-o /dev/stdout >> log`.
    Stdout,
    Stderr,
    /// A device, a pipe, or a file that the shell opened. Replacing it would destroy it.
    Stream,
}

impl Output {
    pub fn new(path: &Path, inputs: &Inputs) -> Result<Self> {
        let output = Output { path: path.to_owned(), kind: Kind::of(path) };
        if let Kind::File(target) = &output.kind {
            inputs.check(path)?;
            let _interrupts = Interrupts::defer()?;
            temporary_beside(target).map_err(|error| output.user_error(&error))?;
        }
        Ok(output)
    }

    /// The path, if writing would replace a file that is not empty.
    pub fn file_to_be_lost(&self) -> Option<&Path> {
        let has_content = self.path.metadata().is_ok_and(|file| file.len() > 0);
        (matches!(self.kind, Kind::File(_)) && has_content).then_some(&self.path)
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = match &self.kind {
            Kind::File(target) => replace(target, write),
            Kind::Stdout => fill(io::stdout().lock(), write),
            Kind::Stderr => fill(io::stderr(), write),
            Kind::Stream => {
                OpenOptions::new().append(true).open(&self.path).and_then(|out| fill(out, write))
            }
        };
        Ok(written.map_err(|error| self.user_error(&error))?)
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

impl Kind {
    fn of(path: &Path) -> Self {
        let is_same_as = |stream: io::Result<Handle>| matches!((stream, Handle::from_path(path)), (Ok(a), Ok(b)) if a == b);
        match fs::metadata(path) {
            Ok(found) if !found.is_file() && !found.is_dir() => Kind::Stream,
            Ok(_) if is_same_as(Handle::stdout()) => Kind::Stdout,
            Ok(_) if is_same_as(Handle::stderr()) => Kind::Stderr,
            _ if follow_links(path).any(|name| names_a_descriptor(&name)) => Kind::Stream,
            _ => Kind::File(follow_links(path).last().unwrap_or_default()),
        }
    }
}

/// The path, then where each link leads. Unlike `fs::canonicalize`, it follows a link to a file
/// that does not exist yet.
fn follow_links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target_of = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target_of).take(MOST_LINKS)
}

/// Such as `/dev/fd/3`.
fn names_a_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
    folder.is_some() && folder == fs::canonicalize("/dev/fd").ok()
}

/// Ctrl-C stops the writing, and takes effect once the temporary file has been removed.
fn replace(target: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let interrupts = Interrupts::defer()?;
    let temporary = temporary_beside(target)?;
    fill(interrupts.stopping(temporary.as_file()), write)?;
    temporary.persist(target)?;
    Ok(())
}

/// In the target's folder, since a rename can't cross disks, and with the target's permissions.
fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let existing = match OpenOptions::new().write(true).open(target) {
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

fn fill(out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, out);
    write(&mut out)?;
    out.flush()
}
