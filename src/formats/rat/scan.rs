//! One pass over a rat file, which collects its size and cells however they are spread over lines.

use super::declared_size::DeclaredSize;
use super::line_lengths::LineLengths;
use crate::formats::cells::Cells;
use crate::formats::error::{ParseError, ReadError, SourceLocation, check_size};
use crate::formats::filler::FillerCount;
use crate::formats::line::{Line, is_separator};
use crate::formats::lines::Lines;
use crate::formats::symbols::is_rat_cell;
use crate::formats::titles::{Rows, Skipped, is_title, no_maze, rows_after_remark};
use crate::grid::parse::{CHEESE, OPEN, WALL};
use crate::grid::{Cell, MAX_SIDE, TooLarge};
use crate::support::text::quoted;

/// Without this limit, endless one-cell lines would take minutes to fill a large size.
const MOST_LINES: usize = 12_000_000;

#[derive(Default)]
pub struct Scan {
    pub declared: Option<DeclaredSize>,
    pub cells: Cells,
    /// Its index among the cells.
    pub first_cheese: Option<usize>,
    pub second_cheese: Option<SourceLocation>,
    pub lengths: LineLengths,
    /// The last line that held cells.
    pub last_row: Line,
    pub skipped: Skipped,
    filler: FillerCount,
    /// The cells of the line being read.
    row: Vec<Cell>,
}

impl Scan {
    /// A scan holds at least one cell.
    pub fn of(lines: &mut Lines) -> Result<Self, ReadError> {
        let mut scan = Scan::default();
        let mut first_line = None;
        while let Some(mut line) = lines.next()? {
            let earlier_cells = scan.cells.count();
            match earlier_cells {
                0 => scan.read_before_cells(&line)?,
                _ => scan.read_row_or_remark(&line)?,
            }
            if scan.cells.count() > earlier_cells {
                std::mem::swap(&mut scan.last_row, &mut line);
            } else if first_line.is_none() && !line.is_blank() {
                first_line = Some(line.clone());
            }
            lines.recycle(line);
        }
        if scan.cells.count() == 0 {
            return Err(no_maze(first_line.as_ref()).into());
        }
        Ok(scan)
    }

    /// The location of a cell of the bottom row, given by how many cells follow it.
    pub fn location_from_end(&self, following: usize) -> SourceLocation {
        let mut cells = self.last_row.text.rmatch_indices(is_rat_cell);
        self.last_row.location(cells.nth(following).map_or(0, |(byte, _)| byte))
    }

    /// The line is a title, the size, the first row, or the size and the first row together.
    fn read_before_cells(&mut self, line: &Line) -> Result<(), ReadError> {
        let rest = line.text.trim_start_matches(|c: char| c.is_ascii_digit() || is_separator(c));
        if !rest.is_empty() && is_title(rest, Rows::Rat) {
            self.skipped.add_title(line);
            return Ok(self.filler.add_line(line)?);
        }
        let numbers = &line.text[..line.text.len() - rest.len()];
        for number in numbers.split(is_separator).filter(|word| !word.is_empty()) {
            let location = line.location_of(number);
            let declared = DeclaredSize::with_number(self.declared.take(), number, location)?;
            self.cells = Cells::in_blocks_of(declared.size.columns);
            self.declared = Some(declared);
        }
        self.filler.add(numbers.len(), line)?;
        self.read_cells(line, rest)
    }

    fn read_row_or_remark(&mut self, line: &Line) -> Result<(), ReadError> {
        let is_remark = match &self.declared {
            Some(declared) if self.cells.count() < declared.size.cells() => false,
            Some(_) if self.skipped.has_remark() => true,
            _ => is_title(&line.text, Rows::Rat),
        };
        if is_remark {
            if line.words().next().is_some() {
                self.skipped.add_remark(line);
            }
            self.lengths.add(0, line, self.declared.as_ref());
            return Ok(self.filler.add_line(line)?);
        }
        if self.skipped.has_remark() {
            return Err(rows_after_remark(line).into());
        }
        self.read_cells(line, &line.text)
    }

