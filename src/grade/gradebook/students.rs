//! Who each row of a gradebook is about, and which row is a submission's.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::sheet::{SheetCell, SheetRow};
use crate::grade::class::CourseSite::{Blackboard, Canvas, Gradescope, Moodle};
use crate::grade::class::{CourseSite, Student};
use crate::support::text;

/// The columns that say who a row is about are among the first few.
const MOST_COLUMNS_TRIED: usize = 10;
/// The headings of the ids that each site's download has. Gradescope's is the school's own number
/// for the student. D2L's exports don't hold that site's id.
const ID_HEADINGS: [(CourseSite, &[&str]); 4] = [
    (Moodle, &["identifier"]),
    (Canvas, &["id"]),
    (Blackboard, &["username"]),
    (Gradescope, &["sid", "sisuserid", "studentid", "orgdefinedid", "idnumber"]),
];

/// The columns that say who a row is about.
#[derive(Clone, Copy)]
pub struct StudentColumns {
    name: Option<NameColumns>,
    /// In the order of `ID_HEADINGS`.
    ids: [Option<usize>; 4],
    email: Option<usize>,
    group: Option<usize>,
}

#[derive(Clone, Copy)]
struct NameColumns {
    /// The whole name, if there is no column for the family name.
    given: usize,
    family: Option<usize>,
}

impl StudentColumns {
    /// English headings are known. In any other language, a column is known by holding the ids or
    /// the names of at least half the class. `None` if no column can match a student.
    pub fn find(headings: &[SheetCell], rows: &[SheetRow], class: &[&Student]) -> Option<Self> {
        let mut columns = StudentColumns::by_heading(headings);
        let tried = 0..headings.len().min(MOST_COLUMNS_TRIED);
        columns.name = NameColumns::find(columns.name, tried.clone(), rows, class);
        let site = class.iter().find_map(|student| student.site);
        let Some(index) = site.and_then(id_index) else { return columns.name.map(|_| columns) };
        let ids: HashSet<String> =
            class.iter().flat_map(|it| &it.id).map(|id| id_key(id)).collect();
        let is_an_id = |cell: &&str| {
            let id = if site == Some(Moodle) { participant(cell).1 } else { cell };
            is_unlike_a_score(cell) && ids.contains(&id_key(id))
        };
        let count =
            |column| rows.iter().map(|row| cell(row, Some(column))).filter(is_an_id).count();
        columns.ids[index] = columns.ids[index]
            .or_else(|| tried.into_iter().find(|&at| 2 * count(at) >= ids.len().max(1)));
        (columns.ids[index].is_some() || columns.name.is_some()).then_some(columns)
    }

    pub fn by_heading(headings: &[SheetCell]) -> Self {
        let keys: Vec<String> = headings.iter().map(|heading| key(&heading.text)).collect();
        let find =
            |names: &[&str]| names.iter().find_map(|name| keys.iter().position(|key| key == name));
        let full = find(&["student", "fullname", "studentname", "name"]);
        let family = find(&["lastname", "surname", "familyname"]).filter(|_| full.is_none());
        let given = full.or(family.and(find(&["firstname", "givenname"])));
        StudentColumns {
            name: given.map(|given| NameColumns { given, family }),
            ids: ID_HEADINGS.map(|(_, headings)| find(headings)),
            email: find(&["email", "emailaddress", "sisloginid"]),
            group: find(&["group"]),
        }
    }

    pub fn has_any(&self) -> bool {
        self.name.is_some()
            || [Moodle, Canvas, Blackboard].iter().any(|&it| self.id_on(it).is_some())
    }

    pub fn contains(&self, column: usize) -> bool {
        let names = [self.name.map(|it| it.given), self.name.and_then(|it| it.family)];
        [&names[..], &self.ids, &[self.email, self.group]].concat().contains(&Some(column))
    }

    fn id_on(&self, site: CourseSite) -> Option<usize> {
        self.ids[id_index(site)?]
    }
}

fn id_index(site: CourseSite) -> Option<usize> {
    ID_HEADINGS.iter().position(|(known, _)| *known == site)
}

