//! Whose each item of a download is, by the name that the course site gave it.
//!
//! Each site has a function that reads a name into a `SiteItem`, and one that turns the items of one
//! student into a `Submission`. Canvas's are in `canvas`.

use std::collections::{BTreeSet, HashSet};
use std::ffi::{OsStr, OsString};

use regex::regex;
use unicode_normalization::UnicodeNormalization;
use yaml_rust2::{Yaml, YamlLoader};

use super::archive::{CantOpen, LeftOut, archive_stem, is_archive, may_be_code};
use super::canvas;
use super::download::DownloadItem;
use super::submission::CourseSite::{Blackboard, Canvas, D2L, Gradescope, Moodle};
use super::submission::{CourseSite, Files, SiteItem, Student, Submission, Upload};
use crate::grade::source::has_extension;
use crate::support::text;

const GRADESCOPE_METADATA: &str = "submission_metadata.yml";
/// It holds the autograder's output for every attempt.
const MOST_METADATA_BYTES: usize = 200_000_000;
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A download's items, sorted into submissions.
#[derive(Default)]
pub struct ClassWork {
    /// `None` for a folder or a zip for each student.
    pub site: Option<CourseSite>,
    /// In order of name.
    pub submissions: Vec<Submission>,
    /// The names of the files that belong to no submission.
    pub unowned: Vec<String>,
    /// Whatever else the teacher should know.
    pub notes: Vec<String>,
}

/// `command` is the teacher's build and run command.
pub fn sort(items: &[DownloadItem], command: &str) -> ClassWork {
    let mut class = ClassWork { site: site_of(items), ..ClassWork::default() };
    let site = match class.site {
        None => return sort_folders(items, class),
        Some(Gradescope) => return sort_gradescope(items, class),
        Some(site) => site,
    };
    let mut named = Vec::new();
    for item in items.iter().filter(|item| site != D2L || item.name != "index.html") {
        // On Moodle, any other kind is text that was typed into the site, or a comment.
        match read_name(site, item).filter(|it| site != Moodle || it.prefix.ends_with("_file")) {
            Some(item) => named.push(item),
            None => class.unowned.push(text::name(&item.name)),
        }
    }
    named.sort_by(|one, other| (&one.owner, &one.time).cmp(&(&other.owner, &other.time)));
    let groups: Vec<&[SiteItem]> = named.chunk_by(|one, next| one.owner == next.owner).collect();
    class.submissions = match site {
        Canvas => groups.iter().map(|items| canvas::submission(items, command)).collect(),
        Moodle => groups.into_iter().map(moodle_submission).collect(),
        D2L => groups.into_iter().map(d2l_submission).collect(),
        _ => return sort_blackboard(&groups, class),
    };
    class
}

/// The site that named the most items, unless plain folders and zips outnumber them.
pub fn site_of(items: &[DownloadItem]) -> Option<CourseSite> {
    if items.iter().any(|item| item.name == GRADESCOPE_METADATA)
        && items.iter().any(|it| it.is_folder && text::name(&it.name).starts_with("submission_"))
    {
        return Some(Gradescope);
    }
    let count = |&site: &CourseSite| items.iter().filter(|item| is_from(site, item)).count();
    // In a tie the last wins. Canvas's names are the easiest to match by chance.
    let mut sites = vec![Canvas, D2L, Blackboard, Moodle];
    sites.retain(|&site| site != Canvas || canvas::may_be_download(items));
    sites.retain(|&site| site != Blackboard || may_be_blackboard(items));
    let site = sites.into_iter().max_by_key(count)?;
    let others = items.iter().filter(|item| item.is_folder_or_archive() && !is_from(site, item));
    (count(&site) >= others.count().max(1)).then_some(site)
}

/// Whether the items are a site's download. One student's `Maze.java` and `maze_7_7_a.txt` are not,
/// though the second looks like a Canvas name.
pub fn is_whole_download(items: &[DownloadItem]) -> bool {
    let mut code = items.iter().filter(|item| !item.is_folder && may_be_code(&item.name));
    site_of(items).is_some_and(|site| site != Canvas || code.all(|item| is_from(site, item)))
}

fn is_from(site: CourseSite, item: &DownloadItem) -> bool {
    !(site == Canvas && item.is_folder) && read_name(site, item).is_some()
}

