//! Filling one column of a course site's exported gradebook.
//!
//! ```text
//! sheet (the cells and their bytes) → students (which row is whose) → the filled file
//! ```
//!
//! A mark on the wrong student is worse than no mark, so whatever is in doubt is left and listed.

mod sheet;
mod students;

use std::cmp::Reverse;

use regex::regex;
use unicode_normalization::UnicodeNormalization;

use super::class::{CourseSite, Student, Submission};
use super::results::Graded;
use super::score::Scoring;
use crate::support::text;
use sheet::{GradebookError, Sheet, SheetCell, SheetRow};
use students::{StudentColumns, StudentRow, key};

/// The `key` of what Blackboard writes where there is no mark yet.
const NO_MARK: [&str; 2] = ["needsgrading", "needsmarking"];

pub struct Gradebook {
    /// The heading of the column to fill, as a message quotes it.
    pub heading: String,
    /// What that column is out of, if the gradebook says.
    pub points: Option<f64>,
    sheet: Sheet,
    delimiter: char,
    column: usize,
    students: Vec<StudentRow>,
    has_decimal_commas: bool,
}

#[derive(Default)]
pub struct FilledGradebook {
    pub file: Vec<u8>,
    pub marks_entered: usize,
    /// Each student whose mark was not entered, and why.
    pub not_entered: Vec<String>,
    /// Each student who was matched by id with a row that has another name.
    pub other_names: Vec<String>,
    /// The names on the rows that were matched with no submission.
    pub unmatched_rows: Vec<String>,
}

impl Gradebook {
    /// `heading` is that of the column to fill, or a part of it. The names and ids in `class` show
    /// which columns say who the students are, where the headings are not in English.
    pub fn read(file: &[u8], heading: &str, class: &[Submission]) -> Result<Self, GradebookError> {
        let sheet = Sheet::decode(file)?;
        let (delimiter, headings_at) = find_headings(&sheet, heading);
        let mut rows = sheet.rows(delimiter).into_iter().skip(headings_at);
        let (headings, rows) = (rows.next().unwrap_or_default(), Vec::from_iter(rows));
        rows.iter().flatten().chain(&headings).try_for_each(|cell| sheet.check_quotes(cell))?;
        let people: Vec<&Student> = class.iter().flat_map(people_of).collect();
        let Some(columns) = StudentColumns::find(&headings, &rows, &people) else {
            let hint = format!(
                "{}; it needs one with the download's names or ids, or one called Student, Name or \
                 Full name, or both First name and Last name",
                listed(&headings)
            );
            return Err(GradebookError::new("no column says who the students are".into(), &hint));
        };
        let column = find_column(&headings, heading)?;
        let heading = headings[column].text.clone();
        let has_decimal_commas = has_decimals(&rows, ',') && !has_decimals(&rows, '.');
        let mut students: Vec<StudentRow> =
            rows.into_iter().map(|cells| StudentRow::new(cells, &columns)).collect();
        let points_row = students.iter().find(|row| row.is_points_possible());
        let points_possible = points_row.and_then(|row| Some(row.cells.get(column)?.text.clone()));
        // Canvas writes `(read only)` there, in the teacher's language.
        let is_read_only = points_possible.as_ref().is_some_and(|it| it.starts_with(['(', '（']));
        if columns.contains(column) || is_read_only {
            let cause = format!("the column {} is not one for marks", text::quoted(&heading));
            return Err(GradebookError::new(cause, "give --column the assignment's heading"));
        }
        students.retain(StudentRow::is_a_student);
        let points = (points_possible.as_deref())
            .or_else(|| points_in_heading(&heading))
            .or_else(|| moodle_points(&students, column))
            .and_then(|points| points.replace(',', ".").parse().ok());
        let (heading, delimiter) = (quoted(&heading), delimiter.into());
        Ok(Gradebook { heading, points, sheet, delimiter, column, students, has_decimal_commas })
    }

