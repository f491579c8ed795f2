//! Every spelling of the rat lab's file. `grid/parse.rs` reads the handout's own form. This reader
//! takes the rest: other separators, wrapped lines, no size, a very large file, or a mistake.
//!
//! It scans the file once for its cells, and only then works out the rows and columns.

use std::cmp::Ordering;

use super::ends;
use super::error::{ParseError, ReadError, SourceLocation, check_size};
use super::lines::{FileLine, LineReader, is_separator};
use super::maze_file::{MazeFile, Tile};
use super::options::{Format, Overrides};
use super::symbols::is_rat_cell;
use super::titles::{Filler, JUDGED_BYTES, rows_after_remark};
use crate::grid::parse::{self, CHEESE, OPEN, WALL};
use crate::grid::{Cell, Direction, MAX_CELLS, MAX_SIDE, Maze, Position, Size, TooLarge};
use crate::support::memory::{self, OutOfMemory, TryPush};
use crate::support::text::{count, quoted};

/// Without this limit, endless one-cell lines would take minutes to fill a large size.
const MOST_LINES: usize = 12_000_000;
const DESCRIPTION: &str = "wall `H`, floor `X`, goal `D`";

pub fn read(lines: &mut LineReader, given: &Overrides) -> Result<MazeFile, ReadError> {
    if !allows_walls(given) {
        let hint = "leave out --wall, or read the file with --format text";
        return Err(ParseError::new("the wall of a rat maze is always `H`", hint).into());
    }
    if !given.names_an_end()
        && given.heading.is_none()
        && let Some(maze) = lines.whole_text().as_deref().and_then(parse::parse)
    {
        return Ok(MazeFile::new(maze, Format::Rat, DESCRIPTION.into(), Vec::new()));
    }
    let mut scan = RatScan::of(lines)?;
    let size = match scan.declared_size() {
        Some(declared) => confirm_size(declared, &scan)?,
        None => infer_size(&scan).ok_or_else(|| unknown_shape(&scan))?,
    };
    check_size(size, || scan.last_row.beginning())?;
    let mut rows = scan.cells.take_rows(size.columns)?;

    let find = |symbol| cells_holding(symbol, &rows, size);
    let start = match ends::start(given, find)? {
        Some(start) => start,
        None => only_start(&rows, &scan)?,
    };
    let cheese = given.goals.is_empty().then(|| only_cheese(size, &scan)).transpose()?;
    let goals = ends::goals(given, find, cheese)?;
    if cheese.is_none() {
        let cheeses = rows.iter_mut().flatten().filter(|cell| **cell == Cell::Goal);
        cheeses.for_each(|cell| *cell = Cell::Open);
    }
    let start = start.headed(given.heading.unwrap_or(Direction::North));
    let maze = Maze::new(rows, start, goals).map_err(ParseError::from)?;
    Ok(MazeFile::new(maze, Format::Rat, DESCRIPTION.into(), scan.filler.into_notes()))
}

/// Whether `--wall` names nothing but `H`.
pub fn allows_walls(given: &Overrides) -> bool {
    let mut symbols = given.walls.iter().flat_map(|wall| wall.chars());
    symbols.all(|symbol| symbol.eq_ignore_ascii_case(&WALL))
}

fn cells_holding(symbol: &str, rows: &[Vec<Cell>], size: Size) -> impl Iterator<Item = Position> {
    let letter = |at: &Position| Tile::from(rows[at.row][at.column]).symbol(Format::Rat) as u8;
    size.positions().filter(move |at| symbol.as_bytes().eq_ignore_ascii_case(&[letter(at)]))
}

