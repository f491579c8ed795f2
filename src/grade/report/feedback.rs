//! A text file for each student, alone or in a zip that the course site takes back.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::next_step::GradeCommand;
use super::text;
use crate::grade::class::Submission;
use crate::grade::results::Graded;
use crate::grade::score::Scoring;
use crate::view::colour::ColourMode;

/// The zip's comment, by which a later run knows it.
pub const ZIP_COMMENT: &str = "Feedback from maze-runner";

pub fn write(
    graded: &Graded,
    scoring: Scoring,
    command: &GradeCommand,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", graded.submission.label())?;
    scoring.sentence(graded).iter().try_for_each(|score| writeln!(out, "{score}"))?;
    writeln!(out)?;
    text::write(graded, command, ColourMode::Plain, out)
}

pub fn write_zip(
    class: &[Graded],
    scoring: Scoring,
    command: &GradeCommand,
    out: &mut dyn Write,
) -> io::Result<()> {
    // Each entry's size is filled in afterwards, which `out` may not allow.
    let mut zip = ZipWriter::new(tempfile::tempfile()?);
    zip.set_comment(ZIP_COMMENT)?;
    for (graded, name) in class.iter().zip(file_names(class.iter().map(|one| one.submission))) {
        let path = graded.submission.feedback_path.clone().unwrap_or(name.to_string_lossy().into());
        let mut text = Vec::new();
        write(graded, scoring, command, &mut text)?;
        zip.start_file(&path, SimpleFileOptions::default())?;
        zip.write_all(&packed_as(&path, text)?)?;
    }
    let mut file = zip.finish()?;
    io::Seek::rewind(&mut file)?;
    io::copy(&mut file, out).map(drop)
}

/// The text, or the kind of archive that `path` names, with the text inside.
fn packed_as(path: &str, text: Vec<u8>) -> io::Result<Vec<u8>> {
    if let Some(tar) = path.strip_suffix(".gz") {
        let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::default());
        gzip.write_all(&packed_as(tar, text)?)?;
        gzip.finish()
    } else if path.ends_with(".tar") {
        let (mut tar, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
        header.set_size(text.len() as u64);
        header.set_mode(0o644);
        tar.append_data(&mut header, "feedback.txt", &text[..])?;
        tar.into_inner()
    } else if path.ends_with(".zip") {
        let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
        zip.start_file("feedback.txt", SimpleFileOptions::default())?;
        zip.write_all(&text)?;
        Ok(zip.finish()?.into_inner())
    } else {
        Ok(text)
    }
}

/// `NAME.txt` for each. No two are alike, even on a disk that ignores case.
pub fn file_names<'a>(submissions: impl IntoIterator<Item = &'a Submission>) -> Vec<OsString> {
    let mut taken = HashSet::new();
    let file_name = |submission: &Submission| {
        let stem = Path::new(&submission.name).file_name().unwrap_or("feedback".as_ref());
        let copies = (2..).map(|copy| OsString::from_iter([stem, format!(" ({copy})").as_ref()]));
        let is_new = |name: &OsString| taken.insert(name.to_string_lossy().to_lowercase());
        let mut name = [stem.to_owned()].into_iter().chain(copies).find(is_new).unwrap_or_default();
        name.push(".txt");
        name
    };
    submissions.into_iter().map(file_name).collect()
}
