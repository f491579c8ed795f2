//! Reading a zip or a tar that may be broken, huge, or made to write outside its folder.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use flate2::read::MultiGzDecoder;
use zip::{SUPPORTED_COMPRESSION_METHODS, ZipArchive};

use crate::grade::source::{has_extension, is_clutter, is_source};
use crate::support::text;

const MOST_MEGABYTES: u64 = 200;
const MOST_BYTES: u64 = MOST_MEGABYTES * 1_000_000;
const MOST_ENTRIES: usize = 10_000;

const ARCHIVES: &[&str] =
    &["zip", "zipx", "tar", "gz", "tgz", "bz2", "tbz", "tbz2", "xz", "txz", "rar", "7z", "zst"];
const DOCUMENTS: &[&str] = &[
    "txt", "md", "pdf", "doc", "docx", "odt", "rtf", "pages", "html", "htm", "png", "jpg", "jpeg",
    "gif", "csv", "xls", "xlsx",
];

/// Why a submission, or a whole download, can't be opened.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CantOpen {
    #[error("{0} is damaged, or is not an archive")]
    Damaged(String),
    #[error("{0} is encrypted, and needs a password")]
    Encrypted(String),
    #[error("{0} is compressed in an unusual way; only ordinary (deflate) zips are opened")]
    UnknownCompression(String),
    #[error("{file} is {kind} archive, and only .zip, .tar and .tar.gz are opened")]
    Unsupported { file: String, kind: &'static str },
    #[error("{file} holds {entry}, which would land outside its folder")]
    Escapes { file: String, entry: String },
    #[error("{0} is too large: a submission may unpack to {MOST_MEGABYTES} MB")]
    TooLarge(String),
    #[error("{0} holds too many files: a submission may unpack to {MOST_ENTRIES} entries")]
    TooManyEntries(String),
    #[error("{0} lies inside too many other archives: they are opened three deep")]
    TooDeep(String),
    #[error("the dates in their names can't be read, so the latest upload is not known")]
    UnknownOrder,
    #[error("{file}: {reason}")]
    Io { file: String, reason: String },
}

impl CantOpen {
    pub(super) fn io(file: impl AsRef<OsStr>, error: &io::Error) -> Self {
        CantOpen::Io { file: text::name(file), reason: error.to_string() }
    }
}

/// A student's file that had no part in the mark, and why.
#[derive(Clone, Debug, thiserror::Error)]
pub enum LeftOut {
    /// An archive beside the code.
    #[error(transparent)]
    Unopened(CantOpen),
    #[error("{0} holds no .java file")]
    NoSources(String),
    #[error("{file} was replaced by {by}")]
    Replaced { file: String, by: String },
    #[error("{0} is not in the attempt that was graded")]
    OtherAttempt(String),
    #[error("{0} is a link, or is not an ordinary file")]
    Link(String),
    #[error("{0} holds several files of one name, and only the last counts")]
    RepeatedNames(String),
}

impl LeftOut {
    pub(super) fn replaced(file: &OsStr, by: &OsStr) -> Self {
        LeftOut::Replaced { file: text::name(file), by: text::name(by) }
    }

    /// The rest of the program may be in such an archive, so a zero could be unfair.
    pub fn is_unopened(&self) -> bool {
        matches!(self, LeftOut::Unopened(_))
    }
}

/// An open zip or tar. Its entries are listed once, however many students' files are taken from it.
pub struct Archive {
    pub entries: Vec<ArchiveEntry>,
    /// Of a zip's entries with one name, only the last is listed.
    pub has_repeated_names: bool,
    reader: Mutex<ArchiveReader>,
}

#[derive(Clone, Default)]
pub struct ArchiveEntry {
    /// With `/` between its parts, which some Windows tools write as `\`. A folder's ends in `/`.
    pub path: String,
    /// The path was not UTF-8, so its letters outside ASCII may be wrong.
    pub is_path_garbled: bool,
    size: u64,
    is_link: bool,
    is_program: bool,
    /// In a tar, where its bytes begin.
    start: u64,
}

enum ArchiveReader {
    Zip(ZipArchive<BufReader<File>>),
    /// A tar, or the one file in `maze.c.gz`, with the compression undone.
    Plain(File),
}

impl Archive {
    /// The first bytes decide what it is, since a student may rename a `.rar` to `.zip`.
    pub fn open(mut file: File, name: &OsStr, unpacked: &mut Unpacked) -> Result<Self, CantOpen> {
        let damaged = || CantOpen::Damaged(text::name(name));
        let unsupported = |kind| CantOpen::Unsupported { file: text::name(name), kind };
        let start = first_block(&mut file).map_err(|error| CantOpen::io(name, &error))?;
        match &start[..] {
            start if is_tar(start) => Archive::of_tar(file).map_err(|_| damaged()),
            [0x1f, 0x8b, ..] => Archive::of_gzip(file, name, unpacked),
            [b'R', b'a', b'r', b'!', ..] => Err(unsupported("a RAR")),
            [b'7', b'z', 0xbc, 0xaf, ..] => Err(unsupported("a 7z")),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Err(unsupported("a Zstandard")),
            [b'B', b'Z', b'h', ..] => Err(unsupported("a bzip2")),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Err(unsupported("an xz")),
            _ => Archive::of_zip(file).map_err(|_| damaged()),
        }
    }

