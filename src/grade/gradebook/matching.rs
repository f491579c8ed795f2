//! Finding each student's row.

use super::name::{are_alike, given_name_first, key};
use super::row::Row;
use crate::grade::class::{Site, Student};

/// Why a student has no row.
#[derive(Debug, thiserror::Error)]
pub enum NoMatch {
    #[error("no row has that id")]
    UnknownId,
    #[error("no row has that name")]
    UnknownName,
    #[error("no row has just that name; the nearest is {0}")]
    OnlyAlike(String),
    #[error("the row with that number is {0}, so this may be a group's work")]
    OtherName(String),
    #[error("it is a group's work")]
    Group,
    #[error("{0} rows fit")]
    SeveralRows(usize),
    #[error("another submission fits the row of {0} too")]
    SharedRow(String),
}

/// For each student, in order, the index of a row that is hers alone.
pub fn rows_of(students: &[&Student], rows: &[Row]) -> Vec<Result<usize, NoMatch>> {
    let found: Vec<_> = students.iter().map(|student| row_of(student, rows)).collect();
    let mut claims = vec![0; rows.len()];
    found.iter().flatten().for_each(|&row| claims[row] += 1);
    let unless_shared = |row: usize| match claims[row] {
        1 => Ok(row),
        _ => Err(NoMatch::SharedRow(rows[row].label())),
    };
    found.into_iter().map(|row| row.and_then(unless_shared)).collect()
}

fn row_of(student: &Student, rows: &[Row]) -> Result<usize, NoMatch> {
    let those = |fits: &dyn Fn(&Row) -> bool| -> Vec<usize> {
        (0..rows.len()).filter(|&at| fits(&rows[at])).collect()
    };
    let is_in_that_group =
        |row: &Row| !row.group.is_empty() && key(&row.group) == key(&student.name);
    if student.site == Some(Site::Moodle) && rows.iter().any(is_in_that_group) {
        return Err(NoMatch::Group);
    }
    let has_her_id = |row: &Row| {
        let (id, its) = student.id.as_ref().zip(row.id_on(student.site))?;
        Some([id].into_iter().chain(&student.other_ids).any(|hers| hers.eq_ignore_ascii_case(its)))
    };
    let names = Spellings::of(student);
    let has_her_name = |row: &Row| names.fit(row);

    match those(&|row| has_her_id(row) == Some(true))[..] {
        [at] if student.is_id_doubtful && has_other_name(student, &rows[at]) => {
            return Err(NoMatch::OtherName(rows[at].label()));
        }
        [at] => return Ok(at),
        [] => {}
        ref several => return Err(NoMatch::SeveralRows(several.len())),
    }
    match those(&has_her_name)[..] {
        // With another id, a row of that name is another person's.
        [at] if has_her_id(&rows[at]).is_none() => Ok(at),
        _ if rows.iter().any(|row| has_her_id(row).is_some()) => Err(NoMatch::UnknownId),
        [] => Err(match rows.iter().find(|row| are_alike(&row.name, &student.name)) {
            Some(row) => NoMatch::OnlyAlike(row.label()),
            None => NoMatch::UnknownName,
        }),
        ref several => Err(NoMatch::SeveralRows(several.len())),
    }
}

/// Whether a row that was found by her id has a name that is plainly not hers, as for a group.
pub fn has_other_name(student: &Student, row: &Row) -> bool {
    let is_only_an_id = student.id.as_ref() == Some(&student.name);
    !is_only_an_id && !Spellings::of(student).fit(row) && !names_agree(student, row)
}

/// The ways in which a row may spell a student's name.
struct Spellings {
    key: String,
    /// `Adams, Ann` says which name is which, and `Adams Ann` does not.
    is_order_known: bool,
}

impl Spellings {
    fn of(student: &Student) -> Self {
        let key = key(&given_name_first(&student.name));
        Spellings { key, is_order_known: student.name.contains(',') }
    }

    fn fit(&self, row: &Row) -> bool {
        let [given_first, family_first] = &row.name_keys;
        let fits = self.key == *given_first || !self.is_order_known && self.key == *family_first;
        fits && !self.key.is_empty()
    }
}

/// They are alike, or can't be compared.
fn names_agree(student: &Student, row: &Row) -> bool {
    // In anonymous marking Moodle names everyone `Participant`, and a row by its id.
    let is_anonymous = row.name.is_empty() || key(&student.name) == "participant";
    let cant_be_compared =
        student.is_name_garbled && !row.name.contains(|c: char| c.is_ascii_alphabetic());
    is_anonymous || cant_be_compared || are_alike(&student.name, &row.name)
}
