//! A file or a folder in a download, whether that is on the disk or in a zip.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::archive::{Archive, Unpacked, path_inside};
use super::cant_open::CantOpen;
use super::file_kind::is_clutter;
use crate::support::text;

#[derive(Clone)]
pub struct Item {
    pub name: OsString,
    pub is_folder: bool,
    /// It is not UTF-8, so its letters may have been misread.
    pub is_name_garbled: bool,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    /// The item's own entry and those below it. The first `depth` parts of their paths lead to it.
    Zip {
        archive: Arc<Archive>,
        entries: Vec<usize>,
        depth: usize,
    },
}

/// What a folder or a zip holds, without clutter.
#[derive(Default)]
pub struct Contents {
    /// In order of name.
    pub items: Vec<Item>,
    /// Entries such as `../x`, which are in none of its folders.
    pub outside: Vec<String>,
    pub has_repeated_names: bool,
}

impl Item {
    pub fn on_disk(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_owned();
        let is_name_garbled = name.to_str().is_none();
        Item { name, is_folder: path.is_dir(), is_name_garbled, place: Place::Disk(path) }
    }

    pub fn path_on_disk(&self) -> Option<&Path> {
        match &self.place {
            Place::Disk(path) => Some(path),
            Place::Zip { .. } => None,
        }
    }

    /// A file is taken to be a zip.
    pub fn contents(&self) -> Result<Contents, CantOpen> {
        let cant_read = |error| CantOpen::io(&self.name, &error);
        let file = match &self.place {
            Place::Disk(path) if self.is_folder => return folder_contents(path).map_err(cant_read),
            Place::Zip { archive, entries, depth } if self.is_folder => {
                return Ok(zip_contents(archive, entries.iter().copied(), *depth));
            }
            Place::Disk(path) => File::open(path).map_err(cant_read)?,
            Place::Zip { archive, entries, .. } => {
                let mut copy = tempfile::tempfile().map_err(cant_read)?;
                archive.copy(entries[0], &mut copy, &self.name)?;
                copy
            }
        };
        let archive = Arc::new(Archive::open(file, &self.name)?);
        Ok(zip_contents(&archive, 0..archive.len(), 0))
    }

    /// The first line of a text file; empty if it can't be read.
    pub fn first_line(&self) -> String {
        let mut start = [0; 512];
        // Filling the buffer ends the copy with an error, and leaves what is wanted.
        match &self.place {
            Place::Disk(path) => _ = File::open(path).and_then(|mut file| file.read(&mut start)),
            Place::Zip { archive, entries, .. } => {
                _ = archive.copy(entries[0], &mut &mut start[..], &self.name);
            }
        }
        String::from_utf8_lossy(&start).split(['\r', '\n', '\0']).next().unwrap_or("").to_owned()
    }

    /// Copies it to `path` below `folder`. An empty path puts a folder's contents there.
    pub fn copy_to(
        &self,
        folder: &Path,
        path: &Path,
        unpacked: &mut Unpacked,
    ) -> Result<(), CantOpen> {
        let target = folder.join(path);
        let shown = path.file_name().unwrap_or(&self.name);
        match &self.place {
            Place::Disk(source) => copy(source, &target).map_err(|e| CantOpen::io(shown, &e)),
            Place::Zip { archive, entries, .. } if !self.is_folder => {
                archive.extract(entries[0], &path.to_string_lossy(), folder, shown, unpacked)
            }
            Place::Zip { archive, entries, depth } => entries.iter().try_for_each(|&index| {
                let below = parts(&archive.path(index))[*depth..].join("/");
                archive.extract(index, &below, &target, shown, unpacked)
            }),
        }
    }
}

fn folder_contents(folder: &Path) -> io::Result<Contents> {
    let items = fs::read_dir(folder)?.map(|entry| Ok(Item::on_disk(entry?.path())));
    let mut items: Vec<Item> = items.collect::<io::Result<_>>()?;
    items.retain(|item| !is_clutter(&item.name));
    items.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(Contents { items, ..Contents::default() })
}

/// A zip need not list its folders, so they are found from the entries' paths.
fn zip_contents(
    archive: &Arc<Archive>,
    entries: impl Iterator<Item = usize>,
    depth: usize,
) -> Contents {
    let mut outside = Vec::new();
    let mut groups = BTreeMap::<(String, bool), Vec<usize>>::new();
    for index in entries {
        let path = archive.path(index);
        let parts = parts(&path);
        let Some(&name) = parts.get(depth) else { continue };
        if path.starts_with('/') || path_inside(&format!("{name}/")).is_none() {
            outside.push(text::name(&path));
        } else if !is_clutter(name.as_ref()) {
            let is_folder = parts.len() > depth + 1 || path.ends_with('/');
            groups.entry((name.to_owned(), is_folder)).or_default().push(index);
        }
    }
    let items = groups.into_iter().map(|((name, is_folder), entries)| Item {
        is_name_garbled: !name.is_ascii() && entries.iter().all(|&at| !archive.is_path_utf8(at)),
        name: name.into(),
        is_folder,
        place: Place::Zip { archive: Arc::clone(archive), entries, depth: depth + 1 },
    });
    Contents { items: items.collect(), outside, has_repeated_names: archive.has_repeated_names() }
}

fn parts(path: &str) -> Vec<&str> {
    path.split('/').filter(|part| !["", "."].contains(part)).collect()
}

/// A link to a file becomes a file, so that nothing written in the copy reaches the original.
/// Links to other folders, pipes and devices are left out.
fn copy(source: &Path, target: &Path) -> io::Result<()> {
    for entry in WalkDir::new(source) {
        let entry = entry?;
        let below = entry.path().strip_prefix(source).map_err(io::Error::other)?;
        let target = if entry.depth() == 0 { target.to_owned() } else { target.join(below) };
        if entry.path().is_file() {
            // An earlier upload of this file may be read-only.
            let _ = fs::remove_file(&target);
            fs::copy(entry.path(), target)?;
        } else if entry.file_type().is_dir() || entry.depth() == 0 && source.is_dir() {
            fs::create_dir_all(target)?;
        }
    }
    Ok(())
}