fn only_start(rows: &[Vec<Cell>], scan: &RatScan) -> Result<Position, ParseError> {
    let row = rows.len() - 1;
    let columns = rows[row].len();
    // The last line may hold more or less than a row, so its cells are counted from its end.
    let location = |column| {
        let cell = scan.last_row.text.rmatch_indices(is_rat_cell).nth(columns - 1 - column);
        scan.last_row.location(cell.map_or(0, |(byte, _)| byte))
    };
    let mut open = (0..columns).filter(|&column| rows[row][column] == Cell::Open);
    let Some(first) = open.next() else {
        let cause = "the bottom row has no `X` for the rat to start on";
        let hint = "open one of its cells, or give --start ROW,COLUMN";
        return Err(ParseError::new(cause, hint).at(location(0)));
    };
    let Some(second) = open.next() else { return Ok(Position { row, column: first }) };
    let cause = "the bottom row has more than one `X`, so the start is unclear";
    let hint = format!("wall up all but one, or name one, such as --start {row},{first}");
    Err(ParseError::new(cause, hint).at(location(second)))
}

fn only_cheese(size: Size, scan: &RatScan) -> Result<Position, ParseError> {
    let Some(first) = scan.first_cheese.map(|index| size.position(index)) else {
        let hint = "turn one `X` into `D`, or give --goal ROW,COLUMN";
        return Err(ParseError::new("the maze ends without a cheese", hint).at(scan.last_row.end()));
    };
    let Some(second) = scan.second_cheese.clone() else { return Ok(first) };
    let cause = format!("here is a second cheese; the first is at {first}");
    Err(ParseError::new(cause, "keep one `D`, or give --goal D to let any of them do").at(second))
}

/// Checks the declared size against the lengths of the lines and the number of cells.
fn confirm_size(size: Size, scan: &RatScan) -> Result<Size, ParseError> {
    let found = scan.cells.count;
    let is_complete = found == size.cells();
    if !(is_complete && scan.lengths.are_wrapped(size.columns))
        && let Some(error) = scan.lengths.wrong_row(size)
    {
        return Err(error);
    }
    if !is_complete {
        let cells = count(size.cells(), "cell");
        let cause =
            format!("the size says {size}, which is {cells}, but the maze ends after {found}");
        let hint = "add the missing cells, or correct the size";
        return Err(ParseError::new(cause, hint).at(scan.last_row.end()));
    }
    // Some files give the columns first, and then their lines show it.
    let swapped = size.transposed();
    let is_swapped =
        scan.lengths.as_rows() == Some(swapped) && gaps(swapped, scan) <= gaps(size, scan);
    Ok(if is_swapped { swapped } else { size })
}

/// With no size, the lines may be the rows, or a square may have been wrapped. If both are
/// possible, the right one has fewer gaps in its outer wall.
fn infer_size(scan: &RatScan) -> Option<Size> {
    let (cells, lengths) = (scan.cells.count, &scan.lengths);
    let square = Some(Size::square(cells.isqrt())).filter(|square| square.cells() == cells);
    match (lengths.as_rows().filter(|size| size.rows > 1), square) {
        (Some(rows), Some(square)) => match gaps(rows, scan).cmp(&gaps(square, scan)) {
            Ordering::Less => Some(rows),
            Ordering::Greater => Some(square),
            Ordering::Equal => (rows == square).then_some(rows),
        },
        (None, Some(square)) => {
            // A rectangle that lost a cell may have a square count, but not a square's outer wall.
            let is_walled = lengths.lines == 1 || gaps(square, scan) <= square.rows.div_ceil(2);
            let has_bad_row = lengths.lines == square.rows && !lengths.are_wrapped(square.columns);
            (is_walled && !has_bad_row).then_some(square)
        }
        (rows, None) => rows,
    }
}

fn unknown_shape(scan: &RatScan) -> ParseError {
    scan.lengths.wrong_length.clone().unwrap_or_else(|| {
        let cells = count(scan.cells.count, "cell");
        let hint = "put the size on the first line: one number, or rows and columns";
        ParseError::new(format!("there is no size, and {cells} could be any shape"), hint)
            .at(scan.last_row.end())
    })
}

/// How many cells of the border would be open if the maze had this size.
fn gaps(size: Size, scan: &RatScan) -> usize {
    size.border().filter(|pose| scan.cells.get(size.index(pose.position)) != Cell::Wall).count()
}

