//! A CSV file in which some cells are changed, and every other byte stays.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, WINDOWS_1252};

/// How `.xlsx` and `.ods`, and the old `.xls`, begin.
const SPREADSHEET_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// The file without its byte-order mark. UTF-16, which Blackboard writes, is held as UTF-8.
pub struct Sheet {
    bytes: Vec<u8>,
    marked_as: Option<&'static Encoding>,
}

pub type SheetRow = Vec<SheetCell>;

/// One cell of the sheet, or what is to be written in its place.
pub struct SheetCell {
    /// Without quotation marks, or spaces at the ends.
    pub text: String,
    /// Where it is in the sheet, with its quotation marks.
    pub span: Range<usize>,
}

/// Why a gradebook can't be filled.
pub struct GradebookError {
    pub cause: String,
    pub hint: String,
}

impl GradebookError {
    pub(super) fn new(cause: String, hint: &str) -> Self {
        GradebookError { cause, hint: hint.to_owned() }
    }
}

fn unreadable(cause: &str) -> GradebookError {
    GradebookError::new(cause.to_owned(), "export the gradebook from the site again, as CSV")
}

impl Sheet {
    pub fn decode(file: &[u8]) -> Result<Self, GradebookError> {
        if SPREADSHEET_SIGNATURES.iter().any(|signature| file.starts_with(signature)) {
            return Err(unreadable("it is a spreadsheet's own file, not CSV"));
        } else if file.trim_ascii().is_empty() {
            return Err(unreadable("it is empty"));
        }
        let Some((encoding, length)) = Encoding::for_bom(file) else {
            return Ok(Sheet { bytes: file.to_vec(), marked_as: None });
        };
        let bytes = if encoding == UTF_8 {
            file[length..].to_vec()
        } else {
            let text =
                encoding.decode_without_bom_handling_and_without_replacement(&file[length..]);
            text.ok_or(unreadable("its UTF-16 text is damaged"))?.into_owned().into_bytes()
        };
        Ok(Sheet { bytes, marked_as: Some(encoding) })
    }

    /// No row is empty.
    pub fn rows(&self, delimiter: u8) -> Vec<SheetRow> {
        // Excel on Windows saves "CSV" as Windows-1252.
        let encoding = if str::from_utf8(&self.bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        let mut field = vec![0; self.bytes.len() + 1];
        let (mut start, mut read, mut written) = (0, 0, 0);
        loop {
            let (result, taken, given) =
                reader.read_field(&self.bytes[read..], &mut field[written..]);
            (read, written) = (read + taken, written + given);
            let ends_row = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty => continue,
                ReadFieldResult::End | ReadFieldResult::OutputFull => return rows,
            };
            // What was taken ends in a delimiter or a line end, except at the end of the file.
            let end = read - usize::from(taken > 0);
            let line_ends = self.bytes[start..end].iter().take_while(|byte| b"\r\n".contains(byte));
            let span = start + line_ends.count()..end;
            let text = encoding.decode_without_bom_handling(&field[..written]).0.trim().to_owned();
            row.push(SheetCell { text, span });
            (start, written) = (read, 0);
            if ends_row {
                rows.push(std::mem::take(&mut row));
            }
        }
    }

    pub fn is_quoted(&self, cell: &SheetCell) -> bool {
        self.bytes[cell.span.clone()].starts_with(b"\"")
    }

    /// A quotation mark that is never closed makes one cell of all the rows after it.
    pub fn check_quotes(&self, cell: &SheetCell) -> Result<(), GradebookError> {
        let count = |bytes: &[u8], sought| memchr::memchr_iter(sought, bytes).count();
        if !self.is_quoted(cell) || count(&self.bytes[cell.span.clone()], b'"') % 2 == 0 {
            return Ok(());
        }
        let line = 1 + count(&self.bytes[..cell.span.start], b'\n');
        Err(unreadable(&format!("line {line} opens a quotation mark that is never closed")))
    }

    /// The file in its own encoding, with the edits, which are in order.
    pub fn edited(&self, edits: &[SheetCell]) -> Vec<u8> {
        let mut bytes = Vec::from(if self.marked_as.is_some() { "\u{feff}" } else { "" });
        let mut copied = 0;
        for SheetCell { span, text } in edits {
            bytes.extend(&self.bytes[copied..span.start]);
            bytes.extend(text.bytes());
            copied = span.end;
        }
        bytes.extend(&self.bytes[copied..]);
        let Some(utf16) = self.marked_as.filter(|&encoding| encoding != UTF_8) else {
            return bytes;
        };
        let to_bytes = if utf16 == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        String::from_utf8_lossy(&bytes).encode_utf16().flat_map(to_bytes).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::support::arbitrary::seeded;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn an_edit_changes_one_cell_and_no_other(file in "[a,\"\r\n é]{0,24}", choice: usize) {
            let read = |bytes: &[u8]| -> Vec<Vec<String>> {
                let mut table = csv::ReaderBuilder::new();
                let rows = table.has_headers(false).flexible(true).from_reader(bytes).into_records();
                rows.map(|row| row.unwrap().iter().map(String::from).collect()).collect()
            };
            let text = Sheet { bytes: file.clone().into(), marked_as: None };
            let rows = text.rows(b',');
            prop_assume!(!rows.is_empty());
            let row = choice % rows.len();
            let column = choice / rows.len() % rows[row].len();
            let mut expected = read(file.as_bytes());
            expected[row][column] = "7".to_owned();
            let edit = SheetCell { span: rows[row][column].span.clone(), text: "7".to_owned() };
            prop_assert_eq!(read(&text.edited(&[edit])), expected);
        }
    }
}
