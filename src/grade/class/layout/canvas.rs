//! Canvas: `adamsann_1001_50001_Maze.java`, `bakerbo_LATE_1002_50003_Maze-1.java`. The parts are
//! the student's or group's name, a user's id, the file's id and the file's name.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::sorted::{Labelled, Sorted};
use crate::grade::class::item::Item;
use crate::grade::class::student::{Site, Student};
use crate::grade::class::submission::{Files, Submission};

static NAMED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<name>.*?)(?<late>_(?i:late))?_(?<id>[1-9][0-9]*)_(?<file_id>[1-9][0-9]*)_(?<file>.+)$",
    )
});
/// A group such as `team_1` ends in a small number, which is not the user's id.
static NUMBERED_GROUP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<name>[^0-9]*_[0-9]{1,2})_(?<id>[1-9][0-9]{2,})_(?<file_id>[1-9][0-9]{3,})_(?<file>.+)$",
    )
});
static ANONYMOUS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<late>LATE_)?(?<name>anon_[0-9A-Za-z]{5})_(?<file_id>[1-9][0-9]*)_(?<file>.+)$")
});
/// What Canvas adds to a name that the student has used before.
static SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|-[0-9]+)(?<extension>\.[^.]+)?$")
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

pub struct Label {
    student: Student,
    file_id: u64,
    /// All that comes before the file's own name.
    prefix: String,
    file: String,
}

pub fn read(item: &Item) -> Option<Label> {
    let text = item.name.to_string_lossy();
    let patterns = [&ANONYMOUS, &NUMBERED_GROUP, &NAMED];
    let parts = patterns.iter().find_map(|pattern| pattern.captures(&text))?;
    let part = |name| parts.name(name).map(|found| found.as_str().to_owned());
    let (name, file) = (part("name")?, part("file")?);
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let has_third_number = name.rsplit_once('_').is_some_and(|(_, last)| is_number(last))
        || file.split_once('_').is_some_and(|(first, _)| is_number(first));
    let is_unlike_canvas = name.contains(|c: char| c.is_ascii_uppercase() || c == ' ');
    let student = Student {
        name,
        is_name_garbled: item.is_name_garbled,
        site: Some(Site::Canvas),
        id: part("id"),
        other_ids: Vec::new(),
        is_id_doubtful: has_third_number || is_unlike_canvas,
        is_late: part("late").is_some(),
    };
    let prefix = text[..text.len() - file.len()].to_owned();
    Some(Label { student, file_id: part("file_id")?.parse().ok()?, prefix, file })
}

/// No two students share a file's id. `ann_2027_12_25.zip` and `bo_2027_12_25.zip` would.
pub fn is_plausible(items: &[Item]) -> bool {
    let mut owners = HashMap::new();
    items.iter().filter_map(read).all(|Label { student, file_id, .. }| {
        *owners.entry((student.id, file_id)).or_insert(student.name.clone()) == student.name
    })
}

pub fn sort(items: Vec<Item>, command: &str) -> Sorted {
    let mut sorted = Sorted::default();
    let owner = |label: &Label| (label.student.name.clone(), label.student.id.clone());
    for files in sorted.group(items, read, owner) {
        sorted.submissions.push(submission(files, command));
    }
    sorted
}

fn submission(mut files: Vec<Labelled<Label>>, command: &str) -> Submission {
    let student = Student {
        is_late: files.iter().any(|file| file.label.student.is_late),
        is_id_doubtful: files.iter().all(|file| file.label.student.is_id_doubtful),
        ..files[0].label.student.clone()
    };
    // Ids grow with time, so of `Maze.java` and `Maze-1.java` the higher id is the latest.
    files.sort_by_key(|file| Reverse(file.label.file_id));
    let mut names = HashSet::new();
    files.retain(|file| names.insert(own_name(&file.label.file, command)));
    files.reverse();

    let uploads = files.iter().map(|file| file.upload_as(&own_name(&file.label.file, command)));
    let name = match &student.id {
        Some(id) => format!("{}_{id}", student.name),
        None => student.name.clone(),
    };
    Submission::new(name, student, Files::Uploads(uploads.collect()))
        .with_feedback_at(format!("{}feedback.txt", files[0].label.prefix))
}

/// Without Canvas's suffix, unless the teacher's command shows that `lab-3.py` is the real name.
fn own_name(file: &str, command: &str) -> String {
    let mut words = command.split(|c: char| c.is_whitespace() || "/\\\"';&|<>=".contains(c));
    if words.any(|word| word == file) {
        return file.to_owned();
    }
    let name = SUFFIX.replace(file, "$extension");
    // `Maze-1.java` that is downloaded and handed in again becomes `Maze-1-1.java`.
    match &*name {
        "" => file.to_owned(),
        name if name != file && name.ends_with(".java") => own_name(name, command),
        name => name.to_owned(),
    }
}
