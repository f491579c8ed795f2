//! Reading a route that someone wrote.

use clap::ValueEnum;

use super::notation::{Action, Notation};
use crate::support::text::quoted;

#[derive(Clone, Debug)]
pub struct Route {
    pub(super) legs: Vec<Leg>,
}

/// One action and its count, such as `3E`.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub count: usize,
    pub action: Action,
    /// Of the leg's first character, counted from 1.
    pub column: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("at character {column}, {cause}")]
pub struct RouteError {
    pub column: usize,
    cause: String,
}

impl Route {
    /// Moves are letters or words, in any case, with or without counts and punctuation.
    pub fn parse(text: &str, notation: Notation) -> Result<Self, RouteError> {
        let mut reader =
            Reader { rest: text.trim_end_matches(|c| is_separator(c) || c == '.'), column: 1 };
        reader.skip(is_separator);
        // `N3 E2` has its counts after the moves.
        let is_digit = |c: char| c.is_ascii_digit();
        let counts_follow = reader.rest.ends_with(is_digit)
            && reader.rest.starts_with(char::is_alphabetic)
            && reader.rest.matches(is_digit).count() > 1;
        let mut legs = Vec::new();
        while !reader.rest.is_empty() {
            let column = reader.column;
            let count_before = if counts_follow { 1 } else { reader.count()? };
            if reader.rest.is_empty() {
                return Err(RouteError {
                    column,
                    cause: "a count has no letter after it".to_owned(),
                });
            }
            let action = reader.action(notation)?;
            reader.skip(char::is_whitespace);
            let count = if counts_follow { reader.count()? } else { count_before };
            legs.push(Leg { count, action, column });
            reader.skip(is_separator);
        }
        Ok(Route { legs })
    }

    /// In whichever notation fits. A route of only `L` and `R` is taken for turns.
    pub fn parse_any(text: &str) -> Result<Self, RouteError> {
        let results = [Notation::Turns, Notation::Compass, Notation::Udlr]
            .map(|notation| Route::parse(text, notation));
        // If none fits, the one that got farthest has the most useful error.
        let distance = |result: &Result<Route, RouteError>| {
            result.as_ref().map_or_else(|error| error.column, |_| usize::MAX)
        };
        let [first, others @ ..] = results;
        others.into_iter().fold(first, |best, other| {
            if distance(&other) > distance(&best) { other } else { best }
        })
    }

    pub fn is_empty(&self) -> bool {
        self.legs.is_empty()
    }
}

/// What stands between moves, as in `['South', 'West']` or `U -> R`.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;|[](){}'\"->→".contains(character)
}

struct Reader<'a> {
    rest: &'a str,
    column: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.column += taken.chars().count();
        taken
    }

    fn skip(&mut self, is_skipped: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.len() - self.rest.trim_start_matches(is_skipped).len())
    }

    /// 1 if there is none.
    fn count(&mut self) -> Result<usize, RouteError> {
        let column = self.column;
        let digits = self.skip(|character| character.is_ascii_digit());
        self.skip(char::is_whitespace);
        let count = if digits.is_empty() { Ok(1) } else { digits.parse() };
        count.map_err(|_| RouteError { column, cause: "the count is too large".to_owned() })
    }

    fn action(&mut self, notation: Notation) -> Result<Action, RouteError> {
        if let Some((action, bytes)) = notation.first_action(self.rest) {
            self.take(bytes);
            return Ok(action);
        }
        let mut others = Notation::value_variants().iter();
        let cause = match others.find(|other| other.first_action(self.rest).is_some()) {
            Some(other) => format!("the notations {notation} and {other} are mixed"),
            None => {
                format!("{} is not a move", quoted(&String::from_iter(self.rest.chars().take(1))))
            }
        };
        Err(RouteError { column: self.column, cause })
    }
}