    /// `text` is the part of the line that holds cells.
    fn read_cells(&mut self, line: &Line, text: &str) -> Result<(), ReadError> {
        self.row.clear();
        if parse_plain_row(text.as_bytes(), &mut self.row) {
            self.filler.reset();
        } else {
            self.parse_any_row(line, text)?;
        }
        self.filler.add(1, line)?;
        self.lengths.add(self.row.len(), line, self.declared.as_ref());
        self.check_limits(line)?;
        Ok(self.cells.append(&self.row)?)
    }

    fn parse_any_row(&mut self, line: &Line, text: &str) -> Result<(), ParseError> {
        for (byte, character) in text.char_indices() {
            let location = || line.location_of(&text[byte..]);
            let cell = match character.to_ascii_uppercase() {
                WALL => Cell::Wall,
                OPEN => Cell::Open,
                CHEESE => Cell::Goal,
                _ if is_separator(character) => {
                    self.filler.add(1, line)?;
                    continue;
                }
                _ => return Err(not_a_cell(character).at(location())),
            };
            if cell == Cell::Goal && self.first_cheese.is_none() {
                self.first_cheese = Some(self.cells.count() + self.row.len());
            } else if cell == Cell::Goal {
                self.second_cheese.get_or_insert_with(location);
            }
            self.filler.reset();
            self.row.push(cell);
        }
        Ok(())
    }

    /// Refuses the line just read if it passes the size, or the limits.
    fn check_limits(&self, line: &Line) -> Result<(), ParseError> {
        let total = self.cells.count() + self.row.len();
        let Some(declared) = self.declared.as_ref().filter(|_| total > 0) else {
            let fits = self.lengths.lines <= MAX_SIDE && TooLarge::check(total).is_ok();
            return if fits {
                Ok(())
            } else {
                Err(ParseError::from(TooLarge).at(line.beginning()))
            };
        };
        if self.lengths.lines > MOST_LINES {
            let cause = "the cells stand on over 12,000,000 lines";
            return Err(ParseError::new(cause, "put a row on each line").at(line.beginning()));
        }
        let size = check_size(declared.size, || declared.location.clone())?;
        if total <= size.cells() {
            return Ok(());
        }
        let excess = line.text.match_indices(is_rat_cell).nth(size.cells() - self.cells.count());
        Err(self.lengths.wrong_row(size).unwrap_or_else(|| {
            let cause = format!("the size says {size}, but the cells go on");
            ParseError::new(cause, "remove the extra cells, or correct the size")
                .at(line.location(excess.map_or(0, |(byte, _)| byte)))
        }))
    }
}

/// The fast path, for a row in the handout's exact form with no cheese in it. Its two loops are
/// simple enough for the compiler to vectorise. Says whether the row was of that form.
fn parse_plain_row(text: &[u8], row: &mut Vec<Cell>) -> bool {
    let [wall, open] = [WALL, OPEN].map(|symbol| u16::from_le_bytes([symbol as u8, b' ']));
    let (pairs, last) = text.as_chunks();
    let last = last.first().map(|&symbol| [symbol, b' ']);
    let codes = pairs.iter().copied().chain(last).map(u16::from_le_bytes);
    let is_plain =
        codes.clone().fold(!text.is_empty(), |all, code| all & (code == wall || code == open));
    if is_plain {
        row.extend(codes.map(|code| if code == wall { Cell::Wall } else { Cell::Open }));
    }
    is_plain
}

fn not_a_cell(character: char) -> ParseError {
    ParseError::new(
        format!("{} is not a cell of a rat maze", quoted(&character.to_string())),
        "write H for wall, X for open floor or D for the cheese; if this is another course's \
         maze, name its wall with --wall",
    )
}