    fn of_gzip(file: File, name: &OsStr, unpacked: &mut Unpacked) -> Result<Self, CantOpen> {
        let damaged = || CantOpen::Damaged(text::name(name));
        let mut plain = tempfile::tempfile().map_err(|error| CantOpen::io(name, &error))?;
        let room = MOST_BYTES.saturating_sub(unpacked.bytes_of_archives);
        let size =
            copy_at_most(MultiGzDecoder::new(file).take(room + 1), room + 1, &mut plain, name)?;
        // It counts as an archive, whatever its name is.
        unpacked.add("plain.tar".as_ref(), size, name)?;
        let stem = archive_stem(name);
        if first_block(&mut plain).is_ok_and(|start| is_tar(&start)) {
            Archive::of_tar(plain).map_err(|_| damaged())
        } else if is_source(stem) || is_archive(stem) || has_extension(stem, DOCUMENTS) {
            let path = stem.to_string_lossy().into();
            Ok(Archive::of_plain(plain, vec![ArchiveEntry { path, size, ..Default::default() }]))
        } else {
            Err(damaged())
        }
    }

    fn of_zip(file: File) -> zip::result::ZipResult<Self> {
        let zip = ZipArchive::new(BufReader::new(file))?;
        let (listed, mut entries) = (zip.metadata(), Vec::new());
        for index in 0..listed.len() {
            let entry = listed.entry(index)?;
            entries.push(ArchiveEntry {
                path: entry.name().unwrap_or_default().replace('\\', "/"),
                is_path_garbled: str::from_utf8(entry.name_raw()).is_err(),
                size: entry.size(),
                is_link: entry.is_symlink(),
                is_program: entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0),
                start: 0,
            });
        }
        let has_repeated_names = listed.has_duplicate_names();
        Ok(Archive { entries, has_repeated_names, reader: Mutex::new(ArchiveReader::Zip(zip)) })
    }

    fn of_tar(file: File) -> io::Result<Self> {
        let (mut entries, mut by_path) = (Vec::new(), HashMap::<Vec<u8>, ArchiveEntry>::new());
        for entry in tar::Archive::new(&file).entries_with_seek()? {
            let entry = entry?;
            let (kind, bytes) = (entry.header().entry_type(), entry.path_bytes());
            let own = ArchiveEntry {
                path: String::from_utf8_lossy(&bytes).into_owned()
                    + if kind.is_dir() { "/" } else { "" },
                is_path_garbled: str::from_utf8(&bytes).is_err(),
                size: entry.size(),
                is_link: !kind.is_file() && !kind.is_dir(),
                is_program: entry.header().mode()? & 0o100 != 0,
                start: entry.raw_file_position(),
            };
            // `tar cf lab.tar *.c maze.c` stores the second `maze.c` as a hard link to the first.
            let target = entry.link_name_bytes().filter(|_| kind.is_hard_link());
            let own = match target.and_then(|target| by_path.get(&*target)) {
                Some(first) => ArchiveEntry { path: own.path, ..first.clone() },
                None => own,
            };
            if !kind.is_pax_global_extensions() {
                by_path.insert(bytes.into_owned(), own.clone());
                entries.push(own);
            }
        }
        Ok(Archive::of_plain(file, entries))
    }

    fn of_plain(file: File, entries: Vec<ArchiveEntry>) -> Self {
        let reader = Mutex::new(ArchiveReader::Plain(file));
        Archive { entries, has_repeated_names: false, reader }
    }

    pub fn holds_sources(&self) -> bool {
        self.entries.iter().any(|entry| is_source(&entry.path))
    }

    /// Writes one entry at `path` below `folder`. Links are left out, so nothing can lead outside.
    /// `shown` names the file in an error.
    pub fn extract(
        &self,
        index: usize,
        path: &str,
        folder: &Path,
        shown: &OsStr,
        unpacked: &mut Unpacked,
    ) -> Result<(), CantOpen> {
        let escapes = || CantOpen::Escapes { file: text::name(shown), entry: text::quoted(path) };
        let inside = path_inside(path).ok_or_else(escapes)?;
        let (entry, target) = (&self.entries[index], folder.join(&inside));
        if target == folder || path.split('/').any(|part| part == "__MACOSX") {
            return Ok(());
        }
        unpacked.add(&target, entry.size, shown)?;
        let cant_write = |error| CantOpen::io(path, &error);
        if entry.is_link {
            unpacked.leave_out_link(&inside);
            Ok(())
        } else if entry.path.ends_with('/') {
            fs::create_dir_all(&target).map_err(cant_write)
        } else {
            self.copy(index, &mut create(&target, entry.is_program).map_err(cant_write)?, shown)
        }
    }

    /// Writes an entry's bytes, and never more than it claims to have.
    pub fn copy(&self, index: usize, out: &mut dyn Write, shown: &OsStr) -> Result<(), CantOpen> {
        let damaged = || CantOpen::Damaged(text::name(shown));
        let ArchiveEntry { size, start, .. } = self.entries[index];
        match &mut *self.reader.lock().unwrap_or_else(PoisonError::into_inner) {
            ArchiveReader::Zip(zip) => {
                let entries = zip.metadata();
                let listed = entries.entry(index).map_err(|_| damaged())?;
                if listed.encrypted() {
                    return Err(CantOpen::Encrypted(text::name(shown)));
                } else if !SUPPORTED_COMPRESSION_METHODS.contains(&listed.compression()) {
                    return Err(CantOpen::UnknownCompression(text::name(shown)));
                }
                let entry = zip.by_index(index).map_err(|_| damaged())?;
                copy_at_most(entry, size, out, shown).map(drop)
            }
            ArchiveReader::Plain(file) => {
                file.seek(SeekFrom::Start(start)).map_err(|_| damaged())?;
                let copied = copy_at_most(file.take(size), size, out, shown)?;
                if copied == size { Ok(()) } else { Err(damaged()) }
            }
        }
    }
}

