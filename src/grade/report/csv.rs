//! A row for each submission, for a spreadsheet.

use std::io::{self, Write};

use crate::grade::results::Graded;

pub fn write(class: &[Graded], out: &mut dyn Write) -> io::Result<()> {
    // The crate's errors would hide a closed pipe's kind, so it writes to memory.
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["name", "passed", "routes", "total", "diagnosis"])?;
    for graded in class {
        table.write_record([
            as_text(&graded.submission.label()),
            graded.passed().to_string(),
            graded.routes().to_string(),
            graded.mazes.len().to_string(),
            as_text(graded.diagnosis.as_deref().unwrap_or("")),
        ])?;
    }
    table.flush()?;
    out.write_all(table.get_ref())
}

/// A spreadsheet would run a cell that begins like a formula; a leading `'` keeps it text.
fn as_text(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{cell}")
}
