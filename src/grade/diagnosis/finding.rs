//! A mistake that was found, and how to say it.

use crate::lab::Mistake;
use crate::support::text::Printable;

pub struct Finding {
    pub mistake: Mistake,
    /// A whole clause, beginning with a small letter.
    pub clause: String,
}

impl Finding {
    pub fn new(mistake: Mistake, clause: impl Into<String>) -> Self {
        Finding { mistake, clause: clause.into() }
    }
}

/// Joins the clauses. Each begins with our own words, so the first letter is safe to capitalise.
pub fn sentence(clauses: Vec<String>) -> Option<Printable> {
    let mut text = clauses.join("; ");
    text.get_mut(..1)?.make_ascii_uppercase();
    Some(Printable::new(format!("{}.", text.trim_end_matches('.'))))
}
