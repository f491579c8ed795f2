//! Small tools that know nothing about mazes.

#[cfg(test)]
pub mod arbitrary;
pub mod interrupt;
pub mod memory;
pub mod shell;
pub mod text;

/// The first of each value, in order. It is for short lists.
pub fn unique<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

pub mod json {
    use std::io::{self, Write};

    /// JSON as every command prints it: one value on one line.
    pub fn write_json_line(value: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    }
}
