//! What a file's name says about it.

use std::ffi::OsStr;
use std::path::Path;

const ARCHIVES: [&str; 9] = ["zip", "rar", "7z", "tar", "gz", "tgz", "bz2", "xz", "zipx"];
const DOCUMENTS: [&str; 17] = [
    "txt", "md", "pdf", "doc", "docx", "odt", "rtf", "pages", "html", "htm", "png", "jpg", "jpeg",
    "gif", "csv", "xls", "xlsx",
];

/// What editors, version control and archivers leave behind.
pub fn is_clutter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].iter().any(|clutter| name == *clutter)
}

pub fn is_archive(name: &OsStr) -> bool {
    has_extension(name, &ARCHIVES)
}

pub fn is_zip(name: &OsStr) -> bool {
    has_extension(name, &["zip"])
}

/// Neither an archive nor something to read, such as a report or a screenshot.
pub fn may_be_code(name: &OsStr) -> bool {
    !is_archive(name) && !has_extension(name, &DOCUMENTS) && !name.eq_ignore_ascii_case("README")
}

/// `ann` for `ann.zip` and for `ann.tar.gz`.
pub fn archive_stem(name: &OsStr) -> &OsStr {
    let stem = Path::new(name).file_stem().unwrap_or(name);
    if has_extension(stem, &["tar"]) { archive_stem(stem) } else { stem }
}

fn has_extension(name: &OsStr, extensions: &[&str]) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
