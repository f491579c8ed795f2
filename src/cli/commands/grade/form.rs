//! `grade --report`: the forms that the result can take.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Form {
    Text,
    Json,
    Csv,
    Gradebook,
    Html,
    Gradescope,
}

impl Form {
    /// For when `--report` does not say.
    pub fn named_by(path: Option<&Path>) -> Self {
        let extension = path.and_then(Path::extension).unwrap_or_default();
        match &*extension.to_string_lossy().to_lowercase() {
            "csv" => Form::Csv,
            "json" => Form::Json,
            "html" | "htm" => Form::Html,
            _ => Form::Text,
        }
    }
}
