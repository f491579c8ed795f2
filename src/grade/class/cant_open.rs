//! Why a student's files, or a whole download, can't be opened.

use std::ffi::OsStr;
use std::io;

use crate::support::text;

/// Each reads as a clause.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CantOpen {
    #[error("{0} is damaged, or is not a zip")]
    Damaged(String),
    #[error("{0} is encrypted, and needs a password")]
    Encrypted(String),
    #[error("{0} is compressed in an unusual way; only ordinary (deflate) zips are opened")]
    UnknownCompression(String),
    #[error("{file} is a {kind} archive, not a zip")]
    NotZip { file: String, kind: &'static str },
    #[error("{file} holds {entry}, which would land outside its folder")]
    Escapes { file: String, entry: String },
    #[error("{file} is too large: a submission may unpack to {megabytes} MB")]
    TooLarge { file: String, megabytes: u64 },
    #[error("{file} holds too many files: a submission may unpack to {most} entries")]
    TooManyEntries { file: String, most: usize },
    #[error("{0} lies inside too many other zips: they are opened three deep")]
    TooDeep(String),
    #[error("the dates in their names can't be read, so the latest upload is not known")]
    UnknownOrder,
    #[error("{file}: {reason}")]
    Io { file: String, reason: String },
}

impl CantOpen {
    pub(super) fn io(file: impl AsRef<OsStr>, error: &io::Error) -> Self {
        CantOpen::Io { file: text::name(file), reason: error.to_string() }
    }
}
