//! Guessing which symbols are wall, floor and markers.

use super::counts::{SymbolCount, SymbolCounts, name};
use super::drawing;
use super::symbol_grid::SymbolGrid;
use crate::formats::error::ParseError;
use crate::formats::overrides::Overrides;
use crate::formats::symbols::{self, MARKER_PAIRS, SPACE};

/// The hint when a guess fails.
pub const SAY_WHICH: &str = "say which is which with --wall, --start and --goal";

/// Any symbol that is neither wall nor floor is a marker, and stands on floor.
#[derive(Clone)]
pub struct SymbolRoles {
    pub walls: Vec<String>,
    pub floor: String,
}

pub fn guess(
    grid: SymbolGrid,
    counts: &SymbolCounts,
    given: &Overrides,
) -> Result<SymbolRoles, ParseError> {
    let mut unnamed: Vec<&SymbolCount> =
        counts.iter().filter(|found| given.markers().all(|m| m != found.symbol)).collect();
    let walls = match given.walls.is_empty() {
        true => Vec::from_iter(guess_wall(grid, counts, &unnamed)?),
        false => given_walls(grid, counts, given)?,
    };
    unnamed.retain(|found| !walls.contains(&found.symbol));
    // With everything named, the commonest symbol left is the floor, however unusual it is.
    let unusual = unnamed.first().copied().filter(|_| given.names_everything());
    let floor = usual_floor(&unnamed).or(unusual).map_or(SPACE, |found| &found.symbol);
    Ok(SymbolRoles { floor: floor.to_owned(), walls })
}

/// The space if there is one, else the commonest floor symbol.
pub fn usual_floor<'a>(candidates: &[&'a SymbolCount]) -> Option<&'a SymbolCount> {
    let space = candidates.iter().find(|found| found.symbol == SPACE);
    space.or_else(|| candidates.iter().find(|found| symbols::is_floor(&found.symbol))).copied()
}

/// `None` for a grid that clearly has no wall at all.
fn guess_wall(
    grid: SymbolGrid,
    counts: &SymbolCounts,
    candidates: &[&SymbolCount],
) -> Result<Option<String>, ParseError> {
    if drawing::has_thin_walls(counts) {
        let cause = "this is a drawing with thin walls, which is not supported";
        return Err(grid.error(cause, "--wall would take each character for a cell"));
    }
    let usual = candidates.iter().copied().find(|found| symbols::is_wall(&found.symbol));
    let wall = usual.or_else(|| digit_that_fills_the_border(candidates, counts));
    let is_floor_or_marker = |found: &&SymbolCount| {
        let is_marker = symbols::is_start(&found.symbol) || symbols::is_goal(&found.symbol);
        [SPACE, "."].contains(&&*found.symbol) || is_marker && found.count == 1
    };
    let has_two_floors = counts.has(SPACE) && counts.has(".");
    if wall.is_none() && (has_two_floors || !candidates.iter().all(is_floor_or_marker)) {
        return Err(grid.error("can't tell which symbol is the wall", SAY_WHICH));
    }
    Ok(wall.map(|found| found.symbol.clone()))
}

/// Whichever of `0` and `1` fills all but two cells of the border. In a tiny grid both may.
fn digit_that_fills_the_border<'a>(
    candidates: &[&'a SymbolCount],
    counts: &SymbolCounts,
) -> Option<&'a SymbolCount> {
    let mut filling = candidates.iter().copied().filter(|found| {
        symbols::is_zero_or_one(&found.symbol) && found.on_border + 2 >= counts.border_length
    });
    filling.next().filter(|_| filling.next().is_none())
}

/// Those of the user's walls that the file holds.
fn given_walls(
    grid: SymbolGrid,
    counts: &SymbolCounts,
    given: &Overrides,
) -> Result<Vec<String>, ParseError> {
    let symbols = counts.iter().map(|found| found.symbol.clone());
    let walls: Vec<String> =
        symbols.filter(|symbol| grid.layout.separator.is_among(symbol, &given.walls)).collect();
    // An open field has no wall to name; but with two kinds of cell, the user has mistyped one.
    if walls.is_empty() && counts.iter().filter(|found| found.count > 1).count() > 1 {
        let cause = "no cell holds a symbol that --wall names";
        return Err(grid.error(cause, "where cells are separated, give --wall once for each"));
    }
    Ok(walls)
}

impl SymbolRoles {
    pub fn is_wall(&self, symbol: &str) -> bool {
        self.walls.iter().any(|wall| wall == symbol)
    }

    /// The symbols that are not wall or floor, and that no option names. They must belong to one
    /// pair, unless the user has named everything.
    pub fn markers<'a>(
        &self,
        grid: SymbolGrid,
        counts: &'a SymbolCounts,
        given: &Overrides,
    ) -> Result<Vec<&'a SymbolCount>, ParseError> {
        let has_role = |symbol: &str| {
            self.is_wall(symbol) || symbol == self.floor || given.markers().any(|m| m == symbol)
        };
        let markers: Vec<&SymbolCount> = counts.iter().filter(|c| !has_role(&c.symbol)).collect();
        // Many dots are Pacman's food only if there is a `P`. Else they may be a route drawn in.
        let has_pacman = counts.has("P") || counts.has("p");
        let dots = markers.iter().copied().find(|c| c.symbol == "." && c.count > 1 && !has_pacman);
        match unknown_symbol(&markers).or(dots) {
            Some(unknown) if !given.names_everything() => {
                let cause = format!("can't tell what {} stands for", name(&unknown.symbol));
                Err(ParseError::new(cause, SAY_WHICH).at(grid.location(unknown.first)))
            }
            _ => Ok(markers),
        }
    }
}

/// The rarest of these symbols that is outside the pair which fits them best.
fn unknown_symbol<'a>(markers: &[&'a SymbolCount]) -> Option<&'a SymbolCount> {
    let outside = |pair: symbols::MarkerPair| {
        markers.iter().copied().filter(move |marker| !pair.contains(&marker.symbol))
    };
    MARKER_PAIRS.into_iter().map(outside).min_by_key(|others| others.clone().count())?.next_back()
}
