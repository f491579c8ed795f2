//! The notes that make a guess visible, wherever another guess could change the answer.

use super::counts::{SymbolCounts, name, names};
use super::parse::{Guess, parse};
use super::roles::SymbolRoles;
use super::separator::Separator;
use super::symbol_grid::SymbolGrid;
use crate::formats::ends::Ends;
use crate::formats::error::{Note, ReadError};
use crate::formats::option_values::Cost;
use crate::formats::overrides::Overrides;
use crate::formats::symbols::{self, SPACE};
use crate::grid::{Cell, Maze};
use crate::strategies::shortest;

pub fn on_layout(grid: SymbolGrid, roles: &SymbolRoles, given: &Overrides) -> Vec<Note> {
    let layout = grid.layout;
    let mut notes = Vec::new();
    if layout.separator == Separator::Doubled && given.cell_width.is_none() {
        notes.push(grid.note("took every two characters for one cell; --cell-width 1 takes each"));
    }
    if layout.indent > 0 && !grid.lines[layout.first_row].text.starts_with([' ', '\t']) {
        notes.push(
            grid.note("gave this row the indent of the others; --lines takes rows as they stand"),
        );
    }
    if let Some(empty) = grid.first_empty_line() {
        let (first, last) =
            (grid.lines[layout.first_row].number, grid.lines[layout.last_row].number);
        let above = format!("--lines {first}-{} reads only what is above it", empty.number - 1);
        // With no markers, the empty line is the way in and out, so the file needs it.
        let is_needed = roles.markers.is_empty() && !given.names_both_ends();
        let text = match layout.skips_empty_lines {
            true if layout.separator.has_visible_empty_rows() || given.lines.is_some() => {
                Some(format!("skipped an empty line between rows; {above}"))
            }
            true => Some(format!(
                "skipped an empty line between rows; --lines {first}-{last} takes it for floor"
            )),
            false if is_needed || given.lines.is_some() => None,
            false => Some(format!("took an empty line for a row of floor; {above}")),
        };
        notes.extend(text.map(|text| Note::new(empty.number, text)));
    }
    notes
}

pub fn on_symbols(
    grid: SymbolGrid,
    counts: &SymbolCounts,
    roles: &SymbolRoles,
    given: &Overrides,
) -> Vec<Note> {
    let mut texts = Vec::new();
    let unusual = Some(&roles.floor).filter(|floor| !symbols::is_floor(floor));
    let floors: Vec<String> =
        unusual.into_iter().chain(&roles.markers.extra_floors).cloned().collect();
    if !floors.is_empty() && !given.names_everything() {
        let options = "--wall makes a symbol a wall, and --cost gives it a cost";
        texts.push(format!("took {} for floor; {options}", names(&floors)));
    }
    if let Some(symbol) = &roles.markers.both_ends {
        let ends = "for the start and the second for the goal; --start and --goal name others";
        texts.push(format!("took the first {} {ends}", name(symbol)));
    }
    for cost in &given.costs {
        let is_held = |named| counts.iter().any(|c| grid.layout.separator.names(named, &c.symbol));
        match cost {
            Cost::Digits if roles.floor == "0" && given.walls.is_empty() => {
                texts.push("took `0` for floor that costs 1; --wall 0 makes it a wall".to_owned());
            }
            Cost::Symbol { symbol, .. } if !is_held(symbol) => {
                texts.push(format!("no cell holds {}, which --cost names", name(symbol)));
            }
            Cost::Symbol { symbol, .. } if roles.is_wall(symbol) => {
                texts.push(format!("{} is a wall, so --cost does not apply to it", name(symbol)));
            }
            _ => {}
        }
    }
    texts.into_iter().map(|text| grid.note(text)).collect()
}

/// Short rows are padded with floor. That is right if they lost trailing spaces. But one row that
/// is too long gives all the others a corridor outside their wall.
pub fn on_padding(
    grid: SymbolGrid,
    counts: &SymbolCounts,
    roles: &SymbolRoles,
    maze: &Maze,
) -> Result<Option<Note>, ReadError> {
    let size = grid.layout.size;
    if counts.is_rectangular || roles.is_wall(SPACE) {
        return Ok(None);
    }
    let has_visible_floor = !counts.has(SPACE) && (roles.floor != SPACE || roles.terrain.is_some());
    let mut short_rows = grid.short_rows();
    let Some(first_short) = short_rows.next() else { return Ok(None) };
    if !has_visible_floor && 2 * short_rows.count() < size.rows {
        return Ok(None);
    }
    let ends = Ends::of(maze)?;
    let guess = Guess { layout: grid.layout, roles: roles.clone(), padding: Cell::Wall, ends };
    let without_padding = match parse(grid.lines, guess) {
        Ok(walled) => shortest(&walled)?,
        Err(ReadError::Parse(_)) => None,
        Err(error) => return Err(error),
    };
    let cure = match has_visible_floor {
        true => "add a space to --wall's symbols to pad them with wall",
        false => {
            "if that is outside the maze, make the rows equally long, or choose them with --lines"
        }
    };
    let text = format!("padded the short rows with floor, and the shortest route uses it; {cure}");
    Ok((without_padding != shortest(maze)?).then(|| Note::new(first_short.number, text)))
}
