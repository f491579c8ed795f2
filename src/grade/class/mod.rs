//! A class's work, as a course site delivers it.
//!
//! The *download* is a folder or a zip. Its *items* are the files and folders at its top, and their
//! names say whose they are. One student's items are a *submission*.
//!
//! ```text
//! download (list the items) → sites, canvas (read their names) → submission (unpack one)
//! ```
//!
//! The download is only read. A submission is unpacked into a copy when its turn comes.

mod archive;
mod canvas;
mod download;
mod sites;
mod submission;

use std::path::Path;

use crate::support::text;
pub use archive::{CantOpen, LeftOut};
use download::{DownloadItem, Listing};
pub use sites::ClassWork;
pub use submission::{CourseSite, Student, Submission};

/// How many folders or zips may be wrapped round a site's download.
const MOST_WRAPPERS: usize = 3;

/// `command` is the teacher's build and run command: a file that it names keeps that name.
/// `ignored` is a folder that may lie in the download and is no part of it.
pub fn read_download(
    path: &Path,
    command: &str,
    ignored: Option<&Path>,
) -> Result<ClassWork, CantOpen> {
    let download = DownloadItem::on_disk(path.to_owned());
    let mut listing = download.list()?;
    listing.items.retain(|item| !ignored.is_some_and(|path| item.is_same_file_as(path)));
    let listing = without_wrappers(listing, !download.is_folder);
    let mut class = sites::sort(&listing.items, command);
    class.submissions.sort_by(|one, other| one.name.cmp(&other.name));
    class.unowned.extend(listing.outside);
    class.unowned.sort();
    if listing.has_repeated_names {
        let note = "the zip holds several files of one name, and only the last counts";
        class.notes.push(note.into());
    }
    Ok(class)
}

/// Finds the level at which the students are. `Lab 3/submissions.zip` is entered if it is a site's
/// download, and a zip of `all/ann/` and `all/bo/` is entered once. A folder that holds only `ann/`
/// is a class of one.
fn without_wrappers(top: Listing, is_zip: bool) -> Listing {
    let mut levels = vec![top];
    while let Some(last) = levels.last()
        && sites::site_of(&last.items).is_none()
        && levels.len() <= MOST_WRAPPERS
        && let [lone] = Vec::from_iter(last.items.iter().filter(|it| it.is_folder_or_archive()))[..]
        && let Ok(inner) = lone.list()
    {
        levels.push(inner);
    }
    let depth = match &levels[..] {
        [.., last] if sites::is_whole_download(&last.items) => levels.len() - 1,
        [top, inner, ..] if is_zip && matches!(&top.items[..], [item] if item.is_folder) => {
            usize::from(inner.items.iter().any(DownloadItem::is_folder_or_archive))
        }
        _ => 0,
    };
    let mut chosen = levels.swap_remove(depth);
    for wrapper in &mut levels[..depth] {
        chosen.outside.append(&mut wrapper.outside);
        let loose_files = wrapper.items.iter().filter(|item| !item.is_folder_or_archive());
        chosen.outside.extend(loose_files.map(|item| text::name(&item.name)));
    }
    chosen
}
