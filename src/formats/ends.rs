//! A maze's start and goals: from options, else from markers, else from gaps in the outer wall.
//!
//! Each reader passes a function, `find`, that gives the cells holding a symbol in reading order.

use super::error::{ParseError, ReadError};
use super::options::{Overrides, Where};
use crate::grid::{Cell, Direction, Maze, Pose, Position, Size, ThinWalls};
use crate::support::memory::{self, TryPush};
use crate::support::text::{count, quoted};

pub struct MazeEnds {
    pub start: Pose,
    pub goals: Vec<Position>,
}

impl MazeEnds {
    pub fn into_maze(self, cells: Vec<Vec<Cell>>) -> Result<Maze, ParseError> {
        Ok(Maze::new(cells, self.start, self.goals)?)
    }

    pub fn into_rooms(self, walls: ThinWalls, size: Size) -> Result<Maze, ReadError> {
        let mut rows = memory::with_capacity(size.rows)?;
        for _ in 0..size.rows {
            rows.push(memory::filled(size.columns, Cell::Open)?);
        }
        Ok(self.into_maze(rows)?.with_thin_walls(walls))
    }
}

/// The ends that options and markers give. The start or the goals may still be missing.
pub struct PartialEnds {
    pub start: Option<Position>,
    pub goals: Vec<Position>,
    pub has_markers: bool,
}

impl PartialEnds {
    /// Takes each missing end from a gap, if there is exactly one unused gap for each. The error
    /// says which end is missing; the caller adds a hint.
    pub fn complete(self, gaps: &[Pose], given: &Overrides) -> Result<MazeEnds, String> {
        let PartialEnds { start, mut goals, has_markers } = self;
        goals.sort_unstable();
        let is_free = |gap: &Position| Some(*gap) != start && goals.binary_search(gap).is_err();
        // A border may be very long, and three gaps are enough to show that there are too many.
        let free: Vec<_> = gaps.iter().map(|gap| gap.position).filter(is_free).take(3).collect();
        let (start, spare_goal) = match (start, goals.first(), &free[..]) {
            (Some(start), Some(&goal), _) | (Some(start), None, &[goal]) => (start, goal),
            (None, Some(&goal), &[start]) => (start, goal),
            // An option may replace one end of a file that has two gaps of its own.
            (_, _, &[first, second]) if !has_markers && gaps.len() == 2 => {
                (start.unwrap_or(first), second)
            }
            _ => return Err(missing_end(start, &goals, gaps.len())),
        };
        if goals.is_empty() {
            goals.push(spare_goal);
        }
        // A start faces north, unless it is in one of at most two gaps: then it faces inward.
        let own_gap = gaps.iter().find(|gap| gaps.len() <= 2 && gap.position == start);
        let heading = given.heading.or(own_gap.map(|gap| gap.heading)).unwrap_or(Direction::North);
        Ok(MazeEnds { start: start.headed(heading), goals })
    }
}

/// The rooms along the top, left, bottom and right, headed inward. A corner comes twice.
pub fn outer_rooms(Size { rows, columns }: Size) -> impl Iterator<Item = Pose> {
    let at = |row, column, heading| Position { row, column }.headed(heading);
    let top = (0..columns).map(move |column| at(0, column, Direction::South));
    let left = (0..rows).map(move |row| at(row, 0, Direction::East));
    let bottom = (0..columns).map(move |column| at(rows - 1, column, Direction::North));
    let right = (0..rows).map(move |row| at(row, columns - 1, Direction::West));
    top.chain(left).chain(bottom).chain(right)
}

fn missing_end(start: Option<Position>, goals: &[Position], gap_count: usize) -> String {
    let missing = match (start, goals) {
        (None, []) => "the start and the goal",
        (None, _) => "the start",
        (Some(_), _) => "the goal",
    };
    format!("nothing marks {missing}, and the outer wall has {}", count(gap_count, "gap"))
}

/// The start that `--start` names.
pub fn start<'a, Found: Iterator<Item = Position>>(
    given: &'a Overrides,
    find: impl Fn(&'a str) -> Found,
) -> Result<Option<Position>, ParseError> {
    let symbol = match &given.start {
        None => return Ok(None),
        Some(Where::At(position)) => return Ok(Some(*position)),
        Some(Where::Symbol(symbol)) => symbol,
    };
    let mut cells = find(symbol);
    let first = cells.next().ok_or_else(|| not_found(symbol, "--start"))?;
    match cells.count() {
        0 => Ok(Some(first)),
        others => Err(ParseError::new(
            format!("{} cells hold {}, and there is one start", others + 1, quoted(symbol)),
            format!("name one by its row and column, such as --start {}", Where::At(first)),
        )),
    }
}

/// The goals that `--goal` names, or else the file's `own`.
pub fn goals<'a, Found: Iterator<Item = Position>>(
    given: &'a Overrides,
    find: impl Fn(&'a str) -> Found,
    own: impl IntoIterator<Item = Position>,
) -> Result<Vec<Position>, ReadError> {
    if given.goals.is_empty() {
        return Ok(memory::collect(own)?);
    }
    let mut goals = Vec::new();
    for goal in &given.goals {
        match goal {
            Where::At(position) => goals.try_push(*position)?,
            Where::Symbol(symbol) => {
                find(symbol).next().ok_or_else(|| not_found(symbol, "--goal"))?;
                find(symbol).try_for_each(|position| goals.try_push(position))?;
            }
        }
    }
    Ok(goals)
}

fn not_found(symbol: &str, option: &str) -> ParseError {
    let hint = format!("give {option} a symbol as the file spells it, or ROW,COLUMN");
    ParseError::new(format!("no cell of the maze holds {}", quoted(symbol)), hint)
}
