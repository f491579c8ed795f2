//! Sorting a file's lines into titles, header, rows and remarks.

use std::ops::RangeInclusive;

use super::separator_guess;
use crate::formats::error::{Note, ParseError, ReadError};
use crate::formats::filler::FillerCount;
use crate::formats::lines::{Line, Lines};
use crate::formats::overrides::Overrides;
use crate::formats::titles::{Rows, Skipped, is_title, no_maze};
use crate::grid::{MAX_SIDE, Size, TooLarge};
use crate::support::memory::{self, TryPush};

/// This many lines may still turn out to be a header, so they don't count against the limits.
const MOST_HEADER_LINES: usize = 8;

pub struct Sections {
    /// Every line of the file, without its trailing spaces.
    pub lines: Vec<Line>,
    kinds: Vec<Kind>,
    /// The indexes of the grid's lines. The first and the last are not empty.
    pub rows: RangeInclusive<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Empty,
    /// Or a remark.
    Title,
    Header,
    Row,
}

impl Sections {
    /// `is_row` says which lines are known to be rows, whatever they look like.
    pub fn read(
        input: &mut Lines,
        given: &Overrides,
        is_row: impl Fn(&Line) -> bool,
    ) -> Result<Self, ReadError> {
        let (lines, mut kinds) = read_within_limits(input, given, is_row)?;
        let Some(rows) = find_rows(&lines, &mut kinds, given) else {
            return Err(no_maze(lines.iter().find(|line| !line.is_blank())).into());
        };
        // Guessing the layout takes two lists of the rows.
        memory::require_room(2 * size_of::<&str>() * lines.len())?;
        Ok(Sections { lines, kinds, rows })
    }

    /// Empty lines between blocks of equal height part several mazes, or the levels of one.
    pub fn refuse_several_grids(&self) -> Result<(), ParseError> {
        let is_empty = |line: &Line| line.text.is_empty() && line.trimmed == 0;
        let mut blocks = self.row_lines().split(is_empty).filter(|block| !block.is_empty());
        let (Some(first @ [top, _, .., bottom]), Some(second)) = (blocks.next(), blocks.next())
        else {
            return Ok(());
        };
        if second.len() != first.len() || blocks.any(|block| block.len() != first.len()) {
            return Ok(());
        }
        let hint = format!(
            "choose one, such as --lines {}-{}; or if this is all one maze, remove the empty line",
            top.number, bottom.number
        );
        Err(ParseError::new("here a second grid seems to begin", hint).at(second[0].beginning()))
    }

    pub fn row_lines(&self) -> &[Line] {
        &self.lines[self.rows.clone()]
    }

    /// The rows that are not empty.
    pub fn row_texts(&self) -> Vec<&str> {
        let texts = self.row_lines().iter().map(|line| line.text.as_str());
        texts.filter(|text| !text.is_empty()).collect()
    }

    fn above(&self) -> impl Iterator<Item = (&Line, &Kind)> + Clone {
        self.lines.iter().zip(&self.kinds).take(*self.rows.start())
    }

    fn below(&self) -> impl Iterator<Item = (&Line, &Kind)> + Clone {
        self.lines.iter().zip(&self.kinds).skip(self.rows.end() + 1)
    }

    /// The lines of numbers above the rows, and those below them that come before any remark.
    pub fn header(&self) -> impl Iterator<Item = &Line> + Clone {
        let below = self.below().take_while(|(_, kind)| **kind != Kind::Title);
        of_kind(self.above().chain(below), Kind::Header)
    }

    pub fn row_after_remark(&self) -> Option<&Line> {
        of_kind(self.below(), Kind::Row).next()
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut skipped = Skipped::default();
        of_kind(self.above(), Kind::Title).for_each(|line| skipped.add_title(line));
        of_kind(self.below(), Kind::Title).for_each(|line| skipped.add_remark(line));
        let with_option = |note: Note| {
            Note::new(note.line, format!("{}; --lines says which lines to read", note.text))
        };
        skipped.into_notes().into_iter().map(with_option).collect()
    }

