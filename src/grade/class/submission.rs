//! One student's work, and unpacking it into a folder that can be built and run.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::archive::{Archive, CantOpen, LeftOut, Unpacked, archive_stem, is_archive, may_be_code};
use super::download::DownloadItem;
use crate::grade::source::{self, has_extension, is_clutter, is_source, names_in};
use crate::support::text;

const MOST_NESTED_ARCHIVES: usize = 3;

pub struct Submission {
    /// The name of the student's folder in the download, or one made from the files' names.
    pub name: OsString,
    pub student: Student,
    /// The path in a zip at which the site takes feedback back, if it does. The extension says
    /// what the file must be: text, or an archive that holds the text.
    pub feedback_path: Option<String>,
    pub(super) files: Files,
}

/// Whose a submission is.
#[derive(Clone, Debug, Default)]
pub struct Student {
    /// As the download spells it. It may be a group's.
    pub name: String,
    /// The name was not UTF-8, so its letters outside ASCII may be wrong.
    pub is_name_garbled: bool,
    pub site: Option<CourseSite>,
    /// The site's user or participant id.
    pub id: Option<String>,
    /// What the id might be instead, where a file's name can be read in several ways; or an
    /// email address.
    pub other_ids: Vec<String>,
    /// The id may be some other number, such as a group's, so a gradebook's name must confirm it.
    pub is_id_doubtful: bool,
    pub is_late: bool,
    /// Those who handed it in together, where the site lists them.
    pub members: Vec<Student>,
}

impl Student {
    pub(super) fn on(site: CourseSite, name: &str, id: Option<&str>) -> Self {
        let (name, id) = (name.to_owned(), id.map(String::from));
        Student { name, site: Some(site), id, ..Student::default() }
    }

    /// The name to show, such as `Ann Adams (2001)`.
    pub fn label(&self) -> String {
        match &self.id {
            Some(id) if *id != self.name => text::name(format!("{} ({id})", self.name)),
            _ => text::name(&self.name),
        }
    }
}

/// A course site whose way of naming files is known.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum CourseSite {
    Canvas,
    Moodle,
    Blackboard,
    D2L,
    Gradescope,
}

pub enum Files {
    /// Built and run where they are.
    InPlace(PathBuf),
    /// The earliest upload is first, since a later file replaces one of the same name.
    Uploads { uploads: Vec<Upload>, left_out: Vec<LeftOut> },
    /// The download does not say which files count.
    Unknown(CantOpen),
}

#[derive(Clone)]
pub struct Upload {
    pub item: DownloadItem,
    /// Its path in the submission's folder. Empty if the item is that folder.
    pub name: OsString,
}

impl Upload {
    pub fn of(item: &DownloadItem, name: impl Into<OsString>) -> Self {
        Upload { item: item.clone(), name: name.into() }
    }
}

/// An item of a download, and what the name that the course site gave it says.
pub struct SiteItem {
    pub upload: Upload,
    pub student: Student,
    /// The same for all the items of one submission.
    pub owner: String,
    /// The start of the name, which says whose it is. Feedback begins with it too.
    pub prefix: String,
    /// A text that sorts in order of upload. Empty if the name does not say.
    pub time: String,
}

/// A submission that is ready to be built.
pub struct Opened {
    pub folder: PathBuf,
    pub left_out: Vec<LeftOut>,
}

impl Submission {
    /// The program in the current folder, graded where it is.
    pub fn of_current_folder() -> io::Result<Self> {
        let folder = std::env::current_dir()?;
        let name = folder.file_name().unwrap_or(folder.as_os_str()).to_owned();
        Ok(Submission::named(name, Files::InPlace(folder)))
    }

    /// One that is known by its name alone.
    pub(super) fn named(name: OsString, files: Files) -> Self {
        let student = Student { name: name.to_string_lossy().into(), ..Student::default() };
        Submission { name, student, feedback_path: None, files }
    }

    pub fn label(&self) -> String {
        self.student.label()
    }

    /// The folder to build and run in: the submission's own, or a copy inside `scratch`.
    ///
    /// An archive that can't be opened is an error unless there is code outside it: a right program
    /// loses nothing by lying beside `old.rar`.
    pub fn open(&self, scratch: &Path) -> Result<Opened, CantOpen> {
        let (uploads, left_out) = match &self.files {
            Files::InPlace(folder) => {
                return Ok(Opened { folder: folder.clone(), left_out: Vec::new() });
            }
            Files::Unknown(reason) => return Err(reason.clone()),
            Files::Uploads { uploads, left_out } => (uploads, left_out),
        };
        let folder = scratch.join("submission");
        fs::create_dir(&folder).map_err(|error| CantOpen::io(&folder, &error))?;
        let mut unpacked = Unpacked::default();
        for Upload { item, name } in uploads {
            if name == ".." {
                let (file, entry) = (text::name(&item.name), text::quoted(".."));
                return Err(CantOpen::Escapes { file, entry });
            }
            item.copy_to(&folder, name.as_ref(), &mut unpacked)?;
        }
        unpack_archives_in(&folder, 0, &mut unpacked);
        unpack_packaged_sources(&folder, &mut unpacked);

        let left_out = [unpacked.left_out, left_out.clone()].concat();
        if let Some(LeftOut::Unopened(why)) = left_out.iter().find(|one| one.is_unopened())
            && !files_in(&folder).iter().any(|file| may_be_code(name_of(file)))
        {
            return Err(why.clone());
        }
        Ok(Opened { folder, left_out })
    }
}

