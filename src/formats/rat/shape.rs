//! Settling a rat maze's rows and columns from its size, its lines and its number of cells.

use super::is_cell;
use super::scan::Scan;
use crate::formats::lines::Line;
use crate::formats::{ParseError, ReadError, SourceLocation};
use crate::grid::{Cell, MAX_SIDE, Size, TooLarge};
use crate::support::text::count;

const MOST_LINES: usize = 12_000_000;

/// The size that a file states.
pub struct DeclaredSize {
    pub size: Size,
    numbers: usize,
    place: SourceLocation,
}

impl DeclaredSize {
    /// One number is a square; a second makes it rows and columns.
    pub fn extended(
        claim: Option<DeclaredSize>,
        number: &str,
        line: &Line,
    ) -> Result<DeclaredSize, ReadError> {
        let place = line.place_of(number);
        let side = number.parse().unwrap_or(usize::MAX);
        let hint = "begin with the number of rows, or with rows and columns";
        let fault = match claim {
            _ if side == 0 => ParseError::new("a maze of size 0 has no cells", hint),
            _ if side > MAX_SIDE => TooLarge.into(),
            None => return Ok(DeclaredSize { size: Size::square(side), numbers: 1, place }),
            Some(DeclaredSize { size, numbers: 1, place }) => {
                return Ok(DeclaredSize {
                    size: Size { columns: side, ..size },
                    numbers: 2,
                    place,
                });
            }
            Some(_) => ParseError::new("a third number stands before the cells", hint),
        };
        Err(fault.at(place).into())
    }

    pub fn within_limits(&self) -> Result<Size, ReadError> {
        Ok(self
            .size
            .within_limits()
            .map_err(|limit| ParseError::from(limit).at(self.place.clone()))?)
    }
}

/// How the cells are spread over lines, in constant memory.
#[derive(Default)]
pub struct LineLengths {
    lines: usize,
    first: usize,
    last: usize,
    /// How many lines differ from the one before.
    changes: usize,
    /// The last line does.
    last_changed: bool,
    /// The size shares the first line, which therefore wraps a cell or two early.
    first_is_shared: bool,
    second_changed: bool,
    /// The cells so far of a line that comes in pieces.
    unfinished: usize,
    first_odd: Option<OddLine>,
}

/// A line that is not as long as a row.
struct OddLine {
    length: usize,
    expected: usize,
    place: SourceLocation,
}

impl LineLengths {
    pub fn add(&mut self, cells: usize, line: &Line, claim: Option<&DeclaredSize>) {
        self.unfinished += cells;
        if line.is_cut || self.unfinished == 0 {
            return;
        }
        let length = std::mem::take(&mut self.unfinished);
        self.lines += 1;
        if self.lines == 1 {
            (self.first, self.last) = (length, length);
            self.first_is_shared = claim.is_some_and(|claim| claim.place.line == line.number);
        }
        self.last_changed = length != self.last;
        self.second_changed |= self.lines == 2 && self.last_changed;
        self.changes += usize::from(self.last_changed);
        self.last = length;

        let expected = claim.map_or(self.first, |claim| claim.size.columns);
        if length != expected && self.first_odd.is_none() {
            let excess = line.text.match_indices(is_cell).nth(expected);
            let place = excess.map_or_else(|| line.ending(), |(byte, _)| line.place(byte));
            self.first_odd = Some(OddLine { length, expected, place });
        }
    }

    /// With no size to say otherwise, a line is a row. With one, an endless run of very short
    /// lines would still take minutes to fill it.
    pub fn check_count(&self, claim: Option<&DeclaredSize>) -> Result<(), ParseError> {
        match claim {
            None if self.lines > MAX_SIDE => Err(TooLarge.into()),
            Some(_) if self.lines > MOST_LINES => Err(ParseError::new(
                "the cells stand on over 12,000,000 lines",
                "put a row on each line",
            )),
            _ => Ok(()),
        }
    }

    fn as_rows(&self) -> Option<Size> {
        (self.changes == 0).then_some(Size { rows: self.lines, columns: self.first })
    }

