//! The binary, run as a user runs it. One test program, so that it links once.

mod check;
mod compare;
mod convert;
mod dialogue;
mod lab_errors;
mod labs;
mod rules;
mod run;
mod saved_forms;
mod support;
mod text;
mod text_errors;
