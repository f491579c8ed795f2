//! Finding the start and the goals: from options, else from markers, else from gaps in the rim.

use super::SAY_WHICH;
use super::census::Tally;
use super::reading::Key;
use super::sheet::Sheet;
use super::symbols;
use crate::formats::{Overrides, ParseError, ReadError};
use crate::grid::{Cell, Direction, Maze, Pose, Position};
use crate::support::memory;
use crate::support::text::count;

/// `markers` all belong to one pair.
pub fn place(
    cells: Vec<Vec<Cell>>,
    sheet: &Sheet,
    markers: &[&Tally],
    key: &Key,
    overrides: &Overrides,
) -> Result<Maze, ReadError> {
    let locate = |symbol: &str| positions(sheet, |found| found == sheet.layout.symbol(symbol));
    let marked = |is_end: fn(&str) -> bool| {
        let symbols: Vec<&str> = markers.iter().map(|t| &*t.symbol).filter(|s| is_end(s)).collect();
        if symbols.is_empty() { Ok(Vec::new()) } else { positions(sheet, |s| symbols.contains(&s)) }
    };
    let start = match overrides.given_start(&locate)? {
        Some(start) => Some(start),
        None => only_start(&marked(symbols::is_start)?, sheet)?,
    };
    let mut goals = overrides.given_goals(&locate)?;
    if goals.is_empty() {
        goals = marked(symbols::is_goal)?;
    }

    let gaps = gaps(sheet, key, &cells)?;
    let start = complete(start, &mut goals, &gaps, markers.is_empty()).ok_or_else(|| {
        let missing = match (start, goals.is_empty()) {
            (None, true) => "the start and the goal",
            (None, false) => "the start",
            (Some(_), _) => "the goal",
        };
        let gaps = count(gaps.len(), "open cell");
        let cause = format!("nothing marks {missing}, and the outer wall has {gaps}");
        ParseError::new(cause, SAY_WHICH).at(sheet.rows[0].beginning())
    })?;
    let own_gap = gaps.iter().find(|gap| gaps.len() <= 2 && gap.position == start);
    let heading = overrides.heading.or(own_gap.map(|gap| gap.heading)).unwrap_or(Direction::North);
    Ok(Maze::new(cells, start.headed(heading), goals).map_err(ParseError::from)?)
}

fn positions(sheet: &Sheet, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Position>, ReadError> {
    let wanted = sheet.cells().filter(|(_, symbol)| is_wanted(symbol));
    Ok(memory::collect(wanted.map(|(position, _)| position))?)
}

fn only_start(starts: &[Position], sheet: &Sheet) -> Result<Option<Position>, ParseError> {
    match *starts {
        [] => Ok(None),
        [start] => Ok(Some(start)),
        [first, second, ..] => {
            let cause = format!("here is a second start; the first is at {first}");
            Err(ParseError::new(cause, SAY_WHICH).at(sheet.place(second)))
        }
    }
}

/// The rim's cells of plain floor, headed inward: the top's, the left's, the bottom's, the right's.
fn gaps(sheet: &Sheet, key: &Key, cells: &[Vec<Cell>]) -> Result<Vec<Pose>, ReadError> {
    let is_marker = |symbol: &str| symbol != key.floor && !key.is_wall(symbol);
    let marked =
        sheet.cells().filter(|&(at, symbol)| sheet.size.is_on_border(at) && is_marker(symbol));
    let marked = memory::collect(marked.map(|(position, _)| position))?;
    let is_gap =
        |at: Position| cells[at.row][at.column] == Cell::Open && marked.binary_search(&at).is_err();
    Ok(memory::collect(sheet.size.border().filter(|pose| is_gap(pose.position)))?)
}

/// Missing ends need exactly that many gaps. Gives the start, and adds a missing goal.
fn complete(
    start: Option<Position>,
    goals: &mut Vec<Position>,
    gaps: &[Pose],
    is_unmarked: bool,
) -> Option<Position> {
    if start.is_some() && !goals.is_empty() {
        return start;
    }
    let is_free = |gap: &Position| Some(*gap) != start && !goals.contains(gap);
    let free: Vec<Position> = gaps.iter().map(|gap| gap.position).filter(is_free).take(3).collect();
    let [spare_start, spare_goal] = match free[..] {
        [gap] if start.is_some() || !goals.is_empty() => [gap, gap],
        // An option may replace one end of a file that has two gaps of its own.
        [first, second] if is_unmarked && gaps.len() == 2 => [first, second],
        _ => return None,
    };
    if goals.is_empty() {
        goals.push(spare_goal);
    }
    Some(start.unwrap_or(spare_start))
}
