//! What is wrong in a lab file, and where.

use std::fmt::Display;

use toml::Spanned;

use crate::support::text::Printable;

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct LabFileError {
    /// Where in the file, in bytes from its beginning.
    pub offset: usize,
    pub cause: Printable,
    pub hint: Printable,
}

/// A key that the file may leave out.
pub type Key<T> = Option<Spanned<T>>;

pub fn offset_of<T>(key: &Key<T>) -> Option<usize> {
    key.as_ref().map(|key| key.span().start)
}

pub fn value_of<T: Clone>(key: &Key<T>) -> Option<T> {
    key.as_ref().map(|key| key.get_ref().clone())
}

impl LabFileError {
    /// Without an offset, it points at the first line.
    pub fn new(offset: Option<usize>, cause: impl Display, hint: impl Display) -> Self {
        let offset = offset.unwrap_or(0);
        LabFileError { offset, cause: Printable::new(cause), hint: Printable::new(hint) }
    }
}

impl From<toml::de::Error> for LabFileError {
    fn from(error: toml::de::Error) -> Self {
        let message = error.message().replace("field", "key").replace("variant", "value");
        let hint = "a lab file is TOML, with the parts [maze], [run] and [answer]. Put text in \
                    \"double quotes\", and a pattern in 'single quotes'";
        LabFileError::new(error.span().map(|span| span.start), message, hint)
    }
}
