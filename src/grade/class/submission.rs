//! One student's work, and making a folder of it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::archive::Unpacked;
use super::cant_open::CantOpen;
use super::item::Item;
use super::student::Student;
use super::unpack::{self, Unpacker};
use crate::support::text;

pub struct Submission {
    /// Her folder's name, if she has one.
    pub name: OsString,
    pub student: Student,
    /// The path in a zip at which her site takes feedback back, if it does.
    pub feedback_path: Option<String>,
    files: Files,
    unopened_archive: OnceLock<CantOpen>,
}

pub enum Files {
    /// Built and run where they are.
    InPlace(PathBuf),
    /// The earliest first, since a later file replaces one of the same name.
    Uploads(Vec<Upload>),
    Unknown(CantOpen),
}

pub struct Upload {
    pub item: Item,
    /// Its name in her folder. Empty for a folder that stands for her own.
    pub name: OsString,
}

impl Submission {
    pub(super) fn new(name: impl Into<OsString>, student: Student, files: Files) -> Self {
        let unopened_archive = OnceLock::new();
        Submission { name: name.into(), student, feedback_path: None, files, unopened_archive }
    }

    pub(super) fn with_feedback_at(self, path: String) -> Self {
        Submission { feedback_path: Some(path), ..self }
    }

    /// One that is known by its name alone.
    pub(super) fn named(name: OsString, files: Files) -> Self {
        let student = Student { name: name.to_string_lossy().into(), ..Student::default() };
        Submission::new(name, student, files)
    }

    /// The name to show, such as `Ann Adams (2001)`.
    pub fn label(&self) -> String {
        match &self.student {
            Student { name, id: Some(id), .. } if id != name => {
                text::name(format!("{name} ({id})"))
            }
            Student { name, .. } => text::name(name),
        }
    }

    /// The folder to build and run in: the submission's own, or a copy inside `scratch`.
    ///
    /// An archive that can't be opened is an error unless there is code outside it: a right program
    /// loses nothing by lying beside `old.rar`.
    pub fn open(&self, scratch: &Path) -> Result<PathBuf, CantOpen> {
        let uploads = match &self.files {
            Files::InPlace(folder) => return Ok(folder.clone()),
            Files::Unknown(reason) => return Err(reason.clone()),
            Files::Uploads(uploads) => uploads,
        };
        let folder = scratch.join("submission");
        fs::create_dir(&folder).map_err(|error| CantOpen::io(&folder, &error))?;
        let mut unpacker = Unpacker { unpacked: Unpacked::default(), failure: None };
        for Upload { item, name } in uploads {
            if name == ".." {
                let (file, entry) = (text::name(&item.name), text::quoted(".."));
                return Err(CantOpen::Escapes { file, entry });
            }
            item.copy_to(&folder, name.as_ref(), &mut unpacker.unpacked)?;
        }
        unpacker.open_archives_in(&folder, 0);
        match unpacker.failure {
            Some(failure) if !unpack::holds_code(&folder) => return Err(failure),
            Some(failure) => _ = self.unopened_archive.set(failure),
            None => {}
        }
        Ok(folder)
    }

    /// After `open`: why an archive beside her code was left out.
    pub fn unopened_archive(&self) -> Option<&CantOpen> {
        self.unopened_archive.get()
    }
}
