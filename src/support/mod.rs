//! Small tools that know nothing about mazes.

#[cfg(test)]
pub mod arbitrary;
pub mod interrupt;
pub mod json;
pub mod memory;
pub mod shell;
pub mod text;
