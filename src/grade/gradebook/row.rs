//! Who a row of a gradebook is about.

use super::columns::Columns;
use super::name::{given_name_first, key};
use super::sheet::Cell;
use crate::grade::class::Site;
use crate::support::text;

pub struct Row {
    pub cells: Vec<Cell>,
    /// Empty if the gradebook has no names.
    pub name: String,
    /// The `key` of her name as `Ann Adams`, and as `Adams Ann` if the gradebook tells the two apart.
    pub name_keys: [String; 2],
    canvas_id: String,
    moodle_id: String,
    username: String,
    pub group: String,
}

impl Row {
    pub fn new(cells: Vec<Cell>, columns: &Columns) -> Self {
        let cell = |column: Option<usize>| {
            column.and_then(|at| cells.get(at)).map_or("", |cell| &cell.text)
        };
        let (given, family) = (cell(columns.given_name), cell(columns.family_name));
        let (name, family_first) = match cell(columns.full_name) {
            "" => (format!("{given} {family}").trim().to_owned(), format!("{family} {given}")),
            full_name => (full_name.to_owned(), full_name.to_owned()),
        };
        Row {
            name_keys: [key(&given_name_first(&name)), key(&family_first)],
            name,
            canvas_id: whole_number(cell(columns.canvas_id)),
            // `Participant 2001`, in the site's language.
            moodle_id: cell(columns.moodle_id).replace(|c: char| !c.is_ascii_digit(), ""),
            username: cell(columns.username).to_owned(),
            group: cell(columns.group).to_owned(),
            cells,
        }
    }

    /// The id that a site's download would have for her. D2L's exports don't hold that one.
    pub fn id_on(&self, site: Option<Site>) -> Option<&str> {
        let id = match site? {
            Site::Canvas => &self.canvas_id,
            Site::Moodle => &self.moodle_id,
            Site::Blackboard => &self.username,
            Site::D2L => return None,
        };
        Some(id.as_str()).filter(|id| !id.is_empty())
    }

    /// Canvas puts this row among the students.
    pub fn is_points_possible(&self) -> bool {
        self.cells.iter().any(|cell| key(&cell.text) == "pointspossible")
    }

    pub fn is_a_student(&self) -> bool {
        !self.label().is_empty() && !self.is_points_possible()
    }

    /// Such as `Ann Adams (1001)`.
    pub fn label(&self) -> String {
        let ids = [&self.canvas_id, &self.moodle_id, &self.username];
        text::name(match ids.into_iter().find(|id| !id.is_empty()) {
            Some(id) if self.name.is_empty() => id.clone(),
            Some(id) => format!("{} ({id})", self.name),
            None => self.name.clone(),
        })
    }
}

/// A spreadsheet may have saved 1001 as `1001.0`.
fn whole_number(cell: &str) -> String {
    let without_zeros = cell.trim_end_matches('0').strip_suffix('.');
    without_zeros.unwrap_or(cell).to_owned()
}
