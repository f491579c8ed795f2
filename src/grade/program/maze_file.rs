//! The maze's file in a program's folder, for the length of one run.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Dropping it leaves the folder as it was.
#[derive(Default)]
pub struct MazeFile {
    path: Option<PathBuf>,
    /// The folders that were made for it, the outermost first.
    new_folders: Vec<PathBuf>,
    moved: Option<Moved>,
}

/// The student's own file of the same name.
struct Moved {
    from: PathBuf,
    to: PathBuf,
}

/// Many programs can't open a path with folders in it, or a long one, or they change its case.
/// The number is random, so that none can recognise the maze by its name.
pub fn fresh_name(folder: &Path) -> String {
    let numbers = 1000 + getrandom::u32().unwrap_or(0) % 9000..;
    let mut names = numbers.map(|number| format!("maze{number}.txt"));
    names.find(|name| !exists(&folder.join(name))).unwrap_or_default()
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

impl MazeFile {
    /// `name` is below `folder`, which must exist.
    pub fn write(folder: &Path, name: &Path, text: &[u8]) -> io::Result<Self> {
        let mut file = MazeFile::default();
        let mut path = folder.to_owned();
        for part in name.parent().into_iter().flatten() {
            path.push(part);
            if !exists(&path) {
                fs::create_dir(&path)?;
                file.new_folders.push(path.clone());
            }
        }
        let path = folder.join(name);
        if exists(&path) {
            let mut spare_names =
                (1..).map(|number| path.with_added_extension(format!("yours{number}")));
            let to = spare_names.find(|name| !exists(name)).unwrap_or_default();
            fs::rename(&path, &to)?;
            file.moved = Some(Moved { from: path.clone(), to });
        }
        let mut new = File::create_new(&path)?;
        file.path = Some(path);
        new.write_all(text)?;
        Ok(file)
    }
}

impl Drop for MazeFile {
    /// The program may have removed any of these.
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            let _ = fs::remove_file(path);
        }
        if let Some(Moved { from, to }) = &self.moved {
            let _ = fs::rename(to, from);
        }
        for folder in self.new_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}