/// `depth` is the number of archives that `folder` lies in. An archive is kept once it is unpacked.
fn unpack_archives_in(folder: &Path, depth: usize, unpacked: &mut Unpacked) {
    for path in files_in(folder).into_iter().filter(|file| is_archive(file)) {
        let archive = DownloadItem::on_disk(path.clone()).open(unpacked);
        if let Err(why) = archive.and_then(|archive| unpack(&archive, &path, depth, unpacked)) {
            unpacked.left_out.push(LeftOut::Unopened(why));
        }
    }
}

/// Unpacks a jar that holds sources, unless it is a library: one beside a Java `main`. Where there
/// are no sources at all, any file may be the archive that holds them, as `Lab3.zip.txt` is.
fn unpack_packaged_sources(folder: &Path, unpacked: &mut Unpacked) {
    let mut files = files_in(folder);
    files.retain(|file| !is_archive(file));
    let has_sources = files.iter().any(is_source);
    let is_jar = |file: &Path| has_extension(file, &["jar"]);
    let has_main = || files.iter().any(|file| has_java_main(file));
    if has_sources && (!files.iter().any(|file| is_jar(file)) || has_main()) {
        return;
    }
    for path in files.iter().filter(|file| is_jar(file) || !has_sources) {
        let may_be_the_program = is_jar(path) && !has_sources;
        let left_out = match DownloadItem::on_disk(path.clone()).open(unpacked) {
            Ok(archive) if archive.holds_sources() => {
                unpack(&archive, path, 0, unpacked).err().map(LeftOut::Unopened)
            }
            Ok(_) if may_be_the_program => Some(LeftOut::NoSources(text::name(name_of(path)))),
            Err(why) if may_be_the_program => Some(LeftOut::Unopened(why)),
            _ => None,
        };
        unpacked.left_out.extend(left_out);
    }
}

fn has_java_main(file: &Path) -> bool {
    let has_main = |code: &str| code.contains("main(") || code.contains("main (");
    has_extension(file, &["java"])
        && fs::read(file).is_ok_and(|code| has_main(&String::from_utf8_lossy(&code)))
}

/// Unpacks all of it, or nothing. What a failed archive wrote still counts towards the limits.
fn unpack(
    archive: &Archive,
    path: &Path,
    depth: usize,
    unpacked: &mut Unpacked,
) -> Result<(), CantOpen> {
    let name = name_of(path);
    if depth == MOST_NESTED_ARCHIVES {
        return Err(CantOpen::TooDeep(text::name(name)));
    }
    let io_error = |error| CantOpen::io(name, &error);
    let contents = tempfile::tempdir_in(path.parent().unwrap_or(path)).map_err(io_error)?;
    for (index, entry) in archive.entries.iter().enumerate() {
        archive.extract(index, &entry.path, contents.path(), name, unpacked)?;
    }
    if archive.has_repeated_names {
        unpacked.left_out.push(LeftOut::RepeatedNames(text::name(name)));
    }
    let top = lone_folder(contents.path()).unwrap_or(contents.path().to_owned());
    unpack_archives_in(&top, depth + 1, unpacked);
    move_beside(&top, path).map_err(io_error)
}

/// An archive with only documents beside it is the whole program, so its files go beside it.
/// Otherwise they get a folder of their own, and never mix with another version's.
fn move_beside(contents: &Path, archive: &Path) -> io::Result<()> {
    let (own_name, parent) = (name_of(archive), archive.parent().unwrap_or(archive));
    let is_harmless = |name: &OsString| {
        name == own_name || is_clutter(name) || !is_archive(name) && !may_be_code(name)
    };
    let target = match names_in(parent)?.iter().all(is_harmless) {
        true => parent.to_owned(),
        false => new_folder(parent.join(archive_stem(own_name)))?,
    };
    for name in names_in(contents)? {
        // A document or a hidden file may be there already; the archive's copy counts.
        let taken = target.join(&name);
        if fs::remove_file(&taken).is_err() && is_clutter(&name) {
            let _ = fs::remove_dir_all(&taken);
        }
        fs::rename(contents.join(&name), taken)?;
    }
    Ok(())
}

fn new_folder(mut path: PathBuf) -> io::Result<PathBuf> {
    while path.exists() {
        path.as_mut_os_string().push("-unzipped");
    }
    fs::create_dir(&path).map(|()| path)
}

fn lone_folder(folder: &Path) -> Option<PathBuf> {
    let mut names = names_in(folder).ok()?;
    names.retain(|name| !is_clutter(name));
    let [name] = &names[..] else { return None };
    Some(folder.join(name)).filter(|path| path.is_dir())
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    source::files_below(folder).map(|file| folder.join(file)).collect()
}

fn name_of(path: &Path) -> &OsStr {
    path.file_name().unwrap_or_default()
}
