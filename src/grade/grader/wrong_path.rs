//! Finding out whether a program looks for the maze under another path than the one it is given.

use std::sync::LazyLock;

use regex::Regex;

use super::runner::Runner;
use crate::grade::attempt::Attempt;
use crate::grade::error::GradeError;
use crate::grade::program::{Console, Exit, Program, ProgramError, Setup};

/// In the paths here, this stands for the name that the program is given.
const NAME: &str = "{}";
const MAX_GUESSES: usize = 6;
const USUAL_FOLDERS: [&str; 6] = ["mazes", "src", "data", "resources", "input", "files"];
const ERROR_WORDS: [&str; 9] = [
    "notfound",
    "not found",
    "nosuchfile",
    "no such",
    "cannot",
    "can't",
    "could not",
    "couldn't",
    "unable",
];

/// The path where it looks. Either its own error says so, or it does better with a copy put there.
pub fn find(
    failed: &Attempt,
    console: Console,
    runner: &Runner,
) -> Result<Option<String>, ProgramError> {
    let behaviour = &failed.behaviour;
    let name = failed.case.lab.run.file.as_ref().unwrap_or(&failed.case.name);
    let errors =
        behaviour.error.iter().map(|trace| &*trace.error).chain(failed.error_line.as_deref());
    let mut lines = errors.chain(behaviour.last_lines.iter().map(String::as_str));
    if let Some(path) = lines.find_map(|line| path_in_error(line, name)) {
        return Ok(Some(path));
    } else if matches!(failed.exit, Exit::TimedOut(_)) {
        return Ok(None);
    }
    for path in guesses(runner.program) {
        let time = runner.time_after(failed);
        let setup = Setup { console, time, timing: runner.timing, path: Some(&path) };
        let other = match runner.run_with(failed.case, setup) {
            // The guess may be a path that can't be made.
            Err(ProgramError::Fatal(GradeError::Io(_))) => continue,
            result => result?,
        };
        if other.has_answer() || other.behaviour.crash_site() != behaviour.crash_site() {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

/// Such as `mazes/{}`, from `Can't open mazes/maze1.txt`.
fn path_in_error(line: &str, name: &str) -> Option<String> {
    let (before, after) = line.split_once(name)?;
    let words = format!("{before} {after}").to_lowercase();
    ERROR_WORDS.iter().find(|word| words.contains(*word))?;
    // A path from the top of the disk may hold spaces.
    static START: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:^|[\s'"`(\[])((?:[A-Za-z]:[/\\]|/)[^'":]*|[^\s'"`(\[:]*[/\\])$"#)
            .expect("the pattern is valid")
    });
    let folder =
        START.captures(before).map_or("", |found| found.get(1).map_or("", |it| it.as_str()));
    let folder = folder.replace("\\\\", "\\");
    let folder = folder.trim_start_matches("./").trim_start_matches(".\\");
    let extension = after.strip_prefix('.').unwrap_or("");
    let extension: String = extension.chars().take_while(char::is_ascii_alphanumeric).collect();
    match (folder, &*extension) {
        ("", "") => None,
        (_, "") => Some(format!("{folder}{NAME}")),
        _ => Some(format!("{folder}{NAME}.{extension}")),
    }
}

/// Made from the short texts in quotes in the program's sources.
fn guesses(program: &Program) -> Vec<String> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"["']((?:[A-Za-z0-9_./\\-]|%s|\{[A-Za-z_]*\})+)["']"#)
            .expect("the pattern is valid")
    });
    let sources = program.sources().iter();
    let found = sources.flat_map(|source| QUOTED.captures_iter(&source.text));
    let mut texts: Vec<String> = found.map(|found| found[1].replace("\\\\", "\\")).collect();
    if program.sources().is_empty() {
        texts.extend([".txt", "mazes/", "src/"].map(String::from));
    }
    let has_extension =
        |text: &String| text == ".txt" || ["}.txt", "%s.txt"].iter().any(|it| text.ends_with(it));
    let extensions = if texts.iter().any(has_extension) { &["", ".txt"][..] } else { &[""] };

    let mut folders = vec![String::new()];
    for folder in texts.iter().filter_map(|text| folder_in(text, program)) {
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    let paths =
        folders.iter().flat_map(|it| extensions.iter().map(move |end| format!("{it}{NAME}{end}")));
    paths.filter(|path| path != NAME).take(MAX_GUESSES).collect()
}

/// With its closing slash. It is always below the program's own folder.
fn folder_in(text: &str, program: &Program) -> Option<String> {
    let text =
        text.split(['{', '%']).next()?.trim_start_matches("./").trim_start_matches(['/', '\\']);
    if text.is_empty() || text.contains("..") || text == "." {
        None
    } else if text.ends_with(['/', '\\']) {
        Some(text.to_owned())
    } else {
        (USUAL_FOLDERS.contains(&text) || program.has_folder(text)).then(|| format!("{text}/"))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_path_in_an_error() {
        let path = |line| super::path_in_error(line, "m.txt");
        let java = r"java.io.FileNotFoundException: C:\My Labs\m.txt (No such file or directory)";
        assert_eq!(path(java).unwrap(), r"C:\My Labs\{}");
        assert_eq!(path("No such file or directory: 'a/m.txt.txt'").unwrap(), "a/{}.txt");
        assert_eq!(path("Sorry, I cannot open mazes/m.txt.").unwrap(), "mazes/{}");
        for line in ["Cannot open ./m.txt", "Cannot open m.txt.", "Reading from mazes/m.txt"] {
            assert_eq!(path(line), None);
        }
    }
}
