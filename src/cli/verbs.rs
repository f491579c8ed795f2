//! Words that people try as commands, though we have no such command.

use std::ffi::OsString;
use std::path::Path;

use super::error::UserError;
use crate::support::shell;

struct Verb {
    words: &'static [&'static str],
    /// What to type before the user's other arguments, and after them.
    before: &'static str,
    after: &'static str,
}

const VERBS: [Verb; 6] = [
    Verb { words: &["solve", "open", "show"], before: "", after: "" },
    Verb { words: &["watch", "animate", "play"], before: "", after: "--watch" },
    Verb { words: &["explain"], before: "", after: "--explain" },
    Verb { words: &["draw"], before: "", after: "-o run.png" },
    Verb { words: &["race"], before: "compare", after: "-o race.gif" },
    Verb { words: &["make", "create", "new"], before: "generate", after: "" },
];

/// Fails, and says what to type, if the first argument is such a word and no file has that name.
pub fn check(arguments: &[OsString]) -> Result<(), UserError> {
    let Some((first, others)) = arguments.split_first() else { return Ok(()) };
    let word = first.to_string_lossy().to_lowercase();
    let is_a_file = Path::new(first).is_file() || Path::new("mazes").join(first).is_file();
    let Some(verb) = VERBS.iter().find(|verb| verb.words.contains(&&*word) && !is_a_file) else {
        return Ok(());
    };
    let others = match others {
        [] if verb.before != "generate" => "FILE".to_owned(),
        _ => others.iter().map(shell::quote).collect::<Vec<_>>().join(" "),
    };
    let mut command = vec!["maze-runner", verb.before, &others, verb.after];
    command.retain(|part| !part.is_empty());
    Err(UserError::new(
        format!("`{word}` is not a command"),
        format!("type this:\n  {}", command.join(" ")),
    ))
}
