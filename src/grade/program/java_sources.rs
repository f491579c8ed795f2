//! Which of the `.java` files in a student's folder are the solution.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use encoding_rs::{UTF_8, WINDOWS_1252};
use walkdir::WalkDir;

use crate::grade::class::is_clutter;

pub struct Source {
    /// Below the submission's folder.
    pub path: PathBuf,
    pub text: String,
}

/// Without hidden files, tests and spare copies.
pub fn find(folder: &Path) -> io::Result<Vec<Source>> {
    let mut sources = Vec::new();
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_clutter(entry.file_name())) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "java") && path.is_file() {
            let text = decode(&fs::read(&path)?);
            sources.push(Source {
                path: path.strip_prefix(folder).map_err(io::Error::other)?.into(),
                text,
            });
        }
    }
    // A module's declaration would hide its classes from the class path.
    sources.retain(|source| source.stem() != "module-info" && !source.uses_a_test_framework());
    drop_unless_needed(&mut sources, Source::is_named_like_a_test);
    drop_unless_needed(&mut sources, |source| !is_identifier(&source.stem()));
    Ok(one_for_each_class(sources))
}

/// A byte-order mark decides; else UTF-8, or else what Windows editors save.
fn decode(bytes: &[u8]) -> String {
    match UTF_8.decode(bytes) {
        (text, _, false) => text.into_owned(),
        (_, _, true) => WINDOWS_1252.decode(bytes).0.into_owned(),
    }
}

/// A student's only `main` may be in `MazeTest.java`, or in `Maze (1).java`.
fn drop_unless_needed(sources: &mut Vec<Source>, is_spare: impl Fn(&Source) -> bool) {
    if sources.iter().any(|source| !is_spare(source) && source.text.contains("void main")) {
        sources.retain(|source| !is_spare(source));
    }
}

/// Of copies of one class, as in `old/Maze.java` or `Maze2.java`, the solution is the one whose
/// file has the class's name and is nearest the top folder.
fn one_for_each_class(mut sources: Vec<Source>) -> Vec<Source> {
    sources.sort_by_cached_key(|source| {
        (
            source.class() != source.stem(),
            source.is_in_a_spare_folder(),
            source.path.components().count(),
        )
    });
    let mut classes = HashSet::new();
    sources.retain(|source| classes.insert(format!("{}.{}", source.package(), source.class())));
    for source in sources.iter_mut().filter(|source| !is_identifier(&source.stem())) {
        source.path.set_file_name(format!("{}.java", source.class()));
    }
    sources
}

impl Source {
    fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn uses_a_test_framework(&self) -> bool {
        let mut imports = self.text.lines().filter(|line| line.trim_start().starts_with("import "));
        imports.any(|line| line.contains("junit.") || line.contains("org.testng."))
    }

    fn is_named_like_a_test(&self) -> bool {
        let stem = self.stem();
        self.is_in_folder(&["test", "tests"])
            || stem.starts_with("Test")
            || stem.ends_with("Test")
            || stem.ends_with("Tests")
    }

    fn is_in_a_spare_folder(&self) -> bool {
        self.is_in_folder(&[
            "old", "backup", "backups", "bak", "copy", "bin", "build", "out", "target",
        ])
    }

    fn is_in_folder(&self, names: &[&str]) -> bool {
        let mut folders = self.path.parent().into_iter().flatten();
        folders.any(|folder| names.iter().any(|name| folder.eq_ignore_ascii_case(name)))
    }

    fn package(&self) -> &str {
        let declaration =
            self.text.lines().find_map(|line| line.trim_start().strip_prefix("package "));
        declaration.and_then(|rest| rest.split(';').next()).unwrap_or("").trim()
    }

    /// The file's own name if it declares that type, else the first type that it declares.
    fn class(&self) -> String {
        let stem = self.stem();
        let declared: Vec<&str> = self.text.lines().filter_map(type_declared).collect();
        declared
            .first()
            .filter(|_| !declared.contains(&&*stem))
            .map_or(stem.clone(), |&first| first.to_owned())
    }
}

fn type_declared(line: &str) -> Option<&str> {
    let is_modifier = |word: &&str| ["public", "final", "abstract", "sealed"].contains(word);
    let mut words = line.split_whitespace().skip_while(is_modifier);
    words.next().filter(|kind| ["class", "interface", "enum", "record"].contains(kind))?;
    words.next()?.split(|character| !is_in_identifiers(character)).next()
}

fn is_identifier(name: &str) -> bool {
    name.chars().all(is_in_identifiers)
}

fn is_in_identifiers(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}
