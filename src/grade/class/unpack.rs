//! Opening the zips in a student's own copy of her files, and the zips inside those.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::archive::{Archive, Unpacked};
use super::cant_open::CantOpen;
use super::file_kind::{archive_stem, is_archive, is_clutter, may_be_code};
use crate::support::text;

const MOST_NESTED_ZIPS: usize = 3;

pub struct Unpacker {
    pub unpacked: Unpacked,
    /// The first failure to open an archive.
    pub failure: Option<CantOpen>,
}

impl Unpacker {
    /// `depth` is the number of zips that `folder` lies in. Each zip stays beside its contents.
    pub fn open_archives_in(&mut self, folder: &Path, depth: usize) {
        let archives: Vec<PathBuf> =
            files_below(folder).filter(|file| is_archive(file.as_os_str())).collect();
        for archive in archives {
            if let Err(failure) = self.open(&archive, depth) {
                self.failure.get_or_insert(failure);
            }
        }
    }

    /// All of it, or nothing. What a failed zip wrote still counts towards the limits.
    fn open(&mut self, path: &Path, depth: usize) -> Result<(), CantOpen> {
        let (name, parent) = (path.file_name().unwrap_or_default(), path.parent().unwrap_or(path));
        if depth == MOST_NESTED_ZIPS {
            return Err(CantOpen::TooDeep(text::name(name)));
        }
        let io_error = |error| CantOpen::io(name, &error);
        let archive = Archive::open(File::open(path).map_err(io_error)?, name)?;
        let contents = tempfile::tempdir_in(parent).map_err(io_error)?;
        for index in 0..archive.len() {
            archive.extract(
                index,
                &archive.path(index),
                contents.path(),
                name,
                &mut self.unpacked,
            )?;
        }
        let top = lone_folder(contents.path()).unwrap_or(contents.path().to_owned());
        self.open_archives_in(&top, depth + 1);
        move_beside(&top, path).map_err(io_error)
    }
}

pub fn holds_code(folder: &Path) -> bool {
    files_below(folder).any(|file| file.file_name().is_some_and(may_be_code))
}

fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| !is_clutter(entry.file_name())).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
}

fn lone_folder(folder: &Path) -> Option<PathBuf> {
    let mut names = names_in(folder).ok()?;
    names.retain(|name| !is_clutter(name));
    let [name] = &names[..] else { return None };
    Some(folder.join(name)).filter(|path| path.is_dir())
}

/// A zip with only documents beside it is the whole program, so its files go where it lies.
/// Otherwise they get a folder of their own, and never mix with another version's.
fn move_beside(contents: &Path, zip: &Path) -> io::Result<()> {
    let (zip_name, parent) = (zip.file_name().unwrap_or_default(), zip.parent().unwrap_or(zip));
    let is_harmless = |name: &OsString| {
        name == zip_name || is_clutter(name) || !is_archive(name) && !may_be_code(name)
    };
    let target = match names_in(parent)?.iter().all(is_harmless) {
        true => parent.to_owned(),
        false => new_folder(parent.join(archive_stem(zip_name)))?,
    };
    for name in names_in(contents)? {
        // A document or a hidden file may be there already; the zip's own copy counts.
        let taken = target.join(&name);
        let _ = fs::remove_file(&taken).or_else(|_| remove_clutter_folder(&taken));
        fs::rename(contents.join(&name), taken)?;
    }
    Ok(())
}

fn remove_clutter_folder(path: &Path) -> io::Result<()> {
    if path.file_name().is_some_and(is_clutter) { fs::remove_dir_all(path) } else { Ok(()) }
}

fn new_folder(mut path: PathBuf) -> io::Result<PathBuf> {
    while path.exists() {
        path.as_mut_os_string().push("-unzipped");
    }
    fs::create_dir(&path).map(|()| path)
}
