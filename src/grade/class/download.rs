//! Finding the submissions in a download.

use std::io;
use std::path::Path;

use super::cant_open::CantOpen;
use super::file_kind::may_be_code;
use super::item::{Contents, Item};
use super::layout::{self, Sorted};
use super::student::Site;
use super::submission::{Files, Submission};
use crate::support::text;

/// How many folders or zips may be wrapped round a site's download.
const MOST_WRAPPERS: usize = 3;

pub struct Class {
    /// `None` for a folder or a zip for each student.
    pub site: Option<Site>,
    /// In order of name.
    pub submissions: Vec<Submission>,
    /// The names of the files that belong to no submission.
    pub unowned: Vec<String>,
    /// Whatever else the teacher should know, each a clause.
    pub notes: Vec<String>,
}

impl Class {
    /// A class of one, graded where it is.
    pub fn of_current_folder() -> io::Result<Self> {
        let folder = std::env::current_dir()?;
        let name = folder.file_name().unwrap_or(folder.as_os_str()).to_owned();
        let submissions = vec![Submission::named(name, Files::InPlace(folder))];
        Ok(Class { site: None, submissions, unowned: Vec::new(), notes: Vec::new() })
    }

    /// `command` is the teacher's build and run command, whose file names are real ones.
    /// `ignored` is a folder that may lie in the download and is no part of it.
    pub fn read(path: &Path, command: &str, ignored: Option<&Path>) -> Result<Self, CantOpen> {
        let download = Item::on_disk(path.to_owned());
        let mut contents = download.contents()?;
        contents.items.retain(|item| {
            let paths = item.path_on_disk().zip(ignored);
            !paths.is_some_and(|(one, other)| same_file::is_same_file(one, other).unwrap_or(false))
        });
        let contents = without_wrappers(contents, !download.is_folder);
        let site = layout::site_of(&contents.items);
        let Sorted { mut submissions, mut unowned, mut notes } =
            layout::sort(site, contents.items, command);
        submissions.sort_by(|one, other| one.name.cmp(&other.name));
        unowned.extend(contents.outside);
        unowned.sort();
        if contents.has_repeated_names {
            notes.push("the zip holds several files of one name, and only the last counts".into());
        }
        Ok(Class { site, submissions, unowned, notes })
    }
}

/// Enters lone folders and zips if they lead to a site's download. Failing that, a zip's lone top
/// folder is entered if it holds submissions. A folder's lone subfolder is a class of one.
fn without_wrappers(top: Contents, is_zip: bool) -> Contents {
    let mut levels = vec![top];
    while let Some(last) = levels.last()
        && layout::site_of(&last.items).is_none()
        && levels.len() <= MOST_WRAPPERS
        && let Some(inner) = lone_submission(last).and_then(|item| item.contents().ok())
    {
        levels.push(inner);
    }
    let depth = match &levels[..] {
        [.., last] if is_a_sites_download(&last.items) => levels.len() - 1,
        [top, inner, ..] if is_zip && matches!(&top.items[..], [item] if item.is_folder) => {
            usize::from(inner.items.iter().any(layout::is_plain_submission))
        }
        _ => 0,
    };
    let mut chosen = levels.swap_remove(depth);
    for wrapper in &mut levels[..depth] {
        chosen.outside.append(&mut wrapper.outside);
        let loose_files = wrapper.items.iter().filter(|item| !layout::is_plain_submission(item));
        chosen.outside.extend(loose_files.map(|item| text::name(&item.name)));
    }
    chosen
}

/// Not a student's own folder, in which `maze_7_7_a.txt` only looks like Canvas's.
fn is_a_sites_download(items: &[Item]) -> bool {
    let is_code = |item: &Item| !item.is_folder && may_be_code(&item.name);
    layout::site_of(items).is_some_and(|site| {
        site != Site::Canvas
            || items.iter().all(|item| layout::is_from(site, item) || !is_code(item))
    })
}

fn lone_submission(contents: &Contents) -> Option<&Item> {
    let mut submissions = contents.items.iter().filter(|item| layout::is_plain_submission(item));
    submissions.next().filter(|_| submissions.next().is_none())
}