    /// All but the last are equally long, as when an editor wraps one long line.
    fn are_wrapped(&self, columns: usize) -> bool {
        let early_wrap = self.first_is_shared && self.second_changed && self.last < columns;
        self.changes <= usize::from(self.last_changed) + usize::from(early_wrap)
    }

    /// The first line of a wrong length, if there are as many lines as `size` has rows.
    pub fn odd_row(&self, size: Size) -> Option<ParseError> {
        self.first_odd_line().filter(|_| self.lines == size.rows)
    }

    fn first_odd_line(&self) -> Option<ParseError> {
        let OddLine { length, expected, place } = self.first_odd.as_ref()?;
        let cause = format!("this row has {}, not {expected}", count(*length, "cell"));
        let hint = "give every row the same number of cells, and put that size on the first line";
        Some(ParseError::new(cause, hint).at(place.clone()))
    }
}

pub fn settle(scan: &Scan) -> Result<Size, ReadError> {
    let size = match &scan.claim {
        Some(claim) => confirm(claim.size, scan)?,
        None => infer(scan)?,
    };
    Ok(size
        .within_limits()
        .map_err(|limit| ParseError::from(limit).at(scan.last_row.beginning()))?)
}

fn confirm(size: Size, scan: &Scan) -> Result<Size, ReadError> {
    let found = scan.cells.count();
    let is_complete = found == size.cells();
    if !(is_complete && scan.lengths.are_wrapped(size.columns))
        && let Some(fault) = scan.lengths.odd_row(size)
    {
        return Err(fault.into());
    }
    if !is_complete {
        let cause = format!("the size says {size}, which is {}", count(size.cells(), "cell"));
        let cause = format!("{cause}, but the maze ends after {found}");
        let hint = "add the missing cells, or correct the size";
        return Err(ParseError::new(cause, hint).at(scan.last_row.ending()).into());
    }
    // Some files give the columns first, and then their lines say so.
    let turned = size.transposed();
    let is_turned =
        scan.lengths.as_rows() == Some(turned) && gaps(turned, scan) <= gaps(size, scan);
    Ok(if is_turned { turned } else { size })
}

/// With no size, the lines may be the rows, or a square may have been wrapped. Where both could
/// be, the right one has the sounder outer wall.
fn infer(scan: &Scan) -> Result<Size, ReadError> {
    let cells = scan.cells.count();
    let square = Some(Size::square(cells.isqrt())).filter(|square| square.cells() == cells);
    let rows = scan.lengths.as_rows().filter(|size| size.rows > 1);
    let unsettled = || {
        let cause = format!("there is no size, and {} could be any shape", count(cells, "cell"));
        let hint = "put the size on the first line: one number, or rows and columns";
        ParseError::new(cause, hint).at(scan.last_row.ending())
    };
    let fault = match (rows, square) {
        (Some(rows), None) => return Ok(rows),
        (Some(rows), Some(square)) if rows == square => return Ok(rows),
        (Some(rows), Some(square)) => match gaps(rows, scan).cmp(&gaps(square, scan)) {
            std::cmp::Ordering::Less => return Ok(rows),
            std::cmp::Ordering::Greater => return Ok(square),
            std::cmp::Ordering::Equal => None,
        },
        (None, Some(square)) => {
            let lengths = &scan.lengths;
            // A rectangle that has lost a cell may come to a square count, but not to a square's wall.
            let is_sound = lengths.lines == 1 || gaps(square, scan) <= square.rows.div_ceil(2);
            if is_sound && (lengths.lines != square.rows || lengths.are_wrapped(square.columns)) {
                return Ok(square);
            }
            lengths.first_odd_line()
        }
        (None, None) => scan.lengths.first_odd_line(),
    };
    Err(fault.unwrap_or_else(unsettled).into())
}

/// How many cells of the rim would be open if the maze had this size.
fn gaps(size: Size, scan: &Scan) -> usize {
    size.border().filter(|pose| scan.cells.get(size.index(pose.position)) != Cell::Wall).count()
}
