//! The source files in a submission, and what their names and words tell us.

use std::cmp::Reverse;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, WINDOWS_1252};
use walkdir::{DirEntry, WalkDir};

use crate::lab::{Lab, LabName};
use crate::support::text;

/// The grader may be started in a folder far larger than any submission.
const MAX_ENTRIES: usize = 20_000;
const MAX_SOURCE_BYTES: u64 = 4 << 20;
/// Tools fill these with other people's code.
const TOOL_FOLDERS: [&str; 4] = ["node_modules", "site-packages", "__pycache__", "CMakeFiles"];
/// A folder with one of these words in its name seldom holds the finished work.
const SPARE_FOLDERS: [&str; 18] = [
    "old", "backup", "backups", "bak", "copy", "bin", "build", "out", "target", "starter",
    "skeleton", "template", "example", "examples", "demo", "draft", "provided", "original",
];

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
            // As compilers take it.
            _ if path.extension()? == "C" => Language::Cpp,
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

/// The sources below a folder, in order of path. A file that can't be read is left out.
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
    // So that a huge subfolder can't hide the files beside it.
    let files_first = |entry: &DirEntry| (entry.file_type().is_dir(), entry.file_name().to_owned());
    let entries = WalkDir::new(folder).min_depth(1).sort_by_key(files_first).into_iter();
    let entries = entries.filter_entry(|entry| !is_left_out(entry.path())).take(MAX_ENTRIES);
    let files = entries.flatten().filter(|entry| entry.path().is_file());
    files.filter_map(move |entry| Some(entry.path().strip_prefix(folder).ok()?.to_owned()))
}

/// What is directly in a folder, in order.
pub fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let mut names: Vec<OsString> = names.collect::<io::Result<_>>()?;
    names.sort();
    Ok(names)
}

/// It is hidden, or is a folder of installed libraries.
pub fn is_left_out(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    is_clutter(name)
        || TOOL_FOLDERS.iter().any(|it| name == *it)
        || path.join("pyvenv.cfg").exists()
}

/// What editors, version control and archivers leave behind.
pub fn is_clutter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].iter().any(|clutter| name == *clutter)
}

pub fn is_source(name: impl AsRef<Path>) -> bool {
    Language::of(name.as_ref()).is_some()
}

pub fn has_extension(name: impl AsRef<Path>, extensions: &[&str]) -> bool {
    let extension = name.as_ref().extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A byte-order mark decides; else UTF-8, or else what Windows editors save.
fn decode(bytes: &[u8]) -> String {
    match UTF_8.decode(bytes) {
        (text, _, false) => text.into_owned(),
        (_, _, true) => WINDOWS_1252.decode(bytes).0.into_owned(),
    }
}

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

    /// The lab hands it out.
    pub fn is_teachers(&self, lab: &Lab) -> bool {
        lab.run.files.iter().any(|file| file.name == self.path)
    }

    /// Such as `old/` or `starter code/`.
    pub fn is_in_a_spare_folder(&self) -> bool {
        self.has_folder_named(&SPARE_FOLDERS)
    }

    /// Such as `TestMaze`, `MazeTest` and `maze_test`, but not `Shortest`.
    pub fn is_named_like_a_test(&self) -> bool {
        let stem = self.stem();
        let last_word = stem.rsplit(['_', '-', ' ', '.']).next().unwrap_or("").to_lowercase();
        self.has_folder_named(&["test", "tests"])
            || stem.to_lowercase().starts_with("test")
            || ["test", "tests"].contains(&&*last_word)
            || ["Test", "Tests"].iter().any(|word| stem.ends_with(word))
    }

    fn has_folder_named(&self, names: &[&str]) -> bool {
        let folder = self.folder().to_string_lossy().to_lowercase();
        folder.split(|c: char| !c.is_alphabetic()).any(|word| names.contains(&word))
    }

    pub fn declares(&self, class: &str) -> bool {
        let is_in = |code: &str| {
            tokens(code).windows(2).any(|pair| {
                // In C, `typedef struct { … } Mouse` has the name at the end.
                let is_typedef = pair[0] == "}" && self.language != Language::Java;
                pair[1] == class && (is_typedef || ["class", "struct", "record"].contains(&pair[0]))
            })
        };
        match self.language {
            Language::Python => {
                self.text.lines().any(|line| line.starts_with("class") && is_in(line))
            }
            _ => is_in(&self.text),
        }
    }

    /// Of several copies of a file, the one with the least distance most likely belongs with `user`.
    pub fn distance_from(&self, user: &Source) -> impl Ord + use<> {
        let pairs = self.folder().iter().zip(user.folder());
        let shared = pairs.take_while(|(one, other)| one == other).count();
        let (depth, suffix) = (self.path.iter().count(), self.copy_suffix());
        let has_other_suffix = suffix != user.copy_suffix();
        (Reverse(shared), self.is_in_a_spare_folder(), depth, has_other_suffix, !suffix.is_empty())
    }

    /// The number of the line that begins the innermost `while` loop round a line. Both count from 1.
    pub fn while_loop_round(&self, line: usize) -> Option<usize> {
        let before: Vec<&str> = self.text.lines().take(line.checked_sub(1)?).collect();
        match self.language {
            Language::Python => loop_by_indents(&before, self.text.lines().nth(line - 1)?),
            _ => loop_by_braces(&before.join("\n")),
        }
    }
}

