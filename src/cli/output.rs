//! Where results go: standard output, or a file.
//!
//! A file is written whole or not at all: under a temporary name first, and then renamed. It never
//! replaces one of the command's `Inputs`.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use same_file::{Handle, is_same_file};
use tempfile::NamedTempFile;

use super::console::{self, UserError, Writing, write_buffered};
use super::source::MazeSource;
use crate::support::interrupt::Interrupts;
use crate::support::{memory, text};
use crate::view::colour::ColourMode;
use crate::view::picture::{Picture, Still};

/// As many as Linux follows. A longer chain of links is taken to be a loop.
const MOST_LINKS: usize = 40;

/// Other programs would fail to open plain text that has one of these extensions.
#[rustfmt::skip]
const NOT_PLAIN_TEXT: &[&str] = &[
    "apng", "avif", "bmp", "eps", "gif", "heic", "ico", "jpeg", "jpg", "png", "ps", "svg", "svgz",
    "tif", "tiff", "webp",
    "doc", "docx", "htm", "html", "odp", "ods", "odt", "pdf", "ppt", "pptx", "rtf", "xls", "xlsx",
    "avi", "mkv", "mov", "mp4", "webm",
    "7z", "gz", "rar", "tar", "tgz", "zip",
];

/// The file that `-o` names, if it names one: `-` is standard output.
pub fn file_named(option: Option<&Path>) -> Option<&Path> {
    option.filter(|path| *path != "-")
}

/// Refuses the extension of a well-known format, unless it is one that the command `writes`.
pub fn check_extension(path: &Path, writes: &[&str]) -> Result<(), UserError> {
    let extension = extension_of(path);
    if writes.contains(&&*extension) || !NOT_PLAIN_TEXT.contains(&&*extension) {
        return Ok(());
    }
    let known = text::list(writes.iter().map(|extension| format!(".{extension}")));
    let cause =
        format!("can't write {}: this command makes no .{extension} files", text::name(path));
    let hint = format!("it writes {known} files, and plain text under a name such as result.txt");
    Err(UserError::new(cause, hint))
}

/// The kind of picture that `-o` asks for, where there is a run to draw. `None` means text.
pub fn picture_named_by(path: Option<&Path>) -> Result<Option<Picture>, UserError> {
    let Some(path) = path else { return Ok(None) };
    match extension_of(path).as_str() {
        "svg" => Ok(Some(Picture::Still(Still::Svg))),
        "png" => Ok(Some(Picture::Still(Still::Png))),
        "gif" => Ok(Some(Picture::Gif)),
        _ => check_extension(path, &["svg", "png", "gif"]).map(|()| None),
    }
}

/// The kind of picture that `-o` asks for, where there is a maze but no run to animate.
pub fn still_named_by(path: Option<&Path>) -> Result<Option<Still>, UserError> {
    let Some(path) = path else { return Ok(None) };
    match extension_of(path).as_str() {
        "svg" => Ok(Some(Still::Svg)),
        "png" => Ok(Some(Still::Png)),
        "gif" => Err(UserError::new(
            "a GIF shows a run, and this is only a maze",
            "name a .svg or .png file, or animate it with `maze-runner FILE -o run.gif`",
        )),
        _ => check_extension(path, &["svg", "png"]).map(|()| None),
    }
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Writes to the file if there is one, else to stdout.
pub fn write_to(
    output: Option<&Output>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    match output {
        Some(output) => output.write(write),
        None => console::print(write),
    }
}

/// A file never gets colour.
pub fn colours_for(output: Option<&Output>) -> ColourMode {
    if output.is_some() { ColourMode::Plain } else { console::colours() }
}

pub fn make_folder(path: &Path) -> Result<()> {
    let cause = |error| format!("can't make the folder {}: {error}", text::name(path));
    Ok(fs::create_dir_all(path)
        .map_err(|error| UserError::new(cause(error), "name a folder that you may write"))?)
}

/// A file to write. `new` checks that it can be written, so make one before any slow work.
pub struct Output {
    path: PathBuf,
    kind: OutputKind,
}

enum OutputKind {
    /// An ordinary file, at this path once links are followed. It need not exist yet.
    File(PathBuf),
    /// The file that stdout or stderr already goes to, as with `-o /dev/stdout >> log`.
    Stdout,
    Stderr,
    /// A device, a pipe, or a file that the shell opened. Replacing it would destroy it.
    Stream,
}

impl Output {
    pub fn new(path: &Path, inputs: &Inputs) -> Result<Self> {
        let output = Output { path: path.to_owned(), kind: OutputKind::of(path) };
        if let OutputKind::File(target) = &output.kind {
            inputs.check(path)?;
            let _interrupts = Interrupts::defer()?;
            temporary_beside(target).map_err(|error| output.user_error(&error))?;
        }
        Ok(output)
    }

    /// The path, if writing would replace a file that is not empty.
    pub fn file_to_be_lost(&self) -> Option<&Path> {
        let has_content = self.path.metadata().is_ok_and(|file| file.len() > 0);
        (matches!(self.kind, OutputKind::File(_)) && has_content).then_some(&self.path)
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let write = Box::new(write);
        let written = match &self.kind {
            OutputKind::File(target) => replace(target, write),
            OutputKind::Stdout => write_buffered(&mut io::stdout().lock(), write),
            OutputKind::Stderr => write_buffered(&mut io::stderr(), write),
            OutputKind::Stream => OpenOptions::new()
                .append(true)
                .open(&self.path)
                .and_then(|mut out| write_buffered(&mut out, write)),
        };
        Ok(written.map_err(|error| self.user_error(&error))?)
    }

    fn user_error(&self, error: &io::Error) -> UserError {
        let hint = match error.kind() {
            io::ErrorKind::NotFound => "make its folder first, or name another file",
            io::ErrorKind::IsADirectory => "name a file inside that folder",
            io::ErrorKind::StorageFull => "free some space, or name a file on another disk",
            io::ErrorKind::OutOfMemory => memory::HINT,
            _ => "name a file that you may write",
        };
        UserError::new(format!("can't write {}: {error}", text::name(&self.path)), hint)
    }
}

impl OutputKind {
    fn of(path: &Path) -> Self {
        match fs::metadata(path) {
            Ok(found) if !found.is_file() && !found.is_dir() => OutputKind::Stream,
            Ok(_) if is_connected(Handle::stdout(), path) => OutputKind::Stdout,
            Ok(_) if is_connected(Handle::stderr(), path) => OutputKind::Stderr,
            _ if follow_links(path).any(|name| names_a_descriptor(&name)) => OutputKind::Stream,
            _ => OutputKind::File(follow_links(path).last().unwrap_or_default()),
        }
    }
}

/// Whether a standard stream comes from this file, or goes to it.
fn is_connected(stream: io::Result<Handle>, path: &Path) -> bool {
    matches!((stream, Handle::from_path(path)), (Ok(stream), Ok(file)) if stream == file)
}

/// The path, then where each link leads. Unlike `fs::canonicalize`, it follows a link to a file
/// that does not exist yet.
fn follow_links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target_of = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target_of).take(MOST_LINKS)
}

