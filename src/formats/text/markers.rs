//! Guessing which of the symbols that are neither wall nor floor mark the start and the goals.

use super::counts::SymbolCount;
use crate::formats::overrides::Overrides;
use crate::formats::symbols::{self, IN_AND_OUT, MarkerPair};

#[derive(Clone, Default)]
pub struct Markers {
    /// A marker may come in both upper and lower case.
    pub starts: Vec<String>,
    pub goals: Vec<String>,
    /// A symbol that occurs exactly twice, and is the only marker.
    pub both_ends: Option<String>,
    /// Symbols that mark nothing, and are taken for floor.
    pub extra_floors: Vec<String>,
}

impl Markers {
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty() && self.goals.is_empty() && self.both_ends.is_none()
    }

    fn of(pair: MarkerPair, left: &[&SymbolCount]) -> Self {
        let those = |is_wanted: &dyn Fn(&str) -> bool| {
            left.iter().map(|found| found.symbol.clone()).filter(|s| is_wanted(s)).collect()
        };
        Markers {
            starts: those(&|symbol| symbol.eq_ignore_ascii_case(pair.start)),
            goals: those(&|symbol| symbol.eq_ignore_ascii_case(pair.goal)),
            both_ends: None,
            extra_floors: those(&|symbol| !pair.contains(symbol)),
        }
    }
}

/// `left` are the symbols with no role yet, the commonest first. The error is the one among them
/// that can't be explained.
pub fn guess<'a>(
    left: &[&'a SymbolCount],
    pairs: &[MarkerPair],
    given: &Overrides,
    may_be_floor: impl Fn(&SymbolCount) -> bool,
) -> Result<Markers, &'a SymbolCount> {
    let cells = |marker: &str| -> usize {
        left.iter().filter(|c| c.symbol.eq_ignore_ascii_case(marker)).map(|c| c.count).sum()
    };
    // `O` is often floor, and dots with no `P` to eat them may be a route that someone drew in.
    let is_possible = |pair: &MarkerPair| match pair.goal {
        _ if *pair == IN_AND_OUT => cells(pair.start) == 1 && cells(pair.goal) == 1,
        "." => {
            cells(".") <= 1 || cells(pair.start) > 0 || given.markers().any(|m| pair.contains(m))
        }
        _ => true,
    };
    let pairs = pairs.iter().copied().filter(is_possible);
    let outside =
        |pair: MarkerPair| left.iter().copied().filter(move |c| !pair.contains(&c.symbol));

    let Some(best) = pairs.clone().min_by_key(|&pair| outside(pair).count()) else {
        return Ok(Markers::default());
    };
    let Some(rarest_outside) = outside(best).next_back() else {
        return Ok(Markers { both_ends: marks_both_ends(left, given), ..Markers::of(best, left) });
    };
    if let Some(symbol) = marks_both_ends(left, given) {
        return Ok(Markers { both_ends: Some(symbol), ..Markers::default() });
    }
    if given.names_both_ends() {
        let is_floor = |found: &&SymbolCount| given.names_everything() || may_be_floor(found);
        let extra_floors = left.iter().map(|found| found.symbol.clone()).collect();
        let unknown = left.iter().copied().rfind(|found| !is_floor(found));
        return unknown.map_or(Ok(Markers { extra_floors, ..Markers::default() }), Err);
    }
    // One pair must give every end that the options don't. A symbol outside it that occurs once
    // may be the real goal, but one that repeats is floor.
    let mut complete = pairs.filter(|pair| {
        (given.start.is_some() || cells(pair.start) == 1)
            && (!given.goals.is_empty() || cells(pair.goal) > 0)
    });
    let used = |pair| outside(pair).map(|found| &found.symbol).collect::<Vec<_>>();
    let Some(pair) =
        complete.next().filter(|&pair| complete.all(|other| used(other) == used(pair)))
    else {
        return Err(rarest_outside);
    };
    let unknown = outside(pair).rfind(|found| found.count == 1 || !may_be_floor(found));
    unknown.map_or(Ok(Markers::of(pair, left)), Err)
}

/// An unknown symbol must be in the outer wall both times, or it may be two keys or coins.
fn marks_both_ends(left: &[&SymbolCount], given: &Overrides) -> Option<String> {
    let [only] = left else { return None };
    let symbol = &only.symbol;
    let is_known =
        (symbols::is_start(symbol) || symbols::is_goal(symbol)) && !symbols::is_floor(symbol);
    let is_unnamed = given.start.is_none() && given.goals.is_empty();
    (only.count == 2 && is_unnamed && (is_known || only.on_border == 2)).then(|| symbol.clone())
}