/// One pass over the file, which collects its size and cells however they are spread over lines.
#[derive(Default)]
struct RatScan {
    /// The one or two numbers before the cells, and where the first stands.
    numbers: Vec<usize>,
    size_location: Option<SourceLocation>,
    cells: CellBlocks,
    /// The index of the first `D` among the cells.
    first_cheese: Option<usize>,
    second_cheese: Option<SourceLocation>,
    lengths: LineLengths,
    /// The last line that held cells.
    last_row: FileLine,
    filler: Filler,
    /// The cells of the line being read.
    row: Vec<Cell>,
}

impl RatScan {
    /// Refuses a file that has no cell.
    fn of(lines: &mut LineReader) -> Result<Self, ReadError> {
        let mut scan = RatScan::default();
        while let Some(mut line) = lines.next()? {
            let earlier_cells = scan.cells.count;
            match earlier_cells {
                0 => scan.read_before_cells(&line)?,
                _ => scan.read_row_or_remark(&line)?,
            }
            if scan.cells.count > earlier_cells {
                std::mem::swap(&mut scan.last_row, &mut line);
            }
            lines.recycle(line);
        }
        if scan.cells.count == 0 { Err(lines.no_maze().into()) } else { Ok(scan) }
    }

    /// One number is a square; a second makes it rows and columns.
    fn declared_size(&self) -> Option<Size> {
        Some(Size { rows: *self.numbers.first()?, columns: *self.numbers.last()? })
    }

    /// The line is a title, the size, the first row, or the size and the first row together.
    fn read_before_cells(&mut self, line: &FileLine) -> Result<(), ReadError> {
        let rest = line.text.trim_start_matches(|c: char| c.is_ascii_digit() || is_separator(c));
        if !rest.is_empty() && !is_row(rest) {
            self.filler.note_title(line);
            return Ok(self.filler.add_line(line)?);
        }
        let numbers = &line.text[..line.text.len() - rest.len()];
        for number in numbers.split(is_separator).filter(|word| !word.is_empty()) {
            let location = line.location_of(number);
            let side = self.next_side(number).map_err(|error| error.at(location.clone()))?;
            self.numbers.push(side);
            self.size_location.get_or_insert(location);
            self.cells = CellBlocks::in_blocks_of(side);
        }
        self.lengths.size_is_on_first_line =
            self.size_location.as_ref().is_some_and(|size| size.line == line.number);
        self.filler.add(numbers.len(), line)?;
        self.read_cells(line, rest)
    }

    fn next_side(&self, number: &str) -> Result<usize, ParseError> {
        let cause = match number.parse().unwrap_or(usize::MAX) {
            0 => "a maze of size 0 has no cells",
            side if side > MAX_SIDE => return Err(TooLarge.into()),
            side if self.numbers.len() < 2 => return Ok(side),
            _ => "a third number stands before the cells",
        };
        Err(ParseError::new(cause, "begin with the number of rows, or with rows and columns"))
    }

    fn read_row_or_remark(&mut self, line: &FileLine) -> Result<(), ReadError> {
        let is_remark = match self.declared_size() {
            Some(size) if self.cells.count < size.cells() => false,
            Some(_) if self.filler.remark.is_some() => true,
            _ => !is_row(&line.text),
        };
        if is_remark {
            if line.words().next().is_some() {
                self.filler.note_remark(line);
            }
            self.lengths.add(0, line, self.declared_size());
            return Ok(self.filler.add_line(line)?);
        }
        if self.filler.remark.is_some() {
            return Err(rows_after_remark(line).into());
        }
        self.read_cells(line, &line.text)
    }

    /// `text` is the part of the line that holds cells.
    fn read_cells(&mut self, line: &FileLine, text: &str) -> Result<(), ReadError> {
        self.row.clear();
        self.row.try_reserve(text.len()).map_err(OutOfMemory::from)?;
        if parse_plain_row(text.as_bytes(), &mut self.row) {
            self.filler.reset();
        } else {
            self.parse_any_row(line, text)?;
        }
        self.filler.add(1, line)?;
        self.lengths.add(self.row.len(), line, self.declared_size());
        self.check_limits(line)?;
        Ok(self.cells.append(&self.row)?)
    }