fn read_name(site: CourseSite, item: &DownloadItem) -> Option<SiteItem> {
    match site {
        Canvas => canvas::read_name(item),
        Moodle => read_moodle_name(item),
        Blackboard => read_blackboard_name(item),
        D2L => read_d2l_name(item),
        Gradescope => None,
    }
}

/// Moodle: a folder `Ann Adams_2001_assignsubmission_file`, or files that begin so. The number is a
/// participant's id. For a group's work it is the group's id, which may be some participant's too.
fn read_moodle_name(item: &DownloadItem) -> Option<SiteItem> {
    let text = item.name.to_string_lossy();
    let (owner, rest) = text.split_once("_assignsubmission_")?;
    let (kind, file) = rest.split_once('_').unwrap_or((rest, ""));
    let (name, id) = match owner.rsplit_once('_') {
        Some((name, id)) if id.parse::<u64>().is_ok() => (name, Some(id)),
        _ => (owner, None),
    };
    let is_a_word = !kind.is_empty() && kind.chars().all(|c| c.is_ascii_lowercase());
    (is_a_word && (item.is_folder || !file.is_empty())).then(|| SiteItem {
        upload: Upload::of(item, file),
        student: Student {
            is_id_doubtful: true,
            is_name_garbled: item.is_name_garbled,
            ..Student::on(Moodle, name, id)
        },
        owner: owner.to_owned(),
        prefix: format!("{owner}_assignsubmission_{kind}"),
        time: String::new(),
    })
}

fn moodle_submission(items: &[SiteItem]) -> Submission {
    let SiteItem { upload, student, prefix, .. } = &items[0];
    // Older versions end the folder's name with `_`, and need that on feedback too.
    let name = if upload.name.is_empty() { upload.item.name.clone() } else { prefix.into() };
    let feedback_path = Some(format!("{}/feedback.txt", name.to_string_lossy()));
    let uploads = items.iter().map(|it| it.upload.clone()).collect();
    let files = Files::Uploads { uploads, left_out: Vec::new() };
    Submission { name, student: student.clone(), feedback_path, files }
}

/// Blackboard: `Lab 3_aadams_attempt_2027-02-01-21-02-38_Maze.java`, with `attempt` in the teacher's
/// language. The same name with `.txt` after the time is a receipt, which begins
/// `Name: Ann Adams (aadams)`. A receipt's upload has no name.
fn read_blackboard_name(item: &DownloadItem) -> Option<SiteItem> {
    // A pattern is slow to compile, so we first look for what it needs.
    let text = Some(item.name.to_string_lossy()).filter(|text| text.matches('-').count() >= 5)?;
    let pattern = regex!(
        r"^(?<owner>(?<prefix>.+?_.+?)_[^_0-9]+)_(?<time>[0-9]{4}(?:-[0-9]{2}){5})(?:\.txt|_(?<file>.+))$"
    );
    let parts = pattern.captures(&text)?;
    Some(SiteItem {
        upload: Upload::of(item, parts.name("file").map_or("", |file| file.as_str())),
        // The title and the username may both hold a `_`, so one name can't say whose it is.
        student: Student::default(),
        owner: parts["owner"].to_owned(),
        prefix: parts["prefix"].to_owned(),
        time: parts["time"].to_owned(),
    })
}

/// In a download, the word before the time is the same for all. In `cs1_lab3_ann_TIME_maze.zip` and
/// `cs1_lab3_bo_TIME_maze.zip` it is not.
fn may_be_blackboard(items: &[DownloadItem]) -> bool {
    let word = |it: SiteItem| it.owner[it.prefix.len()..].to_owned();
    let words: HashSet<String> = items.iter().filter_map(read_blackboard_name).map(word).collect();
    words.len() == 1 || words.contains("_attempt")
}

fn sort_blackboard(groups: &[&[SiteItem]], mut class: ClassWork) -> ClassWork {
    let receipts: Vec<Option<Student>> =
        groups.iter().map(|items| items.iter().find_map(student_in_receipt)).collect();
    let owners: Vec<&str> = groups.iter().map(|items| &*items[0].prefix).collect();
    let known_title = (owners.iter().zip(&receipts))
        .find_map(|(owner, student)| owner.strip_suffix(student.as_ref()?.id.as_ref()?));
    let likely_title = shared_title(&owners);

    for ((items, owner), receipt) in groups.iter().zip(&owners).zip(receipts) {
        let student = receipt
            .or_else(|| owner.strip_prefix(known_title?).map(blackboard_user))
            .unwrap_or_else(|| guess_user(owner, likely_title));
        add_latest_attempt(&mut class, items, student);
    }
    class
}

