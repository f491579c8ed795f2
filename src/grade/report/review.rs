//! Where a low mark may be the grader's fault, a sentence that tells the teacher what to look at.

use crate::grade::attempt::Attempt;
use crate::grade::diagnose;
use crate::grade::judge::Problem;
use crate::grade::results::{Graded, Stage};
use crate::lab::Mistake;
use crate::support::text::{Printable, count, quoted};

pub const HEADING: &str = "Look at these before you import the marks";

/// Errors which say that this computer lacks something: a library, or a screen.
const LACKS: [&str; 5] = [
    "ModuleNotFoundError",
    "NoClassDefFoundError",
    "ClassNotFoundException",
    "HeadlessException",
    "TclError",
];
const SLOW: &str =
    "the program was on the right route when time ran out; --timeout gives it longer";
const ASKS: &str =
    "the program asks for input that the lab does not give, and may be right otherwise";

/// `None` if the program passed, or if we have no reason to doubt its mark.
pub fn sentence(graded: &Graded) -> Option<Printable> {
    if graded.passes() {
        return None;
    }
    let left_out = graded.left_out_clause().map(|it| format!("some files were left out: {it}"));
    diagnose::sentence(doubt(graded).into_iter().chain(left_out))
}

/// The heading and a line for each such submission, if there is any.
pub fn list(class: &[Graded]) -> Option<String> {
    let line = |one: &Graded| Some(format!("\n  {}: {}", one.submission.label(), sentence(one)?));
    let lines = String::from_iter(class.iter().filter_map(line));
    (!lines.is_empty()).then(|| format!("{HEADING}:{lines}"))
}

fn doubt(graded: &Graded) -> Option<String> {
    match &graded.stage {
        Stage::NotOpened(reason) => Some(format!("the files could not be opened: {reason}")),
        Stage::NotBuilt(failure) if failure.missing.is_some() => {
            Some(format!("we found nothing to run: {}", failure.summary))
        }
        Stage::NotBuilt(failure) => (failure.missing_library.as_ref())
            .map(|library| format!("the build needs {}, which was not found", quoted(library))),
        Stage::Ran => doubt_about_runs(graded),
    }
}

fn doubt_about_runs(graded: &Graded) -> Option<String> {
    let attempts = || graded.failures().map(|failure| &failure.attempt);
    let mut errors = attempts().filter_map(|attempt| attempt.behaviour.error.as_ref());
    if let Some(error) = errors.find(|error| LACKS.contains(&error.kind())) {
        let error = error.short_error();
        return Some(format!("the program needs something that is not here: {error}"));
    } else if graded.mistakes().contains(&Mistake::Slow) {
        return Some(SLOW.to_owned());
    } else if attempts().any(|attempt| attempt.cause == Some(Problem::WaitsForInput)) {
        return Some(ASKS.to_owned());
    }
    let unread = Vec::from_iter(attempts().filter(|attempt| may_hold_an_unread_answer(attempt)));
    let last_line = unread.first()?.behaviour.last_lines.last()?;
    let (mazes, example) = (count(unread.len(), "maze"), &unread[0].case.name);
    let last_line = quoted(last_line.text.trim());
    Some(format!(
        "on {mazes} the program ended without an error, but we could not read an answer in what \
         it printed; on {example} its last line was {last_line}"
    ))
}

fn may_hold_an_unread_answer(attempt: &Attempt) -> bool {
    let is_unread = !attempt.has_answer()
        || matches!(attempt.judgement.problem, Some(Problem::OtherMaze | Problem::SaysBoth(_)));
    let has_ended_cleanly = !attempt.has_ended_badly() && attempt.behaviour.error.is_none();
    is_unread && has_ended_cleanly && attempt.behaviour.visible_bytes > 0
}
