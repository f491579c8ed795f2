//! Which of the two built-in labs a submission is for.

use std::path::Path;

use super::files::{self, Language, Source};
use super::words::tokens;
use crate::lab::LabName;

/// `None` if its sources show no sign of either.
pub fn guess_lab(folder: &Path) -> Option<LabName> {
    let sources = files::find(folder);
    let has_class = |name| sources.iter().any(|source| declares(source, name));
    let mentions = |word| sources.iter().any(|source| source.text.to_lowercase().contains(word));
    if has_class("Rat") || mentions("munch") {
        Some(LabName::Rat)
    } else {
        let has_mouse_walls = mentions("'#'") || mentions("\"#\"");
        (has_class("Mouse") || has_mouse_walls && mentions("north")).then_some(LabName::Mouse)
    }
}

fn declares(source: &Source, class: &str) -> bool {
    let declares = |code: &str| {
        tokens(code).windows(2).any(|pair| {
            // In C, `typedef struct { … } Mouse` has the name at the end.
            let is_typedef = pair[0] == "}" && source.language != Language::Java;
            pair[1] == class && (is_typedef || ["class", "struct", "record"].contains(&pair[0]))
        })
    };
    match source.language {
        Language::Python => {
            source.text.lines().any(|line| line.starts_with("class") && declares(line))
        }
        _ => declares(&source.text),
    }
}