/// `20` in a cell may be a score, and so is no sign of a student with that id.
fn is_unlike_a_score(cell: &str) -> bool {
    cell.len() > 3 || cell.contains(char::is_alphabetic)
}

impl NameColumns {
    /// `headed` are those with English headings. They are enough if they give some student's whole
    /// name; in German, `Name` may head only the family names.
    fn find(
        headed: Option<Self>,
        tried: Range<usize>,
        rows: &[SheetRow],
        class: &[&Student],
    ) -> Option<Self> {
        let named = class.iter().filter(|it| it.id.as_ref() != Some(&it.name));
        let names: HashSet<String> = named.map(|it| key(&given_name_first(&it.name))).collect();
        let is_a_name = |name: &String| is_unlike_a_score(name) && names.contains(&key(name));
        let count = |columns: &Self, order: usize| {
            rows.iter().filter(|row| is_a_name(&columns.both_orders(row)[order])).count()
        };
        if headed.is_some_and(|headed| count(&headed, 0) + count(&headed, 1) > 0) {
            return headed;
        }
        let families = [None].into_iter().chain(tried.clone().map(Some));
        let all =
            families.flat_map(|family| tried.clone().map(move |given| Self { given, family }));
        // A headed name may be completed, but not replaced: another column may name a partner.
        let completes = |one: &Self, headed: Self| {
            headed.family.is_none()
                && one.family.is_some_and(|it| [it, one.given].contains(&headed.given))
        };
        let all = all.filter(|one| headed.is_none_or(|headed| completes(one, headed)));
        let best = all.min_by_key(|columns| Reverse(count(columns, 0)));
        best.filter(|best| 2 * count(best, 0) >= names.len().max(1)).or(headed)
    }

    fn name(&self, row: &[SheetCell]) -> String {
        format!("{} {}", cell(row, Some(self.given)), cell(row, self.family)).trim().to_owned()
    }

    /// `Ann Adams`, and `Adams Ann` if the gradebook tells the two names apart.
    fn both_orders(&self, row: &[SheetCell]) -> [String; 2] {
        let family_first = format!("{} {}", cell(row, self.family), cell(row, Some(self.given)));
        [given_name_first(&self.name(row)), family_first.trim().to_owned()]
    }
}

fn cell(row: &[SheetCell], column: Option<usize>) -> &str {
    column.and_then(|at| row.get(at)).map_or("", |cell| &cell.text)
}

pub struct StudentRow {
    pub cells: SheetRow,
    /// Empty if the gradebook has no names.
    name: String,
    /// The name in both orders.
    spellings: [Spelling; 2],
    columns: StudentColumns,
}

impl StudentRow {
    pub fn new(cells: SheetRow, columns: &StudentColumns) -> Self {
        let name = columns.name.map(|it| it.name(&cells)).unwrap_or_default();
        let orders = columns.name.map(|it| it.both_orders(&cells)).unwrap_or_default();
        let spellings = orders.map(|name| Spelling::of(&name));
        StudentRow { cells, name, spellings, columns: *columns }
    }

    fn cell(&self, column: Option<usize>) -> &str {
        cell(&self.cells, column)
    }

    /// The id that a site's download would have for this row.
    pub fn id_on(&self, site: CourseSite) -> Option<&str> {
        let cell = self.cell(self.columns.id_on(site));
        let id = match site {
            Canvas => whole_number(cell),
            Moodle => participant(cell).1,
            _ => cell,
        };
        Some(id).filter(|id| !id.is_empty())
    }

    /// `None` if the row or the student has no id to compare.
    fn has_id_of(&self, student: &Student) -> Option<bool> {
        let mut ids = student.id.iter().chain(&student.other_ids);
        let email = self.cell(self.columns.email);
        if student.site == Some(Gradescope) && ids.clone().any(|id| id.eq_ignore_ascii_case(email))
        {
            return Some(true);
        }
        let own = id_key(student.id.as_ref().and(self.id_on(student.site?))?);
        Some(ids.any(|id| id_key(id) == own))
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
        text::name(match ID_HEADINGS.iter().find_map(|&(site, _)| self.id_on(site)) {
            Some(id) if self.name.is_empty() => id.to_owned(),
            Some(id) => format!("{} ({id})", self.name),
            None => self.name.clone(),
        })
    }
}

