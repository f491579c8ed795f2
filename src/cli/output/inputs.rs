//! The files that a command reads, which none of its outputs may replace.

use std::fs;
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};

use crate::cli::error::UserError;
use crate::cli::source::Source;
use crate::support::text;

/// Each input has a role, such as "the maze", for the error that names it.
#[derive(Default)]
pub struct Inputs {
    files: Vec<Input>,
    folders: Vec<Folder>,
}

struct Input {
    role: &'static str,
    /// `None` for standard input.
    path: Option<PathBuf>,
}

struct Folder {
    role: &'static str,
    path: PathBuf,
    is_protected: fn(&Path) -> bool,
}

impl Inputs {
    pub fn of_maze(source: &Source) -> Self {
        let mut inputs = Inputs::default();
        inputs.add_source("the maze", source);
        inputs
    }

    pub fn add_source(&mut self, role: &'static str, source: &Source) {
        match source {
            Source::Stdin => self.files.push(Input { role, path: None }),
            Source::File(path) => self.add_file(role, path),
            Source::BuiltIn(_) => {}
        }
    }

    /// The file need not exist.
    pub fn add_file(&mut self, role: &'static str, path: impl Into<PathBuf>) {
        self.files.push(Input { role, path: Some(path.into()) });
    }

    /// Protects each file below the folder for which `is_protected` is true.
    pub fn add_folder(&mut self, role: &'static str, path: &Path, is_protected: fn(&Path) -> bool) {
        self.folders.push(Folder { role, path: path.to_owned(), is_protected });
    }

    /// Fails if writing to the path would replace an input, by whatever name or link.
    pub(super) fn check(&self, output: &Path) -> Result<(), UserError> {
        if !output.is_file() {
            return Ok(());
        }
        let of_file = self.files.iter().find(|input| input.is(output)).map(|input| input.role);
        let of_folder =
            || self.folders.iter().find(|folder| folder.protects(output)).map(|f| f.role);
        match of_file.or_else(of_folder) {
            None => Ok(()),
            Some(role) => Err(UserError::new(
                format!("the result would replace {role}, {}", text::name(output)),
                "give the result another name, or put it in another folder",
            )),
        }
    }
}

impl Input {
    fn is(&self, file: &Path) -> bool {
        match &self.path {
            // Opening a pipe to compare it could wait for ever.
            Some(path) => path.is_file() && is_same_file(path, file).unwrap_or(false),
            None => matches!((Handle::stdin(), Handle::from_path(file)), (Ok(a), Ok(b)) if a == b),
        }
    }
}

impl Folder {
    /// A link counts both where it stands and where it leads.
    fn protects(&self, file: &Path) -> bool {
        let names = [std::path::absolute(file), fs::canonicalize(file)];
        let is_this_folder = |folder: &Path| is_same_file(folder, &self.path).unwrap_or(false);
        // In `class/../marks.csv`, the class's folder is named but then left again.
        let is_inside = |name: &PathBuf| {
            name.ancestors()
                .skip(1)
                .take_while(|folder| !folder.ends_with(".."))
                .any(is_this_folder)
        };
        names.iter().flatten().any(is_inside) && (self.is_protected)(file)
    }
}
