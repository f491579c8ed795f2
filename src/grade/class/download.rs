//! The files and folders of a download, read alike from the disk and from an archive.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::is_same_file;
use walkdir::WalkDir;

use super::archive::{Archive, CantOpen, Unpacked, is_archive, path_inside};
use crate::grade::source::{has_extension, is_clutter, names_in};
use crate::support::text;

#[derive(Clone)]
pub struct DownloadItem {
    pub name: OsString,
    pub is_folder: bool,
    /// The name is not UTF-8, so its letters may have been misread.
    pub is_name_garbled: bool,
    storage: Storage,
}

#[derive(Clone)]
enum Storage {
    /// The item's own path.
    Disk(PathBuf),
    /// The item's own entry and those below it. The first `depth` parts of their paths lead to it.
    Archive { archive: Arc<Archive>, entries: Vec<usize>, depth: usize },
}

impl DownloadItem {
    pub fn on_disk(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_owned();
        let (is_folder, is_name_garbled) = (path.is_dir(), name.to_str().is_none());
        DownloadItem { name, is_folder, is_name_garbled, storage: Storage::Disk(path) }
    }

    pub fn is_same_file_as(&self, other: &Path) -> bool {
        matches!(&self.storage, Storage::Disk(path) if is_same_file(path, other).unwrap_or(false))
    }

    pub fn is_folder_or_archive(&self) -> bool {
        self.is_folder || is_archive(&self.name)
    }

    /// What is directly inside it. A file is read as an archive.
    pub fn list(&self) -> Result<Listing, CantOpen> {
        match &self.storage {
            _ if !self.is_folder => {
                let archive = Arc::new(self.open(&mut Unpacked::default())?);
                Ok(list_archive(&archive, &Vec::from_iter(0..archive.entries.len()), 0))
            }
            Storage::Disk(path) => {
                let names = names_in(path).map_err(|error| CantOpen::io(&self.name, &error))?;
                let names = names.iter().filter(|name| !is_clutter(name));
                let items = names.map(|name| DownloadItem::on_disk(path.join(name))).collect();
                Ok(Listing { items, ..Listing::default() })
            }
            Storage::Archive { archive, entries, depth } => {
                Ok(list_archive(archive, entries, *depth))
            }
        }
    }

    pub fn open(&self, unpacked: &mut Unpacked) -> Result<Archive, CantOpen> {
        let cant_read = |error| CantOpen::io(&self.name, &error);
        let file = match &self.storage {
            Storage::Disk(path) => File::open(path).map_err(cant_read)?,
            Storage::Archive { archive, entries, .. } => {
                let mut copy = tempfile::tempfile().map_err(cant_read)?;
                archive.copy(entries[0], &mut copy, &self.name)?;
                copy
            }
        };
        Archive::open(file, &self.name, unpacked)
    }

    /// The beginning of a file, as text; empty if it can't be read.
    pub fn text(&self, most_bytes: usize) -> String {
        let mut bytes = vec![0; most_bytes];
        let mut room = &mut bytes[..];
        // A longer file fills the buffer and then fails, which does no harm.
        match &self.storage {
            Storage::Disk(path) if !path.is_file() => {}
            Storage::Disk(path) => {
                _ = File::open(path).and_then(|mut it| io::copy(&mut it, &mut room))
            }
            Storage::Archive { archive, entries, .. } => {
                _ = archive.copy(entries[0], &mut room, &self.name)
            }
        }
        let length = most_bytes - room.len();
        String::from_utf8_lossy(&bytes[..length]).into_owned()
    }

    pub fn is_jar_of_sources(&self) -> bool {
        has_extension(&self.name, &["jar"])
            && self.open(&mut Unpacked::default()).is_ok_and(|jar| jar.holds_sources())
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
        let cant_copy = |error| CantOpen::io(shown, &error);
        match &self.storage {
            Storage::Disk(source) => copy(source, &target, unpacked).map_err(cant_copy),
            Storage::Archive { archive, entries, .. } if !self.is_folder => {
                archive.extract(entries[0], &path.to_string_lossy(), folder, shown, unpacked)
            }
            Storage::Archive { archive, entries, depth } => entries.iter().try_for_each(|&index| {
                let below = parts(&archive.entries[index].path)[*depth..].join("/");
                archive.extract(index, &below, &target, shown, unpacked)
            }),
        }
    }
}

/// What a folder or an archive holds, without clutter.
#[derive(Default)]
pub struct Listing {
    /// In order of name.
    pub items: Vec<DownloadItem>,
    /// Entries such as `../x`, which are in none of its folders.
    pub outside: Vec<String>,
    pub has_repeated_names: bool,
}

/// An archive need not list its folders, so they are found from the entries' paths.
fn list_archive(archive: &Arc<Archive>, entries: &[usize], depth: usize) -> Listing {
    let mut outside = Vec::new();
    let mut groups = BTreeMap::<(String, bool), Vec<usize>>::new();
    for &index in entries {
        let path = &archive.entries[index].path;
        let parts = parts(path);
        let Some(&name) = parts.get(depth) else { continue };
        if path.starts_with('/') || path_inside(&format!("{name}/")).is_none() {
            outside.push(text::name(path));
        } else if !is_clutter(name.as_ref()) {
            let is_folder = parts.len() > depth + 1 || path.ends_with('/');
            groups.entry((name.to_owned(), is_folder)).or_default().push(index);
        }
    }
    let items = groups.into_iter().map(|((name, is_folder), entries)| DownloadItem {
        is_name_garbled: !name.is_ascii()
            && entries.iter().all(|&at| archive.entries[at].is_path_garbled),
        name: name.into(),
        is_folder,
        storage: Storage::Archive { archive: Arc::clone(archive), entries, depth: depth + 1 },
    });
    Listing { items: items.collect(), outside, has_repeated_names: archive.has_repeated_names }
}

fn parts(path: &str) -> Vec<&str> {
    path.split('/').filter(|part| !["", "."].contains(part)).collect()
}

/// A link to a file becomes a file, so that nothing written in the copy reaches the original.
/// Links to other folders, pipes and devices are left out.
fn copy(source: &Path, target: &Path, unpacked: &mut Unpacked) -> io::Result<()> {
    target.parent().map(fs::create_dir_all).transpose()?;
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
        } else {
            let shown = if entry.depth() == 0 { entry.file_name().as_ref() } else { below };
            unpacked.leave_out_link(shown);
        }
    }
    Ok(())
}
