//! `*` and `?` in the names of files. A Unix shell expands them, but Windows leaves that to us.
//!
//! Only lists of files are expanded, so that `--wall "*"` keeps its meaning.

use std::path::{Path, PathBuf};

use glob::MatchOptions;

/// A name that is a file, or that matches none, stays as it is.
pub fn expand(names: &[PathBuf]) -> Vec<PathBuf> {
    names.iter().flat_map(|name| matching(name).unwrap_or_else(|| vec![name.clone()])).collect()
}

fn matching(name: &Path) -> Option<Vec<PathBuf>> {
    let pattern = name.to_str().filter(|text| text.contains(['*', '?']) && !name.exists())?;
    // Square brackets are ordinary characters in a Windows name.
    let pattern = pattern.replace('[', "[[]");
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let paths: Vec<PathBuf> = glob::glob_with(&pattern, options).ok()?.flatten().collect();
    (!paths.is_empty()).then_some(paths)
}
