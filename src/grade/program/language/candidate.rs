//! One whole program among a submission's files, and which of several to try first.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use crate::grade::program::source::{self, Language, Source};

/// A submission gets the mark of the best of this many programs.
const MAX_PROGRAMS: usize = 4;
/// A program that reads a maze has at least one of these.
const INPUT_WORDS: [&str; 11] = [
    "Scanner",
    "Reader",
    "Files.",
    "System.in",
    "console(",
    "open(",
    "input(",
    "stdin",
    "argv",
    "ifstream",
    "cin",
];

pub struct Candidate<'a> {
    /// The file where it starts, and then the others that it needs.
    pub files: Vec<&'a Source>,
    /// For Java, the full name of the class to run.
    pub main_class: Option<String>,
    /// It takes some file in place of the likeliest copy of that file.
    pub is_variation: bool,
}

impl<'a> Candidate<'a> {
    pub fn of(files: Vec<&'a Source>) -> Self {
        Candidate { files, main_class: None, is_variation: false }
    }

    pub fn first_file(&self) -> &'a Source {
        self.files[0]
    }

    pub fn contains(&self, source: &Source) -> bool {
        self.files.iter().any(|file| file.path == source.path)
    }

    /// Where to run it, below the submission's folder: the top, unless it names a file of its own,
    /// such as a banner, that is only found further down.
    pub fn working_folder(&self, top: &Path) -> PathBuf {
        let own_files: Vec<PathBuf> = source::files_below(top).collect();
        let names_a_file_in = |folder: &&Path| {
            let paths = own_files.iter().filter_map(|file| file.strip_prefix(folder).ok());
            paths.filter_map(Path::to_str).any(|path| self.quotes(&path.replace('\\', "/")))
        };
        let folders: Vec<&Path> = self.first_file().folder().ancestors().collect();
        folders.into_iter().rev().find(names_a_file_in).unwrap_or(Path::new("")).to_owned()
    }

    fn quotes(&self, text: &str) -> bool {
        [format!("\"{text}\""), format!("'{text}'")].iter().any(|quoted| self.mentions(quoted))
    }

    fn mentions(&self, text: &str) -> bool {
        self.files.iter().any(|file| file.text.contains(text))
    }

    fn is_about_mazes(&self) -> bool {
        let path = self.first_file().name().to_lowercase();
        path.contains("maze") || ["maze", "Maze", "MAZE", "unch"].iter().any(|w| self.mentions(w))
    }

    fn is_copy_of(&self, other: &Candidate) -> bool {
        self.main_class == other.main_class
            && self.files.iter().map(|file| &file.text).eq(other.files.iter().map(|f| &f.text))
    }
}

/// The few that are most likely the solution. Of two with the same mark, the first is reported.
pub fn best_first<'a>(mut all: Vec<Candidate<'a>>, usual_names: &[&str]) -> Vec<Candidate<'a>> {
    // In a folder full of programs, those that have nothing to do with mazes are never run.
    if all.len() > MAX_PROGRAMS {
        all.retain(Candidate::is_about_mazes);
    }
    let is_no_test = |one: &&Candidate| !one.first_file().is_named_like_a_test();
    let helpers: Vec<&Source> =
        all.iter().filter(is_no_test).flat_map(|one| &one.files[1..]).copied().collect();
    all.sort_by_cached_key(|one| {
        let file = one.first_file();
        let class = one.main_class.iter().filter_map(|class| class.rsplit('.').next()).next();
        (
            one.is_variation || file.language == Language::Java && class.is_none(),
            file.is_in_a_spare_folder(),
            !INPUT_WORDS.iter().any(|word| one.mentions(word)),
            file.is_named_like_a_test(),
            helpers.iter().any(|helper| helper.path == file.path),
            !one.is_about_mazes(),
            usual_names.iter().position(|&name| Some(name) == class).unwrap_or(usize::MAX),
            !file.copy_suffix().is_empty() || class.is_some_and(|class| class != file.stem()),
            file.path.iter().count(),
            // `v10` is later than `v9`, and the latest is the likeliest.
            Reverse((file.folder().as_os_str().len(), file.path.clone())),
        )
    });
    let mut best: Vec<Candidate> = Vec::new();
    for candidate in all {
        if best.len() < MAX_PROGRAMS && !best.iter().any(|other| candidate.is_copy_of(other)) {
            best.push(candidate);
        }
    }
    best
}