/// Leaves the file at its start.
fn first_block(file: &mut File) -> io::Result<Vec<u8>> {
    let mut block = Vec::new();
    file.rewind()?;
    file.take(512).read_to_end(&mut block)?;
    file.rewind().map(|()| block)
}

fn is_tar(first_block: &[u8]) -> bool {
    first_block.get(257..262) == Some(b"ustar")
}

/// Gives the number of bytes. Unlike `io::copy`, it tells a damaged archive from a full disk.
fn copy_at_most(
    mut source: impl Read,
    most: u64,
    out: &mut dyn Write,
    shown: &OsStr,
) -> Result<u64, CantOpen> {
    let (mut buffer, mut copied) = ([0; 16 << 10], 0);
    loop {
        match source.read(&mut buffer) {
            Ok(0) => return Ok(copied),
            Ok(length) if length as u64 <= most - copied => {
                copied += length as u64;
                out.write_all(&buffer[..length]).map_err(|error| CantOpen::io(shown, &error))?;
            }
            _ => return Err(CantOpen::Damaged(text::name(shown))),
        }
    }
}

/// How much of one submission has been unpacked, which is limited, and what was left out.
#[derive(Default)]
pub struct Unpacked {
    entries: usize,
    bytes: u64,
    /// Counted apart, or an archive and its contents would count twice.
    bytes_of_archives: u64,
    pub left_out: Vec<LeftOut>,
}

impl Unpacked {
    /// `path` is below the submission's folder. A hidden link is some tool's, and is not reported.
    pub fn leave_out_link(&mut self, path: &Path) {
        if !path.iter().any(is_clutter) {
            self.left_out.push(LeftOut::Link(text::name(path)));
        }
    }

    fn add(&mut self, path: &Path, size: u64, shown: &OsStr) -> Result<(), CantOpen> {
        let bytes = if is_archive(path) { &mut self.bytes_of_archives } else { &mut self.bytes };
        *bytes = bytes.saturating_add(size);
        self.entries += 1;
        if *bytes > MOST_BYTES {
            Err(CantOpen::TooLarge(text::name(shown)))
        } else if self.entries > MOST_ENTRIES {
            Err(CantOpen::TooManyEntries(text::name(shown)))
        } else {
            Ok(())
        }
    }
}

/// An entry's path, if it stays inside the folder that it is unpacked in.
pub fn path_inside(path: &str) -> Option<PathBuf> {
    let has_drive =
        matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic());
    // Some tools list the zip's own top as `/`.
    if has_drive || path.starts_with('/') && path != "/" {
        return None;
    }
    let mut inside = PathBuf::new();
    for part in path.split('/').flat_map(|part| Path::new(part).components()) {
        match part {
            Component::Normal(name) => inside.push(name),
            Component::CurDir => {}
            Component::ParentDir if inside.pop() => {}
            _ => return None,
        }
    }
    Some(inside)
}

/// Creates a file, in place of any that is there.
fn create(path: &Path, is_program: bool) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let _ = fs::remove_file(path);
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_program { 0o755 } else { 0o644 });
    #[cfg(not(unix))]
    let _ = is_program;
    options.write(true).create_new(true).open(path)
}

pub fn is_archive(name: impl AsRef<Path>) -> bool {
    has_extension(name, ARCHIVES)
}

/// Neither an archive nor something to read, such as a report or a screenshot.
pub fn may_be_code(name: &OsStr) -> bool {
    !is_archive(name) && !has_extension(name, DOCUMENTS) && !name.eq_ignore_ascii_case("README")
}

/// `ann` for `ann.zip` and for `ann.tar.gz`.
pub fn archive_stem(name: &OsStr) -> &OsStr {
    let stem = Path::new(name).file_stem().unwrap_or(name);
    if has_extension(stem, &["tar"]) { archive_stem(stem) } else { stem }
}
