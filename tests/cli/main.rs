//! The binary, run as a user runs it. One test program, so that it links once.

mod dialogue;
mod lab_errors;
mod labs;
mod rules;
mod saved_forms;
mod support;
