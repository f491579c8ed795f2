//! The mouse lab's format: a header, then a line for each row. `#` is wall, all else is floor.
//! The header is rows, columns, the mouse's row, column and heading, and the exit's row and column.
//!
//! ```text
//! 3 4 1 1 east 1 3
//! ####
//! #
//! ####
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;

use clap::ValueEnum;

pub use super::symbols::mouse::{CRUMB, FLOOR, WALL};

use super::error::{Note, ParseError, ReadError, SourceLocation, check_size};
use super::lines::{FileLine, LineReader};
use super::maze_file::MazeFile;
use super::options::{Format, Overrides};
use super::titles::Filler;
use super::{ends, symbols};
use crate::grid::{Cell, Direction, End, Maze, Misplaced, Position, Size};
use crate::support::memory::{self, OutOfMemory, TryPush};
use crate::support::text::{count, list, quoted};

const FIELDS: [&str; 7] = [
    "the number of rows",
    "the number of columns",
    "the mouse's row",
    "the mouse's column",
    "the mouse's heading",
    "the exit's row",
    "the exit's column",
];
/// Where each part of the header begins among the fields.
const SIZE: usize = 0;
const START: usize = 2;
const HEADING: usize = 4;
const EXIT: usize = 5;
const HEADER_HINT: &str = "a header is rows, columns, the mouse's row, column and heading, and the \
                    exit's row and column, as in `5 7 3 3 east 0 1`";

pub(super) fn read(lines: &mut LineReader, given: &Overrides) -> Result<MazeFile, ReadError> {
    let header = MouseHeader::read(lines)?;
    let Size { rows, columns } = header.size();
    let mut texts = Vec::new();
    for row in 0..rows {
        texts.try_push(header.next_row(lines, row)?)?;
    }
    let (walls, wall_note) = find_walls(&texts, given);
    let find = |symbol| cells_holding(symbol, &texts);
    let start = ends::start(given, find)?.unwrap_or(header.position(START));
    let heading = given.heading.unwrap_or(Direction::ALL[header.values[HEADING]]);
    let goals = ends::goals(given, find, [header.position(EXIT)])?;

    // Each line is freed once it is parsed, and the next row can use its memory.
    let mut cells = memory::with_capacity(rows)?;
    for line in texts {
        cells.push(parse_row(&line.text, &walls, columns)?);
    }
    let remark = header.skip_remarks(lines, if wall_note.is_some() { &walls } else { &[] })?;
    let maze = Maze::new(cells, start.headed(heading), goals)
        .map_err(|misplaced| header.misplaced_error(misplaced, given))?;
    let notes = [header.title, remark, wall_note].into_iter().flatten().collect();
    Ok(MazeFile::new(maze, Format::Mouse, describe(&walls), notes))
}

fn describe(walls: &[char]) -> String {
    if walls.is_empty() {
        return "no wall, floor anything".to_owned();
    }
    format!("wall {}, floor anything else", list(walls.iter().map(|c| quoted(&c.to_string()))))
}

fn cells_holding(symbol: &str, rows: &[FileLine]) -> impl Iterator<Item = Position> {
    rows.iter().enumerate().flat_map(move |(row, line)| {
        let matches = line.text.chars().enumerate().filter(|&(_, c)| symbol.chars().eq([c]));
        matches.map(move |(column, _)| Position { row, column })
    })
}

/// Whether these lines begin, after any titles, with a header. It may have a mistake in it.
pub(super) fn begins_with_header(sample: &[FileLine], given: &Overrides) -> bool {
    let from_header = sample.iter().skip_while(|line| is_above_header(line));
    let words: Vec<&str> = from_header.flat_map(FileLine::words).take(FIELDS.len()).collect();
    let numbers = words.iter().take_while(|word| is_number(word)).count();
    let Some((word, rest)) = words[numbers..].split_first() else { return false };
    if heading_named(word).is_some() {
        return numbers > 0;
    }
    // The word may be a misspelt heading. But a text maze's row `1 0 0 1 S 0 1` has the same shape.
    let begins_with_a_size = words.iter().take(2).any(|word| !matches!(*word, "0" | "1" | "-1"));
    let ends_with_an_exit = rest.len() == 2 && rest.iter().all(|word| is_number(word));
    numbers == HEADING && ends_with_an_exit && begins_with_a_size && given.costs.is_empty()
}

