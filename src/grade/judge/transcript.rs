//! An output as plain text, and where it says yes or "no route".
//!
//! The lab's words also turn up in ordinary text, above all when they are one word such as "No". In
//! `No. of rows` and `yes/no` they say nothing, and in `no errors` they say less than a plain `Yes`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::answer::{Answer, LastAnswer, ProgramOutput};
use super::text::{self, letters_of, line_after, line_before, names_the_answer};
use super::{marks, moves};
use crate::grade::case::Case;
use crate::grade::run::output::without_colours;
use crate::grade::run::trace;
use crate::lab::{AnswerForm, Pattern, WantedAnswer};

/// Endless output must not be kept, so only the last ones count.
const MOST_MENTIONS: usize = 1000;

pub struct Transcript<'a> {
    case: &'a Case,
    /// The stdout or the answer file, without colour, and with every line end as `\n`.
    text: String,
    /// The same with the words for "no route" struck out, so that "No path found" is not also taken
    /// for "path found", nor `-1` for a length.
    without_noes: String,
    noes: Vec<Mention>,
    noes_elsewhere: Vec<Mention>,
    /// After a crash, the words on stderr are more likely part of an error than an answer.
    has_crashed: bool,
}

/// One place where the output has the words for yes or for no.
struct Mention {
    place: Range<usize>,
    weight: Weight,
    /// The letters before it on its line, and those after it.
    label: String,
    rest: String,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Weight {
    /// As in `found with no errors`.
    InASentence,
    /// As in `No way leads out`.
    Opening,
    /// As in `Maze valid: no`.
    UnderALabel,
    /// As in `No`, `Solvable: no` and `No, sorry`. Several words are always plain.
    Plain,
}

impl<'a> Transcript<'a> {
    /// The answer is sought where the lab wants it. The words for "no route" count anywhere.
    pub fn new(case: &'a Case, wanted: &WantedAnswer, output: ProgramOutput) -> Self {
        let file = output.answer_file.unwrap_or_default();
        let (own, other) =
            if wanted.is_in_file { (file, output.stdout) } else { (output.stdout, file) };
        let text = plain_text(own);
        let errors = plain_text(&[other, b"\n", output.stderr].concat());
        let places = find_no_routes(case, &text);
        let mut struck = text.clone().into_bytes();
        places.iter().for_each(|place| struck[place.clone()].fill(b'~'));
        let mut transcript = Transcript {
            case,
            without_noes: String::from_utf8_lossy(&struck).into_owned(),
            noes: mentions(&text, places),
            noes_elsewhere: mentions(&errors, find_no_routes(case, &errors)),
            has_crashed: trace::start_of(&errors).is_some(),
            text,
        };
        if let AnswerForm::YesNo(pattern) = &wanted.form
            && let Some(yes) = transcript.strongest_yes(pattern)
        {
            transcript.noes.retain(|no| no.weight >= yes.weight);
            transcript.noes_elsewhere.retain(|no| no.weight >= yes.weight);
        }
        transcript
    }

    fn all_noes(&self) -> impl Iterator<Item = &Mention> {
        self.noes.iter().chain(&self.noes_elsewhere)
    }

    /// A hash of the line of each "no route". It leaves out numbers and the maze's name.
    pub fn lines_that_say_no(&self) -> Vec<u64> {
        let name = letters_of(&self.case.name);
        let words = |no: &Mention| format!("{} {}", no.label, no.rest).replace(&name, "");
        self.all_noes().map(|no| hash_of(words(no))).collect()
    }

    /// The words count on stderr too, unless they are part of a crash.
    pub fn says_no(&self) -> bool {
        !self.noes.is_empty() || !self.noes_elsewhere.is_empty() && !self.has_crashed
    }

    /// Whether a later "no route" takes the answer back. One word does so only alone on its line or
    /// under the answer's label, and not as in `Errors: none`.
    pub fn takes_back(&self, found: &LastAnswer) -> bool {
        let answers_line = self.text[..found.end].rsplit('\n').next().unwrap_or("");
        let mut later = self.noes.iter().filter(|no| no.place.start >= found.end);
        later.any(|no| {
            let is_a_phrase = self.text[no.place.clone()].contains(' ');
            is_a_phrase
                || no.weight >= Weight::UnderALabel
                    && letters_of(answers_line).starts_with(&no.label)
        })
    }

    pub fn last_answer(&self, form: &AnswerForm) -> Option<LastAnswer> {
        let (case, rest) = (self.case, &*self.without_noes);
        // Where it says "no route", a match in another letter case is more likely ordinary text.
        let is_plainly_no = self.all_noes().any(|no| no.weight == Weight::Plain);
        let by = |pattern: &Pattern, find: &dyn Fn(&regex::Regex) -> Option<LastAnswer>| {
            find(&pattern.exact).or_else(|| find(&pattern.any_case).filter(|_| !is_plainly_no))
        };
        match form {
            AnswerForm::None | AnswerForm::ExactMaze => None,
            AnswerForm::Marks(marks) => marks::find(&self.text, marks, case),
            AnswerForm::Moves { notation, pattern: None } => moves::find(rest, *notation, case),
            AnswerForm::Moves { notation, pattern: Some(pattern) } => {
                let find =
                    |regex: &regex::Regex| moves::find_by_pattern(rest, regex, *notation, case);
                let real = by(pattern, &|regex| find(regex).filter(|found| !found.is_doubtful));
                real.or_else(|| by(pattern, &find))
            }
            AnswerForm::Cells(pattern) => {
                by(pattern, &|regex| text::find_cells(&self.text, regex, case))
            }
            AnswerForm::Length { pattern, counts } => {
                by(pattern, &|regex| text::find_length(rest, regex, *counts, case))
            }
            AnswerForm::YesNo(pattern) => {
                let yes = self.strongest_yes(pattern)?;
                let is_doubtful = self.all_noes().any(|no| no.weight > yes.weight);
                Some(LastAnswer { readings: vec![Answer::Yes], end: yes.place.end, is_doubtful })
            }
        }
    }

