//! Small tools that know nothing about mazes.

#[cfg(test)]
pub mod arbitrary;
pub mod interrupt;
pub mod memory;
pub mod shell;
pub mod text;

pub mod json {
    use std::io::{self, Write};

    /// JSON as every command prints it: one value on one line.
    pub fn write_json_line(value: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    }
}
