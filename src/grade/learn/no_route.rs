//! Finding the words with which the solution says that there is no route.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::draft::Draft;
use super::trial::Solution;
use crate::grade::program::Captured;
use crate::grade::suite::standard_suite;
use crate::lab::Phrase;

/// Of a long output, only the end is looked at.
const LAST_LINES: usize = 1000;

/// The kinds of exception that a programmer raises on purpose. Any other is a crash.
static DELIBERATE_EXCEPTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(Exception|RuntimeException|RuntimeError): ").expect("the pattern is valid")
});

/// A line that it prints on every maze without a route, and on no other.
pub fn find(draft: &Draft, solution: &Solution) -> Result<Option<String>> {
    // Any words will do to get a suite that has such mazes.
    let with = |words: &str| Draft { no_route: Some(words.to_owned()), ..draft.clone() };
    let Some(lab) = with("none").lab() else { return Ok(None) };
    let mut common: Option<Vec<String>> = None;
    let mut printed_with_a_route = String::new();
    for case in standard_suite(&lab, 0)? {
        let output = solution.output(draft, &case)?;
        if case.has_route() {
            printed_with_a_route.extend([plain(&output.stdout), plain(&output.stderr)]);
        } else if output.exit.was_stopped() {
            return Ok(None);
        } else {
            let own = lines(&output);
            common.get_or_insert_with(|| own.clone()).retain(|line| own.contains(line));
        }
    }
    let is_said_anyway = |line: &str| {
        Phrase::new(line).is_none_or(|words| words.find_all(&printed_with_a_route).next().is_some())
    };
    for line in common.unwrap_or_default().into_iter().rev() {
        if !is_said_anyway(&line) && solution.passes_suite(&with(&line))? {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// Those that have a word or a number, the likeliest last.
fn lines(output: &Captured) -> Vec<String> {
    let [stdout, stderr] = [plain(&output.stdout), plain(&output.stderr)];
    let errors: Vec<&str> = match stderr.lines().count() {
        0 | 1 => stderr.lines().collect(),
        _ => {
            stderr.lines().filter_map(|line| DELIBERATE_EXCEPTION.splitn(line, 2).nth(1)).collect()
        }
    };
    let printed = stdout.lines().skip(stdout.lines().count().saturating_sub(LAST_LINES));
    let lines = errors.into_iter().chain(printed);
    // A prompt that ended in a colon may stand before the words.
    let lines = lines.flat_map(|line| [line.rsplit(": ").next().unwrap_or(line), line]);
    lines
        .map(str::trim)
        .filter(|line| line.contains(char::is_alphanumeric))
        .map(str::to_owned)
        .collect()
}

fn plain(bytes: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string()
}
