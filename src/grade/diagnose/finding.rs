//! What a diagnosis is made of: named mistakes, sentences, and the lines that stand below them.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::grade::judge::Problem;
use crate::grade::run::trace::QuotedLine;
use crate::lab::Mistake;
use crate::support::text::Printable;

/// A named mistake that a program makes, and how to say it.
#[derive(Clone, PartialEq)]
pub struct Finding {
    pub mistake: Mistake,
    /// A whole clause, beginning with a small letter.
    pub clause: String,
}

impl Finding {
    pub fn new(mistake: Mistake, clause: impl Into<String>) -> Self {
        Finding { mistake, clause: clause.into() }
    }

    /// `None` if the problem has no name.
    pub fn of(problem: &Problem) -> Option<Self> {
        Some(Finding::new(problem.mistake()?, problem.to_string()))
    }

    /// The student has misread the rule, and the program does what the student meant.
    pub fn is_another_rule(&self) -> bool {
        use Mistake::{EarlyCheese, LeftWall, Order, RightWall, Shortest, TurnOnly};
        matches!(self.mistake, Order | Shortest | EarlyCheese | LeftWall | RightWall | TurnOnly)
    }

    pub fn sentence(&self) -> Printable {
        sentence([self.clause.clone()]).unwrap_or_default()
    }
}

/// Joins the clauses. Each begins with our own words, so the first letter is safe to capitalise.
pub fn sentence(clauses: impl IntoIterator<Item = String>) -> Option<Printable> {
    let mut text = Vec::from_iter(clauses).join("; ");
    text.get_mut(..1)?.make_ascii_uppercase();
    Some(Printable::new(format!("{}.", text.trim_end_matches('.'))))
}

/// One line that a report shows below a sentence.
#[derive(PartialEq)]
pub enum Detail {
    /// A line of the student's, after a `label` such as "called from ". If the program was watched,
    /// it has `values` such as "y was 6".
    Code { label: &'static str, line: QuotedLine, values: String },
    /// An error's own text, or what it means.
    Note(String),
}

impl Detail {
    pub fn line(&self) -> Option<&QuotedLine> {
        if let Detail::Code { line, .. } = self { Some(line) } else { None }
    }
}

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Detail::Note(text) => write!(f, "{text}"),
            Detail::Code { label, line, values } => {
                let place = format!("{label}{} ", line.place());
                write!(f, "{place}|  {}", line.code)?;
                match values.is_empty() {
                    true => Ok(()),
                    false => write!(f, "\n{}|    ({values})", " ".repeat(place.width())),
                }
            }
        }
    }
}
