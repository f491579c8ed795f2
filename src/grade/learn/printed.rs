//! Guessing, from what the solution printed, the form of its answer and the words around it.
//!
//! These are only guesses, the likeliest first. The judge tests each of them.

use std::cmp::Reverse;
use std::rc::Rc;

use regex::{Regex, regex};

use super::draft::{DraftAnswer, LabDraft};
use super::sample::{CASE_NAME, SampleMaze};
use crate::grade::run::{Activity, Captured, Exit, output};
use crate::grid::Size;
use crate::lab::Counts::{Cells, Steps};
use crate::lab::Phrase;
use crate::route::Notation;
use crate::support::{text, unique};

/// Sets of marks that change along a route: with its direction, or with the number of the step.
const MARK_SETS: [&str; 7] =
    ["^v<>", "↑↓←→", "UDLR", "NESW", "|-+_", "0123456789", "abcdefghijklmnopqrstuvwxyz"];
/// A line with more different symbols than this is no row of a maze.
const MOST_SYMBOLS: usize = 12;
const MOST_MARKS: usize = 16;
const MOST_CELL_PATTERNS: usize = 3;
const MOST_NUMBERS: usize = 6;
const MOST_LABEL_WORDS: usize = 4;
/// These two are in bytes.
const BEGINNING: usize = 8000;
const KEPT_AT_EACH_END: usize = 1 << 17;

pub struct SolutionOutput {
    pub captured: Captured,
    /// Its stdout and its answer's file, and then its stderr. Both are plain text, and cut if they are long.
    pub text: String,
    pub errors: String,
    /// Where in `text` the answer's file begins, if there is one.
    file_start: Option<usize>,
}

impl SolutionOutput {
    pub fn new(mut captured: Captured) -> Self {
        // Many programs print their prompt for ever once the input has ended.
        if captured.exit.was_stopped() && captured.stdout.len() > 2 * KEPT_AT_EACH_END {
            captured.stdout.drain(KEPT_AT_EACH_END..captured.stdout.len() - KEPT_AT_EACH_END);
            captured.stdout.shrink_to_fit();
            captured.bytes_at_half_time = 0;
        }
        let plain = |bytes: &Vec<u8>| output::ends_of(bytes).replace('\r', "");
        let mut text = plain(&captured.stdout);
        let file_start = captured.answer_file.as_ref().map(|_| text.len());
        text.extend(captured.answer_file.as_ref().map(plain));
        SolutionOutput { text, errors: plain(&captured.stderr), file_start, captured }
    }

    /// The answer's file, or else what it printed.
    pub fn answer(&self) -> &str {
        &self.text[self.file_start.unwrap_or(0)..]
    }

    /// Whether the two are the same but for numbers such as timings. If both runs were stopped,
    /// only their beginnings count.
    pub fn is_like(&self, other: &SolutionOutput) -> bool {
        let were_stopped = self.captured.exit.was_stopped() && other.captured.exit.was_stopped();
        let most = if were_stopped { BEGINNING } else { usize::MAX };
        let untimed = |output: &SolutionOutput| {
            let texts =
                [&output.text, &output.errors].map(|it| &it[..it.floor_char_boundary(most)]);
            let lines = texts.into_iter().flat_map(str::lines);
            // A time, an address or a thread.
            let unsteady = regex!(r"(?i)time|[0-9] *(?:[mnµ]?s|sec\w*|milli\w*)\b|\b0x|panicked");
            Vec::from_iter(lines.map(|line| match unsteady.is_match(line) {
                true => line.replace(|c: char| c.is_ascii_hexdigit(), ""),
                false => line.to_owned(),
            }))
        };
        untimed(self) == untimed(other)
    }

    /// At a terminal, it waits for another line. Windows can't tell that from a hang.
    pub fn is_waiting(&self) -> bool {
        let exit = self.captured.exit;
        let is_idle = self.captured.activity != Some(Activity::Busy);
        is_idle && (exit == Exit::WaitedForInput || cfg!(windows) && exit.was_stopped())
    }

    /// Whether it printed something here, and no crash, that is not in the other output.
    pub fn has_more_than(&self, other: &SolutionOutput) -> bool {
        let exit = self.captured.exit;
        (exit.was_stopped() || exit.is_success()) && !other.text.starts_with(self.text.trim_end())
    }

    /// The whole words with which both begin.
    pub fn common_start(&self, other: &SolutionOutput) -> &str {
        let same =
            self.text.chars().zip(other.text.chars()).take_while(|(one, other)| one == other);
        let start = &self.text[..same.map(|pair| pair.0.len_utf8()).sum()];
        start.trim_end_matches(|c: char| c.is_alphanumeric() || c == '-')
    }

    pub fn after(&self, prompt: &str) -> &str {
        self.text.strip_prefix(prompt).unwrap_or(&self.text)
    }