fn loop_by_indents(before: &[&str], line: &str) -> Option<usize> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut depth = indent(line);
    for (index, line) in before.iter().enumerate().rev() {
        let code = line.trim();
        if code.is_empty() || code.starts_with('#') || indent(line) >= depth {
            continue;
        } else if code.starts_with("while ") || code.starts_with("while(") {
            return Some(index + 1);
        }
        depth = indent(line);
    }
    None
}

fn loop_by_braces(before: &str) -> Option<usize> {
    // For each `{` that is open, the `while` whose body it begins.
    let (mut open, mut last_while) = (Vec::new(), None);
    for token in tokens(before) {
        match token {
            "while" => last_while = Some(token),
            "{" => open.push(last_while.take()),
            "}" => _ = open.pop(),
            ";" => last_while = None,
            _ => {}
        }
    }
    // Each token is a part of `before`, so its address gives its place.
    let offset = open.into_iter().flatten().last()?.as_ptr().addr() - before.as_ptr().addr();
    Some(before[..offset].matches('\n').count() + 1)
}

/// Which built-in lab a submission is for. `None` if its sources show no sign of either.
pub fn guess_lab(folder: &Path) -> Option<LabName> {
    let sources = find(folder);
    let has_class = |name| sources.iter().any(|source| source.declares(name));
    let mentions = |word| sources.iter().any(|source| source.text.to_lowercase().contains(word));
    if has_class("Rat") || mentions("munch") {
        Some(LabName::Rat)
    } else {
        let has_mouse_walls = mentions("'#'") || mentions("\"#\"");
        (has_class("Mouse") || has_mouse_walls && mentions("north")).then_some(LabName::Mouse)
    }
}

/// The words and symbols of Java, C or C++, without its comments and quoted text.
pub fn tokens(mut code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        code = code.trim_start();
        let Some(first) = code.chars().next() else { return tokens };
        if let Some(length) = comment_or_quote_length(code) {
            code = &code[length..];
            continue;
        }
        let length = match is_in_words(first) {
            true => code.find(|character| !is_in_words(character)).unwrap_or(code.len()),
            false => first.len_utf8(),
        };
        tokens.push(&code[..length]);
        code = &code[length..];
    }
}

pub fn is_word(token: &str) -> bool {
    !token.is_empty() && token.chars().all(is_in_words)
}

fn is_in_words(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// In bytes, if the code starts with one.
fn comment_or_quote_length(code: &str) -> Option<usize> {
    let line = || code.find(['\n', '\r']).unwrap_or(code.len());
    if code.starts_with("//") {
        return Some(line());
    } else if let Some(comment) = code.strip_prefix("/*") {
        return Some(comment.find("*/").map_or(2, |end| end + 4));
    }
    let quote = ["\"\"\"", "\"", "'"].into_iter().find(|quote| code.starts_with(quote))?;
    let mut characters = code.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            // A quote that is never closed ends with its line.
            '\n' if quote.len() == 1 => return Some(at),
            _ if code[at..].starts_with(quote) => return Some(at + quote.len()),
            _ => {}
        }
    }
    Some(code.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loops(language: Language, text: &str) -> Vec<usize> {
        let source = Source { path: "a".into(), language, text: text.into() };
        let lines = 1..=text.lines().count();
        lines.map(|line| source.while_loop_round(line).unwrap_or(0)).collect()
    }

    #[test]
    fn a_line_is_in_a_loop_until_its_body_ends() {
        let java = "while (a)\n{ // while {\nif (b) {\nc(); }}\nwhile (d); {\ne();";
        assert_eq!(loops(Language::Java, java), [0, 0, 1, 1, 0, 0]);
        let python = "while a:\n  if b:\n# note\n    c()\nif d:\n  e()";
        assert_eq!(loops(Language::Python, python), [0, 1, 0, 1, 0, 0]);
    }

    #[test]
    fn a_test_has_that_word_in_its_name() {
        let tests = ["MazeTest.java", "TestMaze.java", "maze_tests.py", "tests/a.c"];
        let others = ["Shortest.java", "SHORTEST.c", "maze_latest.py", "contest/a.c"];
        for path in tests.into_iter().chain(others) {
            let source = Source { path: path.into(), language: Language::C, text: String::new() };
            assert_eq!(source.is_named_like_a_test(), tests.contains(&path), "{path}");
        }
    }

    #[test]
    fn comments_and_quotes_are_left_out() {
        let code = "a /* b */ c('\"', \"d \\\" // e\"); // f\n é1 \"\"\"\n \" g \"\"\" h \"i\nj";
        assert_eq!(tokens(code), ["a", "c", "(", ",", ")", ";", "é1", "h", "j"]);
    }
}
