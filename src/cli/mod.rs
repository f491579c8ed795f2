//! The command line: arguments, a file for each command, and all reading and writing for the user.

mod arguments;
mod commands;
mod console;
mod dialogue;
mod error;
mod file_errors;
mod input;
mod json;
mod lab_option;
mod output;
mod retry;
mod source;
mod status;
mod typed_path;
mod verbs;
mod wildcards;

use status::Status;

pub fn main() -> Status {
    arguments::parse().and_then(arguments::Cli::execute).unwrap_or_else(|error| {
        console::error(&error);
        Status::Error
    })
}
