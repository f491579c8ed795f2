//! One pass over a rat file, which gathers its size and cells however they are spread over lines.

use super::cells::Cells;
use super::is_cell;
use super::shape::{DeclaredSize, LineLengths};
use crate::formats::asides::{Gap, Skipped, no_maze, rows_after_remark};
use crate::formats::lines::{Line, Lines, is_separator};
use crate::formats::{ParseError, ReadError, SourceLocation};
use crate::grid::{Cell, Size, TooLarge};
use crate::support::memory::TryPush;
use crate::support::text::quoted;

pub struct Scan {
    pub claim: Option<DeclaredSize>,
    pub cells: Cells,
    /// Where each `D` comes among the cells, which hold it as open floor.
    pub cheeses: Vec<usize>,
    pub second_cheese: Option<SourceLocation>,
    pub lengths: LineLengths,
    /// The last line that held cells.
    pub last_row: Line,
    /// The one before it.
    spent_row: Line,
    pub skipped: Skipped,
    gap: Gap,
    /// The cells of the line being read.
    row: Vec<Cell>,
}

impl Scan {
    /// A scan holds at least one cell.
    pub fn of(lines: &mut Lines) -> Result<Self, ReadError> {
        let mut scan = Scan {
            claim: None,
            cells: Cells::in_blocks_of(1 << 16),
            cheeses: Vec::new(),
            second_cheese: None,
            lengths: LineLengths::default(),
            last_row: Line::default(),
            spent_row: Line::default(),
            skipped: Skipped::default(),
            gap: Gap::default(),
            row: Vec::new(),
        };
        let mut first_line = None;
        while let Some(line) = lines.next()? {
            if first_line.is_none() && scan.cells.count() == 0 && !is_row(&line.text) {
                first_line = (!line.is_blank()).then(|| line.clone());
            }
            scan.take(line)?;
            lines.recycle(std::mem::take(&mut scan.spent_row));
        }
        if scan.cells.count() == 0 {
            return Err(no_maze(first_line.as_ref()).into());
        }
        Ok(scan)
    }

    /// The place of a cell of the bottom row, given by how many cells follow it.
    pub fn place_from_end(&self, following: usize) -> SourceLocation {
        let mut cells = self.last_row.text.rmatch_indices(is_cell);
        self.last_row.place(cells.nth(following).map_or(0, |(byte, _)| byte))
    }

    fn take(&mut self, line: Line) -> Result<(), ReadError> {
        if self.cells.count() == 0 {
            return self.take_opening(line);
        }
        let is_complete = self.claim.as_ref().map(|claim| claim.size.cells() <= self.cells.count());
        let is_remark = match is_complete {
            Some(false) => false,
            Some(true) => self.skipped.has_remark() || !is_row(&line.text),
            None => !is_row(&line.text),
        };
        if is_remark {
            if !line.text.chars().all(is_separator) {
                self.skipped.remark(&line);
            }
            self.lengths.add(0, &line, self.claim.as_ref());
            return self.gap.pass(&line);
        }
        if self.skipped.has_remark() {
            return Err(rows_after_remark(&line).into());
        }
        self.take_cells(line, 0)
    }

    /// A line before the first cell: a title, the size, the first row, or those two together.
    fn take_opening(&mut self, line: Line) -> Result<(), ReadError> {
        let rest = line.text.trim_start_matches(|c: char| c.is_ascii_digit() || is_separator(c));
        if !rest.is_empty() && !is_row(rest) {
            self.skipped.title(&line);
            return self.gap.pass(&line);
        }
        let size = &line.text[..line.text.len() - rest.len()];
        for number in size.split(is_separator).filter(|word| !word.is_empty()) {
            let claim = DeclaredSize::extended(self.claim.take(), number, &line)?;
            self.cells = Cells::in_blocks_of(claim.size.columns);
            self.claim = Some(claim);
        }
        let first_cell = size.len();
        self.gap.widen(first_cell, &line)?;
        self.take_cells(line, first_cell)
    }

