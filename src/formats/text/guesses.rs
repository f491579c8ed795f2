//! What the wall, the start and the goal may be, where the rules could not tell.

use super::census::{SymbolCounts, Tally};
use super::sheet::Sheet;
use super::{Evidence, drawing, symbols};
use crate::formats::{Overrides, Where};
use crate::grid::Position;

/// Options to add to those given: for each likely wall, the fewest first.
pub fn guesses(evidence: &Evidence, given: &Overrides) -> Vec<Overrides> {
    let mut guesses = Vec::new();
    for walls in likely_walls(evidence, given) {
        let wall_alone = Overrides { walls, ..Overrides::default() };
        let together = given.and(&wall_alone);
        let is_wall = |symbol: &str| evidence.sheet.layout.is_among(symbol, &together.walls);
        guesses.push(wall_alone.clone());
        guesses.extend(likely_ends(evidence, &is_wall).into_iter().map(|[start, goal]| {
            Overrides {
                start: given.start.is_none().then_some(start),
                goals: if given.goals.is_empty() { vec![goal] } else { Vec::new() },
                ..wall_alone.clone()
            }
        }));
    }
    guesses
}

/// Each item is the values for `--wall`.
fn likely_walls(evidence: &Evidence, given: &Overrides) -> Vec<Vec<String>> {
    let census = &evidence.census;
    if !given.walls.is_empty() {
        return vec![Vec::new()];
    }
    if drawing::has_thin_walls(census) {
        let strokes = drawing::strokes(census).map(|tally| tally.symbol.clone());
        let is_separated = evidence.sheet.layout.is_separated();
        return vec![if is_separated { strokes.collect() } else { vec![strokes.collect()] }];
    }
    let visible = || census.iter().filter(|tally| tally.symbol != symbols::SPACE);
    let mut walls: Vec<&Tally> = visible().take(3).filter(|tally| tally.count > 1).collect();
    walls.sort_by_key(|tally| Likeness::of(tally, census));
    // Only `0` and `1` go either way. Any other second guess would find its route along the walls.
    walls.truncate(if walls.iter().take(2).all(|t| symbols::is_bit(&t.symbol)) { 2 } else { 1 });
    if walls.is_empty() {
        walls.extend(symbols::commonest_wall(visible()).or_else(|| visible().next()));
    }
    walls.into_iter().map(|tally| vec![tally.symbol.clone()]).collect()
}

/// How much a symbol looks like the wall, the most first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    UsualWall,
    FillsTheRim,
    One,
    Unknown,
    UsualFloor,
}

impl Likeness {
    fn of(tally: &Tally, census: &SymbolCounts) -> Self {
        match tally.symbol.as_str() {
            symbol if symbols::is_wall(symbol) => Likeness::UsualWall,
            symbol if symbols::is_floor(symbol) && !symbols::is_bit(symbol) => Likeness::UsualFloor,
            _ if 4 * tally.on_rim > 3 * census.rim_length => Likeness::FillsTheRim,
            "1" => Likeness::One,
            _ => Likeness::Unknown,
        }
    }
}

/// Each item is a start and a goal.
fn likely_ends(evidence: &Evidence, is_wall: &dyn Fn(&str) -> bool) -> Vec<[Where; 2]> {
    let mut ends: Vec<[Where; 2]> =
        evidence.header.possible_ends().into_iter().map(|ends| ends.map(Where::At)).collect();

    let open = || evidence.census.iter().filter(|tally| !is_wall(&tally.symbol));
    let is_common = |tally: &&Tally| tally.count > 1;
    let floor = symbols::floor(open()).or_else(|| open().find(is_common));
    let floor = floor.map_or(symbols::SPACE, |tally| &tally.symbol);
    let mut others: Vec<&Tally> = open().filter(|tally| tally.symbol != floor).collect();
    others.sort_by_key(|tally| (tally.count, &tally.symbol));
    // Numbers are left to their order, the lesser first: `2` is a goal as often as a start.
    let is_number = |tally: &Tally| tally.symbol.parse::<i32>().is_ok();
    let start = take_marker(&mut others, |t| symbols::is_start(&t.symbol) && !is_number(t));
    let goal = take_marker(&mut others, |t| symbols::is_goal(&t.symbol) && !is_number(t));
    let start = start.or_else(|| take_marker(&mut others, |tally| tally.count == 1));
    let goal = goal.or_else(|| take_marker(&mut others, |tally| tally.count == 1));

    let named = |tally: &Tally| Where::Symbol(tally.symbol.clone());
    let start =
        start.map(|tally| if tally.count == 1 { named(tally) } else { Where::At(tally.first) });
    let [first, last] = first_and_last_floor(&evidence.sheet, floor)
        .map_or([None, None], |ends| ends.map(|at| Some(Where::At(at))));
    if let (Some(start), Some(goal)) = (start.or(first), goal.map(named).or(last)) {
        ends.push([start, goal]);
    }
    ends
}

fn take_marker<'a>(
    tallies: &mut Vec<&'a Tally>,
    rule: impl Fn(&Tally) -> bool,
) -> Option<&'a Tally> {
    let index = tallies.iter().position(|tally| rule(tally))?;
    Some(tallies.remove(index))
}

/// In reading order, padding included; on the rim, if two or more are there.
fn first_and_last_floor(sheet: &Sheet, floor: &str) -> Option<[Position; 2]> {
    let floor_in = |row| {
        let padded = sheet.symbols(row).chain(std::iter::repeat(floor)).zip(0..sheet.size.columns);
        padded
            .filter(|&(symbol, _)| symbol == floor)
            .map(move |(_, column)| Position { row, column })
    };
    let everywhere = || (0..sheet.size.rows).flat_map(floor_in);
    let mut on_rim = everywhere().filter(|&position| sheet.size.is_on_border(position));
    match (on_rim.next(), on_rim.last()) {
        (Some(first), Some(last)) => Some([first, last]),
        _ => Some([everywhere().next()?, everywhere().last()?]),
    }
}