    pub fn has_same_rows_with(&self, options: &Overrides) -> bool {
        let mut kinds = Vec::new();
        for line in &self.lines {
            kinds.push(kind_of(line, kinds.last() == Some(&Kind::Title), options));
        }
        options.lines.is_some()
            || find_rows(&self.lines, &mut kinds, options).as_ref() == Some(&self.rows)
    }
}

fn find_rows(
    lines: &[Line],
    kinds: &mut [Kind],
    given: &Overrides,
) -> Option<RangeInclusive<usize>> {
    if given.lines.is_none() {
        mark_terrain_as_rows(lines, kinds, given);
        mark_header(lines, kinds);
    }
    // A spreadsheet's empty row, `,,,`, may come above a title.
    let has_cells =
        |&index: &usize| kinds[index] == Kind::Row && lines[index].words().next().is_some();
    let above = (0..kinds.len()).find(has_cells).unwrap_or(0);
    let below_titles = kinds[..above].iter().rposition(|&kind| kind == Kind::Title).unwrap_or(0);
    let first = (below_titles..kinds.len()).find(|&index| kinds[index] == Kind::Row)?;
    let above_remark = (first..kinds.len()).take_while(|&index| kinds[index] != Kind::Title);
    Some(first..=above_remark.filter(|&index| kinds[index] == Kind::Row).last()?)
}

fn of_kind<'a, 'b>(
    lines: impl Iterator<Item = (&'a Line, &'b Kind)> + Clone,
    wanted: Kind,
) -> impl Iterator<Item = &'a Line> + Clone {
    lines.filter(move |(_, kind)| **kind == wanted).map(|(line, _)| line)
}

fn read_within_limits(
    input: &mut Lines,
    given: &Overrides,
    is_row: impl Fn(&Line) -> bool,
) -> Result<(Vec<Line>, Vec<Kind>), ReadError> {
    let (mut lines, mut kinds) = (Vec::<Line>::new(), Vec::new());
    let mut filler = FillerCount::default();
    let mut least_size = LeastSize::default();
    let (mut has_begun, mut has_ended) = (false, false);
    while let Some(mut line) = input.next()? {
        let follows_title = kinds.last() == Some(&Kind::Title);
        let is_known = !line.is_blank() && is_row(&line);
        let kind = if is_known { Kind::Row } else { kind_of(&line, follows_title, given) };
        let length = line.text.trim_end().len();
        has_begun = has_begun
            || kind == Kind::Row && !line.words().flat_map(str::bytes).all(|b| b.is_ascii_digit());
        let is_as_long = has_begun && lines.last().is_some_and(|last| last.text.len() == length);
        let may_be_row = kind == Kind::Row || kind == Kind::Title && is_as_long;
        has_ended |= has_begun && kind == Kind::Title && !may_be_row && !given.names_everything();
        if may_be_row && !has_ended {
            filler.reset();
            filler.add(line.text.len() - length, &line)?;
            let fits = least_size.add_row(&line, lines.len());
            fits.map_err(|limit| ParseError::from(limit).at(line.beginning()))?;
        } else {
            filler.add_line(&line)?;
        }
        line.trim_end();
        lines.try_push(line)?;
        kinds.try_push(kind)?;
    }
    Ok((lines, kinds))
}

/// The least size that the rows so far could have, whatever their separator turns out to be.
#[derive(Default)]
struct LeastSize {
    rows: usize,
    columns: usize,
    longest_text: usize,
}

