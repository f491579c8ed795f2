//! Canvas's names for files, and undoing the `-1` that it adds to a name that was used before.
//!
//! A download holds one attempt, so all of a student's files were handed in together. `maze-1.py` may
//! be a second `maze.py`, but `part-1.py` and `part-2.py` may be what the student called them. So a
//! file's *own name* is the one that the teacher's command or the student's code asks for.

use std::collections::{HashMap, HashSet};
use std::iter;

use regex::regex;

use super::archive::{LeftOut, is_archive, may_be_code};
use super::download::DownloadItem;
use super::submission::{CourseSite, Files, SiteItem, Student, Submission, Upload};
use crate::grade::source::{has_extension, is_source};

/// How much of each file is searched for the names of others.
const MOST_BYTES: usize = 100_000;

/// `adamsann_1001_50001_Maze.java`, or `bakerbo_LATE_1002_50003_Maze-1.java`. The parts are
/// the student's or group's name, a user's id, the file's id and the file's name.
pub fn read_name(item: &DownloadItem) -> Option<SiteItem> {
    // A pattern is slow to compile, so we first look for what they all need.
    let text = Some(item.name.to_string_lossy()).filter(|text| text.matches('_').count() >= 3)?;
    let patterns = [
        // Anonymous marking: `LATE_anon_a1B2c_50001_Maze.java`.
        regex!(
            r"^(?<late>LATE_)?(?<name>anon_[0-9A-Za-z]{5})_(?<file_id>[1-9][0-9]*)_(?<file>.+)$"
        ),
        // `team_1_1005_50006_Maze.java`: the small number is the group's, and is no user's id.
        regex!(
            r"^(?<name>[^0-9]*_[0-9]{1,2})_(?<id>[1-9][0-9]{2,})_(?<file_id>[1-9][0-9]{3,})_(?<file>.+)$"
        ),
        // The usual form, where the first two numbers are the ids: in
        // `de_la_cruz_LATE_1002_50002_2027_report.pdf` the file is `2027_report.pdf`.
        regex!(
            r"^(?<name>.*?)(?<late>_(?i:late))?_(?<id>[1-9][0-9]*)_(?<file_id>[1-9][0-9]*)_(?<file>.+)$"
        ),
    ];
    let parts = patterns.iter().find_map(|pattern| pattern.captures(&text))?;
    let (name, id, file) = (&parts["name"], parts.name("id").map(|id| id.as_str()), &parts["file"]);
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let has_third_number = name.rsplit_once('_').is_some_and(|(_, last)| is_number(last))
        || file.split_once('_').is_some_and(|(first, _)| is_number(first));
    let is_unlike_canvas = name.contains(|c: char| c.is_ascii_uppercase() || c == ' ');
    Some(SiteItem {
        upload: Upload::of(item, file),
        student: Student {
            is_name_garbled: item.is_name_garbled,
            is_id_doubtful: has_third_number || is_unlike_canvas,
            is_late: parts.name("late").is_some(),
            ..Student::on(CourseSite::Canvas, name, id)
        },
        owner: id.map_or(name.to_owned(), |id| format!("{name}_{id}")),
        prefix: text[..text.len() - file.len()].to_owned(),
        // Ids grow with time.
        time: format!("{:020}", parts["file_id"].parse::<u64>().ok()?),
    })
}

/// On Canvas no two students share a file's id. `ann_2027_12_25.zip` and `bo_2027_12_25.zip` would.
pub fn may_be_download(items: &[DownloadItem]) -> bool {
    let mut owners = HashMap::new();
    items.iter().filter_map(read_name).all(|SiteItem { student, time: file_id, .. }| {
        *owners.entry((student.id, file_id)).or_insert(student.name.clone()) == student.name
    })
}

/// The files are one student's, the earliest first. `command` is the teacher's, or empty.
pub fn submission(files: &[SiteItem], command: &str) -> Submission {
    let uploads: Vec<Upload> = files.iter().map(|file| file.upload.clone()).collect();
    let student = Student {
        is_late: files.iter().any(|file| file.student.is_late),
        is_id_doubtful: files.iter().all(|file| file.student.is_id_doubtful),
        ..files[0].student.clone()
    };
    let (name, feedback_path) = (files[0].owner.clone().into(), feedback_path(files));
    Submission { name, student, feedback_path, files: with_own_names(&uploads, command) }
}

/// Canvas shows feedback under the name of the upload whose id it bears. So it bears that of a text
/// file, or else it is an archive of the student's own kind.
fn feedback_path(files: &[SiteItem]) -> Option<String> {
    let choices = files.iter().map(|SiteItem { upload, time, prefix, .. }| {
        let has = |extensions: &[&str]| has_extension(&upload.name, extensions);
        let (rank, extension) = match &upload.name {
            _ if has(&["txt", "md"]) => (0, "txt"),
            file if is_source(file) => (1, "txt"),
            _ if has(&["gz", "tgz"]) => (2, "tar.gz"),
            _ if has(&["tar", "bz2", "tbz", "tbz2", "xz", "txz", "zst"]) => (3, "tar"),
            file if is_archive(file) || has(&["jar"]) => (2, "zip"),
            file => (if may_be_code(file) { 4 } else { 5 }, "txt"),
        };
        (rank, time, format!("{prefix}feedback.{extension}"))
    });
    choices.min().map(|(.., path)| path)
}