fn is_above_header(line: &FileLine) -> bool {
    let mut words = line.words();
    let numbers = words.clone().take_while(|word| is_number(word)).count();
    let begins_header = numbers >= HEADING
        || numbers > 0 && words.nth(numbers).is_none_or(|word| heading_named(word).is_some());
    !begins_header && !is_row(&line.text)
}

/// Any symbol may be floor, so a row is known by having a wall and no word.
fn is_row(text: &str) -> bool {
    text.contains(WALL) && text.split(|c: char| !c.is_alphabetic()).all(|word| word.len() <= 1)
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn heading_named(word: &str) -> Option<Direction> {
    Direction::from_str(word, true).ok()
}

#[derive(Default)]
struct MouseHeader {
    /// One of each for each of `FIELDS`. The heading's value is an index into `Direction::ALL`.
    values: Vec<usize>,
    locations: Vec<SourceLocation>,
    title: Option<Note>,
}

impl MouseHeader {
    fn read(lines: &mut LineReader) -> Result<Self, ReadError> {
        let (mut header, mut filler) = (MouseHeader::default(), Filler::default());
        while let Some(missing) = FIELDS.get(header.values.len()) {
            let Some(line) = lines.next()? else {
                let last = header.locations.pop().ok_or_else(|| lines.no_maze())?;
                let cause = format!("the header ends without {missing}");
                return Err(ParseError::new(cause, HEADER_HINT).at(last).into());
            };
            filler.add_line(&line)?;
            if header.values.is_empty() && is_above_header(&line) {
                filler.note_title(&line);
                continue;
            }
            for word in line.words() {
                let value = parse_field(header.values.len(), word);
                header.values.push(value.map_err(|error| error.at(line.location_of(word)))?);
                header.locations.push(line.location_of(word));
            }
        }
        let size = check_size(header.size(), || header.locations[SIZE].clone())?;
        if size.cells() == 0 {
            let cause = format!("a maze of {size} has no cells");
            return Err(header.error(SIZE, cause, HEADER_HINT).into());
        }
        Ok(MouseHeader { title: filler.title, ..header })
    }

    /// Refuses a row that is missing, or is wider than the header says.
    fn next_row(&self, lines: &mut LineReader, row: usize) -> Result<FileLine, ReadError> {
        let Some(mut line) = lines.next()? else {
            let rows = count(self.size().rows, "row");
            let cause = format!("the header says {rows}, but the file has {row}");
            let hint = "add the missing rows, or correct the header";
            return Err(self.error(SIZE, cause, hint).into());
        };
        let columns = self.size().columns;
        let end = line.text.char_indices().nth(columns).map_or(line.text.len(), |(byte, _)| byte);
        let excess = line.text[end..].trim_start();
        line.refuse_tab_before(if excess.is_empty() { end } else { line.text.len() })?;
        if !excess.is_empty() {
            let cause =
                format!("this row is longer than the header's {}", count(columns, "column"));
            let hint = "shorten the row, or correct the header: it gives rows first, then columns";
            return Err(ParseError::new(cause, hint).at(line.location_of(excess)).into());
        }
        Filler::default().add(line.text.len() - end, &line)?;
        line.text.truncate(end);
        Ok(line)
    }

    /// Gives the note on the first. `wall` is what the file has in place of `#`, if anything.
    fn skip_remarks(
        &self,
        lines: &mut LineReader,
        wall: &[char],
    ) -> Result<Option<Note>, ReadError> {
        let mut filler = Filler::default();
        while let Some(line) = lines.next()? {
            let text = line.text.replace(wall, &WALL.to_string());
            if filler.remark.is_none() && is_row(&text) {
                let rows = count(self.size().rows, "row");
                let cause = format!("the header says {rows}, but here is another");
                let hint = "correct the header, or remove a line: an empty one counts as a row too";
                return Err(ParseError::new(cause, hint).at(line.beginning()).into());
            }
            filler.add_line(&line)?;
            filler.note_remark(&line);
        }
        Ok(filler.remark)
    }

    /// Points at the header, unless an option put the start or goal there.
    fn misplaced_error(&self, misplaced: Misplaced, given: &Overrides) -> ParseError {
        let (subject, field) = match misplaced.end {
            End::Start if given.start.is_none() => ("the mouse starts", START),
            End::Goal if given.goals.is_empty() => ("the exit is", EXIT),
            End::Start | End::Goal => return misplaced.into(),
        };
        let Misplaced { position, size, .. } = misplaced;
        let problem = if size.contains(position) { "in a wall" } else { "off the grid" };
        let hint =
            format!("name a floor cell of the {size} maze: row first, then column, counted from 0");
        self.error(field, format!("{subject} {problem}, at {position}"), &hint)
    }

    fn size(&self) -> Size {
        Size { rows: self.values[SIZE], columns: self.values[SIZE + 1] }
    }

    fn position(&self, field: usize) -> Position {
        Position { row: self.values[field], column: self.values[field + 1] }
    }

    fn error(&self, field: usize, cause: String, hint: &str) -> ParseError {
        ParseError::new(cause, hint).at(self.locations[field].clone())
    }
}

/// A number too large for `usize` becomes `usize::MAX`, which is past every limit too.
fn parse_field(field: usize, word: &str) -> Result<usize, ParseError> {
    let shown = quoted(word);
    let (cause, hint) = match FIELDS.get(field) {
        None => (format!("{shown} follows the header on its line"), HEADER_HINT),
        Some(_) if field == HEADING => match heading_named(word) {
            Some(heading) => return Ok(heading as usize),
            None => (format!("{shown} is not a heading"), "write north, east, south or west"),
        },
        Some(name) if !is_number(word) => {
            (format!("{shown} stands where {name} belongs"), HEADER_HINT)
        }
        Some(name) if word.starts_with('-') => {
            (format!("{name} is negative"), "rows and columns count from 0")
        }
        Some(_) => return Ok(word.parse().unwrap_or(usize::MAX)),
    };
    Err(ParseError::new(cause, hint))
}

/// Pads a short row with floor, since an editor may have removed its trailing spaces.
fn parse_row(text: &str, walls: &[char], columns: usize) -> Result<Vec<Cell>, OutOfMemory> {
    let cell = |is_wall| if is_wall { Cell::Wall } else { Cell::Open };
    let mut row = memory::with_capacity(columns)?;
    match *walls {
        // Nearly every file has one wall symbol, and this form is much faster.
        [wall] if text.is_ascii() => row.extend(text.bytes().map(|b| cell(char::from(b) == wall))),
        _ => row.extend(text.chars().map(|symbol| cell(walls.contains(&symbol)))),
    }
    row.resize(columns, Cell::Open);
    Ok(row)
}

/// What `--wall` names, or else `#`. A file with neither gets a guess and a note: its commonest
/// usual wall, or else a symbol that fills the first and last rows, or else nothing.
fn find_walls(rows: &[FileLine], given: &Overrides) -> (Vec<char>, Option<Note>) {
    if !given.walls.is_empty() {
        return (given.walls.concat().chars().collect(), None);
    }
    if rows.iter().any(|row| row.text.contains(WALL)) {
        return (vec![WALL], None);
    }
    let mut counts: BTreeMap<char, usize> = BTreeMap::new();
    for symbol in rows.iter().flat_map(|row| row.text.chars()).filter(|c| !matches!(c, ' ' | '.')) {
        *counts.entry(symbol).or_default() += 1;
    }
    counts.retain(|symbol, count| *count > 1 && !given.names_as_marker(&symbol.to_string()));
    if counts.is_empty() {
        return (Vec::new(), None);
    }
    let mut repeated: Vec<char> = counts.keys().copied().collect();
    repeated.sort_by_key(|symbol| Reverse(counts[symbol]));

    let fills_outer_rows = |&&symbol: &&char| {
        let fills = |row: &FileLine| row.text.matches(symbol).count() + 1 >= row.width();
        let outer_rows = [&rows[0], &rows[rows.len() - 1]];
        outer_rows.iter().all(|row| row.width() > 2 && fills(row)) && !rows.iter().all(fills)
    };
    let usual = repeated.iter().find(|symbol| symbols::is_wall(&symbol.to_string()));
    let wall = usual.or_else(|| repeated.iter().take(3).find(fills_outer_rows));
    let taken = wall.map_or("every cell for floor".to_owned(), |wall| {
        format!("{} for wall", quoted(&wall.to_string()))
    });
    let text = format!("there is no `#`, so took {taken}; --wall names the wall");
    (Vec::from_iter(wall.copied()), Some(Note::new(rows[0].number, text)))
}
