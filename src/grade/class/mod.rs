//! A class as a course site delivers it: a folder or a zip, named in that site's way.
//!
//! ```text
//! item (what the download holds) → layout (whose it is) → submission → unpack (her own folder)
//! ```
//!
//! The download is only read. A student's files are unpacked when her turn comes.

mod archive;
mod cant_open;
mod download;
mod file_kind;
mod item;
mod layout;
mod student;
mod submission;
mod unpack;

pub use cant_open::CantOpen;
pub use download::Class;
pub use file_kind::is_clutter;
pub use student::{Site, Student};
pub use submission::Submission;
