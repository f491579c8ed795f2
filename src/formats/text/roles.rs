//! Giving every symbol a role: wall, floor, terrain with a cost, or marker.

use super::counts::{SymbolCount, SymbolCounts, name};
use super::markers::{self, Markers};
use super::symbol_grid::SymbolGrid;
use super::wall::Wall;
use crate::formats::error::ParseError;
use crate::formats::option_values::Cost;
use crate::formats::overrides::Overrides;
use crate::formats::symbols::{self, MARKER_PAIRS, SPACE};

/// The hint when a guess fails.
pub const SAY_WHICH: &str = "say which is which with --wall SYMBOL, --start WHERE and --goal WHERE, \
                             where WHERE is a symbol or ROW,COLUMN";

#[derive(Clone)]
pub struct SymbolRoles {
    pub walls: Vec<String>,
    pub floor: String,
    pub markers: Markers,
    /// `None` without `--cost`.
    pub terrain: Option<Vec<Terrain>>,
}

#[derive(Clone)]
pub struct Terrain {
    pub symbol: String,
    pub cost: u8,
}

impl SymbolRoles {
    /// The roles that `--wall` and `--cost` give to the file's symbols.
    pub fn given(
        grid: SymbolGrid,
        counts: &SymbolCounts,
        given: &Overrides,
    ) -> Result<Self, ParseError> {
        let separator = grid.layout.separator;
        let is_named = |symbol: &str| given.walls.iter().any(|wall| separator.names(wall, symbol));
        let mut symbols: Vec<&str> = counts.iter().map(|found| found.symbol.as_str()).collect();
        if !counts.is_rectangular && !counts.has(SPACE) {
            symbols.push(SPACE);
        }
        let (walls, mut open): (Vec<&str>, Vec<&str>) = symbols.iter().partition(|s| is_named(s));
        // An open field has no wall to name; but with two kinds of cell, the user has mistyped one.
        let is_plain = |found: &&SymbolCount| cost_of(&found.symbol, grid, given).is_none();
        let kinds = counts.iter().filter(|found| found.count > 1).filter(is_plain).count();
        if walls.is_empty() && !given.walls.is_empty() && kinds > 1 {
            let cause = "no cell holds a symbol that --wall names";
            return Err(grid.error(cause, "where cells are separated, give --wall once for each"));
        }
        open.retain(|symbol| given.markers().all(|marker| marker != *symbol));
        let terrain = open.into_iter().filter_map(|symbol| {
            Some(Terrain { symbol: symbol.to_owned(), cost: cost_of(symbol, grid, given)? })
        });
        Ok(SymbolRoles {
            walls: walls.into_iter().map(String::from).collect(),
            floor: SPACE.to_owned(),
            markers: Markers::default(),
            terrain: (!given.costs.is_empty()).then(|| terrain.collect()),
        })
    }

    /// The symbols that are not wall or terrain, and that `--start` and `--goal` don't name.
    pub fn unassigned<'a>(
        &self,
        counts: &'a SymbolCounts,
        given: &Overrides,
    ) -> Vec<&'a SymbolCount> {
        let has_role = |symbol: &str| {
            self.is_wall(symbol)
                || self.cost(symbol).is_some()
                || given.markers().any(|m| m == symbol)
        };
        counts.iter().filter(|found| !has_role(&found.symbol)).collect()
    }

    /// Adds the guessed wall, if there is one, and then guesses the floor and the markers.
    pub fn completed(
        mut self,
        wall: Option<Wall>,
        grid: SymbolGrid,
        counts: &SymbolCounts,
        given: &Overrides,
    ) -> Result<Self, ParseError> {
        self.walls.extend(wall.map(|wall| wall.symbol.to_owned()));
        let mut left = self.unassigned(counts, given);
        if self.walls.is_empty() && given.walls.is_empty() && !is_open_field(&left, given) {
            return Err(grid.error("can't tell which symbol is the wall", SAY_WHICH));
        }
        // With no usual floor, the commonest symbol left may be it. With everything named, it is.
        let unusual = left.first().copied().filter(|found| {
            let symbol = found.symbol.as_str();
            let is_marker = symbols::is_start(symbol) || symbols::is_goal(symbol) && symbol != "O";
            given.names_everything()
                || found.count > 2 && !is_marker && !may_be_a_second_wall(found, wall, None)
        });
        let floor = usual_floor(&left).or(unusual);
        self.floor = floor.map_or(SPACE, |found| &found.symbol).to_owned();
        left.retain(|found| found.symbol != self.floor);

        let may_be_floor = |found: &SymbolCount| {
            !given.walls.is_empty() || !may_be_a_second_wall(found, wall, floor)
        };
        self.markers =
            markers::guess(&left, &MARKER_PAIRS, given, may_be_floor).map_err(|unknown| {
                let cause = format!("can't tell what {} stands for", name(&unknown.symbol));
                ParseError::new(cause, SAY_WHICH).at(grid.location(unknown.first))
            })?;
        Ok(self)
    }

    pub fn is_wall(&self, symbol: &str) -> bool {
        self.walls.iter().any(|wall| wall == symbol)
    }

    pub fn cost(&self, symbol: &str) -> Option<u8> {
        let mut terrain = self.terrain.iter().flatten();
        terrain.find(|terrain| terrain.symbol == symbol).map(|terrain| terrain.cost)
    }
}

/// The last `--cost` that names the symbol wins, and any of them wins over `digits`.
fn cost_of(wanted: &str, grid: SymbolGrid, given: &Overrides) -> Option<u8> {
    let named = given.costs.iter().rev().find_map(|cost| match cost {
        Cost::Symbol { symbol, cost } if grid.layout.separator.names(symbol, wanted) => Some(*cost),
        _ => None,
    });
    let has_digits = given.costs.iter().any(|cost| matches!(cost, Cost::Digits));
    named.or(wanted.parse().ok().filter(|digit| has_digits && (1..=9).contains(digit)))
}

/// The space if there is one, else the commonest floor symbol.
pub fn usual_floor<'a>(candidates: &[&'a SymbolCount]) -> Option<&'a SymbolCount> {
    let space = candidates.iter().find(|found| found.symbol == SPACE);
    space.or_else(|| candidates.iter().find(|found| symbols::is_floor(&found.symbol))).copied()
}

/// It has only one kind of floor, terrain and markers, so it needs no wall.
fn is_open_field(left: &[&SymbolCount], given: &Overrides) -> bool {
    let is_floor = |symbol: &str| match given.costs.is_empty() {
        true => [SPACE, "."].contains(&symbol),
        false => symbols::is_floor(symbol),
    };
    let is_marker = |symbol: &str| symbols::is_start(symbol) || symbols::is_goal(symbol);
    left.iter().all(|found| is_floor(&found.symbol) || is_marker(&found.symbol) && found.count == 1)
        && left.iter().filter(|found| is_floor(&found.symbol)).count() <= 1
}

/// It is a usual wall, or it helps to close the border. `*` is often a route that was drawn in, or
/// even the floor, in which case the other symbol is the wall.
fn may_be_a_second_wall(
    found: &SymbolCount,
    wall: Option<Wall>,
    floor: Option<&SymbolCount>,
) -> bool {
    let is_usual_wall = symbols::is_wall(&found.symbol) && found.symbol != "*";
    match floor {
        Some(floor) => is_usual_wall || found.on_border > 2 && floor.on_border <= 2,
        None => is_usual_wall || wall.is_some_and(|wall| wall.symbol == "*"),
    }
}