/// The word and the number of Moodle's `Participant 2001` or `Teilnehmer/in2001`.
fn participant(cell: &str) -> (&str, &str) {
    let cell = whole_number(cell);
    cell.split_at(cell.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}

/// A spreadsheet may have saved 1001 as `1001.0`.
fn whole_number(cell: &str) -> &str {
    cell.trim_end_matches('0').strip_suffix('.').unwrap_or(cell)
}

/// A spreadsheet drops the zeros of `007`, and D2L writes `#007`.
fn id_key(id: &str) -> String {
    let id = id.trim_start_matches('#');
    whole_number(id).parse::<u64>().map_or(id.to_lowercase(), |number| number.to_string())
}

/// For each student, in order, the index of a row that fits nobody else, or why there is none.
pub fn rows_of(students: &[&Student], rows: &[StudentRow]) -> Vec<Result<usize, String>> {
    let found: Vec<_> = students.iter().map(|student| row_of(student, rows)).collect();
    let mut claims = vec![0; rows.len()];
    found.iter().flatten().for_each(|&row| claims[row] += 1);
    let unless_shared = |row: usize| match claims[row] {
        1 => Ok(row),
        _ => Err(format!("another submission fits the row of {} too", rows[row].label())),
    };
    found.into_iter().map(|row| row.and_then(unless_shared)).collect()
}

fn row_of(student: &Student, rows: &[StudentRow]) -> Result<usize, String> {
    let those = |fits: &dyn Fn(&StudentRow) -> bool| -> Vec<usize> {
        (0..rows.len()).filter(|&at| fits(&rows[at])).collect()
    };
    let is_in_that_group = |row: &StudentRow| {
        let group = row.cell(row.columns.group);
        !group.is_empty() && key(group) == key(&student.name)
    };
    if student.site == Some(Moodle) && rows.iter().any(is_in_that_group) {
        return Err("it is a group's work".into());
    }
    match those(&|row| row.has_id_of(student) == Some(true))[..] {
        [at] if student.is_id_doubtful && has_other_name(student, &rows[at]) => {
            let other = format!("the row with that number is {}", rows[at].label());
            return Err(format!("{other}, so this may be a group's work"));
        }
        [at] => return Ok(at),
        [] => {}
        ref several => return Err(format!("{} rows fit", several.len())),
    }
    let name = Spelling::of(&given_name_first(&student.name));
    let those_that = |fit: fn(&Spelling, &Spelling) -> bool| {
        those(&|row| spellings_for(student, row).iter().any(|spelling| fit(spelling, &name)))
    };
    let same = those_that(Spelling::is_same);
    let namesakes = if same.is_empty() { those_that(Spelling::may_be) } else { same };
    match namesakes[..] {
        // With another id, a row of that name is another person's.
        [at] if rows[at].has_id_of(student).is_none() => Ok(at),
        _ if rows.iter().any(|row| row.has_id_of(student).is_some()) => {
            Err("no row has that id".into())
        }
        [] => Err(match rows.iter().find(|row| are_alike(&row.name, &student.name)) {
            Some(row) => format!("no row has just that name; the nearest is {}", row.label()),
            None => "no row has that name".into(),
        }),
        ref several => Err(format!("{} rows fit", several.len())),
    }
}

/// Whether a row that was found by the student's id has plainly another name, as for a group.
pub fn has_other_name(student: &Student, row: &StudentRow) -> bool {
    let is_only_an_id = student.id.as_ref() == Some(&student.name);
    let name = Spelling::of(&given_name_first(&student.name));
    let has_same_name = spellings_for(student, row).iter().any(|it| it.may_be(&name));
    // In anonymous marking Moodle names everyone `Participant`, in the site's language.
    let word = key(participant(row.cell(row.columns.id_on(Moodle))).0);
    let is_anonymous =
        row.name.is_empty() || ["participant", &word].contains(&&*key(&student.name));
    let is_unreadable =
        student.is_name_garbled && !row.name.contains(|c: char| c.is_ascii_alphabetic());
    let can_be_compared = !is_only_an_id && !is_anonymous && !is_unreadable;
    can_be_compared && !has_same_name && !are_alike(&student.name, &row.name)
}

/// `Adams Ann` may be in either order; `Adams, Ann` says which name is which.
fn spellings_for<'a>(student: &Student, row: &'a StudentRow) -> &'a [Spelling] {
    &row.spellings[..if student.name.contains(',') { 1 } else { 2 }]
}

