//! Moodle: a folder `Ann Adams_2001_assignsubmission_file`, or files that begin so.
//!
//! The number is a participant's id. For a group's work it is the group's id, which may be some
//! other participant's too.

use std::sync::LazyLock;

use regex::Regex;

use super::sorted::{Labelled, Sorted};
use crate::grade::class::item::Item;
use crate::grade::class::student::{Site, Student};
use crate::grade::class::submission::{Files, Submission};

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^(?<prefix>(?<name>.*?)(?:_(?<id>[0-9]+))?_assignsubmission_(?<kind>[a-z]+))(?:_(?<file>.*))?$";
    Regex::new(pattern).expect("a valid pattern")
});

pub struct Label {
    name: String,
    id: Option<String>,
    prefix: String,
    /// As against text that was typed into the site, or comments.
    is_upload: bool,
    /// Empty for her folder.
    file: String,
}

pub fn read(item: &Item) -> Option<Label> {
    let text = item.name.to_string_lossy();
    let parts = NAME.captures(&text)?;
    let part = |name| parts.name(name).map(|found| found.as_str().to_owned());
    let file = part("file").unwrap_or_default();
    (item.is_folder || !file.is_empty()).then_some(Label {
        name: part("name")?,
        id: part("id"),
        prefix: part("prefix")?,
        is_upload: &parts["kind"] == "file",
        file,
    })
}

pub fn sort(items: Vec<Item>) -> Sorted {
    let mut sorted = Sorted::default();
    for items in sorted.group(items, read, |label| (label.name.clone(), label.id.clone())) {
        let (uploads, texts): (Vec<_>, _) = items.into_iter().partition(|one| one.label.is_upload);
        match &uploads[..] {
            [] => texts.iter().for_each(|text| sorted.add_unowned(&text.item)),
            uploads => sorted.submissions.push(submission(uploads)),
        }
    }
    sorted
}

fn submission(uploads: &[Labelled<Label>]) -> Submission {
    let Labelled { item, label } = &uploads[0];
    let student = Student {
        name: label.name.clone(),
        site: Some(Site::Moodle),
        id: label.id.clone(),
        is_id_doubtful: true,
        is_name_garbled: item.is_name_garbled,
        ..Student::default()
    };
    // Older versions end the folder's name with `_`, and need that on feedback too.
    let name = if label.file.is_empty() { item.name.clone() } else { label.prefix.clone().into() };
    let feedback = format!("{}/feedback.txt", name.to_string_lossy());
    let uploads = uploads.iter().map(|upload| upload.upload_as(&upload.label.file));
    Submission::new(name, student, Files::Uploads(uploads.collect())).with_feedback_at(feedback)
}
