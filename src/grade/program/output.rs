//! Picking lines from what a program or a compiler printed.

use crate::support::text::clipped;

const LONGEST_LINE: usize = 200;
/// How much to read of each end of a long output.
const BYTES_READ: usize = 32 << 10;

/// Both ends of the output, without colours. What went wrong is near one end or the other.
pub fn ends_of(output: &[u8]) -> String {
    if output.len() <= 2 * BYTES_READ {
        return without_colours(output);
    }
    let (start, end) = (
        without_colours(&output[..BYTES_READ]),
        without_colours(&output[output.len() - BYTES_READ..]),
    );
    let whole_lines = start.rsplit_once('\n').map_or(&*start, |(lines, _)| lines);
    format!("{whole_lines}\n{}", end.split_once('\n').map_or(&*end, |(_, lines)| lines))
}

/// Each line is read on its own, so that a broken colour code can't hide the lines after it.
pub fn without_colours(output: &[u8]) -> String {
    let text = String::from_utf8_lossy(output);
    let lines = text.split('\n').map(|line| anstream::adapter::strip_str(line).to_string());
    lines.collect::<Vec<_>>().join("\n")
}

/// Without empty lines, and without the line in which the JVM lists its options.
pub fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("Picked up "))
}

pub fn names_an_error(line: &str) -> bool {
    ["error", "Error", "ERROR", "Exception"].iter().any(|word| line.contains(word))
}

/// Short, and safe to show.
pub fn tidy(line: &str) -> String {
    let plain = anstream::adapter::strip_str(line).to_string().replace('\t', " ");
    clipped(plain.trim_end().trim_start_matches("./"), LONGEST_LINE)
}
