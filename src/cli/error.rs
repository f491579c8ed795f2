//! An error that tells the user what to do about it.

use std::fmt::Display;

use crate::support::text::Printable;

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct UserError {
    pub cause: Printable,
    /// The line of the file that is wrong, with a caret under it.
    pub excerpt: Option<Printable>,
    pub hint: Printable,
}

impl UserError {
    pub fn new(cause: impl Display, hint: impl Display) -> Self {
        UserError { cause: Printable::new(cause), excerpt: None, hint: Printable::new(hint) }
    }

    pub fn with_hint(self, hint: impl Display) -> Self {
        UserError { hint: Printable::new(hint), ..self }
    }
}
