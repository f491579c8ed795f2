//! Putting a user's text, and our own numbers, into messages.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::ops::Deref;

/// Text that is safe to show: it holds no control character but its own line breaks.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Printable(String);

impl Printable {
    pub fn new(text: impl Display) -> Self {
        Printable(text.to_string().split('\n').map(printable).collect::<Vec<_>>().join("\n"))
    }
}

impl Deref for Printable {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Display for Printable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The text on one line, with an escape such as `\u{1b}` for each character that could control a
/// terminal or break XML.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if is_unprintable(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    Cow::Owned(escaped)
}

pub fn is_unprintable(character: char) -> bool {
    let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let barred_from_xml = matches!(character, '\u{fffe}' | '\u{ffff}');
    character.is_control() || reorders_text || barred_from_xml
}

/// A file's name for a message, whatever bytes it holds.
pub fn name(path: impl AsRef<OsStr>) -> String {
    printable(&path.as_ref().to_string_lossy()).into_owned()
}

/// At most `limit` characters of the text, printable, with an ellipsis if some were cut.
pub fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// A short piece of a file, in backticks.
pub fn quoted(text: &str) -> String {
    format!("`{}`", clipped(text, 40))
}

/// `1 step`, `2 steps`.
pub fn count(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// The first `most` items as a list, which ends with how many more there are.
pub fn short_list(items: impl ExactSizeIterator<Item = impl Display>, most: usize) -> String {
    let others = items.len().saturating_sub(most);
    let shown = items.take(most).map(|item| item.to_string());
    list(shown.chain((others > 0).then(|| format!("{others} more"))))
}
