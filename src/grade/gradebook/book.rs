//! A gradebook, and the same file with the marks in it.

use super::columns;
use super::error::GradebookError;
use super::matching;
use super::name::key;
use super::row::Row;
use super::sheet::{Cell, Edit, Text};
use super::table::{Table, has_decimals};
use crate::grade::class::Submission;
use crate::support::text;

/// The `key` of what sites write where there is no mark yet. That of `-` is empty.
const NO_MARK: [&str; 3] = ["", "needsgrading", "needsmarking"];

pub struct Gradebook {
    text: Text,
    delimiter: char,
    headings: Vec<Cell>,
    /// The one to fill.
    column: usize,
    students: Vec<Row>,
    points_possible: Option<String>,
    has_decimal_commas: bool,
}

pub struct Mark<'a> {
    pub submission: &'a Submission,
    /// `None` if her files could not be opened.
    pub score: Option<f64>,
}

pub struct Filled {
    pub file: Vec<u8>,
    pub marks_entered: usize,
    /// A clause for each submission whose mark was not entered.
    pub not_entered: Vec<String>,
    /// A clause for each submission that was matched by its id, on a row with another name.
    pub other_names: Vec<String>,
    /// The names on the rows that were matched with no submission.
    pub unmatched_rows: Vec<String>,
}

impl Gradebook {
    /// `heading` is that of the column to fill, or a part of it.
    pub fn read(file: &[u8], heading: &str) -> Result<Self, GradebookError> {
        let text = Text::decode(file)?;
        let Table { delimiter, columns, headings, rows } = Table::find(&text)?;
        rows.iter().flatten().chain(&headings).try_for_each(|cell| text.check_quotes(cell))?;
        let column = columns::find(&headings, heading)?;
        let has_decimal_commas = has_decimals(&rows, ',') && !has_decimals(&rows, '.');
        let mut students: Vec<Row> =
            rows.into_iter().map(|cells| Row::new(cells, &columns)).collect();
        let points_row = students.iter().find(|row| row.is_points_possible());
        let points_possible = points_row.and_then(|row| Some(row.cells.get(column)?.text.clone()));
        if columns.contains(column) || points_possible.as_deref() == Some("(read only)") {
            return Err(GradebookError::NotForMarks(text::quoted(&headings[column].text)));
        }
        students.retain(Row::is_a_student);
        Ok(Gradebook {
            text,
            delimiter,
            headings,
            column,
            students,
            points_possible,
            has_decimal_commas,
        })
    }

    /// The column's heading, as a message quotes it.
    pub fn heading(&self) -> String {
        format!("`{}`", text::clipped(&self.headings[self.column].text, 80))
    }

    /// What the column is out of, if the gradebook says.
    pub fn points(&self) -> Option<f64> {
        let heading = &self.headings[self.column].text;
        let blackboard_or_d2l = ["Total Pts:", "MaxPoints:"].iter().find_map(|label| {
            heading.split_once(label)?.1.split([' ', '>', ']']).find(|word| !word.is_empty())
        });
        let moodle = || {
            let column = self.headings.iter().position(|cell| key(&cell.text) == "maximumgrade")?;
            Some(&*self.students.first()?.cells.get(column)?.text)
        };
        let points = self.points_possible.as_deref().or(blackboard_or_d2l).or_else(moodle)?;
        points.replace(',', ".").parse().ok()
    }

    pub fn fill(&self, marks: &[Mark]) -> Filled {
        let students: Vec<_> = marks.iter().map(|mark| &mark.submission.student).collect();
        let (mut edits, mut not_entered, mut other_names) = (Vec::new(), Vec::new(), Vec::new());
        let mut unmatched: Vec<Option<&Row>> = self.students.iter().map(Some).collect();
        for (mark, found) in marks.iter().zip(matching::rows_of(&students, &self.students)) {
            let edit = found.map_err(|reason| reason.to_string()).and_then(|at| {
                unmatched[at] = None;
                let row = &self.students[at];
                if matching::has_other_name(&mark.submission.student, row) {
                    other_names.push(format!("{} is {}", mark.submission.label(), row.label()));
                }
                self.edit(row, mark.score)
            });
            match edit {
                Ok(edit) => edits.push(edit),
                Err(reason) => {
                    let score =
                        mark.score.map_or(String::new(), |score| format!(", who scored {score}"));
                    not_entered.push(format!("{}{score}: {reason}", mark.submission.label()));
                }
            }
        }
        edits.sort_by_key(|edit| edit.span.start);
        Filled {
            file: self.text.edited(&edits),
            marks_entered: edits.len(),
            not_entered,
            other_names,
            unmatched_rows: unmatched.into_iter().flatten().map(Row::label).collect(),
        }
    }

    /// The error says why the cell is left alone.
    fn edit(&self, row: &Row, score: Option<f64>) -> Result<Edit, String> {
        let score = score.ok_or("the files could not be opened")?.to_string();
        let score = if self.has_decimal_commas { score.replace('.', ",") } else { score };
        let cell = row.cells.get(self.column);
        let is_quoted =
            score.contains(self.delimiter) || cell.is_some_and(|cell| self.text.is_quoted(cell));
        let text = if is_quoted { format!("\"{score}\"") } else { score };
        match cell {
            Some(cell) if NO_MARK.contains(&&*key(&cell.text)) => {
                Ok(Edit { span: cell.span.clone(), text })
            }
            Some(cell) => Err(format!("the cell already holds {}", text::quoted(&cell.text))),
            // Some programs leave out a row's last cells when they are empty.
            None => {
                let end = row.cells.last().map_or(0, |cell| cell.span.end);
                let delimiters =
                    self.delimiter.to_string().repeat(self.column + 1 - row.cells.len());
                Ok(Edit { span: end..end, text: delimiters + &text })
            }
        }
    }
}