/// The files are `given` earliest first, under Canvas's names.
fn with_own_names(given: &[Upload], command: &str) -> Files {
    let names: Vec<String> = given.iter().map(|it| it.name.to_string_lossy().into()).collect();
    let has_suffix = names.iter().any(|name| without_suffix(name).is_some());
    let used = if has_suffix { names_used_in(given) } else { HashSet::new() };
    let own: Vec<String> = names.iter().map(|name| own_name(name, command, &used)).collect();
    let upload_as = |index: usize, name: &str| Upload::of(&given[index].item, name);

    let (mut uploads, mut left_out, mut has_untried_version) = (Vec::new(), Vec::new(), false);
    for (index, name) in own.iter().enumerate() {
        // A Java class is found under any name.
        let is_java = has_extension(name, &["java"]);
        let (is_taken, is_used) = (names.contains(name), used.contains(name) && !is_java);
        let is_alone = own.iter().filter(|other| *other == name).count() == 1 && !is_taken;
        // A command runs one version. Without one, every program that is found is tried.
        let only_latest_counts = match command {
            "" => is_used && !is_taken,
            _ => is_used || is_taken || is_java || is_archive(name) || is_in(command, name),
        };
        let is_rival =
            |&at: &usize| names[at] == names[index] || only_latest_counts && own[at] == *name;
        if let Some(later) = (index + 1..own.len()).rfind(is_rival) {
            left_out.push(LeftOut::replaced(&given[index].name, &given[later].name));
        } else if is_alone || only_latest_counts {
            uploads.push(upload_as(index, name));
        } else {
            uploads.push(upload_as(index, &names[index]));
            has_untried_version |= is_used && names[index] != *name;
        }
    }
    // `import rat` finds `rat.py`, and never the `rat-1.py` beside it. A second copy of the program,
    // with the latest version of each file, lets both be tried.
    for (index, name) in own.iter().enumerate().filter(|_| has_untried_version) {
        if !is_archive(name) {
            uploads.push(upload_as(index, &format!("latest/{name}")));
        }
    }
    Files::Uploads { uploads, left_out }
}

/// Where nothing asks for the file, one suffix is taken off, or all of a Java file's: `Maze-1.java`
/// that is downloaded and handed in again becomes `Maze-1-1.java`.
fn own_name(given: &str, command: &str, used: &HashSet<String>) -> String {
    let names: Vec<String> =
        iter::successors(Some(given.into()), |it: &String| without_suffix(it)).collect();
    let usual = if has_extension(given, &["java"]) { names.last() } else { names.get(1) };
    let in_command = names.iter().find(|name| is_in(command, name));
    let own = in_command.or(names.iter().find(|name| used.contains(*name))).or(usual);
    own.map_or(given, String::as_str).to_owned()
}

/// The suffix is a number or, after seven tries, a UUID. It goes before all the extensions:
/// `lab-3-1.tar.gz` was `lab-3.tar.gz`, and `maze-2.7z` was `maze.7z`.
fn without_suffix(name: &str) -> Option<String> {
    if !name.contains('-') {
        return None;
    }
    let pattern = regex!(
        r"(?x) ^(.+?) - (?: [0-9a-f]{8} (?:-[0-9a-f]{4}){3} -[0-9a-f]{12} | [0-9]+ )
        ( (?:\.[A-Za-z][A-Za-z0-9]*)* (?:\.[^.-]+)? )$"
    );
    pattern.captures(name).map(|parts| format!("{}{}", &parts[1], &parts[2]))
}

/// Names of files that the code may use: `#include "rat.h"`, `open("map-1.txt")`, `import rat`, and
/// any word of a Makefile or a script.
fn names_used_in(uploads: &[Upload]) -> HashSet<String> {
    let mut names = HashSet::new();
    for Upload { item, name } in uploads.iter().filter(|upload| may_be_code(&upload.name)) {
        for line in item.text(MOST_BYTES).lines().map(str::trim) {
            if !is_source(name) {
                names.extend(words(line).map(String::from));
            } else if line.starts_with("import ") || line.starts_with("from ") {
                names.extend(line.split([' ', ',', '.']).map(|module| format!("{module}.py")));
            } else {
                let quoted = line.split(['"', '\'']).skip(1).step_by(2);
                names.extend(quoted.filter_map(|path| path.rsplit('/').next()).map(String::from));
            }
        }
    }
    names
}

fn is_in(command: &str, name: &str) -> bool {
    words(command).any(|word| word == name)
}

fn words(command: &str) -> impl Iterator<Item = &str> {
    command.split(|c: char| c.is_whitespace() || "/\\\"';:&|<>=".contains(c))
}
