//! `maze-runner grade --each`, on downloads made here in each course site's shape.
//!
//! Every program is the stand-in, and a student's only file is its `quirks.txt`. So the mistakes
//! found show whose file, and which version of it, was graded.

mod archives;
mod feedback;
mod gradebook;
#[cfg(unix)]
mod gradescope;
mod html;
#[cfg(unix)]
mod lab_files;
mod layouts;
mod names;
mod scores;

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::grade::{grade_in, submissions};
use crate::support::{Folder, Ran};

const CORRIDOR: &str = "4\nH H H H\nH X D H\nH X H H\nH X H H\n";

/// Not compressed, so that a test can change its bytes. A name that ends in `/` is a folder.
fn zip_of(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, content) in files {
        zip.start_file(name.as_ref(), options).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar_of(files: &[(&str, &str)]) -> tar::Builder<Vec<u8>> {
    let mut tar = tar::Builder::new(Vec::new());
    for (path, content) in files {
        let mut header = tar::Header::new_gnu();
        // The builder's own way to set a path refuses `../x`.
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_size(content.len() as u64);
        header.set_mode(0o644);
        header.set_cksum();
        tar.append(&header, content.as_bytes()).unwrap();
    }
    tar
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// A student's zip of her project's folder.
fn project(quirks: &str) -> Vec<u8> {
    zip_of(&[("Lab 3/quirks.txt", quirks), ("__MACOSX/Lab 3/._quirks.txt", "")])
}

/// The files as a folder, `class`, and as `class.zip`.
fn download(files: &[(&str, impl AsRef<[u8]>)]) -> Folder {
    let folder = Folder::new().with("m.txt", CORRIDOR).with("class.zip", zip_of(files));
    files.iter().fold(folder, |folder, (name, bytes)| folder.with(format!("class/{name}"), bytes))
}

fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Folder {
    Folder::new().with("m.txt", CORRIDOR).with("class.zip", zip_of(files))
}

/// On one small maze.
fn grade(folder: &Folder, options: &str) -> Ran {
    grade_in(folder, "rat", &format!("--mazes m.txt {options}"))
}

fn replace_bytes(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    let places: Vec<usize> = memchr::memmem::find_iter(bytes, old).collect();
    assert!(!places.is_empty());
    places.into_iter().for_each(|at| bytes[at..at + old.len()].copy_from_slice(new));
}

/// For each submission in a JSON report: `student|id|mistakes`, and `|late` if it is.
fn students(ran: &Ran) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap_or("-").to_owned();
    let line = |one: &Value| {
        let mistakes: Vec<String> = one["mistakes"].as_array().unwrap().iter().map(text).collect();
        let mistakes = if one["score"].is_null() { "unopened".into() } else { mistakes.join(" ") };
        let late = if one["late"].as_bool().unwrap() { "|late" } else { "" };
        format!("{}|{}|{mistakes}{late}", text(&one["student"]), text(&one["id"]))
    };
    submissions(ran).iter().map(line).collect()
}
