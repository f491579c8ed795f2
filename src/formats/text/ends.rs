//! Finding the start and the goals: from options, else from markers, else from gaps in the border.

use super::counts::SymbolCount;
use super::roles::{SAY_WHICH, SymbolRoles};
use super::symbol_grid::SymbolGrid;
use crate::formats::error::{ParseError, ReadError};
use crate::formats::given_ends;
use crate::formats::overrides::Overrides;
use crate::formats::symbols::{self, SPACE};
use crate::grid::{Direction, Pose, Position};
use crate::support::text::count;

/// Gives the start and the goals. `markers` all belong to one pair.
pub fn guess(
    grid: SymbolGrid,
    markers: &[&SymbolCount],
    roles: &SymbolRoles,
    given: &Overrides,
) -> Result<(Pose, Vec<Position>), ReadError> {
    let find = |symbol| cells_holding(grid, vec![grid.layout.separator.symbol(symbol)]);
    let marked = |is_end: fn(&str) -> bool| {
        let symbols = markers.iter().map(|marker| marker.symbol.as_str());
        cells_holding(grid, symbols.filter(|symbol| is_end(symbol)).collect())
    };
    let mut start = given_ends::start(given, find)?;
    if start.is_none() {
        start = only_start(marked(symbols::is_start), grid)?;
    }
    let mut goals = given_ends::goals(given, find, marked(symbols::is_goal))?;

    let gaps = || gaps(grid, roles);
    let gap_count = gaps().count();
    let start = match start {
        Some(start) if !goals.is_empty() => start,
        _ => {
            let is_free = |gap: &Position| Some(*gap) != start && !goals.contains(gap);
            let free: Vec<_> = gaps().map(|gap| gap.position).filter(is_free).take(3).collect();
            let [start_gap, goal_gap] = match free[..] {
                [gap] if start.is_some() || !goals.is_empty() => [gap, gap],
                // An option may replace one end of a file that has two gaps of its own.
                [first, second] if markers.is_empty() && gap_count == 2 => [first, second],
                _ => return Err(missing_end(start, &goals, gap_count, grid).into()),
            };
            if goals.is_empty() {
                goals.push(goal_gap);
            }
            start.unwrap_or(start_gap)
        }
    };
    let own_gap = gaps().take(2).find(|gap| gap_count <= 2 && gap.position == start);
    let heading = given.heading.or(own_gap.map(|gap| gap.heading)).unwrap_or(Direction::North);
    Ok((start.headed(heading), goals))
}

fn cells_holding(grid: SymbolGrid, symbols: Vec<&str>) -> impl Iterator<Item = Position> {
    let cells = (!symbols.is_empty()).then(|| grid.cells()).into_iter().flatten();
    cells.filter(move |(_, symbol)| symbols.contains(symbol)).map(|(position, _)| position)
}

fn only_start(
    mut starts: impl Iterator<Item = Position>,
    grid: SymbolGrid,
) -> Result<Option<Position>, ParseError> {
    match (starts.next(), starts.next()) {
        (Some(first), Some(second)) => {
            let cause = format!("here is a second start; the first is at {first}");
            Err(ParseError::new(cause, SAY_WHICH).at(grid.location(second)))
        }
        (start, _) => Ok(start),
    }
}

/// The border's cells of plain floor, headed inward: top, left, bottom, right.
fn gaps(grid: SymbolGrid, roles: &SymbolRoles) -> impl Iterator<Item = Pose> {
    let is_gap = |symbol: Option<&str>| {
        symbol.is_none_or(|s| s == roles.floor) && !roles.is_wall(symbol.unwrap_or(SPACE))
    };
    grid.border().filter(move |&(_, symbol)| is_gap(symbol)).map(|(pose, _)| pose)
}

fn missing_end(
    start: Option<Position>,
    goals: &[Position],
    gap_count: usize,
    grid: SymbolGrid,
) -> ParseError {
    let missing = match (start, goals) {
        (None, []) => "the start and the goal",
        (None, _) => "the start",
        (Some(_), _) => "the goal",
    };
    let gaps = count(gap_count, "open cell");
    grid.error(format!("nothing marks {missing}, and the outer wall has {gaps}"), SAY_WHICH)
}
