//! A row for each submission, for a script or a spreadsheet.

use std::io::{self, Write};

use crate::grade::results::Graded;
use crate::grade::score::Scoring;
use crate::support::text;

pub fn write(class: &[Graded], out: &mut dyn Write) -> io::Result<()> {
    let row = |graded: &Graded| {
        [
            as_text(&text::name(&graded.submission.name)),
            graded.passed().to_string(),
            graded.routes().to_string(),
            graded.mazes.len().to_string(),
            as_text(graded.diagnosis.as_deref().unwrap_or("")),
        ]
    };
    write_table(["name", "passed", "routes", "total", "diagnosis"], class.iter().map(row), out)
}

pub fn write_gradebook(class: &[Graded], scoring: Scoring, out: &mut dyn Write) -> io::Result<()> {
    let row = |graded: &Graded| {
        let student = &graded.submission.student;
        [
            as_text(&text::name(&student.name)),
            as_text(&text::name(student.id.as_deref().unwrap_or(""))),
            student.is_late.to_string(),
            scoring.score(graded).map_or(String::new(), |score| score.to_string()),
            scoring.points.to_string(),
            graded.passed().to_string(),
            graded.mazes.len().to_string(),
            as_text(graded.diagnosis.as_deref().unwrap_or("")),
        ]
    };
    // Without a byte-order mark, Excel misreads accents.
    write!(out, "\u{feff}")?;
    let headings = ["student", "id", "late", "score", "points", "passed", "total", "diagnosis"];
    write_table(headings, class.iter().map(row), out)
}

fn write_table<const COLUMNS: usize>(
    headings: [&str; COLUMNS],
    mut rows: impl Iterator<Item = [String; COLUMNS]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    // The crate's errors would hide a closed pipe's kind, so it writes to memory.
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(headings)?;
    rows.try_for_each(|row| table.write_record(row))?;
    table.flush()?;
    out.write_all(table.get_ref())
}

/// A spreadsheet would run a cell that begins like a formula; a leading `'` keeps it text.
fn as_text(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{cell}")
}
