//! Undoing a set that could not be finished.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cli::output;

/// What has been made so far. Unless it is kept, it is removed again.
#[derive(Default)]
pub struct Written {
    pub files: Vec<PathBuf>,
    /// The innermost first.
    folders: Vec<PathBuf>,
}

impl Written {
    pub fn make_folder(&mut self, folder: &Path) -> Result<()> {
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        self.folders = missing.map(Path::to_owned).collect();
        output::make_folder(folder)
    }

    pub fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for Written {
    fn drop(&mut self) {
        // The error that led here is the one to report.
        self.files.iter().for_each(|file| _ = fs::remove_file(file));
        self.folders.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}
