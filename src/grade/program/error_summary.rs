//! Picking out what matters from a compiler's errors or a crashed program's stderr.

use crate::support::text::{Printable, clipped};

const LONGEST_LINE: usize = 200;
const ERRORS_IN_SUMMARY: usize = 3;
const LINES_IN_LOG: usize = 40;

pub struct BuildFailure {
    /// The first errors, on one line.
    pub summary: Printable,
    pub log: Printable,
    /// The build's command, or what it should have made, does not exist.
    pub is_missing_program: bool,
}

impl BuildFailure {
    pub fn new(reason: &str) -> Self {
        let summary = Printable::new(clipped(reason, 2 * LONGEST_LINE));
        BuildFailure { log: summary.clone(), summary, is_missing_program: false }
    }

    /// `None` if the build said nothing.
    pub fn from_log(log: &str) -> Option<Self> {
        let errors = || lines(log).filter(|line| names_an_error(line) && !is_a_count(line));
        let first = errors().next().or_else(|| lines(log).next())?;
        let first_errors = std::iter::once(first).chain(errors().skip(1)).take(ERRORS_IN_SUMMARY);
        let from_first = lines(log).skip_while(|&line| line != first).take(LINES_IN_LOG);
        Some(BuildFailure {
            summary: Printable::new(
                first_errors.map(|line| tidy(line.trim())).collect::<Vec<_>>().join("; "),
            ),
            log: Printable::new(from_first.map(tidy).collect::<Vec<_>>().join("\n")),
            is_missing_program: false,
        })
    }
}

/// The line of a stack trace that says what went wrong.
pub fn error_summary(stderr: &[u8]) -> Option<Printable> {
    let text = String::from_utf8_lossy(stderr);
    let lines = || lines(&text).map(str::trim);
    let from = |beginning: &'static str| lines().skip_while(move |line| !line.contains(beginning));
    let line = if let Some(exception) = from("Exception in thread ").next() {
        // Java: the exception, and the first frame that is not the library's.
        let exception = exception.split_once("\" ").map_or(exception, |(_, rest)| rest);
        let is_own = |line: &&str| line.starts_with("at ") && !line.starts_with("at java.");
        from("Exception in thread ")
            .find(is_own)
            .map_or(exception.to_owned(), |frame| format!("{exception}, {frame}"))
    } else if from(" panicked at ").next().is_some() {
        // Rust: the place, then the message on a line of its own.
        let report = from(" panicked at ").take(2).collect::<Vec<_>>().join(" ");
        report[report.find("panicked at ").unwrap_or(0)..].to_owned()
    } else if from("Traceback (most recent call last)").next().is_some() {
        lines().next_back()?.to_owned()
    } else {
        let is_headline = |line: &&str| names_an_error(line) && !line.starts_with("throw ");
        lines().find(is_headline).or_else(|| lines().next_back())?.to_owned()
    };
    Some(Printable::new(tidy(&line)))
}

/// Without empty lines, and without the line in which the JVM lists its options.
fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("Picked up "))
}

fn names_an_error(line: &str) -> bool {
    ["error", "Error", "ERROR", "Exception"].iter().any(|word| line.contains(word))
}

/// Such as `2 errors`.
fn is_a_count(line: &str) -> bool {
    line.split_once(" error").is_some_and(|(count, _)| count.parse::<usize>().is_ok())
}

fn tidy(line: &str) -> String {
    let plain = anstream::adapter::strip_str(line).to_string().replace('\t', " ");
    clipped(plain.trim_start_matches("./"), LONGEST_LINE)
}
