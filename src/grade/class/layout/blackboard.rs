//! Blackboard: `Lab 3_aadams_attempt_2027-02-01-21-02-38_Maze.java`. The same stem with `.txt` is
//! a receipt, which begins `Name: Ann Adams (aadams)`.
//!
//! Both the title and the username may hold a `_`, so the name alone does not say where one ends.

use std::sync::LazyLock;

use regex::Regex;

use super::sorted::{Labelled, Sorted};
use crate::grade::class::item::Item;
use crate::grade::class::student::{Site, Student};
use crate::grade::class::submission::{Files, Submission};

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"^(?<owner>.+?_.+?)_attempt_(?<time>[0-9]{4}(?:-[0-9]{2}){5})(?:\.txt|_(?<file>.+))$";
    Regex::new(pattern).expect("a valid pattern")
});

pub struct Label {
    /// The title and the username.
    owner: String,
    time: String,
    /// `None` for a receipt.
    file: Option<String>,
}

/// Who a receipt says that it is for.
struct Receipt {
    name: String,
    username: String,
}

pub fn read(item: &Item) -> Option<Label> {
    let text = item.name.to_string_lossy();
    let parts = NAME.captures(&text)?;
    let part = |name| parts.name(name).map(|found| found.as_str().to_owned());
    Some(Label { owner: part("owner")?, time: part("time")?, file: part("file") })
}

pub fn sort(items: Vec<Item>) -> Sorted {
    let mut sorted = Sorted::default();
    let groups = sorted.group(items, read, |label| label.owner.clone());
    let receipts: Vec<Option<Receipt>> =
        groups.iter().map(|items| items.iter().find_map(read_receipt)).collect();
    let owners: Vec<&str> = groups.iter().map(|items| &*items[0].label.owner).collect();
    let known_title = (owners.iter().zip(&receipts))
        .find_map(|(owner, receipt)| owner.strip_suffix(&receipt.as_ref()?.username));
    let likely_title = shared_title(&owners);

    for ((items, owner), receipt) in groups.iter().zip(&owners).zip(receipts) {
        let student = match (receipt, known_title.and_then(|title| owner.strip_prefix(title))) {
            (Some(Receipt { name, username }), _) => Student { name, ..known_as(&username) },
            (None, Some(username)) => known_as(username),
            (None, None) => without_receipt(owner, likely_title),
        };
        add_latest_attempt(&mut sorted, items, student);
    }
    sorted
}

fn known_as(username: &str) -> Student {
    let (name, id) = (username.to_owned(), Some(username.to_owned()));
    Student { name, site: Some(Site::Blackboard), id, ..Student::default() }
}

/// What looks like the end of the title may be the beginning of her username.
fn without_receipt(owner: &str, title: &str) -> Student {
    let after_title = owner.strip_prefix(title).filter(|_| !title.is_empty());
    let username = after_title.or(owner.rsplit('_').next()).unwrap_or(owner);
    let endings = owner.match_indices('_').map(|(at, _)| &owner[at + 1..]);
    let longer = endings.filter(|ending| ending.len() > username.len());
    Student { other_ids: longer.map(String::from).collect(), ..known_as(username) }
}

/// An attempt with no file, as when she only adds a comment, does not replace one with files.
fn add_latest_attempt(sorted: &mut Sorted, items: &[Labelled<Label>], student: Student) {
    let files = || items.iter().filter(|one| one.label.file.is_some());
    let Some(latest) = files().map(|file| &file.label.time).max() else {
        return items.iter().for_each(|receipt| sorted.add_unowned(&receipt.item));
    };
    let uploads = files().filter(|file| file.label.time == *latest);
    let uploads = uploads.filter_map(|file| Some(file.upload_as(file.label.file.as_ref()?)));
    let username = student.id.clone().unwrap_or_default();
    let submission = Submission::new(username, student, Files::Uploads(uploads.collect()));
    if items.iter().any(|one| one.label.time > *latest) {
        let student = submission.label();
        sorted.notes.push(format!(
            "the last attempt of {student} has no file, so that of {latest} is graded"
        ));
    }
    sorted.submissions.push(submission);
}

fn read_receipt(Labelled { item, label }: &Labelled<Label>) -> Option<Receipt> {
    let line = label.file.is_none().then(|| item.first_line())?;
    let (_, person) = line.split_once(':')?;
    let (name, username) = person.trim().strip_suffix(')')?.rsplit_once('(')?;
    let receipt = Receipt { name: name.trim().to_owned(), username: username.to_owned() };
    (!username.is_empty() && label.owner.ends_with(&format!("_{username}"))).then_some(receipt)
}

/// The longest beginning that ends in `_` and that they all have.
fn shared_title<'a>(owners: &[&'a str]) -> &'a str {
    let first = owners.first().copied().unwrap_or("");
    let mut beginnings = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let is_shared =
        |title: &&str| owners.iter().all(|owner| owner.starts_with(title) && owner != title);
    beginnings.find(is_shared).unwrap_or("")
}