/// A name's `key`, and the places in it where words begin.
struct Spelling {
    key: String,
    /// After a space or other punctuation, but not an apostrophe.
    spaces: HashSet<usize>,
    /// `None` if the name is all in one case, which says nothing of its words.
    capitals: Option<HashSet<usize>>,
}

impl Spelling {
    fn of(name: &str) -> Self {
        let (name, whole) = (name.replace(['\'', '’'], ""), key(name));
        let places = |is_sought: fn(char) -> bool| -> HashSet<usize> {
            let places = name.match_indices(is_sought).map(|(at, _)| key(&name[..at]).len());
            places.filter(|&at| at > 0 && at < whole.len()).collect()
        };
        let has_both_cases = name.contains(char::is_lowercase) && name.contains(char::is_uppercase);
        let spaces = places(|c| !c.is_alphanumeric() && !is_combining_mark(c));
        let capitals = has_both_cases.then(|| places(char::is_uppercase));
        Spelling { key: whole, spaces, capitals }
    }

    fn is_same(&self, other: &Self) -> bool {
        self.may_be(other) && self.spaces == other.spaces
    }

    /// `lina` and `LiNa` may be `Li Na` run together, but `Lina` and `Lin A` are other names.
    fn may_be(&self, other: &Self) -> bool {
        let has_words_of = |one: &Self, other: &Self| match &one.capitals {
            Some(capitals) => other.spaces.is_subset(&(&one.spaces | capitals)),
            None => other.spaces.is_subset(&one.spaces) || one.spaces.is_subset(&other.spaces),
        };
        let has_same_letters = !self.key.is_empty() && self.key == other.key;
        has_same_letters && has_words_of(self, other) && has_words_of(other, self)
    }
}

/// A name's letters and digits in lower case. An accent counts, however it is encoded.
pub fn key(name: &str) -> String {
    let is_kept = |&c: &char| c.is_alphanumeric() || is_combining_mark(c);
    name.to_lowercase().nfc().filter(is_kept).collect()
}

/// `Ann Adams` for `Adams, Ann`. `Bo Baker, Jr.` is in that order already.
fn given_name_first(name: &str) -> String {
    match name.rsplit_once(',') {
        Some((family, given)) if !["jr", "sr", "ii", "iii"].contains(&&*key(given)) => {
            format!("{} {}", given.trim(), family.trim())
        }
        _ => name.to_owned(),
    }
}

/// Whether two names may be one person's: one has all the words of the other, whatever their order
/// and accents. That confirms an id, and is never enough without one.
fn are_alike(one: &str, other: &str) -> bool {
    let without_accents = |word: &str| word.nfd().filter(|&c| !is_combining_mark(c)).collect();
    let only_ascii = |word: &str| word.replace(|c: char| !c.is_ascii(), "");
    share_words(one, other, without_accents) || share_words(one, other, only_ascii)
}

fn share_words(one: &str, other: &str, simplify: impl Fn(&str) -> String) -> bool {
    let words = |name: &str| -> Vec<String> {
        let words = name.split(|c: char| c.is_whitespace() || "_,-".contains(c));
        words.map(|word| simplify(&key(word))).filter(|word| !word.is_empty()).collect()
    };
    let (one, other) = (words(one), words(other));
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    // One word is too little: a group may be called `Adams`.
    let is_long_enough = short.len() >= 2 || short.len() == 1 && long.len() == 1;
    is_long_enough && short.iter().all(|word| long.contains(word))
}