/// Such as `/dev/fd/3`.
fn names_a_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
    folder.is_some() && folder == fs::canonicalize("/dev/fd").ok()
}

/// Ctrl-C stops the writing, and takes effect once the temporary file has been removed.
fn replace(target: &Path, write: Writing) -> io::Result<()> {
    let interrupts = Interrupts::defer()?;
    let temporary = temporary_beside(target)?;
    write_buffered(&mut interrupts.stopping(temporary.as_file()), write)?;
    temporary.persist(target)?;
    Ok(())
}

/// In the target's folder, since a rename can't cross disks, and with the target's permissions.
fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let existing = match OpenOptions::new().write(true).open(target) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        opened => Some(opened?.metadata()?),
    };
    let create = |path: &Path| File::create_new(path);
    let folder = target.parent().unwrap_or(Path::new("."));
    let temporary = tempfile::Builder::new().prefix(".maze-runner-").make_in(folder, create)?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    Ok(temporary)
}

/// The files that a command reads, which none of its outputs may replace. Each has a role, such as
/// "the maze", for the error that names it.
#[derive(Default)]
pub struct Inputs(Vec<Input>);

struct Input {
    role: &'static str,
    /// Whether an existing file is this input, by whatever name or link.
    includes: Box<dyn Fn(&Path) -> bool>,
}

impl Inputs {
    pub fn of_maze(source: &MazeSource) -> Self {
        let mut inputs = Inputs::default();
        inputs.add_source("the maze", source);
        inputs
    }

    pub fn add_source(&mut self, role: &'static str, source: &MazeSource) {
        match source {
            MazeSource::Stdin => self.add(role, |file| is_connected(Handle::stdin(), file)),
            MazeSource::File(path) => self.add_file(role, path),
            MazeSource::BuiltIn(_) => {}
        }
    }

    /// The file need not exist.
    pub fn add_file(&mut self, role: &'static str, path: impl Into<PathBuf>) {
        let path = path.into();
        // Opening a pipe to compare it could wait for ever.
        self.add(role, move |file| path.is_file() && is_same_file(&path, file).unwrap_or(false));
    }

    /// Protects each file below the folder for which `is_protected` is true.
    pub fn add_folder(&mut self, role: &'static str, path: &Path, is_protected: fn(&Path) -> bool) {
        let folder = path.to_owned();
        self.add(role, move |file| is_below(file, &folder) && is_protected(file));
    }

    fn add(&mut self, role: &'static str, includes: impl Fn(&Path) -> bool + 'static) {
        self.0.push(Input { role, includes: Box::new(includes) });
    }

    /// Fails if writing to the path would replace an input.
    fn check(&self, output: &Path) -> Result<(), UserError> {
        let inputs = if output.is_file() { &self.0[..] } else { &[] };
        let replaced = inputs.iter().find(|input| (input.includes)(output));
        let Some(Input { role, .. }) = replaced else { return Ok(()) };
        let cause = format!("the result would replace {role}, {}", text::name(output));
        Err(UserError::new(cause, "give the result another name, or put it in another folder"))
    }
}

/// A link is below the folder if either the link or its target is.
fn is_below(file: &Path, folder: &Path) -> bool {
    [std::path::absolute(file), fs::canonicalize(file)].iter().flatten().any(|name| {
        // `class/../marks.csv` is not inside `class`, though that is one of its ancestors.
        let mut parents = name.ancestors().skip(1).take_while(|parent| !parent.ends_with(".."));
        parents.any(|parent| is_same_file(parent, folder).unwrap_or(false))
    })
}
