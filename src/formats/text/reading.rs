//! Giving each symbol its meaning, or saying why that can't be done.

use super::census::{Tally, named};
use super::symbols::{self, SPACE};
use super::{Evidence, SAY_WHICH, drawing, ends};
use crate::formats::{Overrides, ParseError, ReadError};
use crate::grid::{Cell, Maze};
use crate::strategies;
use crate::support::memory;

pub struct Reading {
    pub maze: Maze,
    pub key: Key,
}

/// Which symbols are wall and which is the floor. Any other is a marker, on floor.
pub struct Key {
    pub walls: Vec<String>,
    pub floor: String,
}

impl Key {
    pub fn is_wall(&self, symbol: &str) -> bool {
        self.walls.iter().any(|wall| wall == symbol)
    }
}

/// A `ParseError` from here is a doubt that options could settle.
pub fn settle(evidence: &Evidence, overrides: &Overrides) -> Result<Reading, ReadError> {
    let key = key(evidence, overrides)?;
    if !overrides.names_both_ends()
        && let Some(doubt) = evidence.header.doubt()
    {
        return Err(doubt.into());
    }
    let markers = markers(evidence, &key, overrides)?;
    let cells = cells(evidence, &key)?;
    let maze = ends::place(cells, &evidence.sheet, &markers, &key, overrides)?;

    // Some courses put open floor round the rim, so a bit is wall only if that leaves a way through.
    let guessed_bit =
        key.walls.iter().find(|wall| overrides.walls.is_empty() && symbols::is_bit(wall));
    if let Some(bit) = guessed_bit
        && !strategies::has_route(&maze)?
    {
        let cause = format!("`{bit}` fills the rim, but if it is the wall there is no route");
        return Err(
            unsettled(evidence, cause, &format!("if it is the wall, say --wall {bit}")).into()
        );
    }
    Ok(Reading { maze, key })
}

fn unsettled(evidence: &Evidence, cause: String, hint: &str) -> ParseError {
    ParseError::new(cause, hint).at(evidence.sheet.rows[0].beginning())
}

fn key(evidence: &Evidence, overrides: &Overrides) -> Result<Key, ReadError> {
    let unnamed = evidence.census.iter().filter(|t| overrides.markers().all(|m| m != t.symbol));
    let walls = match overrides.walls.is_empty() {
        true => {
            guess_wall(evidence, unnamed.clone())?.map(|t| t.symbol.clone()).into_iter().collect()
        }
        false => given_walls(evidence, overrides)?,
    };
    let unwalled = unnamed.filter(|tally| !walls.contains(&tally.symbol));
    // With everything named, whatever is commonest is the floor, be it ever so unusual.
    let unusual = unwalled.clone().next().filter(|_| overrides.names_everything());
    let floor = symbols::floor(unwalled).or(unusual).map_or(SPACE, |tally| &tally.symbol);
    Ok(Key { floor: floor.to_owned(), walls })
}

/// `None` for a grid that plainly has no wall at all.
fn guess_wall<'a>(
    evidence: &Evidence,
    candidates: impl symbols::Candidates<'a>,
) -> Result<Option<&'a Tally>, ParseError> {
    if drawing::has_thin_walls(&evidence.census) {
        let cause = "this is a drawing with thin walls, which is not supported".to_owned();
        return Err(unsettled(evidence, cause, "--wall would take each character for a cell"));
    }
    let wall = symbols::commonest_wall(candidates.clone())
        .or_else(|| symbols::bit_round_the_rim(candidates.clone(), &evidence.census));
    let is_open_or_marker = |tally: &Tally| {
        let is_marker = symbols::is_start(&tally.symbol) || symbols::is_goal(&tally.symbol);
        [SPACE, "."].contains(&&*tally.symbol) || is_marker && tally.count == 1
    };
    let has_both_floors = evidence.census.has(SPACE) && evidence.census.has(".");
    if wall.is_none() && (has_both_floors || !candidates.clone().all(is_open_or_marker)) {
        return Err(unsettled(
            evidence,
            "can't tell which symbol is the wall".to_owned(),
            SAY_WHICH,
        ));
    }
    Ok(wall)
}

/// Those of the user's walls that the file holds.
fn given_walls(evidence: &Evidence, overrides: &Overrides) -> Result<Vec<String>, ParseError> {
    let is_given = |symbol: &str| evidence.sheet.layout.is_among(symbol, &overrides.walls);
    let symbols = evidence.census.iter().map(|tally| &tally.symbol);
    let walls: Vec<String> = symbols.filter(|symbol| is_given(symbol)).cloned().collect();
    // An open field has no wall to name; but with two kinds of cell, the user has mistyped one.
    if walls.is_empty() && evidence.census.iter().filter(|tally| tally.count > 1).count() > 1 {
        let cause = "no cell holds a symbol that --wall names".to_owned();
        return Err(unsettled(
            evidence,
            cause,
            "where cells are separated, give --wall once for each",
        ));
    }
    Ok(walls)
}

/// What remains after wall, floor and the symbols that options name. It must belong to one pair,
/// unless the user has named everything.
fn markers<'a>(
    evidence: &'a Evidence,
    key: &Key,
    overrides: &Overrides,
) -> Result<Vec<&'a Tally>, ParseError> {
    let is_explained = |symbol: &str| {
        key.is_wall(symbol) || symbol == key.floor || overrides.markers().any(|m| m == symbol)
    };
    let markers: Vec<&Tally> =
        evidence.census.iter().filter(|t| !is_explained(&t.symbol)).collect();
    // Many dots are food only where there is a `P` to eat them: else they may be a route drawn in.
    let has_eater = evidence.census.iter().any(|tally| tally.symbol.eq_ignore_ascii_case("P"));
    let loose_dots = markers.iter().copied().find(|t| t.symbol == "." && t.count > 1 && !has_eater);
    match symbols::stranger(&markers).or(loose_dots) {
        Some(stranger) if !overrides.names_everything() => {
            let cause = format!("can't tell what {} stands for", named(&stranger.symbol));
            Err(ParseError::new(cause, SAY_WHICH).at(evidence.sheet.place(stranger.first)))
        }
        _ => Ok(markers),
    }
}

/// A short row is padded with floor.
fn cells(evidence: &Evidence, key: &Key) -> Result<Vec<Vec<Cell>>, ReadError> {
    let size = evidence.sheet.size;
    let cell = |symbol| if key.is_wall(symbol) { Cell::Wall } else { Cell::Open };
    let mut rows = memory::with_capacity(size.rows)?;
    for row in 0..size.rows {
        let mut cells = memory::with_capacity(size.columns)?;
        cells.extend(evidence.sheet.symbols(row).map(cell));
        cells.resize(size.columns, cell(SPACE));
        rows.push(cells);
    }
    Ok(rows)
}
