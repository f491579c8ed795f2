//! What a program has to print: the `[answer]` part of a lab file.

use std::ops::Range;

use regex::{Regex, RegexBuilder};

use crate::route::Notation;
use crate::strategies::{StrategyConfig, StrategyName};

/// One of the things that a program has to give.
pub struct WantedAnswer {
    pub form: AnswerForm,
    /// It is read from the lab's answer file, and not from what the program prints.
    pub is_in_file: bool,
}

pub enum AnswerForm {
    /// The lab has only fixed tests.
    None,
    /// The whole maze, cell for cell as the handout shows it, in the lab's own symbols.
    ExactMaze,
    /// The maze in any symbols, with the route marked.
    Marks(Marks),
    /// Without a pattern, they may stand anywhere in the output.
    Moves { notation: Notation, pattern: Option<Pattern> },
    /// Each match is one cell, in the groups `row` and `column`.
    Cells(Pattern),
    /// The pattern's group is the route's length.
    Length { pattern: Pattern, counts: Counts },
    /// A match says that there is a route.
    YesNo(Pattern),
}

pub struct Marks {
    /// Any of these marks the route. There is at least one.
    pub route: Vec<char>,
    /// What must stand on the start, and on the goal, if the lab says.
    pub start: Option<char>,
    pub goal: Option<char>,
    /// Cells that the program tried and left may keep their marks.
    pub allows_dead_ends: bool,
}

/// What a length counts. A route has one more cell than it has steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Counts {
    #[default]
    Steps,
    Cells,
}

impl Counts {
    pub fn length_of(self, steps: usize) -> usize {
        steps + usize::from(self == Counts::Cells)
    }
}

/// Which routes are right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Rule {
    #[default]
    Any,
    Shortest,
    /// Only the route that this strategy takes.
    Strategy(StrategyConfig),
}

impl Rule {
    /// A strategy whose route is right.
    pub fn strategy(self) -> StrategyConfig {
        match self {
            Rule::Any | Rule::Shortest => StrategyName::Bfs.into(),
            Rule::Strategy(config) => config,
        }
    }
}

/// A teacher's regular expression, for finding an answer in a program's output. In it,
/// `^` and `$` are the ends of a line.
pub struct Pattern {
    pub exact: Regex,
    /// For when nothing matches as it is written. So `Length: (\d+)` also finds `length: 7`, but
    /// `[NESW]+` does not find the `e` of "Done" after a route.
    pub any_case: Regex,
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, regex::Error> {
        let mut builder = RegexBuilder::new(text);
        let exact = builder.multi_line(true).build()?;
        Ok(Pattern { exact, any_case: builder.case_insensitive(true).build()? })
    }
}

/// Words to look for in a program's output, such as "No path found". They match as whole words,
/// in any case, whatever spaces and punctuation stand between them.
pub struct Phrase {
    pub text: String,
    pattern: Regex,
}

impl Phrase {
    /// Gives `None` for an empty text, or one too long to search for.
    pub fn new(text: &str) -> Option<Self> {
        let text = text.trim();
        let words: Vec<&str> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        // The `no` of `(yes/no)?` does not join a `Path` that follows it.
        let breaks = ["\n", "?", ")"].into_iter().filter(|mark| !text.contains(mark));
        let gap = format!(r"[[\W_]--[\x00{}]]+", String::from_iter(breaks));
        let pattern = match words.first() {
            None if text.is_empty() => return None,
            None => regex::escape(text),
            // Keep the sign of `-1`, or it would match `1`.
            Some(first) if text.starts_with('-') && first.parse::<u64>().is_ok() => {
                format!(r"\B-{}\b", words.join(&gap))
            }
            Some(_) => format!(r"\b{}\b", words.join(&gap)),
        };
        let pattern = RegexBuilder::new(&pattern).case_insensitive(true).build().ok()?;
        Some(Phrase { text: text.to_owned(), pattern })
    }

    /// The bytes of each match. Symbols at the end count where others take their place, so
    /// `Path: []` is not found in `Path: [N, E]`.
    pub fn find_all(&self, output: &str) -> impl Iterator<Item = Range<usize>> {
        let own = self.text.rsplit_once(char::is_alphanumeric).map_or("", |(_, own)| own);
        let own = own.trim_end_matches(['.', '!']).replace(' ', "");
        self.pattern.find_iter(output).map(|found| found.range()).filter(move |place| {
            let line = output[place.end..].chars().take(40).take_while(|&c| c != '\n');
            let mut rest = line.filter(|&c| c != ' ');
            let same = own.chars().zip(rest.clone()).take_while(|(own, its)| own == its).count();
            let departs = 0 < same && same < own.chars().count();
            !(departs && rest.any(char::is_alphanumeric))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(phrase: &str, output: &str) -> usize {
        Phrase::new(phrase).unwrap().find_all(output).count()
    }

    #[test]
    fn case_and_punctuation_do_not_count_but_whole_words_do() {
        assert_eq!(count("No path.", "sorry, NO  path!"), 1);
        assert_eq!(count("No path", "Verbose (yes/no)? Path: N, no\npath"), 0);
        assert_eq!(count("No", "north, nothing, piano"), 0);
        assert_eq!(count("-1", "length: -1"), 1);
        assert_eq!(count("-1", "1 -12 maze-1"), 0);
    }
}
