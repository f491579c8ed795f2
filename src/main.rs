//! Parses the arguments, calls one command, and turns its answer into an exit code.
//!
//! The two labs are in `rat.rs`, `mouse.rs` and `runner.rs`; `docs/code.md` maps the rest.

mod cli;
mod commands;
mod console;
#[cfg(test)]
mod fuzz;
mod generate;
mod grade;
mod grid;
mod interrupt;
mod memory;
mod mouse;
mod order;
mod output;
mod rat;
mod report;
mod route;
mod rule;
mod runner;
mod samples;
mod search;
mod step;
mod trail;
mod view;
mod words;

use std::process::ExitCode;

use commands::Answer;

fn main() -> ExitCode {
    let answer = cli::parse().and_then(cli::Cli::execute).unwrap_or_else(|error| {
        console::error(&error);
        Answer::Trouble
    });
    ExitCode::from(answer as u8)
}
