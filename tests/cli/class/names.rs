//! Rows of names: times of upload, paths in an archive, and people.

use super::{grade, students, tar_of, zipped};
use crate::grade::submissions;

/// Each student uploads at one time, and mends the program at the next.
#[test]
fn d2ls_times_are_ordered_as_a_calendar_and_a_clock_order_them() {
    let times = [
        "Dec 31, 2026 1159 PM",
        "Jan 9, 2027 1205 AM",
        "Jan 9, 2027 905 AM",
        "9 January 2027 11_49 AM",
        "Jan 9, 2027 1205\u{202f}PM",
        "Jan 9, 2027 105 PM",
        "9 January, 2027 1400",
        "Jan 10, 2027 100 AM",
        "Feb 1, 2027 100 AM",
    ];
    let mut files = Vec::new();
    for (id, pair) in times.windows(2).enumerate() {
        for (time, quirks) in pair.iter().zip(["no-start", ""]) {
            files.push((format!("{id}-44 - Ann - {time} - quirks.txt"), quirks));
        }
    }
    let files = Vec::from_iter(files.iter().map(|(name, quirks)| (&**name, quirks)));
    let ran = grade(&zipped(&files), "--each class.zip --report json");
    assert_eq!(students(&ran), Vec::from_iter((0..8).map(|id| format!("Ann|{id}|"))));
}

#[test]
fn a_path_may_not_leave_its_folder() {
    let outside =
        ["../x", "a/../../x", "/no-such-folder/x", "//no-such-folder/x", "C:/x", "a/./../.."];
    let inside = ["a/quirks.txt", "./a//quirks.txt", "a/b/../quirks.txt"];
    let names = Vec::from_iter((0..9).map(|number| format!("{number}.tar")));
    let tars = outside
        .iter()
        .chain(&inside)
        .map(|path| tar_of(&[(path, "no-start")]).into_inner().unwrap());
    let files = Vec::from_iter(names.iter().map(String::as_str).zip(tars));
    let ran = grade(&zipped(&files), "--each class.zip --report json");
    for graded in &submissions(&ran)[..6] {
        assert!(graded["diagnosis"].to_string().contains("outside its folder"), "{graded:#}");
    }
    assert_eq!(students(&ran)[6..], ["6|-|no-start", "7|-|no-start", "8|-|no-start"]);
}

/// On Moodle an id counts only if the names are alike, since it may be a group's.
#[test]
fn a_group_is_not_like_a_person() {
    let alike = ["Team A-José García", "Garcia, Jose", "JosΘ Garcφa", "José M. García"];
    let unlike = ["Team A", "García", "Team García", "José Baker", "", "第一组"];
    let pairs = alike.iter().chain(&unlike).map(|&name| (name, "José García"));
    let (mut files, mut export) = (Vec::new(), "Identifier,Full name,Grade\n".to_owned());
    for (id, (name, in_gradebook)) in pairs.chain([("第一组", "王伟")]).enumerate() {
        files.push(format!("{name}_{id}_assignsubmission_file/quirks.txt"));
        export += &format!("Participant {id},{in_gradebook},\n");
    }
    let folder = zipped(&Vec::from_iter(files.iter().map(|name| (&**name, ""))));
    let folder = folder.with("in.csv", export);
    grade(&folder, "--each class.zip --gradebook in.csv --column Grade -o out.csv").exits(0);
    let is_filled = Vec::from_iter(folder.read("out.csv").lines().map(|row| row.ends_with(",100")));
    assert_eq!(is_filled[1..], [[true; 4].as_slice(), &[false; 7]].concat());
}

#[test]
fn an_accent_counts_but_its_encoding_does_not() {
    let folder = zipped(&[("JOSÉ_ONEIL/quirks.txt", ""), ("Zoe Roy/quirks.txt", "")]);
    let folder = folder.with("in.csv", "Name,Lab\nJose\u{301} O'Neil,\nZoé Roy,\n");
    grade(&folder, "--each class.zip --gradebook in.csv --column Lab -o out.csv").exits(0);
    assert_eq!(folder.read("out.csv"), "Name,Lab\nJose\u{301} O'Neil,100\nZoé Roy,\n");
}
