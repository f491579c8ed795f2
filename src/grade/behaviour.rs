//! How a program behaved on one maze, apart from its answer.

use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use super::program::source::Source;
use super::program::trace::{self, SourceLine, Trace};
use super::program::{Activity, Captured, Enters, output};

const LAST_LINES_KEPT: usize = 8;

pub struct Behaviour {
    pub time: Duration,
    /// When it last printed anything.
    pub last_output: Duration,
    pub activity: Option<Activity>,
    pub enters: Enters,
    /// Its time ran out, and other programs may have kept it from running.
    pub was_crowded_out: bool,
    /// The exception that it printed.
    pub error: Option<Trace>,
    /// Where it was when we stopped it.
    pub stopped_at: Option<Trace>,
    /// The student's own lines in the trace that says how it ended.
    pub own_lines: Vec<SourceLine>,
    /// The student's loop that it was in when we stopped it.
    pub own_loop: Option<SourceLine>,
    /// The end of what it printed, without stack traces.
    pub last_lines: Vec<String>,
    pub has_earlier_lines: bool,
    /// How much it printed, without spaces and line ends.
    pub visible_bytes: usize,
    /// How often it said something like "Press Enter".
    pub enter_prompts: usize,
}

impl Behaviour {
    /// It calls `sources` only if there is a line to quote.
    pub fn of<'a>(captured: &Captured, sources: impl Fn() -> &'a [Source]) -> Self {
        let (stdout, stderr) =
            (output::ends_of(&captured.stdout), output::ends_of(&captured.stderr));
        let error = Trace::of_error(&stderr).or_else(|| Trace::of_error(&stdout));
        let stopped_at = Trace::of_stopped(&output::ends_of(&captured.stack));
        let last_trace = if captured.exit.was_stopped() { &stopped_at } else { &error };
        let mut lines = trace::without_traces(&stdout);
        lines.extend(trace::without_traces(&stderr));
        let visible = |text: &str| text.bytes().filter(|byte| !byte.is_ascii_whitespace()).count();
        Behaviour {
            time: captured.time,
            last_output: captured.last_output,
            activity: captured.activity,
            enters: captured.enters,
            was_crowded_out: captured.was_crowded_out,
            own_lines: last_trace.as_ref().map_or(Vec::new(), |trace| trace.own_lines(sources())),
            own_loop: stopped_at.as_ref().and_then(|trace| trace.own_loop(sources())),
            error,
            stopped_at,
            visible_bytes: visible(&stdout) + visible(&stderr),
            enter_prompts: lines.iter().map(|line| count_enter_prompts(line)).sum(),
            last_lines: last_lines(&lines),
            has_earlier_lines: lines.len() > LAST_LINES_KEPT,
        }
    }

    /// It was still printing shortly before the end.
    pub fn kept_printing(&self) -> bool {
        self.last_output > self.time / 2
    }

    /// It crashed because it read beyond the end of its input, or of some file.
    pub fn ran_out_of_input(&self) -> bool {
        let kinds = ["NoSuchElementException", "EOFError", "EOFException"];
        self.error.as_ref().is_some_and(|error| kinds.contains(&error.kind()))
    }

    /// It crashed on an empty name or number, which is what a bare Enter gives it.
    pub fn refused_empty_input(&self) -> bool {
        let signs = [": \"\"", ": ''", "Exception:  ("];
        self.error.as_ref().is_some_and(|trace| signs.iter().any(|it| trace.error.contains(it)))
    }

    /// Two runs with the same value crashed in the same way, or neither crashed.
    pub fn crash_site(&self) -> Option<(&str, Option<&SourceLine>)> {
        self.error.as_ref().map(|error| (error.kind(), self.own_lines.first()))
    }
}

fn count_enter_prompts(line: &str) -> usize {
    static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
        let press = r"\b(press|hit|push|tap)\b[ -~]{0,20}?(enter|return|key)\b";
        Regex::new(&format!(r"(?-u){press}|\b(enter|return) to \w|[<\[(]enter[>\])]"))
            .expect("the pattern is valid")
    });
    let line = line.to_ascii_lowercase();
    let may_be_one = ["enter", "return", "key"].iter().any(|word| line.contains(word));
    if may_be_one { PROMPT.find_iter(&line).count() } else { 0 }
}

/// A line that repeats is shown once.
fn last_lines(lines: &[&str]) -> Vec<String> {
    let repeats = lines.chunk_by(|one, next| one == next).rev().take(LAST_LINES_KEPT);
    let mut last: Vec<String> = repeats
        .map(|same| match same.len() {
            1 => output::tidy(same[0]),
            times @ ..100 => format!("{}   ({times} times)", output::tidy(same[0])),
            _ => format!("{}   (many times)", output::tidy(same[0])),
        })
        .collect();
    last.reverse();
    last
}