    /// The parts of its lines that may be a fixed message, the likeliest first.
    fn phrases(&self, prompt: &str) -> Vec<String> {
        // The kinds of exception that a programmer raises on purpose. Any other is a crash.
        let deliberate = regex!(r"\b(Exception|RuntimeException|RuntimeError): ");
        let mut errors = Vec::from_iter(self.errors.lines());
        if errors.len() > 1 {
            errors = errors.iter().filter_map(|line| deliberate.splitn(line, 2).nth(1)).collect();
        }
        let mut phrases = Vec::new();
        // A program may catch its crash, and print the trace itself.
        let is_a_trace = |line: &&str| regex!(r"^\s+at \S+\(|^java\.\w").is_match(line);
        let lines = self.after(prompt).lines().filter(|it| !is_a_trace(it)).rev().chain(errors);
        for line in lines.flat_map(|line| line.split(CASE_NAME)) {
            let line = line.trim_end_matches([' ', ':', '"', '\'']);
            // Another prompt may stand before the words, and a cell or a file's name among them.
            let tail = line.rsplit([':', '?', '>']).next().unwrap_or(line);
            let has_words = |part: &&str| part.contains(char::is_alphabetic) || part.trim() == "-1";
            let pieces = tail.split(|c: char| c.is_ascii_digit() || "([".contains(c));
            let parts =
                [tail].into_iter().filter(has_words).chain([line]).chain(pieces.filter(has_words));
            phrases.extend(parts.chain(line.split(':').take(1)).map(str::trim));
        }
        // A time or a cell differs from program to program, and bare symbols are no words.
        phrases.retain(|it| !regex!(r"\d[^\w-]+\d|^[\W_]*$").is_match(it));
        unique(phrases).into_iter().map(str::to_owned).collect()
    }
}

/// What a solution says on every maze that has a route, and on every maze that has none.
#[derive(Default)]
pub struct VerdictWords {
    pub yes: Vec<String>,
    pub no: Vec<String>,
}

impl VerdictWords {
    pub fn of(
        with_route: &[Rc<SolutionOutput>],
        without: &[Rc<SolutionOutput>],
        prompt: &str,
    ) -> Self {
        let [yes, no] = [with_route, without].map(|outputs| {
            let all = outputs.iter().map(|output| output.phrases(prompt));
            let common = all
                .reduce(|common, own| common.into_iter().filter(|it| own.contains(it)).collect());
            common.unwrap_or_default()
        });
        let said = String::from_iter(with_route.iter().flat_map(|it| [&*it.text, &it.errors]));
        let is_unsaid = |phrase: Phrase| phrase.find_all(&said).next().is_none();
        let says_no = |words: &&String| Phrase::new(words).is_some_and(is_unsaid);
        let has_ended = without.iter().all(|output| !output.captured.exit.was_stopped());
        let only_no = no.iter().filter(|_| has_ended).filter(says_no).take(MOST_NUMBERS);
        let only_yes = yes.iter().filter(|words| !no.contains(words));
        VerdictWords { yes: only_yes.cloned().collect(), no: only_no.cloned().collect() }
    }
}

pub fn routes(output: &str, size: Size) -> Vec<DraftAnswer> {
    let moves = [Notation::Compass, Notation::Udlr, Notation::Turns].map(DraftAnswer::Moves);
    marks(output, size).map(DraftAnswer::Marks).chain(moves).chain(cells(output)).collect()
}

/// Each symbol that the output's rows hold, and each set of which they hold one.
pub fn marks(output: &str, size: Size) -> impl Iterator<Item = String> {
    let long_lines = output.lines().rev().filter(|line| line.len() >= size.columns);
    let rows = Vec::from_iter(long_lines.take(1000));
    let is_a_row = |line: &&&str| unique(line.chars()).len() <= MOST_SYMBOLS;
    let of_rows = rows.iter().filter(is_a_row).flat_map(|row| row.chars());
    let symbols = commonest(of_rows.filter(|c| !c.is_whitespace()).map(String::from), MOST_MARKS);
    // One arrow may be all that the sample's route needs, but other routes need the whole set.
    let has_rows = rows.len() >= size.rows;
    let is_used = move |set: &&str| rows.iter().any(|row| row.contains(|c: char| set.contains(c)));
    let sets = MARK_SETS.into_iter().filter(is_used).map(str::to_owned);
    symbols.into_iter().chain(sets).filter(move |_| has_rows)
}

fn commonest<T: PartialEq>(items: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|it| it.0 == item) {
            Some((_, count)) => *count += 1,
            None => counts.push((item, 1)),
        }
    }
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts.into_iter().take(most).map(|(item, _)| item).collect()
}