fn student_in_receipt(SiteItem { upload, prefix, .. }: &SiteItem) -> Option<Student> {
    let receipt = upload.name.is_empty().then(|| upload.item.text(512))?;
    // This turns the wide `：` and `（` of Chinese and Japanese into the usual ones.
    let line: String = receipt.split(['\r', '\n']).next()?.nfkc().collect();
    let (_, person) = line.split_once(':')?;
    let (name, username) = person.trim().strip_suffix(')')?.rsplit_once('(')?;
    let is_own = !username.is_empty() && prefix.ends_with(&format!("_{username}"));
    is_own.then(|| Student::on(Blackboard, name.trim(), Some(username)))
}

fn blackboard_user(username: &str) -> Student {
    Student::on(Blackboard, username, Some(username))
}

/// With no receipt, the username in `Lab 3_j_adams` may be `adams` or `j_adams`.
fn guess_user(owner: &str, title: &str) -> Student {
    let after_title = owner.strip_prefix(title).filter(|_| !title.is_empty());
    let username = after_title.or(owner.rsplit('_').next()).unwrap_or(owner);
    let endings = owner.match_indices('_').map(|(at, _)| &owner[at + 1..]);
    let longer = endings.filter(|ending| ending.len() > username.len());
    Student { other_ids: longer.map(String::from).collect(), ..blackboard_user(username) }
}

/// The longest beginning that ends in `_` and that they all have.
fn shared_title<'a>(owners: &[&'a str]) -> &'a str {
    let first = owners.first().copied().unwrap_or("");
    let mut beginnings = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let is_shared =
        |title: &&str| owners.iter().all(|owner| owner.starts_with(title) && owner != title);
    beginnings.find(is_shared).unwrap_or("")
}

/// An attempt that only adds a comment or a report does not replace one with a program.
fn add_latest_attempt(class: &mut ClassWork, items: &[SiteItem], student: Student) {
    let files = || items.iter().filter(|it| !it.upload.name.is_empty());
    let is_program = |name: &OsStr| may_be_code(name) || is_archive(name);
    let latest = files().max_by_key(|it| (is_program(&it.upload.item.name), &it.time));
    let Some(latest) = latest.map(|it| &it.time) else {
        return class.unowned.extend(items.iter().map(|it| text::name(&it.upload.item.name)));
    };
    if items.iter().any(|it| it.time > *latest) {
        let student = student.label();
        class.notes.push(format!(
            "the last attempt of {student} has no file to run, so that of {latest} is graded"
        ));
    }
    let uploads = files().filter(|it| it.time == *latest);
    let uploads: Vec<Upload> = uploads.map(|it| it.upload.clone()).collect();
    let mut others: BTreeSet<&OsString> = files().map(|it| &it.upload.name).collect();
    others.retain(|&name| uploads.iter().all(|upload| upload.name != *name));
    let left_out = others.iter().map(|name| LeftOut::OtherAttempt(text::name(name))).collect();
    let name = student.id.clone().unwrap_or_default().into();
    let files = Files::Uploads { uploads, left_out };
    class.submissions.push(Submission { name, student, feedback_path: None, files });
}

/// D2L Brightspace: `271836-442356 - Ann Adams - Feb 1, 2027 1149 AM - Lab3.zip`, or a folder with
/// that name up to the time. The numbers are the user's and the assignment's.
fn read_d2l_name(item: &DownloadItem) -> Option<SiteItem> {
    let text = Some(item.name.to_string_lossy()).filter(|text| text.contains(" - "))?;
    let pattern = regex!(
        r"(?x) ^(?<prefix> (?<id>[0-9]+)-[0-9]+ \x20-\x20 (?<name>.+?) \x20?-\x20
        (?<date> [^-]* \b20[0-9]{2} ) ,? \s (?<time> [0-9][^-]*? ) ) (?: \x20-\x20 (?<file>.+) )?$"
    );
    let parts = pattern.captures(&text)?;
    let file = parts.name("file").map_or("", |file| file.as_str());
    (item.is_folder || !file.is_empty()).then(|| SiteItem {
        upload: Upload::of(item, file),
        student: Student::on(D2L, &parts["name"], Some(&parts["id"])),
        owner: parts["id"].to_owned(),
        prefix: parts["prefix"].to_owned(),
        time: read_time(&parts["date"], &parts["time"]).unwrap_or_default(),
    })
}

