//! Finding and reading the source files below a folder.

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, WINDOWS_1252};
use walkdir::{DirEntry, WalkDir};

use crate::grade::class::is_clutter;

/// The grader may be started in a folder far larger than any submission.
const MAX_ENTRIES: usize = 20_000;
const MAX_SOURCE_BYTES: u64 = 4 << 20;
/// Tools fill these with other people's code.
const TOOL_FOLDERS: [&str; 4] = ["node_modules", "site-packages", "__pycache__", "CMakeFiles"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Java,
    Python,
    C,
    Cpp,
    /// A header of C or C++.
    Header,
}

impl Language {
    fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "java" => Language::Java,
            "py" => Language::Python,
            "c" => Language::C,
            "cpp" | "cc" | "cxx" | "c++" => Language::Cpp,
            "h" | "hpp" | "hh" | "hxx" => Language::Header,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// Below the submission's folder.
    pub path: PathBuf,
    pub language: Language,
    pub text: String,
}

/// In order of path. A file that can't be read is left out.
pub fn find(folder: &Path) -> Vec<Source> {
    let read = |path: PathBuf| {
        let (language, file) = (Language::of(&path)?, folder.join(&path));
        fs::metadata(&file).ok().filter(|about| about.len() <= MAX_SOURCE_BYTES)?;
        Some(Source { text: decode(&fs::read(file).ok()?), path, language })
    };
    files_below(folder).filter_map(read).collect()
}

/// Their paths below the folder, without hidden files and installed libraries.
pub fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_installed = |entry: &DirEntry| {
        entry.file_type().is_dir()
            && (TOOL_FOLDERS.iter().any(|name| entry.file_name() == *name)
                || entry.path().join("pyvenv.cfg").exists())
    };
    let entries = WalkDir::new(folder).min_depth(1).sort_by(files_first).into_iter();
    entries
        .filter_entry(move |entry| !is_clutter(entry.file_name()) && !is_installed(entry))
        .take(MAX_ENTRIES)
        .flatten()
        .filter(|entry| entry.path().is_file())
        .filter_map(move |entry| Some(entry.path().strip_prefix(folder).ok()?.to_owned()))
}

/// So that a huge subfolder can't hide the files beside it.
fn files_first(one: &DirEntry, other: &DirEntry) -> std::cmp::Ordering {
    let is_folder = |entry: &DirEntry| entry.file_type().is_dir();
    (is_folder(one), one.file_name()).cmp(&(is_folder(other), other.file_name()))
}

/// A byte-order mark decides; else UTF-8, or else what Windows editors save.
fn decode(bytes: &[u8]) -> String {
    match UTF_8.decode(bytes) {
        (text, _, false) => text.into_owned(),
        (_, _, true) => WINDOWS_1252.decode(bytes).0.into_owned(),
    }
}
