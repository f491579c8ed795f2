//! Why a student's files, or a whole download, can't be opened.

use std::io;

use crate::support::text;

/// Each reads as a clause. A `String` is the name of the file at fault, ready to print.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CantOpen {
    #[error("{file} can't be copied: {reason}")]
    Io { file: String, reason: String },
}

impl CantOpen {
    pub(super) fn io(file: impl AsRef<std::ffi::OsStr>, error: &io::Error) -> Self {
        CantOpen::Io { file: text::name(file), reason: error.to_string() }
    }
}