    fn parse_any_row(&mut self, line: &FileLine, text: &str) -> Result<(), ParseError> {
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
                self.first_cheese = Some(self.cells.count + self.row.len());
            } else if cell == Cell::Goal {
                self.second_cheese.get_or_insert_with(location);
            }
            self.filler.reset();
            self.row.push(cell);
        }
        Ok(())
    }

    /// Refuses the line just read if it passes the size, or the limits.
    fn check_limits(&self, line: &FileLine) -> Result<(), ParseError> {
        let total = self.cells.count + self.row.len();
        let Some(size) = self.declared_size().filter(|_| total > 0) else {
            if self.lengths.lines > MAX_SIDE || total > MAX_CELLS {
                return Err(ParseError::from(TooLarge).at(line.beginning()));
            }
            return Ok(());
        };
        if self.lengths.lines > MOST_LINES {
            let cause = "the cells stand on over 12,000,000 lines";
            return Err(ParseError::new(cause, "put a row on each line").at(line.beginning()));
        }
        size.within_limits()
            .map_err(|limit| ParseError::from(limit).at(self.size_location.clone()))?;
        if total <= size.cells() {
            return Ok(());
        }
        Err(self.lengths.wrong_row(size).unwrap_or_else(|| {
            let cause = format!("the size says {size}, but the cells go on");
            ParseError::new(cause, "remove the extra cells, or correct the size")
                .at(cell_location(line, size.cells() - self.cells.count))
        }))
    }
}

/// A row with a typing mistake in it is still a row, so that the mistake is reported.
fn is_row(text: &str) -> bool {
    let symbols = || text.chars().filter(|&character| !is_separator(character)).take(JUDGED_BYTES);
    let cells = symbols().filter(|&character| is_rat_cell(character)).count();
    let is_one_letter = |word: &str| word.len() <= 1 && !word.starts_with(char::is_numeric);
    symbols().take_while(|&character| is_rat_cell(character)).count() > 3
        || 3 * cells > 2 * symbols().count()
        || cells > 0 && text.split(is_separator).take(JUDGED_BYTES).all(is_one_letter)
}

/// The fast path, for a row in the handout's exact form with no cheese in it. Its two loops are
/// simple enough for the compiler to vectorise. Says whether the row was of that form.
fn parse_plain_row(text: &[u8], row: &mut Vec<Cell>) -> bool {
    let [wall, open] = [WALL, OPEN].map(|symbol| u16::from_le_bytes([symbol as u8, b' ']));
    let (pairs, last) = text.as_chunks();
    let last = last.first().map(|&symbol| [symbol, b' ']);
    let code = |pair: &[u8; 2]| u16::from_le_bytes(*pair);
    let is_a_cell = |pair: &[u8; 2]| code(pair) == wall || code(pair) == open;
    let is_plain = pairs.iter().fold(!text.is_empty(), |all, pair| all & is_a_cell(pair))
        && last.iter().all(is_a_cell);
    let cell = |pair: &[u8; 2]| if code(pair) == wall { Cell::Wall } else { Cell::Open };
    if is_plain {
        row.extend(pairs.iter().map(cell));
        row.extend(last.iter().map(cell));
    }
    is_plain
}

fn not_a_cell(character: char) -> ParseError {
    let hint = "write H for wall, X for open floor or D for the cheese; if this is another \
                course's maze, name its wall with --wall";
    ParseError::new(format!("{} is not a cell of a rat maze", quoted(&character.to_string())), hint)
}

/// Where the line's cell of this index is, or else where the line ends.
fn cell_location(line: &FileLine, index: usize) -> SourceLocation {
    let cell = line.text.match_indices(is_rat_cell).nth(index);
    cell.map_or_else(|| line.end(), |(byte, _)| line.location(byte))
}

