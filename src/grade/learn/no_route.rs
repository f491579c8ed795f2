//! Finding the words with which the solution says that there is no route.

use anyhow::Result;

use super::draft::Draft;
use super::trial::Solution;
use crate::grade::program::Captured;
use crate::grade::suite::standard_suite;

/// A line that it prints on every maze without a route, and on no other.
pub fn find(draft: &Draft, solution: &Solution) -> Result<Option<String>> {
    // Any words will do to get a suite that has such mazes.
    let with = |words: &str| Draft { no_route: Some(words.to_owned()), ..draft.clone() };
    let Some(lab) = with("none").lab() else { return Ok(None) };
    let suite = standard_suite(&lab, 0)?;
    let mut common: Option<Vec<String>> = None;
    for case in suite.iter().filter(|case| !case.has_route()) {
        let output = solution.output(draft, case)?;
        if output.exit.was_stopped() {
            return Ok(None);
        }
        let own = lines(&output);
        common.get_or_insert_with(|| own.clone()).retain(|line| own.contains(line));
    }
    for line in common.unwrap_or_default().into_iter().rev() {
        if solution.passes_suite(&with(&line))? {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// Those that have a word or a number. A stack trace is a crash, and no answer.
fn lines(output: &Captured) -> Vec<String> {
    let [stdout, stderr] = [&output.stdout, &output.stderr]
        .map(|bytes| anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string());
    let errors = if stderr.lines().count() <= 1 { &stderr[..] } else { "" };
    let lines =
        errors.lines().chain(stdout.lines().rev().take(1000).collect::<Vec<_>>().into_iter().rev());
    // A prompt that ended in a colon may stand before the words.
    let lines = lines.flat_map(|line| [line.rsplit(": ").next().unwrap_or(line), line]);
    lines
        .map(str::trim)
        .filter(|line| line.contains(char::is_alphanumeric))
        .map(str::to_owned)
        .collect()
}
