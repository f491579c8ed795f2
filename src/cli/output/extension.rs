//! What the extension of an output's name asks for.

use std::path::Path;

use crate::cli::error::UserError;
use crate::support::text;
use crate::view::picture::{Picture, Still};

/// Other programs would fail to open plain text that has one of these extensions.
#[rustfmt::skip]
const NOT_PLAIN_TEXT: &[&str] = &[
    "apng", "avif", "bmp", "eps", "gif", "heic", "ico", "jpeg", "jpg", "png", "ps", "svg", "svgz",
    "tif", "tiff", "webp",
    "doc", "docx", "htm", "html", "odp", "ods", "odt", "pdf", "ppt", "pptx", "rtf", "xls", "xlsx",
    "avi", "mkv", "mov", "mp4", "webm",
    "7z", "gz", "rar", "tar", "tgz", "zip",
];

/// Refuses the extension of a well-known format, unless it is one that the command `writes`.
pub fn check_extension(path: &Path, writes: &[&str]) -> Result<(), UserError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if writes.contains(&&*extension) || !NOT_PLAIN_TEXT.contains(&&*extension) {
        return Ok(());
    }
    let known = text::list(writes.iter().map(|extension| format!(".{extension}")));
    Err(UserError::new(
        format!("can't write {}: this command makes no .{extension} files", text::name(path)),
        format!("it writes {known} files, and plain text under a name such as result.txt"),
    ))
}

/// The kind of picture that `-o` asks for, where there is a maze but no run to animate.
pub fn still_named_by(path: Option<&Path>) -> Result<Option<Still>, UserError> {
    let Some(path) = path else { return Ok(None) };
    match Picture::named_by(path) {
        None => check_extension(path, &["svg", "png"]).map(|()| None),
        Some(Picture::Still(still)) => Ok(Some(still)),
        Some(Picture::Gif) => Err(UserError::new(
            "a GIF shows a run, and this is only a maze",
            "name a .svg or .png file, or animate it with `maze-runner FILE -o run.gif`",
        )),
    }
}
