//! What a source file's path says about it.

use std::cmp::Reverse;
use std::path::Path;

use super::files::Source;
use crate::support::text;

/// A folder with one of these words in its name seldom holds the finished work.
const SPARE_FOLDERS: [&str; 18] = [
    "old", "backup", "backups", "bak", "copy", "bin", "build", "out", "target", "starter",
    "skeleton", "template", "example", "examples", "demo", "draft", "provided", "original",
];

impl Source {
    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The path for a report, with `/` on every system.
    pub fn name(&self) -> String {
        self.path.iter().map(text::name).collect::<Vec<_>>().join("/")
    }

    /// What a download or a copy added to the name, such as ` (1)`, `-2` or ` - Copy`.
    pub fn copy_suffix(&self) -> String {
        let stem = self.stem();
        let starts_suffix = |(at, _): &(usize, &str)| {
            let rest = stem[*at..].to_lowercase().replace("copy", "");
            !rest.contains(char::is_alphabetic)
        };
        let start = stem.match_indices([' ', '-', '(']).find(starts_suffix);
        start.map_or(String::new(), |(at, _)| stem[at..].to_owned())
    }

    pub fn is_in_a_spare_folder(&self) -> bool {
        self.has_folder_named(&SPARE_FOLDERS)
    }

    pub fn is_named_like_a_test(&self) -> bool {
        let stem = self.stem().to_lowercase();
        self.has_folder_named(&["test", "tests"])
            || stem.starts_with("test")
            || stem.ends_with("test")
            || stem.ends_with("tests")
    }

    fn has_folder_named(&self, names: &[&str]) -> bool {
        let folder = self.folder().to_string_lossy().to_lowercase();
        folder.split(|c: char| !c.is_alphabetic()).any(|word| names.contains(&word))
    }

    /// Of several copies of a file, the one with the least distance most likely belongs with `user`.
    pub fn distance_from(&self, user: &Source) -> impl Ord + use<> {
        let pairs = self.folder().iter().zip(user.folder());
        let shared_folders = pairs.take_while(|(one, other)| one == other).count();
        let suffix = self.copy_suffix();
        (
            Reverse(shared_folders),
            self.is_in_a_spare_folder(),
            self.path.iter().count(),
            suffix != user.copy_suffix(),
            !suffix.is_empty(),
        )
    }
}