/// The date is like `Feb 1, 2027` or `1 February 2027`; the time like `1149 AM`, `3_05 PM` or `1505`.
fn read_time(date: &str, time: &str) -> Option<String> {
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
    Some(format!("{year}-{:02}-{day:02} {clock:04}", month + 1))
}

fn d2l_submission(items: &[SiteItem]) -> Submission {
    let (first, last) = (&items[0], &items[items.len() - 1]);
    let mut uploads: Vec<Upload> = Vec::new();
    for SiteItem { upload, .. } in items {
        uploads.retain(|earlier| earlier.name.is_empty() || earlier.name != upload.name);
        uploads.push(upload.clone());
    }
    // A time that can't be read sorts first.
    let files = match first.time.is_empty() && items.iter().any(|it| it.prefix != first.prefix) {
        true => Files::Unknown(CantOpen::UnknownOrder),
        false => Files::Uploads { uploads, left_out: Vec::new() },
    };
    let (before_time, _) = last.prefix.rsplit_once('-').unwrap_or_default();
    let name = if last.upload.name.is_empty() { &last.prefix } else { before_time.trim_end() };
    let feedback_path = Some(format!("{} - feedback.txt", last.prefix));
    Submission { name: name.into(), student: last.student.clone(), feedback_path, files }
}

/// Gradescope: a folder such as `submission_9001` for each, and a YAML file that lists each folder's
/// `:submitters`, with their `:name`, `:sid` and `:email`.
fn sort_gradescope(items: &[DownloadItem], class: ClassWork) -> ClassWork {
    let read = |item: &DownloadItem| {
        YamlLoader::load_from_str(&item.text(MOST_METADATA_BYTES)).ok()?.pop()
    };
    let metadata = items.iter().find(|item| item.name == GRADESCOPE_METADATA).and_then(read);
    let mut class = sort_folders(items, class);
    let Some(metadata) = metadata else { return class };
    class.unowned.retain(|name| name != GRADESCOPE_METADATA);
    for submission in &mut class.submissions {
        let submitters = metadata[&*submission.name.to_string_lossy()][":submitters"].as_vec();
        let members: Vec<Student> = submitters.into_iter().flatten().map(gradescope_user).collect();
        let name = text::list(members.iter().map(|member| &member.name));
        submission.student = match &members[..] {
            [] => continue,
            [student] => student.clone(),
            _ => Student { name, members, ..Student::default() },
        };
    }
    class
}

fn gradescope_user(submitter: &Yaml) -> Student {
    let field = |key: &str| match &submitter[key] {
        Yaml::Integer(number) => Some(number.to_string()),
        other => other.as_str().filter(|text| !text.is_empty()).map(String::from),
    };
    let name = field(":name").unwrap_or_default();
    let student = Student::on(Gradescope, &name, field(":sid").as_deref());
    Student { other_ids: Vec::from_iter(field(":email")), ..student }
}

/// A folder or an archive for each student, as from GitHub Classroom.
fn sort_folders(items: &[DownloadItem], mut class: ClassWork) -> ClassWork {
    let (mut items, loose): (Vec<&DownloadItem>, Vec<_>) =
        items.iter().partition(|it| it.is_folder_or_archive() || it.is_jar_of_sources());
    class.unowned.extend(loose.iter().map(|item| text::name(&item.name)));
    let owner = |item: &DownloadItem| {
        if item.is_folder { &item.name } else { archive_stem(&item.name) }.to_owned()
    };
    // `ann` beside `ann.zip` is that zip, unpacked and perhaps mended by the teacher.
    items.sort_by_key(|item| (owner(item), !item.is_folder, !has_extension(&item.name, &["zip"])));
    for same in items.chunk_by(|one, next| owner(one) == owner(next)) {
        let (item, others) = (same[0], &same[1..]);
        class.unowned.extend(others.iter().map(|other| text::name(&other.name)));
        let left_out = others.iter().map(|it| LeftOut::replaced(&it.name, &item.name)).collect();
        let name = if item.is_folder { OsStr::new("") } else { &item.name };
        let files = Files::Uploads { uploads: vec![Upload::of(item, name)], left_out };
        class.submissions.push(Submission::named(owner(item), files));
    }
    class
}
