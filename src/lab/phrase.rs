//! Words to look for in a program's output, such as "No path found".

use std::ops::Range;

use regex::{Regex, RegexBuilder};

/// It matches as whole words, in any case, whatever spaces and punctuation stand between them.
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
        let pattern = match words.first() {
            None if text.is_empty() => return None,
            None => regex::escape(text),
            // The sign of `-1` is no punctuation.
            Some(first) if text.starts_with('-') && first.parse::<u64>().is_ok() => {
                format!(r"\B-{}\b", words.join(r"[\W_]+"))
            }
            Some(_) => format!(r"\b{}\b", words.join(r"[\W_]+")),
        };
        let pattern = RegexBuilder::new(&pattern).case_insensitive(true).build().ok()?;
        Some(Phrase { text: text.to_owned(), pattern })
    }

    /// The bytes of each match.
    pub fn find_all(&self, output: &str) -> impl Iterator<Item = Range<usize>> {
        self.pattern.find_iter(output).map(|found| found.range())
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
        assert_eq!(count("No", "north, nothing, piano"), 0);
        assert_eq!(count("-1", "length: -1"), 1);
        assert_eq!(count("-1", "1 -12 maze-1"), 0);
    }
}
