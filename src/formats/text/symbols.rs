//! What courses use for wall, floor, start and goal, and which of those a file means.

use super::census::{SymbolCounts, Tally};

pub const SPACE: &str = " ";
/// `0` and `1` are walls too, in files that have none of these.
const WALLS: [&str; 7] = ["#", "%", "█", "X", "x", "*", "-1"];
const BITS: [&str; 2] = ["1", "0"];
const FLOORS: [&str; 7] = [SPACE, ".", "-", "_", "o", "0", "1"];
const PAIRS: [Pair; 8] = [
    Pair { start: "S", goal: "E" },
    Pair { start: "S", goal: "G" },
    Pair { start: "S", goal: "F" },
    Pair { start: "A", goal: "B" },
    Pair { start: "R", goal: "C" },
    Pair { start: "M", goal: "C" },
    Pair { start: "P", goal: "." },
    Pair { start: "2", goal: "3" },
];

/// Markers that go together, in either case.
#[derive(Clone, Copy)]
pub struct Pair {
    start: &'static str,
    goal: &'static str,
}

impl Pair {
    pub fn holds(self, symbol: &str) -> bool {
        self.start.eq_ignore_ascii_case(symbol) || self.goal.eq_ignore_ascii_case(symbol)
    }
}

pub fn is_wall(symbol: &str) -> bool {
    WALLS.contains(&symbol)
}

pub fn is_bit(symbol: &str) -> bool {
    BITS.contains(&symbol)
}

pub fn is_floor(symbol: &str) -> bool {
    FLOORS.contains(&symbol)
}

pub fn is_start(symbol: &str) -> bool {
    PAIRS.iter().any(|pair| pair.start.eq_ignore_ascii_case(symbol))
}

pub fn is_goal(symbol: &str) -> bool {
    PAIRS.iter().any(|pair| pair.goal.eq_ignore_ascii_case(symbol))
}

/// The tallies that a rule may choose among, the commonest first.
pub trait Candidates<'a>: Iterator<Item = &'a Tally> + Clone {}
impl<'a, T: Iterator<Item = &'a Tally> + Clone> Candidates<'a> for T {}

pub fn commonest_wall<'a>(mut candidates: impl Candidates<'a>) -> Option<&'a Tally> {
    candidates.find(|tally| is_wall(&tally.symbol))
}

/// Whichever of `0` and `1` fills all but two cells of the rim. In a tiny grid both may.
pub fn bit_round_the_rim<'a>(
    candidates: impl Candidates<'a>,
    census: &SymbolCounts,
) -> Option<&'a Tally> {
    let mut filling = candidates.filter(|t| is_bit(&t.symbol) && t.on_rim + 2 >= census.rim_length);
    filling.next().filter(|_| filling.next().is_none())
}

/// The space if there is one, else the commonest floor symbol.
pub fn floor<'a>(mut candidates: impl Candidates<'a>) -> Option<&'a Tally> {
    let space = candidates.clone().find(|tally| tally.symbol == SPACE);
    space.or_else(|| candidates.find(|tally| is_floor(&tally.symbol)))
}

/// The rarest symbol that keeps these from all belonging to one pair, if one does.
pub fn stranger<'a>(markers: &[&'a Tally]) -> Option<&'a Tally> {
    let outside = |pair: Pair| markers.iter().copied().filter(move |t| !pair.holds(&t.symbol));
    PAIRS.into_iter().map(outside).min_by_key(|strangers| strangers.clone().count())?.next_back()
}
