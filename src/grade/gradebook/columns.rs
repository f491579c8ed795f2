//! Finding a gradebook's columns by their headings.

use super::error::GradebookError;
use super::name::key;
use super::sheet::Cell;
use crate::support::text;

/// The columns that say who a row is about.
pub struct Columns {
    pub full_name: Option<usize>,
    pub given_name: Option<usize>,
    pub family_name: Option<usize>,
    pub canvas_id: Option<usize>,
    pub moodle_id: Option<usize>,
    pub username: Option<usize>,
    pub group: Option<usize>,
}

impl Columns {
    /// `None` if these are not a gradebook's headings.
    pub fn among(headings: &[Cell]) -> Option<Self> {
        let keys: Vec<String> = headings.iter().map(|heading| key(&heading.text)).collect();
        let find =
            |names: &[&str]| names.iter().find_map(|name| keys.iter().position(|key| key == name));
        let columns = Columns {
            full_name: find(&["student", "fullname", "studentname", "name"]),
            given_name: find(&["firstname", "givenname"]),
            family_name: find(&["lastname", "surname", "familyname"]),
            canvas_id: find(&["id"]),
            moodle_id: find(&["identifier"]),
            username: find(&["username"]),
            group: find(&["group"]),
        };
        let Columns { full_name, given_name, family_name, canvas_id, moodle_id, username, .. } =
            columns;
        let identity =
            full_name.or(given_name.and(family_name)).or(canvas_id).or(moodle_id).or(username);
        (headings.len() > 1 && identity.is_some()).then_some(columns)
    }

    pub fn contains(&self, column: usize) -> bool {
        let names = [self.full_name, self.given_name, self.family_name, self.group];
        let ids = [self.canvas_id, self.moodle_id, self.username];
        names.contains(&Some(column)) || ids.contains(&Some(column))
    }
}

/// The column with that heading, or else the only one whose heading has it as a part.
pub fn find(headings: &[Cell], wanted: &str) -> Result<usize, GradebookError> {
    let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let those = |is_match: fn(&str, &str) -> bool| -> Vec<usize> {
        let columns = 0..headings.len();
        columns.filter(|&at| is_match(&plain(&headings[at].text), &plain(wanted))).collect()
    };
    let exact = those(|heading, wanted| heading == wanted);
    let found = if exact.is_empty() { those(has_part) } else { exact };
    let quoted = |heading: &Cell| format!("`{}`", text::clipped(&heading.text, 80));
    let wanted = text::quoted(wanted);
    match &found[..] {
        [column] => Ok(*column),
        [] => {
            let columns = text::short_list(headings.iter().map(quoted), 30);
            Err(GradebookError::NoColumn { wanted, columns })
        }
        several => {
            let columns: Vec<String> = several.iter().map(|&at| quoted(&headings[at])).collect();
            Err(GradebookError::SeveralColumns { wanted, columns: columns.join(" or ") })
        }
    }
}

/// A number is not cut in two: `Lab 1` is no part of `Lab 10`.
fn has_part(heading: &str, part: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let joins = |left: &str, right: &str| left.ends_with(is_digit) && right.starts_with(is_digit);
    heading
        .match_indices(part)
        .any(|(at, _)| !joins(&heading[..at], part) && !joins(part, &heading[at + part.len()..]))
}