/// The commonest ways in which two numbers are written together, as in `(2, 3)` or `[2][3]`.
fn cells(output: &str) -> Vec<DraftAnswer> {
    let literal =
        |text: &str| Vec::from_iter(text.split_whitespace().map(regex::escape)).join(" *");
    let mut shapes = Vec::new();
    for line in output.lines() {
        let parts = Vec::from_iter(regex!("[0-9]+").split(line));
        for three in parts.windows(3) {
            let open = three[0].trim_end().chars().next_back().filter(|c| "([{<".contains(*c));
            let close = three[2].trim_start().chars().next().filter(|c| ")]}>".contains(*c));
            let between = literal(three[1]);
            shapes.extend(match open.zip(close) {
                _ if three[1].len() > 12 => None,
                Some((open, close)) => Some([
                    format!("{} *", literal(&open.to_string())),
                    format!(" *{between} *"),
                    format!(" *{}", literal(&close.to_string())),
                ]),
                None if !between.is_empty() => {
                    Some([String::new(), format!(" *{between} *"), String::new()])
                }
                None => (parts.len() == 3)
                    .then(|| [r"^[^\d\n]*", r"[ \t]+", r"[^\d\n]*$"].map(String::from)),
            });
        }
    }
    let mut answers = Vec::new();
    for [open, between, close] in commonest(shapes.into_iter(), MOST_CELL_PATTERNS) {
        for [first, second] in [["row", "column"], ["column", "row"]] {
            let pattern = format!(r"{open}(?<{first}>\d+){between}(?<{second}>\d+){close}");
            for (count_from, is_backwards) in [(0, false), (1, false), (0, true), (1, true)] {
                let pattern = pattern.clone();
                answers.push(DraftAnswer::Cells { pattern, count_from, is_backwards });
            }
        }
    }
    answers
}

/// For each of the last numbers, patterns that find it by the words before it or after it.
pub fn lengths(output: &str) -> Vec<DraftAnswer> {
    let mut patterns: Vec<String> = Vec::new();
    for line in output.lines().rev() {
        for number in regex!(r"\b[0-9]+(?:\.[0-9]+)?\b").find_iter(line).take(3) {
            let is_outside_words = |c: char| !c.is_alphabetic();
            let before =
                line[..number.start()].trim_end_matches([' ', '\t', ':', '=', '(', '-', '>']);
            let label = before.rsplit(|c| is_outside_words(c) && c != ' ').next().unwrap_or("");
            let label = Vec::from_iter(label.split_whitespace());
            let label = label[label.len().saturating_sub(MOST_LABEL_WORDS)..].join(" ");
            let after = line[number.end()..].trim();
            let unit = after.split(is_outside_words).next().unwrap_or("");
            let is_prompt = regex!(r"(?i)\b(?:enter|input|type|please)\b[^:?]*$").is_match(before);
            let is_labelled = !label.is_empty() && !is_prompt;
            let is_alone = before.is_empty() || !label.is_empty();
            let pattern = match () {
                _ if is_labelled => format!(r"{label}\W*(\d+)"),
                _ if !unit.is_empty() => format!(r"(\d+) *{unit}"),
                // With no echo of what is typed, a prompt may stand before it.
                _ if is_alone && after.is_empty() => r"(?:^|[:?>]) *(\d+) *$".to_owned(),
                _ => continue,
            };
            let alone_on_a_line =
                (before.is_empty() && unit.is_empty()).then(|| r"^ *(\d+) *$".to_owned());
            patterns = unique(patterns.into_iter().chain([pattern]).chain(alone_on_a_line));
            patterns.truncate(MOST_NUMBERS);
        }
    }
    let pairs = patterns.into_iter().flat_map(|it| [(it.clone(), Steps), (it, Cells)]);
    pairs.map(|(pattern, counts)| DraftAnswer::Length { pattern, counts }).collect()
}

/// A note that quotes the lines whose numbers a student could get wrong and still pass.
pub fn unchecked_numbers(output: &str, draft: &LabDraft, sample: &SampleMaze) -> Option<String> {
    let mut rest = output.to_owned();
    for answer in draft.count.iter().chain([&draft.answer]) {
        if let DraftAnswer::Cells { pattern, .. } | DraftAnswer::Length { pattern, .. } = answer {
            rest = Regex::new(&format!("(?m){pattern}")).ok()?.replace_all(&rest, "").into_owned();
        }
    }
    // A row of a maze may be all digits, but has no word.
    let is_unchecked = |line: &&str| {
        let has_a_word = line.split(|c: char| !c.is_lowercase()).any(|word| word.len() > 2);
        let is_alone = line.len() < 4 && !sample.text.lines().any(|own| own.trim() == *line);
        regex!(r"\b[0-9]+\b").is_match(line) && (has_a_word || is_alone)
    };
    let lines = Vec::from_iter(rest.lines().map(str::trim).filter(is_unchecked));
    let last = lines.rchunks(3).next()?.iter().map(|it| format!("`{}`", text::clipped(it, 60)));
    Some(format!("the lab does not check the numbers in {}", text::list(last)))
}
