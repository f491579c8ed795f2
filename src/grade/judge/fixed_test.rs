//! Judging a lab file's `[[test]]`: the output has each expected text in turn, and no rejected one.

use std::ops::Range;

use super::answer::{Judgement, Printed, Problem, ProgramOutput};
use super::transcript::{own_words, plain_text};
use crate::grade::case::Case;
use crate::lab::FixedTest;
use crate::support::text::quoted;

pub fn judge<'a>(case: &'a Case, test: &FixedTest, output: ProgramOutput) -> Judgement<'a> {
    // A program that only repeats the name `ragged.txt` has not said "ragged".
    let name = case.file_name();
    let is_name_wanted = test.expect.iter().any(|text| text.contains(&name));
    let streams = [output.stdout, output.answer_file.unwrap_or_default(), output.stderr];
    let mut text = streams.map(|bytes| own_words(&plain_text(bytes))).join("\n");
    if !is_name_wanted {
        text = text.replace(&name, "~");
    }
    let problem = match check(test, &Squeezed::new(&text)) {
        // Saying nothing is no way to pass a test that only rejects.
        Ok(()) if test.expect.is_empty() && !output.is_complete() => Some(Problem::Unfinished),
        result => result.err(),
    };
    Judgement { problem, ..Judgement::new(case, Printed::Nothing) }
}

fn check(test: &FixedTest, output: &Squeezed) -> Result<(), Problem> {
    let mut end = 0;
    for (index, text) in test.expect.iter().enumerate() {
        match output.find_all(text).find(|place| place.start >= end) {
            Some(place) => end = place.end,
            None if index == 0 => return Err(Problem::Lacks(quoted(text))),
            None => {
                let before = quoted(&test.expect[index - 1]);
                return Err(Problem::LacksAfter { text: quoted(text), before });
            }
        }
    }
    // The `solution` in an expected `No solution` is not rejected.
    let expected =
        Vec::from_iter(test.expect.iter().flat_map(|text| output.find_all(text)).take(1000));
    let is_expected = |place: Range<usize>| {
        expected.iter().any(|it| it.start <= place.start && place.end <= it.end)
    };
    match test.reject.iter().find(|text| !output.find_all(text).all(is_expected)) {
        Some(text) => Err(Problem::Rejected(quoted(text))),
        None => Ok(()),
    }
}

/// A text in small letters and without spaces, which still knows where its words begin and end.
struct Squeezed {
    text: String,
    /// For each byte, whether it stands in the middle of a word or a number.
    is_inside_a_word: Vec<bool>,
}

impl Squeezed {
    fn new(original: &str) -> Self {
        let (mut text, mut is_inside_a_word, mut last) = (String::new(), Vec::new(), ' ');
        for next in original.chars().flat_map(char::to_lowercase) {
            let goes_on = last.is_alphabetic() && next.is_alphabetic()
                || next.is_numeric() && (last.is_numeric() || last == '-');
            text.extend(Some(next).filter(|c| !c.is_whitespace()));
            is_inside_a_word.resize(text.len(), goes_on);
            last = next;
        }
        is_inside_a_word.push(false);
        Squeezed { text, is_inside_a_word }
    }

    /// Whole words only: `correct path` is not in `incorrect path`, nor `5` in `55`.
    fn find_all(&self, sought: &str) -> impl Iterator<Item = Range<usize>> + use<'_> {
        let (sought, mut from) = (Squeezed::new(sought).text, 0);
        let places = std::iter::from_fn(move || {
            let start = from + self.text.get(from..)?.find(&sought)?;
            from = start + sought.chars().next()?.len_utf8();
            Some(start..start + sought.len())
        });
        places.filter(|place| {
            !self.is_inside_a_word[place.start] && !self.is_inside_a_word[place.end]
        })
    }
}
