//! The ends that options and markers give in a text maze.

use super::counts::SymbolCounts;
use super::markers::Markers;
use super::roles::SAY_WHICH;
use super::symbol_grid::SymbolGrid;
use crate::formats::ends::{self, KnownEnds};
use crate::formats::error::{ParseError, ReadError};
use crate::formats::overrides::Overrides;
use crate::grid::Position;

/// `cell_of` turns a symbol's position in the grid into its position in the maze.
pub fn find(
    grid: SymbolGrid,
    counts: &SymbolCounts,
    markers: &Markers,
    given: &Overrides,
    cell_of: impl Fn(Position) -> Position + Copy,
) -> Result<KnownEnds, ReadError> {
    let holding = |symbols: &[String]| counts.cells_holding(symbols.to_vec(), grid);
    if let Some(symbol) = &markers.both_ends {
        let cells: Vec<Position> = holding(std::slice::from_ref(symbol)).map(cell_of).collect();
        // Side by side, they are more likely to be one wide door.
        if let [start, goal] = cells[..]
            && start.manhattan_distance(goal) > 1
        {
            return Ok(KnownEnds { start: Some(start), goals: vec![goal], has_markers: true });
        }
    }
    let named = |symbol| holding(&[grid.layout.separator.symbol(symbol).to_owned()]).map(cell_of);
    let mut start = ends::start(given, named)?;
    if start.is_none() {
        let mut starts = holding(&markers.starts);
        start = starts.next().map(cell_of);
        if let (Some(first), Some(second)) = (start, starts.next()) {
            let cause = format!("here is a second start; the first is at {first}");
            return Err(ParseError::new(cause, SAY_WHICH).at(grid.location(second)).into());
        }
    }
    let goals = ends::goals(given, named, holding(&markers.goals).map(cell_of))?;
    Ok(KnownEnds { start, goals, has_markers: !markers.is_empty() })
}
