//! Runs one command, and turns its status into an exit code.
//!
//! The two labs are in `grid/parse.rs`, `rat.rs`, `mouse.rs` and `runner.rs`. `docs/code.md` maps
//! the rest.

mod cli;
mod formats;
mod generate;
mod grade;
mod grid;
mod lab;
mod mouse;
mod rat;
mod route;
mod runner;
mod strategies;
mod support;
mod view;
mod walk;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cli::main() as u8)
}