impl LeastSize {
    fn add_row(&mut self, row: &Line, earlier_lines: usize) -> Result<(), TooLarge> {
        // Even with every second line empty and a million characters of titles, that is too many.
        if row.is_cut || earlier_lines > 3 * MAX_SIDE {
            return Err(TooLarge);
        }
        self.rows += 1;
        // Measuring every row would take longer than reading it, and a few give the same bound.
        if row.text.len() > self.longest_text || self.rows.is_multiple_of(64) {
            self.longest_text = self.longest_text.max(row.text.len());
            self.columns = self.columns.max(separator_guess::fewest_cells(row.text.trim()));
        }
        let rows = self.rows.saturating_sub(MOST_HEADER_LINES);
        Size { rows, columns: self.columns }.within_limits().map(drop)
    }
}

fn kind_of(line: &Line, follows_title: bool, given: &Overrides) -> Kind {
    let is_underline = |c| c == '=' && !given.names_as_wall(c);
    if line.is_blank() {
        Kind::Empty
    } else if follows_title && line.text.trim().chars().all(is_underline)
        || is_title(&line.text, Rows::Text(given)) && !is_numbers(line)
    {
        Kind::Title
    } else {
        Kind::Row
    }
}

fn is_numbers(line: &Line) -> bool {
    line.words().next().is_some() && line.words().flat_map(str::bytes).all(|b| b.is_ascii_digit())
}

/// A row with many kinds of floor looks like a title. It is a row if it is as wide as the others
/// and lies between two rows; or if it holds a wall, and the user has named wall, start and goal.
fn mark_terrain_as_rows(lines: &[Line], kinds: &mut [Kind], given: &Overrides) {
    if !kinds.contains(&Kind::Title) {
        return;
    }
    let has_wall =
        |line: &&Line| given.names_everything() && line.text.contains(|c| given.names_as_wall(c));
    let all = |kind| of_kind(lines.iter().zip(&*kinds), kind);
    let typical = middle(all(Kind::Row).filter(has_wall))
        .or_else(|| middle(all(Kind::Title).filter(has_wall)))
        .or_else(|| middle(all(Kind::Row)));
    let Some(width) = typical.map(Line::width) else { return };
    let is_surely_a_row = |&index: &usize| {
        let line = &lines[index];
        line.width() == width && (kinds[index] == Kind::Row || has_wall(&line)) && !is_numbers(line)
    };
    let Some(first) = (0..lines.len()).find(is_surely_a_row) else { return };
    let last = (0..lines.len()).rfind(is_surely_a_row).unwrap_or(first);
    for index in (first..=last).filter(|&index| lines[index].width() == width) {
        kinds[index] = Kind::Row;
    }
}

/// Lines of numbers above the rows are a header, and so are those below them. But if the rows are
/// digits too, a header must be above them and look different.
fn mark_header(lines: &[Line], kinds: &mut [Kind]) {
    let Some(row) = middle(of_kind(lines.iter().zip(&*kinds), Kind::Row)) else { return };
    let symbols = || row.words().flat_map(str::chars);
    let rows_are_digits = 2 * symbols().filter(char::is_ascii_digit).count() >= symbols().count();
    let mut mark_until_a_row = |index: usize| {
        let line = &lines[index];
        if kinds[index] == Kind::Row && is_numbers(line) && (!rows_are_digits || differs(line, row))
        {
            kinds[index] = Kind::Header;
        }
        kinds[index] != Kind::Row
    };
    (0..lines.len()).all(&mut mark_until_a_row);
    if !rows_are_digits {
        (0..lines.len()).rev().all(mark_until_a_row);
    }
}

/// Whether a line of numbers is too short to be a row like this one, or is two numbers above one.
fn differs(numbers: &Line, row: &Line) -> bool {
    let words = numbers.words().count();
    let has_larger_digit = numbers.text.contains(|digit| matches!(digit, '2'..='9'));
    let is_shorter = numbers.text.trim().chars().count() < row.text.trim().chars().count();
    let has_as_many_cells = words > 2 && words == row.words().count();
    is_shorter && !has_as_many_cells && (words <= 2 || has_larger_digit)
        || words == 2 && row.words().count() == 1 && has_larger_digit
}

fn middle<T>(mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
    items.nth(items.clone().count() / 2)
}
