//! The maps of the Moving AI pathfinding benchmarks. Their symbols are fixed, and not guessed.
//!
//! ```text
//! type octile
//! height 2
//! width 4
//! map
//! ..T.
//! .@..
//! ```

use super::grid::{SymbolGrid, name};
use super::layout;
use super::roles::SymbolRoles;
use super::sections::Sections;
use super::separator::Separator;
use crate::formats::error::{ParseError, ReadError, SourceLocation, check_size};
use crate::formats::lines::{FileLine, LineReader};
use crate::formats::options::Overrides;
use crate::grid::Size;
use crate::support::text::count;

pub const NOTE: &str =
    "moves here are four-way, so a route may be longer than Moving AI's, which may go diagonally";
const WALLS: [&str; 4] = ["@", "O", "T", "W"];
const FLOORS: [&str; 3] = [".", "G", "S"];
/// How far down the file the header may begin.
const MOST_LINES_ABOVE: usize = 16;

pub struct MapHeader {
    size: Size,
    location: SourceLocation,
}

impl MapHeader {
    /// Takes the header off the file, if there is one.
    pub fn read(lines: &mut LineReader) -> Result<Option<Self>, ReadError> {
        let is_short = |line: &FileLine| line.text.len() < 200;
        while lines.ahead().len() < MOST_LINES_ABOVE && lines.look_ahead()?.is_some_and(is_short) {}
        let ahead = lines.ahead().iter().enumerate().take(MOST_LINES_ABOVE);
        let written: Vec<(usize, &FileLine)> = ahead.filter(|(_, line)| !line.is_blank()).collect();
        let found = written.windows(4).find_map(|four| {
            let words: Vec<&str> = four.iter().flat_map(|(_, line)| line.words()).take(8).collect();
            let (["type", _, "height", rows, "width", columns, "map"]
            | ["type", _, "width", columns, "height", rows, "map"]) = words[..]
            else {
                return None;
            };
            let size = Size { rows: rows.parse().ok()?, columns: columns.parse().ok()? };
            Some((MapHeader { size, location: four[1].1.beginning() }, four[3].0))
        });
        let Some((header, last_line)) = found else { return Ok(None) };
        check_size(header.size, || header.location.clone())?;
        for _ in 0..=last_line {
            lines.next()?;
        }
        Ok(Some(header))
    }

    /// Whether the line is a row, such as `@@..T`. Anything else below the map is a remark.
    pub fn is_row(&self, line: &FileLine) -> bool {
        line.text.trim().len() == self.size.columns
            || line.text.trim().bytes().all(|byte| b"@OTW.GS".contains(&byte))
    }

    pub fn grid<'a>(&self, sections: &'a Sections) -> Result<SymbolGrid<'a>, ParseError> {
        let grid = layout::guess(sections, &Overrides::default(), Some(Separator::None))?;
        let Size { rows, columns } = self.size;
        let hint = "correct the header, or the rows";
        if let Some(row) = grid.rows().position(|text| text.chars().count() != columns) {
            let line = grid.row_line(row);
            let cause = format!("this row has {}, not {columns}", count(line.width(), "cell"));
            return Err(ParseError::new(cause, hint).at(line.end()));
        }
        let found = grid.layout.size.rows;
        if found != rows {
            let cause = format!("the header says {}, but the map has {found}", count(rows, "row"));
            return Err(ParseError::new(cause, hint).at(self.location.clone()));
        }
        Ok(grid)
    }
}

/// Gives the map's own roles to the symbols that no option names.
pub fn complete(mut roles: SymbolRoles) -> Result<SymbolRoles, ParseError> {
    let SymbolRoles { counts, given, .. } = roles;
    if !given.names_both_ends() {
        let hint = "give --start and --goal, each as ROW,COLUMN counted from 0 \
                    (a .scen file has the column first)";
        return Err(counts.grid.error("a Moving AI map marks no start and no goal", hint));
    }
    roles.floor = FLOORS[0];
    if given.walls.is_empty() {
        for found in &roles.free {
            if WALLS.contains(&found.symbol) {
                roles.walls.push(found.symbol);
            } else if !FLOORS.contains(&found.symbol) {
                let cause = format!("{} is no symbol of a Moving AI map", name(found.symbol));
                let hint = "name every wall with --wall; all else is then floor";
                return Err(counts.grid.error_at(found.first, cause, hint));
            }
        }
    }
    Ok(roles)
}
