//! A folder of submissions.

mod cant_open;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use crate::support::text;
pub use cant_open::CantOpen;

pub struct Submission {
    pub name: OsString,
    pub folder: PathBuf,
    pub workplace: Workplace,
}

/// Where a submission is built and run.
#[derive(Clone, Copy, PartialEq)]
pub enum Workplace {
    InPlace,
    TemporaryCopy,
}

pub struct Class {
    /// In order of name.
    pub submissions: Vec<Submission>,
    /// Files and archives that lie beside the submissions, and are not graded.
    pub loose_files: Vec<OsString>,
}

impl Class {
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        let mut names: Vec<OsString> =
            fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
        names.retain(|name| !is_clutter(name));
        names.sort();
        let (folders, loose_files): (Vec<_>, _) =
            names.into_iter().partition(|name| folder.join(name).is_dir());
        let submission = |name| Submission {
            folder: folder.join(&name),
            name,
            workplace: Workplace::TemporaryCopy,
        };
        Ok(Class { submissions: folders.into_iter().map(submission).collect(), loose_files })
    }
}

impl Submission {
    pub fn in_current_folder() -> io::Result<Self> {
        let folder = std::env::current_dir()?;
        let name = folder.file_name().unwrap_or(folder.as_os_str()).to_owned();
        Ok(Submission { name, folder, workplace: Workplace::InPlace })
    }

    /// The name to show.
    pub fn label(&self) -> String {
        text::name(&self.name)
    }

    pub fn is_in_place(&self) -> bool {
        self.workplace == Workplace::InPlace
    }

    /// The folder to build and run in: the submission's own, or a copy inside `scratch`.
    pub fn open(&self, scratch: &Path) -> Result<PathBuf, CantOpen> {
        if self.is_in_place() {
            return Ok(self.folder.clone());
        }
        let copy = scratch.join("submission");
        let copied = fs::create_dir(&copy).and_then(|()| self.copy_to(&copy));
        copied.map(|()| copy).map_err(|error| CantOpen::io(&self.name, &error))
    }

    /// A link to a file becomes a file, so that nothing written in the copy reaches the original.
    /// Links to folders, pipes and devices are left out.
    pub fn copy_to(&self, copy: &Path) -> io::Result<()> {
        for entry in WalkDir::new(&self.folder).min_depth(1) {
            let entry = entry?;
            let target =
                copy.join(entry.path().strip_prefix(&self.folder).map_err(io::Error::other)?);
            if entry.file_type().is_dir() {
                fs::create_dir(target)?;
            } else if entry.path().is_file() {
                fs::copy(entry.path(), target)?;
            }
        }
        Ok(())
    }
}

/// What editors, version control and archivers leave behind.
pub fn is_clutter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}
