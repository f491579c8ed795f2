//! Saying how a program ended, when it crashed or had to be stopped.

use crate::grade::attempt::{Attempt, Cause};
use crate::grade::program::trace::SourceLine;
use crate::grade::program::{Activity, Exit};

/// What the commonest errors mean, whatever the program.
const MEANINGS: [(&str, &str); 15] = [
    (
        "ArrayIndexOutOfBoundsException",
        "An index was below 0, or was not less than the array's length.",
    ),
    (
        "StringIndexOutOfBoundsException",
        "An index was below 0, or was beyond the end of the string.",
    ),
    ("IndexOutOfBoundsException", "An index was below 0, or was beyond the end."),
    ("IndexError", "An index was beyond the end."),
    ("NullPointerException", "Something that this line uses was null."),
    ("InputMismatchException", "The Scanner's next word was not of the kind that was asked for."),
    ("NumberFormatException", "That text is not a number. Even a space in it is too much."),
    ("NoSuchElementException", "There was nothing left to read."),
    ("EOFError", "There was no input left to read."),
    ("FileNotFoundException", "No file with that name could be opened."),
    ("NoSuchFileException", "There is no file with that name."),
    ("FileNotFoundError", "There is no file with that name."),
    (
        "StackOverflowError",
        "Too many calls were unfinished at once, as when a recursion never ends.",
    ),
    ("RecursionError", "Too many calls were unfinished at once, as when a recursion never ends."),
    ("OutOfMemoryError", "It used up its memory, as when a list grows without end."),
];
const BAD_MEMORY: &str =
    "It used memory that is not its own, as with an index outside an array, or a NULL pointer.";

/// It crashed or was stopped. An exit code alone is no crash, since the program chose it.
pub fn is_bad(attempt: &Attempt) -> bool {
    attempt.exit.was_stopped() || has_crashed(attempt)
}

pub fn has_crashed(attempt: &Attempt) -> bool {
    let has_panicked = attempt.error_line.as_ref().is_some_and(|line| line.starts_with("panicked"));
    match attempt.exit {
        // Windows gives a crash a negative code, far from any that a program would choose.
        Exit::Ended(status) => match status.code() {
            Some(0) => false,
            Some(code) => code < -255 || attempt.behaviour.error.is_some() || has_panicked,
            None => true,
        },
        _ => false,
    }
}

/// To follow "the program". It is true of every maze where the program ended in the same way.
pub fn summary(attempt: &Attempt) -> String {
    match attempt.exit {
        Exit::Ended(_) => "crashed".to_owned(),
        Exit::TimedOut(_) => match activity(attempt) {
            Some(activity) => format!("ran out of time while it was {activity}"),
            None => "ran out of time".to_owned(),
        },
        exit => exit.to_string(),
    }
}

/// To follow "the program", for this one maze.
pub fn describe(attempt: &Attempt) -> String {
    let place = attempt.behaviour.own_lines.first();
    let place = place.map_or(String::new(), |line| format!(" at {}:{}", line.file, line.number));
    match (attempt.exit, &attempt.error_line) {
        (Exit::Ended(status), Some(error)) if status.code().is_some() => {
            format!("crashed: {error}")
        }
        (Exit::Ended(_), Some(error)) => format!("crashed: it {}, and said: {error}", attempt.exit),
        (Exit::Ended(_), None) => format!("crashed: it {}", attempt.exit),
        (Exit::TimedOut(_), _) => match activity(attempt) {
            Some(activity) => format!("{}, and was {activity}{place}", attempt.exit),
            None => format!("{}{place}", attempt.exit),
        },
        (exit, _) => format!("{exit}{place}"),
    }
}

fn activity(attempt: &Attempt) -> Option<&'static str> {
    let behaviour = &attempt.behaviour;
    let is_in = |method| behaviour.stopped_at.as_ref().is_some_and(|it| it.passes_through(method));
    let line = behaviour.own_lines.first();
    let is_on_a_sleep = line.is_some_and(|line| line.code.contains("sleep("));
    Some(match behaviour.activity {
        Some(Activity::Busy) => "busy",
        _ if is_in("Thread.sleep") || is_on_a_sleep => "sleeping",
        _ if is_in("javax.swing.") || is_in("java.awt.") => "waiting in a window",
        Some(Activity::Idle) => "idle (not reading its input)",
        // Only Java on Windows gets here with a stack.
        None if is_in("FileInputStream.read") => "waiting for input",
        None if is_in("Object.wait") || is_in("Unsafe.park") => "idle",
        None if line.is_some() => "busy",
        None => return None,
    })
}

/// The error, the student's own lines, and what the error means.
pub fn details(attempt: &Attempt) -> Vec<String> {
    let behaviour = &attempt.behaviour;
    let mut lines = Vec::new();
    if attempt.exit.was_stopped() {
        lines.extend(quoted(&behaviour.own_lines, "stopped at "));
        let own_loop = behaviour.own_loop.iter().filter(|it| !behaviour.own_lines.contains(it));
        lines.extend(own_loop.map(|line| labelled("in the loop at ", line)));
    } else if attempt.cause.is_some() && behaviour.ran_out_of_input() {
        lines.extend(quoted(&behaviour.own_lines, "the input ran out at "));
    } else if attempt.cause == Some(Cause::WaitsForInput) {
        // It crashed on input that was not meant for it, so the crash tells nothing.
    } else if let Some(error) = &behaviour.error {
        lines.push(error.short_error());
        lines.extend(quoted(&behaviour.own_lines, ""));
        let meaning = MEANINGS.iter().find(|(kind, _)| *kind == error.kind());
        lines.extend(meaning.map(|(_, meaning)| meaning.to_string()));
    } else if has_crashed(attempt) {
        lines.extend(attempt.error_line.iter().map(ToString::to_string));
        let exit = attempt.exit.to_string();
        lines.push(format!("It {exit}."));
        // The number is Windows's code for the same fault.
        if ["SIGSEGV", "SIGBUS", "-1073741819"].iter().any(|fault| exit.contains(fault)) {
            lines.push(BAD_MEMORY.to_owned());
        }
    }
    lines
}

fn quoted(lines: &[SourceLine], first_label: &str) -> impl Iterator<Item = String> {
    lines.iter().zip([first_label, "called from "]).map(|(line, label)| labelled(label, line))
}

fn labelled(label: &str, line: &SourceLine) -> String {
    format!("{label}{}:{} |  {}", line.file, line.number, line.code)
}
