//! A file's lines, read within the limits and sorted into titles, header, rows and remarks.

use std::ops::RangeInclusive;

use super::line_kinds::{Kind, find_rows, kind_of, of_kind};
use super::separator_guess;
use crate::formats::error::{Note, ParseError, ReadError};
use crate::formats::filler::FillerCount;
use crate::formats::line::Line;
use crate::formats::lines::Lines;
use crate::formats::overrides::Overrides;
use crate::formats::titles::{Skipped, no_maze};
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
