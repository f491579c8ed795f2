//! Guessing which symbol is the wall.

use super::counts::{SymbolCount, SymbolCounts, name};
use super::symbol_grid::SymbolGrid;
use crate::formats::option_values::Where;
use crate::formats::overrides::Overrides;
use crate::formats::symbols::{self, SPACE};

#[derive(Clone, Copy)]
pub struct Wall<'a> {
    pub symbol: &'a str,
    pub reason: Reason,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Usual,
    FillsTheBorder,
    /// Most courses write `1` for wall and `0` for floor.
    OneAmongZeros,
    /// `--start` is on the other digit.
    StartIsOnTheOther,
}

/// The symbols that may be the wall, the likeliest first. `free` are those that no option names.
pub fn candidates<'a>(
    free: &[&'a SymbolCount],
    grid: SymbolGrid,
    counts: &SymbolCounts,
    given: &Overrides,
) -> Vec<Wall<'a>> {
    let wall = |found: &'a SymbolCount, reason| Wall { symbol: &found.symbol, reason };
    let usual = free.iter().copied().find(|found| symbols::is_wall(&found.symbol));
    let filling = fills_the_border(free, grid, counts)
        .filter(|&filling| beats(filling, usual, free, given))
        .map(|found| match symbols::is_wall(&found.symbol) {
            true => wall(found, Reason::Usual),
            false => wall(found, Reason::FillsTheBorder),
        });
    if let Some(usual) = usual {
        return vec![filling.unwrap_or(wall(usual, Reason::Usual))];
    }
    let digit = |digit| free.iter().copied().find(|found| found.symbol == digit);
    let (Some(zero), Some(one)) = (digit("0"), digit("1")) else { return Vec::from_iter(filling) };
    let is_plain_grid = counts.is_rectangular && !counts.has(SPACE);
    let by_digits = match (filling.map(|wall| wall.symbol), &given.start) {
        _ if !is_plain_grid => None,
        (None | Some("0"), _) if one.on_border > 0 && has_both_markers(free, given) => {
            Some(wall(one, Reason::OneAmongZeros))
        }
        (None, Some(Where::At(start))) => match grid.symbol_at(*start) {
            Some("0") => Some(wall(one, Reason::StartIsOnTheOther)),
            Some("1") => Some(wall(zero, Reason::StartIsOnTheOther)),
            _ => None,
        },
        _ => None,
    };
    by_digits.into_iter().chain(filling).collect()
}

/// The one symbol that holds all but two cells of the border. In a tiny grid, two may.
fn fills_the_border<'a>(
    free: &[&'a SymbolCount],
    grid: SymbolGrid,
    counts: &SymbolCounts,
) -> Option<&'a SymbolCount> {
    let has_inside = grid.layout.size.shorter_side() > 2;
    let mut filling = free.iter().copied().filter(|found| {
        let may_be_wall =
            symbols::is_zero_or_one(&found.symbol) || has_inside && found.symbol != SPACE;
        may_be_wall && found.on_border + 2 >= counts.border_length
    });
    filling.next().filter(|_| filling.next().is_none())
}

/// Floor fills the border of an open field. So a symbol that may be floor is the wall only if
/// another symbol is more clearly the floor.
fn beats(
    filling: &SymbolCount,
    usual_wall: Option<&SymbolCount>,
    free: &[&SymbolCount],
    given: &Overrides,
) -> bool {
    let symbol = filling.symbol.as_str();
    let others = || free.iter().filter(|found| found.symbol != symbol);
    let has_other_floor = others().any(|found| symbols::is_floor(&found.symbol));
    match usual_wall {
        _ if symbols::is_wall(symbol) => true,
        Some(_) => has_other_floor && (symbol == "1" || !symbols::is_floor(symbol)),
        None if symbols::is_zero_or_one(symbol) => {
            has_other_floor || !given.costs.is_empty() || others().all(|found| found.count == 1)
        }
        None if symbols::is_floor(symbol) => has_other_floor,
        None => has_other_floor || others().any(|found| found.count > 1),
    }
}

fn has_both_markers(free: &[&SymbolCount], given: &Overrides) -> bool {
    let is_symbol = |end: &Where| matches!(end, Where::Symbol(_));
    let has = |is_end: fn(&str) -> bool| free.iter().any(|found| is_end(&found.symbol));
    (given.start.iter().any(is_symbol) || has(symbols::is_start))
        && (given.goals.iter().any(is_symbol) || has(symbols::is_goal))
}

impl Wall<'_> {
    pub fn reason_in_words(self) -> &'static str {
        match self.reason {
            Reason::Usual => "is a usual wall",
            Reason::FillsTheBorder => "fills the border",
            Reason::OneAmongZeros => "is the wall in most files of `0` and `1`",
            Reason::StartIsOnTheOther => "is not what the start stands on",
        }
    }

    /// A border of `1` needs no note: both rules agree on it.
    pub fn note(self) -> Option<String> {
        if self.reason == Reason::Usual
            || (self.symbol, self.reason) == ("1", Reason::FillsTheBorder)
        {
            return None;
        }
        let (symbol, reason) = (name(self.symbol), self.reason_in_words());
        Some(format!("took {symbol} for wall, since it {reason}; --wall names another"))
    }
}
