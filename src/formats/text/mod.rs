//! The grids of other courses and puzzles. Nothing about them is fixed, so a series of small rules
//! works out what each file means; `docs/formats.md` lists them.
//!
//! ```text
//! lines → parts (titles, header, rows) → sheet (cells) → census (symbols) → reading (the maze)
//! ```

mod advice;
mod census;
mod drawing;
mod ends;
mod guesses;
mod header;
mod layout;
mod legend;
mod parts;
mod reading;
mod sheet;
mod symbols;

pub use legend::Legend;
pub use parts::is_drawn_with;

use super::lines::{Line, Lines};
use super::{MazeFile, Overrides, ReadError, Style};
use census::SymbolCounts;
use header::Header;
use parts::Parts;
use sheet::Sheet;

/// The hint for most doubts.
const SAY_WHICH: &str = "say which is which with --wall, --start and --goal";

/// All that a file shows, before any symbol is given a meaning.
struct Evidence {
    sheet: Sheet,
    census: SymbolCounts,
    header: Header,
    prose: Vec<Line>,
}

pub fn read(lines: &mut Lines, overrides: &Overrides) -> Result<MazeFile, ReadError> {
    let Parts { numbers, rows, row_after_remark, prose, skipped } = Parts::read(lines, overrides)?;
    let mut sheet = Sheet::of(rows)?;
    let header = Header::of(&numbers, &mut sheet)?;
    header.confirm_end(row_after_remark.as_ref())?;
    let evidence = Evidence { census: SymbolCounts::of(&sheet)?, sheet, header, prose };

    let reading = match reading::settle(&evidence, overrides) {
        Err(ReadError::Parse(doubt)) => {
            return Err(advice::add_to(*doubt, &evidence, overrides)?.into());
        }
        result => result?,
    };
    let mut notes = skipped.into_notes();
    notes.extend(evidence.header.note());
    notes.extend(evidence.sheet.note());
    let legend = Legend::new(evidence.sheet, &evidence.census, reading.key, &reading.maze)?;
    Ok(MazeFile { maze: reading.maze, style: Style::Text(Box::new(legend)), notes })
}