    pub fn fill(&self, class: &[Graded], scoring: Scoring) -> FilledGradebook {
        let (mut students, mut scores) = (Vec::new(), Vec::new());
        for graded in class {
            students.extend(people_of(graded.submission));
            scores.resize(students.len(), scoring.score(graded));
        }
        let rows = students::rows_of(&students, &self.students);
        let (mut filled, mut edits) = (FilledGradebook::default(), Vec::new());
        for ((student, score), found) in students.into_iter().zip(scores).zip(&rows) {
            let (label, row) = (student.label(), found.clone().map(|at| &self.students[at]));
            if let Ok(row) = row
                && students::has_other_name(student, row)
            {
                filled.other_names.push(format!("{label} is {}", row.label()));
            }
            match row.and_then(|row| self.edit(row, score)) {
                Ok(edit) => edits.push(edit),
                Err(reason) => {
                    let score = score.map_or(String::new(), |it| format!(", who scored {it}"));
                    filled.not_entered.push(format!("{label}{score}: {reason}"));
                }
            }
        }
        let unmatched = (0..self.students.len()).filter(|&at| !rows.contains(&Ok(at)));
        filled.unmatched_rows = unmatched.map(|at| self.students[at].label()).collect();
        edits.sort_by_key(|edit| edit.span.start);
        FilledGradebook { file: self.sheet.edited(&edits), marks_entered: edits.len(), ..filled }
    }

    /// The error says why the cell is left alone.
    fn edit(&self, row: &StudentRow, score: Option<f64>) -> Result<SheetCell, String> {
        let score = score.ok_or("the files could not be opened")?.to_string();
        let score = if self.has_decimal_commas { score.replace('.', ",") } else { score };
        let cell = row.cells.get(self.column);
        let is_quoted =
            score.contains(self.delimiter) || cell.is_some_and(|cell| self.sheet.is_quoted(cell));
        let text = if is_quoted { format!("\"{score}\"") } else { score };
        match cell {
            Some(cell) if holds_no_mark(cell) => Ok(SheetCell { span: cell.span.clone(), text }),
            Some(cell) => Err(format!("the cell already holds {}", text::quoted(&cell.text))),
            // Some programs leave out a row's last cells when they are empty.
            None => {
                let end = row.cells.last().map_or(0, |cell| cell.span.end);
                let delimiters =
                    self.delimiter.to_string().repeat(self.column + 1 - row.cells.len());
                Ok(SheetCell { span: end..end, text: delimiters + &text })
            }
        }
    }
}

/// `Lab 3 [Total Pts: 20 Score] |9`, in any language, or `Lab 3 <Numeric MaxPoints:20>`.
fn points_in_heading(heading: &str) -> Option<&str> {
    let blackboard = heading.rsplit_once('[').and_then(|(_, rest)| rest.split_once(':'));
    let (_, rest) = heading.split_once("MaxPoints:").or(blackboard)?;
    rest.trim_start().split([' ', '>', ']']).next()
}

/// Moodle's worksheet has the maximum beside the grade, on every row.
fn moodle_points(students: &[StudentRow], column: usize) -> Option<&str> {
    students.first()?.id_on(CourseSite::Moodle)?;
    let mut maximums = students.iter().map(|row| row.cells.get(column + 1).map(|it| &*it.text));
    maximums.next()?.filter(|&first| maximums.all(|other| other == Some(first)))
}

/// Each of these gets the submission's mark.
fn people_of(submission: &Submission) -> &[Student] {
    match &submission.student.members[..] {
        [] => std::slice::from_ref(&submission.student),
        members => members,
    }
}

/// Anything but dashes is a mark: teachers also write `✓`, `?` and `EX`.
fn holds_no_mark(cell: &SheetCell) -> bool {
    cell.text.chars().all(|c| "-–—".contains(c)) || NO_MARK.contains(&&*key(&cell.text))
}