    fn take_cells(&mut self, line: Line, first_byte: usize) -> Result<(), ReadError> {
        let text = &line.text[first_byte..];
        self.row.clear();
        self.row.try_reserve(text.len())?;
        if read_plain_row(text.as_bytes(), &mut self.row) {
            self.gap.close();
        } else {
            self.read_any_row(&line, first_byte)?;
        }
        self.gap.widen(1, &line)?;
        self.lengths.add(self.row.len(), &line, self.claim.as_ref());
        self.check_room(&line)?;
        self.cells.append(&self.row)?;
        if !self.row.is_empty() {
            self.spent_row = std::mem::replace(&mut self.last_row, line);
        }
        Ok(())
    }

    fn read_any_row(&mut self, line: &Line, first_byte: usize) -> Result<(), ReadError> {
        for (offset, character) in line.text[first_byte..].char_indices() {
            let cell = match character {
                'H' | 'h' => Cell::Wall,
                'X' | 'x' => Cell::Open,
                'D' | 'd' => {
                    if self.cheeses.len() == 1 {
                        self.second_cheese = Some(line.place(first_byte + offset));
                    }
                    self.cheeses.try_push(self.cells.count() + self.row.len())?;
                    Cell::Open
                }
                _ if is_separator(character) => {
                    self.gap.widen(1, line)?;
                    continue;
                }
                _ => return Err(not_a_cell(character).at(line.place(first_byte + offset)).into()),
            };
            self.gap.close();
            self.row.push(cell);
        }
        Ok(())
    }

    /// Refuses the line just read if its cells are more than the size, or the limits, allow.
    fn check_room(&self, line: &Line) -> Result<(), ReadError> {
        let total = self.cells.count() + self.row.len();
        let at_line = |fault: ParseError| fault.at(line.beginning());
        self.lengths.check_count(self.claim.as_ref()).map_err(at_line)?;
        let Some(claim) = self.claim.as_ref().filter(|_| total > 0) else {
            return Ok(TooLarge::check(total).map_err(|limit| at_line(limit.into()))?);
        };
        let size = claim.within_limits()?;
        if total <= size.cells() {
            return Ok(());
        }
        let excess = line.text.match_indices(is_cell).nth(size.cells() - self.cells.count());
        let place = line.place(excess.map_or(0, |(byte, _)| byte));
        Err(self.lengths.odd_row(size).unwrap_or_else(|| too_many_cells(size).at(place)).into())
    }
}

/// Reads a row in the handout's exact form, with no cheese in it, in two loops simple enough for
/// the compiler to vectorise. Says whether the row was of that form.
fn read_plain_row(text: &[u8], row: &mut Vec<Cell>) -> bool {
    const WALL: u16 = u16::from_le_bytes(*b"H ");
    const OPEN: u16 = u16::from_le_bytes(*b"X ");
    let (pairs, last) = text.as_chunks();
    let last = last.first().map(|&symbol| [symbol, b' ']);
    let codes = pairs.iter().copied().chain(last).map(u16::from_le_bytes);
    let is_plain =
        codes.clone().fold(!text.is_empty(), |all, code| all & (code == WALL || code == OPEN));
    if is_plain {
        row.extend(codes.map(|code| if code == WALL { Cell::Wall } else { Cell::Open }));
    }
    is_plain
}

/// Its opening symbols are mostly cells: a row, perhaps with a slip in it, and not a title.
fn is_row(text: &str) -> bool {
    let symbols = || text.chars().filter(|&character| !is_separator(character)).take(200);
    let cells = symbols().filter(|&character| is_cell(character)).count();
    let opens_with_cells = symbols().take_while(|&character| is_cell(character)).count() > 3;
    opens_with_cells
        || 3 * cells > 2 * symbols().count()
        || cells > 0 && has_only_single_letters(text)
}

fn has_only_single_letters(text: &str) -> bool {
    let mut words = text.split(is_separator).take(200);
    words.all(|word| word.len() <= 1 && !word.starts_with(|c: char| c.is_ascii_digit()))
}

fn not_a_cell(character: char) -> ParseError {
    ParseError::new(
        format!("{} is not a cell of a rat maze", quoted(&character.to_string())),
        "write H for wall, X for open floor or D for the cheese; if this is another course's \
         maze, name its wall with --wall",
    )
}

fn too_many_cells(size: Size) -> ParseError {
    ParseError::new(
        format!("the size says {size}, but the cells go on"),
        "remove the extra cells, or correct the size",
    )
}
