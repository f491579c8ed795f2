//! A mistake that was found, and how to say it.

use crate::lab::Mistake;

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
