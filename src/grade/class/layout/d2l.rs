//! D2L Brightspace: `271836-442356 - Ann Adams - Feb 1, 2027 1149 AM - Lab3.zip`, or a folder with
//! that name up to the time. The numbers are the user's and the assignment's.

use std::sync::LazyLock;

use regex::Regex;

use super::sorted::{Labelled, Sorted};
use crate::grade::class::cant_open::CantOpen;
use crate::grade::class::item::Item;
use crate::grade::class::student::{Site, Student};
use crate::grade::class::submission::{Files, Submission};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) ^(?<stem> (?<owner> (?<id>[0-9]+)-[0-9]+ \ -\  (?<name>.+?) ) \ ?-\ 
        (?<date> [^-]* \b20[0-9]{2} ) ,? \s (?<time> [0-9][^-]*? ) ) (?: \ -\  (?<file>.+) )?$";
    Regex::new(pattern).expect("a valid pattern")
});

pub struct Label {
    id: String,
    name: String,
    /// The ids and the name.
    owner: String,
    /// All that comes before the file's own name.
    stem: String,
    time: Option<Time>,
    /// Empty for a folder of her files.
    file: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Time {
    year: u32,
    month: usize,
    day: u32,
    /// As on a 24-hour clock: 1405 is five past two.
    clock: u32,
}

pub fn read(item: &Item) -> Option<Label> {
    let text = item.name.to_string_lossy();
    let parts = NAME.captures(&text)?;
    let part = |name| parts.name(name).map_or(String::new(), |found| found.as_str().to_owned());
    let label = Label {
        id: part("id"),
        name: part("name"),
        owner: part("owner"),
        stem: part("stem"),
        time: read_time(&parts["date"], &parts["time"]),
        file: part("file"),
    };
    (item.is_folder || !label.file.is_empty()).then_some(label)
}

/// The date is like `Feb 1, 2027` or `1 February 2027`; the time like `1149 AM`, `3_05 PM` or `1505`.
fn read_time(date: &str, time: &str) -> Option<Time> {
    let (date, time) = (date.to_lowercase(), time.to_lowercase());
    let words = || date.split(|c: char| !c.is_alphanumeric());
    let numbers: Vec<u32> = words().filter_map(|word| word.parse().ok()).collect();
    let [day, year] = numbers[..] else { return None };
    let month = MONTHS.iter().position(|month| words().any(|word| word.starts_with(month)))?;
    let clock: u32 = time.replace(|c: char| !c.is_ascii_digit(), "").parse().ok()?;
    let clock = match time.chars().find(|c| matches!(c, 'a' | 'p')) {
        Some('a') => clock % 1200,
        Some(_) => clock % 1200 + 1200,
        None => clock,
    };
    Some(Time { year, month, day, clock })
}

pub fn sort(mut items: Vec<Item>) -> Sorted {
    items.retain(|item| item.name != "index.html");
    let mut sorted = Sorted::default();
    for uploads in sorted.group(items, read, |label| label.id.clone()) {
        sorted.submissions.push(submission(uploads));
    }
    sorted
}

fn submission(mut uploads: Vec<Labelled<Label>>) -> Submission {
    uploads.sort_by_key(|upload| upload.label.time);
    let (first, last) = (&uploads[0].label, &uploads[uploads.len() - 1].label);
    let is_one_time = uploads.iter().all(|upload| upload.label.stem == first.stem);
    let is_replaced = |index: usize| {
        let file = &uploads[index].label.file;
        !file.is_empty() && uploads[index + 1..].iter().any(|later| later.label.file == *file)
    };
    let latest = (0..uploads.len()).filter(|&index| !is_replaced(index));
    let files = match first.time.is_some() || is_one_time {
        true => Files::Uploads(
            latest.map(|at| uploads[at].upload_as(&uploads[at].label.file)).collect(),
        ),
        false => Files::Unknown(CantOpen::UnknownOrder),
    };
    let student = Student {
        name: last.name.clone(),
        site: Some(Site::D2L),
        id: Some(last.id.clone()),
        ..Student::default()
    };
    let name = if last.file.is_empty() { &last.stem } else { &last.owner };
    Submission::new(name, student, files).with_feedback_at(format!("{} - feedback.txt", last.stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_ordered_as_a_calendar_and_a_clock_order_them() {
        let times = [
            ("Dec 31, 2026", "1159 PM"),
            ("Jan 9, 2027", "1205 AM"),
            ("Jan 9, 2027", "905 AM"),
            ("9 January 2027", "11_49 AM"),
            ("Jan 9, 2027", "1205\u{202f}PM"),
            ("Jan 9, 2027", "105 PM"),
            ("9 January, 2027", "1400"),
            ("Jan 10, 2027", "100 AM"),
            ("Feb 1, 2027", "100 AM"),
        ];
        let times = times.map(|(date, time)| read_time(date, time).unwrap());
        assert!(times.is_sorted_by(|one, next| one < next), "{times:?}");
        assert_eq!(read_time("1 août 2027", "1400"), None);
    }
}
