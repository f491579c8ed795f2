//! The rows below a mouse file's header.

use super::header::Header;
use super::symbols::WALL;
use super::wall;
use crate::formats::cells::Cells;
use crate::formats::error::{Note, ParseError, ReadError};
use crate::formats::filler::FillerCount;
use crate::formats::line::Line;
use crate::formats::lines::{self, Lines};
use crate::formats::overrides::Overrides;
use crate::grid::Cell;
use crate::support::text::count;

pub struct Body {
    pub cells: Cells,
    /// Every row, if `--start` or `--goal` names a symbol.
    pub texts: Vec<Line>,
    /// Each character is a wall.
    pub walls: String,
    pub wall_note: Option<Note>,
}

impl Body {
    pub fn read(
        lines: &mut Lines,
        header: &Header,
        overrides: &Overrides,
    ) -> Result<Self, ReadError> {
        let columns = header.size.columns;
        let mut cells = Cells::in_blocks_of(columns);
        let mut walls = overrides.walls.concat();
        // A row waits as text until the wall is known, which is at the first `#` in most files.
        let mut texts = Vec::new();
        let mut parsed = 0;
        for row in 0..header.size.rows {
            let line = next_row(lines, row, header)?;
            if walls.is_empty() && line.text.contains(WALL) {
                walls.push(WALL);
            }
            lines::keep(&mut texts, line)?;
            if !walls.is_empty() {
                parse_rows(&texts[parsed..], &walls, columns, &mut cells)?;
                if overrides.markers().next().is_none() {
                    texts.clear();
                }
                parsed = texts.len();
            }
        }
        let mut wall_note = None;
        if walls.is_empty() {
            (walls, wall_note) = wall::guess(&texts, overrides);
            parse_rows(&texts, &walls, columns, &mut cells)?;
        }
        Ok(Body { cells, texts, walls, wall_note })
    }
}

/// The line is no wider than the header says.
fn next_row(lines: &mut Lines, row: usize, header: &Header) -> Result<Line, ReadError> {
    let Some(mut line) = lines.next()? else {
        let rows = count(header.size.rows, "row");
        let cause = format!("the header says {rows}, but the file has {row}");
        let error = ParseError::new(cause, "add the missing rows, or correct the header");
        return Err(error.at(header.size_location.clone()).into());
    };
    let columns = header.size.columns;
    let end = line.text.char_indices().nth(columns).map_or(line.text.len(), |(byte, _)| byte);
    let excess = line.text[end..].trim_start();
    line.refuse_tab_before(if excess.is_empty() { end } else { line.text.len() })?;
    if !excess.is_empty() {
        let cause = format!("this row is longer than the header's {}", count(columns, "column"));
        let hint = "shorten the row, or correct the header: it gives rows first, then columns";
        return Err(ParseError::new(cause, hint).at(line.location_of(excess)).into());
    }
    FillerCount::default().add(line.text.len() - end, &line)?;
    line.text.truncate(end);
    Ok(line)
}

/// A short row has lost its trailing spaces, and gets them back.
fn parse_rows(
    rows: &[Line],
    walls: &str,
    columns: usize,
    cells: &mut Cells,
) -> Result<(), ReadError> {
    let walls: Vec<char> = walls.chars().collect();
    let cell = |symbol| if walls.contains(&symbol) { Cell::Wall } else { Cell::Open };
    let mut row = Vec::with_capacity(columns);
    for line in rows {
        row.clear();
        match walls[..] {
            // Nearly every file has one wall symbol, and this form is much faster.
            [wall] if line.text.is_ascii() => row.extend(
                line.text
                    .bytes()
                    .map(|byte| if char::from(byte) == wall { Cell::Wall } else { Cell::Open }),
            ),
            _ => row.extend(line.text.chars().map(cell)),
        }
        row.resize(columns, Cell::Open);
        cells.append(&row)?;
    }
    Ok(())
}
