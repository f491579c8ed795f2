//! A file's name as someone types it at a prompt, or drags it into the terminal.

use std::path::{Path, PathBuf};

/// Gives `None` for an empty line.
///
/// No shell has seen this text, so we undo what a shell would: quotes, `~`, and the backslashes in
/// `CS\ 101/maze\ \(1\).txt`. A file that really has such a name comes first.
pub fn parse(line: &[u8]) -> Option<PathBuf> {
    // PowerShell puts a byte-order mark before what it pipes.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    let name = without_quotes(line);
    if name.is_empty() {
        return None;
    }
    let as_typed = path_from(name);
    if as_typed.exists() {
        return Some(as_typed);
    }
    Some(with_home(&unescaped(line).unwrap_or(as_typed)))
}

fn without_quotes(line: &[u8]) -> &[u8] {
    match line {
        // The last form is what a drag into PowerShell gives.
        [b'"', name @ .., b'"']
        | [b'\'', name @ .., b'\'']
        | [b'&', b' ', b'\'', name @ .., b'\''] => name.trim_ascii(),
        name => name,
    }
}

/// On Windows a backslash stands between folders, and escapes nothing.
fn unescaped(line: &[u8]) -> Option<PathBuf> {
    if cfg!(windows) || !line.contains(&b'\\') {
        return None;
    }
    match &shlex::bytes::split(line)?[..] {
        [word] => Some(path_from(word)),
        _ => None,
    }
}

fn with_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

#[cfg(unix)]
fn path_from(bytes: &[u8]) -> PathBuf {
    use std::os::unix::ffi::OsStrExt;
    std::ffi::OsStr::from_bytes(bytes).into()
}

#[cfg(not(unix))]
fn path_from(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}
