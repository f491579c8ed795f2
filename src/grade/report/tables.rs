//! A class as a table with a row for each submission: in the terminal, and as CSV.

use std::cmp::Reverse;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::grade::results::Graded;
use crate::grade::score::Scoring;
use crate::lab::Mistake;
use crate::support::text::{self, count};
use crate::view::colour::{BAD, ColourMode, GOOD};

/// A line for each submission, then how many made each mistake.
pub fn write_text(
    class: &[Graded],
    scoring: Scoring,
    colours: ColourMode,
    out: &mut dyn Write,
) -> io::Result<()> {
    let names: Vec<String> = class.iter().map(name).collect();
    let width = names.iter().map(|name| name.width()).fold("submission".len(), usize::max);
    let score_cell =
        |text: &str| if scoring.is_asked_for { format!("{text:>8}") } else { String::new() };
    writeln!(out, "{:width$}{}   passed  routes  diagnosis", "submission", score_cell("score"))?;
    for (graded, name) in class.iter().zip(&names) {
        // `format!` pads by characters, not by the columns that they take on a terminal.
        let padding = " ".repeat(width - name.width());
        let style = colours.style(if graded.passes() { GOOD } else { BAD });
        let [score, passed, routes] = match scoring.score(graded) {
            Some(score) => [
                score.to_string(),
                format!("{}/{}", graded.passed(), graded.mazes.len()),
                graded.routes().to_string(),
            ],
            None => ["-"; 3].map(String::from),
        };
        let labels: String =
            graded.mistakes().iter().map(|mistake| format!("[{mistake}] ")).collect();
        let (score, sentence) = (score_cell(&score), graded.sentence().unwrap_or_default());
        let numbers = format!("{score}  {style}{passed:>7}{style:#}  {routes:>6}");
        let line = format!("{name}{padding}{numbers}  {labels}{sentence}");
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out, "\n{}.", summary(class))?;
    let write = |Tally { category, students }| writeln!(out, "{:4}  {category}", students.len());
    tallies(class).into_iter().try_for_each(write)?;
    let mut notes = class.iter().filter_map(|graded| Some((name(graded), graded.note.as_ref()?)));
    notes.try_for_each(|(name, note)| writeln!(out, "Note on {name}: {note}"))
}

pub fn summary(class: &[Graded]) -> String {
    let perfect = class.iter().filter(|graded| graded.passes()).count();
    format!("{perfect} of {} passed every maze", count(class.len(), "submission"))
}

fn name(graded: &Graded) -> String {
    graded.submission.label() + if graded.submission.student.is_late { ", late" } else { "" }
}

/// What a submission that failed is counted under.
#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum Category {
    #[strum(to_string = "{0}")]
    Named(Mistake),
    /// How it failed, if no mistake has a name.
    #[strum(to_string = "{0}")]
    Unnamed(&'static str),
}

impl Category {
    pub fn all_of(graded: &Graded) -> Vec<Category> {
        let (mistakes, attempts) = (graded.mistakes(), || graded.failures().map(|it| &it.attempt));
        let why = if !graded.has_score() {
            "could not be opened"
        } else if graded.build_failure().is_some() {
            "build"
        } else if graded.passes() || !mistakes.is_empty() {
            return mistakes.into_iter().map(Category::Named).collect();
        } else if attempts().any(|attempt| attempt.has_crashed()) {
            "crash"
        } else if attempts().any(|attempt| attempt.exit.was_stopped()) {
            "timeout"
        } else {
            "wrong answer"
        };
        vec![Category::Unnamed(why)]
    }
}

pub struct Tally {
    pub category: Category,
    /// Indices into the class.
    pub students: Vec<usize>,
}

/// Who has each category, the commonest first.
pub fn tallies(class: &[Graded]) -> Vec<Tally> {
    let mut tallies: Vec<Tally> = Vec::new();
    for (index, graded) in class.iter().enumerate() {
        for category in Category::all_of(graded) {
            match tallies.iter_mut().find(|tally| tally.category == category) {
                Some(tally) => tally.students.push(index),
                None => tallies.push(Tally { category, students: vec![index] }),
            }
        }
    }
    tallies.sort_by_key(|tally| (Reverse(tally.students.len()), tally.category.to_string()));
    tallies
}

pub fn write_csv(class: &[Graded], out: &mut dyn Write) -> io::Result<()> {
    let row = |graded: &Graded| {
        [
            as_text(&text::name(&graded.submission.name)),
            graded.passed().to_string(),
            graded.routes().to_string(),
            graded.mazes.len().to_string(),
            as_text(&graded.sentence().unwrap_or_default()),
        ]
    };
    write_rows(["name", "passed", "routes", "total", "diagnosis"], class.iter().map(row), out)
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
            as_text(&graded.sentence().unwrap_or_default()),
        ]
    };
    // Without a byte-order mark, Excel misreads accents.
    write!(out, "\u{feff}")?;
    let headings = ["student", "id", "late", "score", "points", "passed", "total", "diagnosis"];
    write_rows(headings, class.iter().map(row), out)
}

fn write_rows<const COLUMNS: usize>(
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