    fn strongest_yes(&self, pattern: &Pattern) -> Option<Mention> {
        let rest = &self.without_noes;
        let is_whole = |place: &Range<usize>| {
            !line_before(rest, place.start).ends_with(char::is_alphabetic)
                && !line_after(rest, place.end).starts_with(char::is_alphabetic)
        };
        let exact = pattern.exact.find_iter(rest).map(|found| found.range());
        let other_case = pattern.any_case.find_iter(rest).map(|found| found.range());
        let other_case = mentions(&self.text, other_case.filter(is_whole).collect());
        // Beside a plain "no route", only a plain yes counts in another letter case.
        let has_plain_no = self.all_noes().any(|no| no.weight == Weight::Plain);
        let is_alone = |yes: &Mention| yes.weight == Weight::Plain && yes.rest.is_empty();
        let other_case = other_case.into_iter().filter(|yes| !has_plain_no || is_alone(yes));
        let exact = mentions(&self.text, exact.collect());
        exact.into_iter().chain(other_case).max_by_key(|yes| yes.weight)
    }

    /// Whether it seems to hold some marked maze, though perhaps not the one it was given.
    pub fn has_marked_rows(&self) -> bool {
        let lab = &self.case.lab;
        let AnswerForm::Marks(marks) = lab.answer() else { return false };
        let is_a_row =
            |line: &&str| line.contains(&marks.route[..]) && line.contains(&lab.maze.wall);
        self.text.lines().filter(is_a_row).nth(1).is_some()
    }

    /// Lines that may name the maze's file are left out, since the name differs for each maze.
    pub fn hash(&self) -> u64 {
        hash_of(Vec::from_iter(self.text.lines().filter(|line| !line.contains(".txt"))))
    }
}

pub fn plain_text(bytes: &[u8]) -> String {
    without_colours(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn find_no_routes(case: &Case, text: &str) -> Vec<Range<usize>> {
    let own = own_words(text);
    case.lab.no_route.iter().flat_map(|words| words.find_all(&own)).collect()
}

/// Blanks the indented lines of a trace, which are the program's file names and source code.
pub fn own_words(text: &str) -> String {
    let (before, trace) = text.split_at(trace::start_of(text).unwrap_or(text.len()));
    let mut own = before.to_owned();
    for (index, line) in trace.split_inclusive('\n').enumerate() {
        let is_indented = index > 0 && line.starts_with([' ', '\t']);
        own += &if is_indented { " ".repeat(line.len()) } else { line.to_owned() };
    }
    own
}

fn mentions(text: &str, places: Vec<Range<usize>>) -> Vec<Mention> {
    let mention = |place: &Range<usize>| {
        let (before, after) = (line_before(text, place.start), line_after(text, place.end));
        let weight = weight(before, &text[place.clone()], after)?;
        let (label, rest) = (letters_of(before), letters_of(after));
        Some(Mention { place: place.clone(), weight, label, rest })
    };
    places[places.len().saturating_sub(MOST_MENTIONS)..].iter().filter_map(mention).collect()
}

/// `None` if the words say nothing there. `before` and `after` are the rest of their line.
fn weight(before: &str, words: &str, after: &str) -> Option<Weight> {
    let is_digit = |c: char| c.is_ascii_digit();
    let next = after.trim_start_matches([' ', ')', ']', '"', '\'']);
    // `Path found?`, the key `No = blocked`, and the count `Cells with no path: 3`.
    let is_counted =
        next.strip_prefix(':').is_some_and(|rest| rest.trim_start().starts_with(is_digit));
    if next.starts_with(['?', '=']) && !next.starts_with("==")
        || is_counted && before.contains(char::is_alphabetic)
    {
        return None;
    } else if words.trim().contains(' ') {
        return Some(Weight::Plain);
    }
    let is_a_choice = next.starts_with('/')
        || before.trim_end().ends_with('/')
        || next.starts_with("or ")
        || before.ends_with(" or ");
    let number = after.trim_start_matches(['.', ' ']).to_lowercase();
    let means_number = words.eq_ignore_ascii_case("no")
        && (number.starts_with("of ")
            || number.starts_with(is_digit) && before.trim_end().ends_with(char::is_alphabetic));
    let goes_on = after.strip_prefix([' ', '-']).unwrap_or(after).starts_with(char::is_alphabetic);
    // A `-1` in a table of distances.
    let is_among_numbers = words.ends_with(is_digit)
        && (before.trim_end_matches([' ', '\t', ',']).ends_with(is_digit)
            || after.trim_start_matches([' ', '\t', ',', '-']).starts_with(is_digit));
    if is_a_choice || means_number || is_among_numbers {
        None
    } else if before.trim_end().ends_with('=') || next.starts_with(':') {
        Some(Weight::InASentence)
    } else if !goes_on && before.contains(char::is_alphabetic) && !names_the_answer(before) {
        Some(Weight::UnderALabel)
    } else if !goes_on {
        Some(Weight::Plain)
    } else if before.trim_end().ends_with(char::is_alphabetic) {
        Some(Weight::InASentence)
    } else {
        Some(Weight::Opening)
    }
}
