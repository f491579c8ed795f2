//! One whole program among a submission's files, and which of several to try first.

use std::cmp::Reverse;

use crate::grade::source::{Language, Source};

/// A submission gets the mark of the best of this many programs.
const MAX_PROGRAMS: usize = 4;
const MAZE_WORDS: [&str; 5] = ["maze", "Maze", "MAZE", "munch", "Munch"];
/// A program that reads a maze has at least one of these.
const JAVA_INPUT_WORDS: [&str; 5] = ["Scanner", "Reader", "Files.", "System.in", "console("];
const OTHER_INPUT_WORDS: [&str; 6] = ["open(", "input(", "stdin", "argv", "ifstream", "cin"];

pub struct Candidate<'a> {
    /// The file where it starts, and then the others that it needs.
    pub files: Vec<&'a Source>,
    /// For Java, the full name of the class to run.
    pub main_class: Option<String>,
    /// Its first file plainly starts a program, and was not chosen for lack of one that does.
    pub has_main: bool,
    /// It uses a less likely copy of some file, such as `Rat (1).java` for `Rat.java`.
    pub is_variation: bool,
}

impl<'a> Candidate<'a> {
    pub fn of(files: Vec<&'a Source>, has_main: bool) -> Self {
        Candidate { files, main_class: None, has_main, is_variation: false }
    }

    pub fn contains(&self, source: &Source) -> bool {
        self.files.iter().any(|file| file.path == source.path)
    }

    fn mentions(&self, text: &str) -> bool {
        self.files.iter().any(|file| file.text.contains(text))
    }

    fn is_about_mazes(&self) -> bool {
        let path = self.files[0].name().to_lowercase();
        path.contains("maze") || MAZE_WORDS.iter().any(|word| self.mentions(word))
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
    let is_no_test = |one: &&Candidate| !one.files[0].is_named_like_a_test();
    let helpers: Vec<&Source> =
        all.iter().filter(is_no_test).flat_map(|one| &one.files[1..]).copied().collect();
    all.sort_by_cached_key(|one| {
        let file = one.files[0];
        let class = one.main_class.as_ref().and_then(|class| class.rsplit('.').next());
        // The most important test comes first, and `false` sorts before `true`.
        (
            one.is_variation || file.language == Language::Java && class.is_none(),
            file.is_in_a_spare_folder(),
            !JAVA_INPUT_WORDS.iter().chain(&OTHER_INPUT_WORDS).any(|word| one.mentions(word)),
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
