//! A folder or a zip for each student, as from Gradescope and GitHub Classroom.

use std::ffi::OsString;

use super::sorted::{Labelled, Sorted};
use crate::grade::class::file_kind::{archive_stem, is_archive, is_zip};
use crate::grade::class::item::Item;
use crate::grade::class::submission::{Files, Submission, Upload};

pub fn is_submission(item: &Item) -> bool {
    item.is_folder || is_archive(&item.name)
}

pub fn sort(items: Vec<Item>) -> Sorted {
    let mut sorted = Sorted::default();
    for mut namesakes in sorted.group(items, student_name, OsString::clone) {
        // `ann` beside `ann.zip` is that zip, unpacked and perhaps mended by the teacher.
        namesakes.sort_by_key(|one| (!one.item.is_folder, !is_zip(&one.item.name)));
        let Labelled { item, label } = namesakes.remove(0);
        namesakes.iter().for_each(|other| sorted.add_unowned(&other.item));
        let name = if item.is_folder { OsString::new() } else { item.name.clone() };
        let files = Files::Uploads(vec![Upload { item, name }]);
        sorted.submissions.push(Submission::named(label, files));
    }
    sorted
}

fn student_name(item: &Item) -> Option<OsString> {
    let name = if item.is_folder { &item.name } else { archive_stem(&item.name) };
    is_submission(item).then(|| name.to_owned())
}
