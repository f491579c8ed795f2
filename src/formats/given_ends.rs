//! The cells that `--start` and `--goal` name. Each reader passes a function, `find`, that gives
//! the cells which hold a symbol, in reading order.

use super::error::{ParseError, ReadError};
use super::overrides::{Overrides, Where};
use crate::grid::Position;
use crate::support::memory::TryPush;
use crate::support::text::quoted;

pub fn start<'a, Cells: Iterator<Item = Position>>(
    overrides: &'a Overrides,
    find: impl Fn(&'a str) -> Cells,
) -> Result<Option<Position>, ParseError> {
    let symbol = match &overrides.start {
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

/// If the user named no goal, these are the file's `own`.
pub fn goals<'a, Cells: Iterator<Item = Position>>(
    overrides: &'a Overrides,
    find: impl Fn(&'a str) -> Cells,
    own: impl IntoIterator<Item = Position>,
) -> Result<Vec<Position>, ReadError> {
    let mut goals = Vec::new();
    for goal in &overrides.goals {
        match goal {
            Where::At(position) => goals.try_push(*position)?,
            Where::Symbol(symbol) => {
                let earlier = goals.len();
                find(symbol).try_for_each(|position| goals.try_push(position))?;
                if goals.len() == earlier {
                    return Err(not_found(symbol, "--goal").into());
                }
            }
        }
    }
    if goals.is_empty() {
        own.into_iter().try_for_each(|position| goals.try_push(position))?;
    }
    Ok(goals)
}

fn not_found(symbol: &str, option: &str) -> ParseError {
    ParseError::new(
        format!("no cell of the maze holds {}", quoted(symbol)),
        format!("give {option} a symbol as the file spells it, or ROW,COLUMN"),
    )
}
