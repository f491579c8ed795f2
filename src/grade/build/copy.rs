//! A copy of a submission to build and run in, with the teacher's files in it.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::grade::source::{self, Source};
use crate::lab::{RunForm, TeachersFile};

/// The grader may be started in a folder far larger than any submission. What is beyond these
/// limits is linked to, and not copied.
const MAX_FILES: usize = 2000;
const MAX_BYTES: u64 = 64 << 20;

/// The folder to build and run in. It is a copy in `scratch` if we have files to put there under
/// names that the student may have used, or if the program must not change the original.
pub fn folder_to_work_in(
    folder: &Path,
    scratch: &Path,
    run: &RunForm,
    is_sandboxed: bool,
) -> io::Result<PathBuf> {
    let is_original = !folder.starts_with(scratch);
    let must_not_change = is_sandboxed || run.file.is_some() || run.answer_file.is_some();
    if run.files.is_empty() && !(is_original && must_not_change) && !run.has_file_above() {
        return Ok(folder.to_owned());
    }
    let top = tempfile::tempdir_in(scratch)?.keep();
    let levels = if is_original && !is_sandboxed { RunForm::LEVELS_ABOVE } else { 0 };
    let copy = match run.has_file_above() {
        // Through a link, the maze would replace a file of the user's.
        true => top.join("program/".repeat(RunForm::LEVELS_ABOVE)),
        false => place_among_links(folder, top, levels)?,
    };
    for TeachersFile { name, path, .. } in &run.files {
        let target = copy.join(name);
        fs::create_dir_all(target.parent().unwrap_or(&copy))?;
        match path.is_dir() {
            true => fs::create_dir_all(target)?,
            // With today's date, so that `make` builds again what depends on it.
            false => _ = fs::copy(path, target)?,
        }
    }
    copy_folder(folder, &copy, scratch)?;
    if !run.files.is_empty() {
        let replaced = source::find(&copy).into_iter().filter(|it| is_replaced(it, &run.files));
        replaced.into_iter().try_for_each(|source| fs::remove_file(copy.join(source.path)))?;
    }
    Ok(copy)
}

/// The teacher's `Cell.java` also takes the place of `src/Cell.java` and `Cell (1).java`.
fn is_replaced(source: &Source, files: &[TeachersFile]) -> bool {
    let stem = source.stem();
    let stem = &stem[..stem.len() - source.copy_suffix().len()];
    let usual = Path::new(stem).with_added_extension(source.path.extension().unwrap_or_default());
    let names = [source.path.file_name().unwrap_or_default(), usual.as_os_str()];
    let has_its_name = |file: &TeachersFile| {
        let theirs = file.name.file_name().unwrap_or_default();
        names.iter().any(|name| name.eq_ignore_ascii_case(theirs))
    };
    !files.iter().any(|file| file.name == source.path)
        && files.iter().any(|file| file.is_listed && has_its_name(file))
}

/// Makes an empty folder below `top`, with links round it to all that is round `folder`. A path such
/// as `../lib/x.jar` then works from both.
fn place_among_links(folder: &Path, top: PathBuf, levels: usize) -> io::Result<PathBuf> {
    let (Some(parent), Some(name)) = (folder.parent(), folder.file_name()) else { return Ok(top) };
    let above = if levels > 1 { place_among_links(parent, top, levels - 1)? } else { top };
    fs::create_dir(above.join(name))?;
    if levels > 0 {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten().take(MAX_FILES) {
            let _ = link(&entry.path(), &above.join(entry.file_name()));
        }
    }
    Ok(above.join(name))
}

/// Adds to `to` what it lacks of `from`, the top levels first. `scratch` may lie in `from`, and is
/// left out, as is whatever can't be read.
pub(super) fn copy_folder(from: &Path, to: &Path, scratch: &Path) -> io::Result<()> {
    let (mut files_left, mut bytes_left) = (MAX_FILES, MAX_BYTES);
    let mut folders = VecDeque::from([(from.to_owned(), to.to_owned())]);
    while let Some((from, to)) = folders.pop_front() {
        fs::create_dir_all(&to)?;
        for entry in fs::read_dir(from).into_iter().flatten().flatten() {
            let (path, target) = (entry.path(), to.join(entry.file_name()));
            let Ok(about) = path.metadata() else { continue };
            files_left = files_left.saturating_sub(1);
            if path == scratch || target.exists() && !(about.is_dir() && target.is_dir()) {
                continue;
            } else if about.is_dir() {
                let is_own = !path.is_symlink() && !source::is_left_out(&path) && files_left > 0;
                if is_own || target.is_dir() || link(&path, &target).is_err() && !path.is_symlink()
                {
                    folders.push_back((path, target));
                }
            } else if about.is_file() {
                let fits = files_left > 0 && about.len() <= bytes_left;
                if fits || link(&path, &target).is_err() {
                    bytes_left = bytes_left.saturating_sub(about.len());
                    copy_file(&path, &target)?;
                }
            }
        }
    }
    Ok(())
}

/// It keeps the file's date, by which `make` tells what to build again.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let Ok(mut original) = File::open(from) else { return Ok(()) };
    let (about, mut copy) = (original.metadata()?, File::create_new(to)?);
    io::copy(&mut original, &mut copy)?;
    copy.set_modified(about.modified()?)?;
    copy.set_permissions(about.permissions())
}

/// Windows lets few users make links.
fn link(original: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(original, link);
    #[cfg(windows)]
    match original.is_dir() {
        true => std::os::windows::fs::symlink_dir(original, link),
        false => std::os::windows::fs::symlink_file(original, link),
    }
}

/// On Windows and macOS, `open("Data\\Title.txt")` finds `data/title.txt`. For each such name in
/// the sources, this puts a copy of the file under that name.
pub(super) fn add_other_spellings(sources: &[Source], folder: &Path) {
    let files: Vec<PathBuf> = source::files_below(folder).collect();
    let quoted = sources.iter().flat_map(|source| source.text.lines());
    for text in
        quoted.flat_map(|line| line.split(['"', '\'']).skip(1)).filter(|it| it.contains('.'))
    {
        let name = text.replace("\\\\", "\\");
        let wanted = name.replace('\\', "/");
        let is_meant = |file: &&PathBuf| {
            file.as_os_str().eq_ignore_ascii_case(wanted.trim_start_matches("./"))
        };
        let target = folder.join(&name);
        if let Some(file) = files.iter().find(is_meant).filter(|_| !target.exists()) {
            // If this fails, the program's own error will name the file.
            let _ = fs::create_dir_all(target.parent().unwrap_or(folder));
            let _ = copy_file(&folder.join(file), &target);
        }
    }
}
