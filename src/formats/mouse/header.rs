//! The mouse lab's header: rows, columns, her row, column and heading, the exit's row and column.

use clap::ValueEnum;

use crate::formats::error::{ParseError, ReadError, SourceLocation, check_size};
use crate::formats::filler::FillerCount;
use crate::formats::line::Line;
use crate::formats::lines::Lines;
use crate::formats::overrides::Overrides;
use crate::formats::titles::{Rows, Skipped, is_title, no_maze};
use crate::grid::{Direction, Pose, Position, Size};
use crate::support::text::quoted;

const FIELDS: [&str; 7] = [
    "the number of rows",
    "the number of columns",
    "the mouse's row",
    "the mouse's column",
    "the mouse's heading",
    "the exit's row",
    "the exit's column",
];
const HEADING: usize = 4;
const FORM: &str = "a header is rows, columns, the mouse's row, column and heading, and the \
                    exit's row and column, as in `5 7 3 3 east 0 1`";

pub struct Header {
    pub size: Size,
    pub start: Pose,
    pub exit: Position,
    pub size_location: SourceLocation,
    pub start_location: SourceLocation,
    pub exit_location: SourceLocation,
}

struct Field {
    text: String,
    location: SourceLocation,
}

/// Whether these lines begin, after any titles, with a header. It may have a mistake in it.
pub fn begins_with_header(sample: &[Line], overrides: &Overrides) -> bool {
    let from_header = sample.iter().skip_while(|line| is_above_header(line));
    let words: Vec<&str> = from_header.flat_map(Line::words).take(FIELDS.len()).collect();
    let numbers = words.iter().take_while(|word| is_number(word)).count();
    let Some((word, rest)) = words[numbers..].split_first() else { return false };
    if heading_named(word).is_some() {
        return numbers > 0;
    }
    // A row of digits with a letter in it has the same shape, but its digits are 0 and 1, or costs.
    let begins_with_a_size = words.iter().take(2).any(|word| !matches!(*word, "0" | "1" | "-1"));
    let ends_with_an_exit = rest.len() == 2 && rest.iter().all(|word| is_number(word));
    numbers == HEADING && ends_with_an_exit && begins_with_a_size && overrides.costs.is_empty()
}

fn is_above_header(line: &Line) -> bool {
    let mut words = line.words();
    let numbers = words.clone().take_while(|word| is_number(word)).count();
    let begins_header = numbers >= HEADING
        || numbers > 0 && words.nth(numbers).is_none_or(|word| heading_named(word).is_some());
    !begins_header && is_title(&line.text, Rows::Mouse)
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn heading_named(word: &str) -> Option<Direction> {
    Direction::from_str(word, true).ok()
}

impl Header {
    pub fn read(lines: &mut Lines, skipped: &mut Skipped) -> Result<Self, ReadError> {
        let fields = read_fields(lines, skipped)?;
        let number = |index: usize| fields[index].number(FIELDS[index]);
        let size = Size { rows: number(0)?, columns: number(1)? };
        let size_location = fields[0].location.clone();
        if size.cells() == 0 {
            let cause = format!("a maze of {size} has no cells");
            return Err(ParseError::new(cause, FORM).at(size_location).into());
        }
        let size = check_size(size, || size_location.clone())?;
        let start = Position { row: number(2)?, column: number(3)? };
        Ok(Header {
            size,
            start: start.headed(fields[HEADING].heading()?),
            exit: Position { row: number(5)?, column: number(6)? },
            size_location,
            start_location: fields[2].location.clone(),
            exit_location: fields[5].location.clone(),
        })
    }
}

/// Gives exactly seven fields, with a number wherever one belongs.
fn read_fields(lines: &mut Lines, skipped: &mut Skipped) -> Result<Vec<Field>, ReadError> {
    let mut fields: Vec<Field> = Vec::new();
    let mut filler = FillerCount::default();
    let mut first_title = None;
    while fields.len() < FIELDS.len() {
        let Some(line) = lines.next()? else {
            let Some(last) = fields.last() else {
                return Err(no_maze(first_title.as_ref()).into());
            };
            let cause = format!("the header ends without {}", FIELDS[fields.len()]);
            return Err(ParseError::new(cause, FORM).at(last.location.clone()).into());
        };
        filler.add_line(&line)?;
        if fields.is_empty() && is_above_header(&line) {
            skipped.add_title(&line);
            first_title = first_title.or((!line.is_blank()).then_some(line));
            continue;
        }
        for word in line.words() {
            let cause = match FIELDS.get(fields.len()) {
                None => format!("{} follows the header on its line", quoted(word)),
                Some(name) if fields.len() != HEADING && !is_number(word) => {
                    format!("{} stands where {name} belongs", quoted(word))
                }
                Some(_) => {
                    fields.push(Field { text: word.to_owned(), location: line.location_of(word) });
                    continue;
                }
            };
            return Err(ParseError::new(cause, FORM).at(line.location_of(word)).into());
        }
    }
    Ok(fields)
}

impl Field {
    /// A number too large for `usize` becomes `usize::MAX`, which is past every limit too.
    fn number(&self, name: &str) -> Result<usize, ParseError> {
        if self.text.starts_with('-') {
            let error =
                ParseError::new(format!("{name} is negative"), "rows and columns count from 0");
            return Err(error.at(self.location.clone()));
        }
        Ok(self.text.parse().unwrap_or(usize::MAX))
    }

    fn heading(&self) -> Result<Direction, ParseError> {
        heading_named(&self.text).ok_or_else(|| {
            let cause = format!("{} is not a heading", quoted(&self.text));
            ParseError::new(cause, "write north, east, south or west").at(self.location.clone())
        })
    }
}