/// The delimiter that gives the likeliest headings, and the index of their row. A title may stand
/// above them. They are the first row that names the students' column in English, or else the
/// fullest that has the wanted column.
fn find_headings(sheet: &Sheet, wanted: &str) -> (u8, usize) {
    let likeness = |row: &[SheetCell]| {
        let width = row.iter().filter(|cell| !cell.text.is_empty()).count();
        let is_english = row.len() > 1 && StudentColumns::by_heading(row).has_any();
        (is_english, width > 1, (!columns_called(row, wanted).is_empty()).then_some(width))
    };
    let best_with = |delimiter| {
        let rows = sheet.rows(delimiter);
        let (at, row) = rows.iter().enumerate().min_by_key(|(_, row)| Reverse(likeness(row)))?;
        Some(((likeness(row), row.len()), (delimiter, at)))
    };
    let best = [b',', b';', b'\t'].into_iter().filter_map(best_with).max_by_key(|(rank, _)| *rank);
    best.map_or((b',', 0), |(_, place)| place)
}

fn find_column(headings: &[SheetCell], wanted: &str) -> Result<usize, GradebookError> {
    match (&columns_called(headings, wanted)[..], text::quoted(wanted)) {
        ([column], _) => Ok(*column),
        ([], wanted) => {
            Err(GradebookError::new(format!("no column is called {wanted}"), &listed(headings)))
        }
        (several, wanted) => {
            let columns = Vec::from_iter(several.iter().map(|&at| quoted(&headings[at].text)));
            let cause = format!("{wanted} could be {}", columns.join(" or "));
            Err(GradebookError::new(cause, "give --column more of the heading"))
        }
    }
}

/// The columns with that heading; or else with that title; or else whose heading has it as a part.
fn columns_called(headings: &[SheetCell], wanted: &str) -> Vec<usize> {
    let plain = |text: &str| -> String {
        text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().nfc().collect()
    };
    let wanted = plain(wanted);
    let headings: Vec<String> = headings.iter().map(|heading| plain(&heading.text)).collect();
    let tests: [fn(&str, &str) -> bool; 3] =
        [|heading, wanted| heading == wanted, has_title, has_part];
    let those = |test: fn(&str, &str) -> bool| {
        (0..headings.len()).filter(|&at| test(&headings[at], &wanted)).collect()
    };
    tests.into_iter().map(those).find(|found: &Vec<usize>| !found.is_empty()).unwrap_or_default()
}

/// The title is the heading without what a site adds: `lab 3 (77)`, `lab 3 [total pts: 20] |9` or
/// `lab 3 points grade <numeric>`. Spaces don't count.
fn has_title(heading: &str, title: &str) -> bool {
    let added = regex!(r" ?(\([0-9]+\)|(\[[^\[]*\])? ?\|[0-9]+|points grade( <.*)?)$");
    added.replace(heading, "").replace(' ', "") == title.replace(' ', "")
}

/// No word or number is cut in two: `lab 3` is no part of `prelab 3`, `pre-lab 3`, `pre lab 3`,
/// `lab 30`, `lab 3a`, `lab 3.1` or `lab 3-b`.
fn has_part(heading: &str, part: &str) -> bool {
    heading.match_indices(part).any(|(at, _)| {
        // A zero byte stands where the part begins or ends.
        let cut = regex!(
            r"(?x) \pL [-_]? \x00 \pL  |  \b (pre|post) \s \x00  |  [0-9] [.,-]? \x00 [0-9]
            |  [0-9] \x00 ( \pL | [-_.,/:]? [0-9] | [-_.] \pL \b )"
        );
        !cut.is_match(&format!("{}\0{part}\0{}", &heading[..at], &heading[at + part.len()..]))
    })
}

fn listed(headings: &[SheetCell]) -> String {
    format!("its columns are {}", text::short_list(headings.iter().map(|it| quoted(&it.text)), 30))
}

fn quoted(heading: &str) -> String {
    format!("`{}`", text::clipped(heading, 80))
}

/// Whether some cell is like `17.5` or `20.00`, with that point. `1,000` may be a thousand.
fn has_decimals(rows: &[SheetRow], point: char) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let mut parts = rows.iter().flatten().filter_map(|cell| cell.text.split_once(point));
    parts.any(|(whole, fraction)| is_digits(whole) && is_digits(fraction) && fraction.len() != 3)
}