/// How the cells are spread over the lines, kept in constant memory. Lengths are in cells, and a
/// line with no cell is not counted.
#[derive(Default)]
struct LineLengths {
    lines: usize,
    first: usize,
    last: usize,
    /// How many lines differ in length from the line before.
    changes: usize,
    /// Whether the second line, and the last, are among those.
    second_changed: bool,
    last_changed: bool,
    /// If so, an editor that wraps lines fits fewer cells on the first one.
    size_is_on_first_line: bool,
    /// The cells so far of a line that comes in pieces.
    unfinished: usize,
    /// The error for the first line that is not as long as a row, in case lines are rows.
    wrong_length: Option<ParseError>,
}

impl LineLengths {
    fn add(&mut self, cells: usize, line: &FileLine, declared: Option<Size>) {
        self.unfinished += cells;
        if line.is_cut || self.unfinished == 0 {
            return;
        }
        let length = std::mem::take(&mut self.unfinished);
        self.lines += 1;
        if self.lines == 1 {
            (self.first, self.last) = (length, length);
        }
        self.last_changed = length != self.last;
        self.second_changed |= self.lines == 2 && self.last_changed;
        self.changes += usize::from(self.last_changed);
        self.last = length;

        let expected = declared.map_or(self.first, |size| size.columns);
        if length != expected && self.wrong_length.is_none() {
            let cause = format!("this row has {}, not {expected}", count(length, "cell"));
            let hint =
                "give every row the same number of cells, and put that size on the first line";
            self.wrong_length =
                Some(ParseError::new(cause, hint).at(cell_location(line, expected)));
        }
    }

    /// The size, if all lines are equally long and each is a row.
    fn as_rows(&self) -> Option<Size> {
        (self.changes == 0).then_some(Size { rows: self.lines, columns: self.first })
    }

    /// Whether all lines but the last are equally long, as when an editor wraps one long line.
    fn are_wrapped(&self, columns: usize) -> bool {
        let early_wrap = self.size_is_on_first_line && self.second_changed && self.last < columns;
        self.changes <= usize::from(self.last_changed) + usize::from(early_wrap)
    }

    /// The first line of a wrong length, if there are as many lines as `size` has rows.
    fn wrong_row(&self, size: Size) -> Option<ParseError> {
        self.wrong_length.clone().filter(|_| self.lines == size.rows)
    }
}

/// The cells in reading order, collected even before the length of a row is known. They are kept in
/// blocks of equal length. If that is a row's length, the blocks become the rows without a copy.
struct CellBlocks {
    blocks: Vec<Vec<Cell>>,
    block_length: usize,
    count: usize,
}

impl Default for CellBlocks {
    fn default() -> Self {
        CellBlocks::in_blocks_of(1 << 16)
    }
}

impl CellBlocks {
    fn in_blocks_of(block_length: usize) -> Self {
        CellBlocks { blocks: Vec::new(), block_length, count: 0 }
    }

    fn get(&self, index: usize) -> Cell {
        self.blocks[index / self.block_length][index % self.block_length]
    }

    fn append(&mut self, mut cells: &[Cell]) -> Result<(), OutOfMemory> {
        self.count += cells.len();
        while !cells.is_empty() {
            match self.blocks.last_mut().filter(|block| block.len() < self.block_length) {
                Some(block) => {
                    let room = self.block_length - block.len();
                    let (fitting, rest) = cells.split_at(room.min(cells.len()));
                    block.extend_from_slice(fitting);
                    cells = rest;
                }
                None => self.blocks.try_push(memory::with_capacity(self.block_length)?)?,
            }
        }
        Ok(())
    }

    /// The number of cells must be a multiple of `columns`.
    fn take_rows(&mut self, columns: usize) -> Result<Vec<Vec<Cell>>, OutOfMemory> {
        let blocks = std::mem::take(&mut self.blocks);
        if columns == self.block_length {
            return Ok(blocks);
        }
        let mut rows = CellBlocks::in_blocks_of(columns);
        for block in blocks {
            rows.append(&block)?;
        }
        Ok(rows.blocks)
    }
}
