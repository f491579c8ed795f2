//! Working out a rat maze's rows and columns from its size, its lines and its number of cells.

use std::cmp::Ordering;

use super::scan::Scan;
use crate::formats::error::{ParseError, check_size};
use crate::grid::{Cell, Size};
use crate::support::text::count;

pub fn size_of(scan: &Scan) -> Result<Size, ParseError> {
    let size = match &scan.declared {
        Some(declared) => confirm(declared.size, scan)?,
        None => infer(scan).ok_or_else(|| unknown_shape(scan))?,
    };
    check_size(size, || scan.last_row.beginning())
}

fn confirm(size: Size, scan: &Scan) -> Result<Size, ParseError> {
    let found = scan.cells.count();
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
fn infer(scan: &Scan) -> Option<Size> {
    let (cells, lengths) = (scan.cells.count(), &scan.lengths);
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

fn unknown_shape(scan: &Scan) -> ParseError {
    scan.lengths.wrong_length.clone().unwrap_or_else(|| {
        let cells = count(scan.cells.count(), "cell");
        let hint = "put the size on the first line: one number, or rows and columns";
        ParseError::new(format!("there is no size, and {cells} could be any shape"), hint)
            .at(scan.last_row.end())
    })
}

/// How many cells of the border would be open if the maze had this size.
fn gaps(size: Size, scan: &Scan) -> usize {
    size.border().filter(|pose| scan.cells.get(size.index(pose.position)) != Cell::Wall).count()
}
