//! Giving every symbol a role: wall, floor, terrain with a cost, or marker.

use strum::VariantArray;

use super::grid::{SymbolCount, SymbolCounts, SymbolGrid, name, names};
use super::separator::Separator;
use crate::formats::ends::{self, PartialEnds};
use crate::formats::error::{ParseError, ReadError};
use crate::formats::maze_file::Tile;
use crate::formats::options::{Cost, Overrides, Where};
use crate::formats::symbols::{self, IN_AND_OUT, MARKER_PAIRS, MarkerPair, SPACE};
use crate::grid::{Costs, Maze, Position};
use crate::support::text::list;

/// The hint when a guess fails.
pub const SAY_WHICH: &str = "say which is which with --wall SYMBOL, --start WHERE and --goal WHERE, \
                             where WHERE is a symbol or ROW,COLUMN";
/// The route is marked with the first of these that the file does not use.
const MARKS: [&str; 6] = ["*", "+", "@", "~", "•", "×"];

/// The roles of a grid's symbols, when it is read with one set of options.
#[derive(Clone)]
pub struct SymbolRoles<'a> {
    pub counts: &'a SymbolCounts<'a>,
    pub given: &'a Overrides,
    pub walls: Vec<&'a str>,
    pub floor: &'a str,
    pub markers: Markers<'a>,
    /// `None` without `--cost`.
    pub terrain: Option<Vec<Terrain<'a>>>,
    /// The symbols that no option names, the commonest first.
    pub free: Vec<SymbolCount<'a>>,
}

#[derive(Clone)]
pub struct Terrain<'a> {
    pub symbol: &'a str,
    pub cost: u8,
}

impl<'a> SymbolRoles<'a> {
    /// The roles that `--wall` and `--cost` give to the file's symbols.
    pub fn new(counts: &'a SymbolCounts<'a>, given: &'a Overrides) -> Result<Self, ParseError> {
        let separator = counts.grid.layout.separator;
        let cost = |symbol| cost_of(symbol, separator, given);
        let is_named = |symbol: &str| given.walls.iter().any(|wall| separator.names(wall, symbol));
        let mut symbols: Vec<&str> = counts.iter().map(|found| found.symbol).collect();
        if !counts.is_rectangular && !counts.has(SPACE) {
            symbols.push(SPACE);
        }
        let (walls, mut open): (Vec<&str>, Vec<&str>) = symbols.iter().partition(|s| is_named(s));
        // `--wall` may name a symbol that an open field lacks. But if two symbols repeat, one of
        // them is the wall, and the option is mistyped.
        let without_cost = counts.iter().filter(|found| cost(found.symbol).is_none());
        let kinds = without_cost.clone().filter(|found| found.count > 1).count();
        if walls.is_empty() && !given.walls.is_empty() && kinds > 1 {
            let cause = "no cell holds a symbol that --wall names";
            let hint = "where cells are separated, give --wall once for each";
            return Err(counts.grid.error(cause, hint));
        }
        open.retain(|symbol| !given.names_as_marker(symbol));
        let terrain =
            open.iter().filter_map(|&symbol| Some(Terrain { symbol, cost: cost(symbol)? }));
        let is_free = |c: &SymbolCount| !is_named(c.symbol) && !given.names_as_marker(c.symbol);
        Ok(SymbolRoles {
            counts,
            given,
            walls,
            floor: SPACE,
            markers: Markers::default(),
            terrain: (!given.costs.is_empty()).then(|| terrain.collect()),
            free: without_cost.filter(is_free).collect(),
        })
    }

    /// Adds the guessed wall, if there is one, and then guesses the floor and the markers.
    pub fn completed(mut self, wall: Option<WallGuess<'a>>) -> Result<Self, ParseError> {
        let SymbolRoles { counts, given, .. } = self;
        self.walls.extend(wall.map(|wall| wall.symbol));
        let mut left = self.free.clone();
        left.retain(|found| !self.is_wall(found.symbol));
        if self.walls.is_empty() && given.walls.is_empty() && !is_open_field(&left, given) {
            return Err(counts.grid.error("can't tell which symbol is the wall", SAY_WHICH));
        }
        // If no usual floor is there, the commonest symbol that is left may be the floor.
        let unusual = left.first().copied().filter(|found| {
            let is_marker = symbols::is_marker(found.symbol) && found.symbol != "O";
            given.names_everything()
                || found.count > 2 && !is_marker && !may_be_a_second_wall(found, wall, None)
        });
        let floor = usual_floor(&left).or(unusual);
        self.floor = floor.map_or(SPACE, |found| found.symbol);
        left.retain(|found| found.symbol != self.floor);

        let may_be_floor = |found: &SymbolCount| {
            !given.walls.is_empty() || !may_be_a_second_wall(found, wall, floor)
        };
        self.markers = guess_markers(&left, &MARKER_PAIRS, given, &may_be_floor)
            .map_err(|found| unexplained(counts.grid, found.first, found.symbol, SAY_WHICH))?;
        self.check_costs()?;
        Ok(self)
    }

    /// Where numbers are costs, one that can't be a cost must not become floor that costs 1.
    fn check_costs(&self) -> Result<(), ParseError> {
        let Some(greatest) = self.given.greatest_own_cost() else { return Ok(()) };
        let is_bad = |symbol| self.is_floor(symbol) && number_in(symbol).is_some_and(|n| n != 0.0);
        let Some(found) = self.counts.iter().find(|c| is_bad(c.symbol)) else { return Ok(()) };
        let symbol = name(found.symbol);
        let cause =
            format!("{symbol} is not a whole number from 1 to {greatest}, so it is no cost");
        let hint = match whole_cost(found.symbol) {
            Some(_) => "give --cost numbers, which takes costs up to 99",
            None => {
                "name it with --wall if it is a wall, or give it a cost with --cost SYMBOL=COST"
            }
        };
        Err(self.counts.grid.error_at(found.first, cause, hint))
    }

    /// True of the usual floor, and of the symbols that mark nothing.
    pub fn is_floor(&self, symbol: &str) -> bool {
        symbol == self.floor || self.markers.extra_floors.contains(&symbol)
    }

    pub fn is_wall(&self, symbol: &str) -> bool {
        self.walls.contains(&symbol)
    }

    pub fn cost(&self, symbol: &str) -> Option<u8> {
        let mut terrain = self.terrain.iter().flatten();
        terrain.find(|terrain| terrain.symbol == symbol).map(|terrain| terrain.cost)
    }

    /// What a report prints for each kind of tile.
    pub fn tile_symbols(&self) -> Vec<String> {
        let symbol = |tile: &Tile| match tile {
            Tile::Wall => self.walls.first().unwrap_or(&self.floor),
            Tile::Open | Tile::Goal => self.floor,
            _ => MARKS.into_iter().find(|mark| !self.counts.has(mark)).unwrap_or(MARKS[0]),
        };
        Tile::VARIANTS.iter().map(symbol).map(String::from).collect()
    }

    pub fn listed_walls(&self) -> String {
        let walls = self.walls.iter().map(|wall| name(wall));
        if self.walls.is_empty() { "nothing".to_owned() } else { list(walls) }
    }

    /// Such as "wall `#`, floor space, start `S`, goal `E`".
    pub fn describe(&self, maze: &Maze) -> String {
        let mut description = format!("wall {}, floor {}", self.listed_walls(), name(self.floor));
        let is_marker = |&symbol: &&str| symbol != self.floor && self.cost(symbol).is_none();
        for (end, position) in [("start", maze.start().position), ("goal", maze.goals()[0])] {
            if let Some(marker) = self.counts.grid.symbol_at(position).filter(is_marker) {
                description += &format!(", {end} {}", name(marker));
            }
        }
        let mut terrain: Vec<_> = self.terrain.iter().flatten().collect();
        terrain.sort_by_key(|terrain| terrain.cost);
        if !terrain.is_empty() {
            let costs = terrain.iter().map(|t| format!("{} {}", name(t.symbol), t.cost));
            description += &format!(", costs {}", list(costs));
        }
        description
    }
}

/// The last `--cost` that names the symbol wins, and any of them wins over its own value.
fn cost_of(wanted: &str, separator: Separator, given: &Overrides) -> Option<u8> {
    let named = given.costs.iter().rev().find_map(|cost| match cost {
        Cost::Symbol { symbol, cost } if separator.names(symbol, wanted) => Some(*cost),
        _ => None,
    });
    named.or(whole_cost(wanted).filter(|&cost| Some(cost) <= given.greatest_own_cost()))
}

/// The symbol's value, if it is a whole number that could be a cost: `25`, `25.0` or `2.5e+01`.
pub fn whole_cost(symbol: &str) -> Option<u8> {
    let number = number_in(symbol).filter(|number| number.fract() == 0.0)?;
    (1.0..=f64::from(Costs::MOST)).contains(&number).then_some(number as u8)
}

/// Some spreadsheets write a comma for the decimal point.
fn number_in(symbol: &str) -> Option<f64> {
    symbol.replace(',', ".").parse().ok()
}

/// The space if there is one, else the commonest floor symbol.
pub fn usual_floor<'a>(candidates: &[SymbolCount<'a>]) -> Option<SymbolCount<'a>> {
    let space = candidates.iter().find(|found| found.symbol == SPACE);
    space.or_else(|| candidates.iter().find(|found| symbols::is_floor(found.symbol))).copied()
}

/// Whether the symbols that are `left` are one kind of floor and markers, which need no wall.
fn is_open_field(left: &[SymbolCount], given: &Overrides) -> bool {
    let is_floor = |symbol: &str| match given.costs.is_empty() {
        true => [SPACE, "."].contains(&symbol),
        false => symbols::is_floor(symbol),
    };
    left.iter()
        .all(|found| is_floor(found.symbol) || symbols::is_marker(found.symbol) && found.count == 1)
        && left.iter().filter(|found| is_floor(found.symbol)).count() <= 1
}

/// Whether it is unsafe to take a symbol for floor: it is a usual wall, or it helps to close the
/// border. `*` is an exception, since it is often a route that was drawn in. But if `*` was guessed
/// to be the wall and there is no floor, `*` may be the floor and this symbol the wall.
fn may_be_a_second_wall(
    found: &SymbolCount,
    wall: Option<WallGuess>,
    floor: Option<SymbolCount>,
) -> bool {
    let is_usual_wall = symbols::is_wall(found.symbol) && found.symbol != "*";
    match floor {
        Some(floor) => is_usual_wall || found.on_border > 2 && floor.on_border <= 2,
        None => is_usual_wall || wall.is_some_and(|wall| wall.symbol == "*"),
    }
}

/// A symbol that may be the wall, and why.
#[derive(Clone, Copy)]
pub struct WallGuess<'a> {
    pub symbol: &'a str,
    pub reason: WallReason,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum WallReason {
    Usual,
    #[strum(to_string = "fills the border")]
    FillsTheBorder,
    #[strum(to_string = "is the wall in most files of `0` and `1`")]
    OneAmongZeros,
    #[strum(to_string = "is not what the start stands on")]
    StartIsOnTheOther,
}

/// The symbols that may be the wall, the likeliest first.
pub fn wall_candidates<'a>(roles: &SymbolRoles<'a>) -> Vec<WallGuess<'a>> {
    let SymbolRoles { counts, given, free, .. } = roles;
    let wall = |found: SymbolCount<'a>, reason| WallGuess { symbol: found.symbol, reason };
    let usual = free.iter().copied().find(|found| symbols::is_wall(found.symbol));
    let filling = fills_the_border(roles)
        .filter(|&filling| border_is_wall(filling.symbol, roles))
        .map(|found| match symbols::is_wall(found.symbol) {
            true => wall(found, WallReason::Usual),
            false => wall(found, WallReason::FillsTheBorder),
        });
    if let Some(usual) = usual {
        return vec![filling.unwrap_or(wall(usual, WallReason::Usual))];
    }
    let digit = |digit| free.iter().copied().find(|found| found.symbol == digit);
    let (Some(zero), Some(one)) = (digit("0"), digit("1")) else { return Vec::from_iter(filling) };
    let is_plain_grid = counts.is_rectangular && !counts.has(SPACE);
    let by_digits = match (filling.map(|wall| wall.symbol), &given.start) {
        _ if !is_plain_grid => None,
        (None | Some("0"), _) if one.on_border > 0 && has_both_markers(roles) => {
            Some(wall(one, WallReason::OneAmongZeros))
        }
        (None, Some(Where::At(start))) => match counts.grid.symbol_at(*start) {
            Some("0") => Some(wall(one, WallReason::StartIsOnTheOther)),
            Some("1") => Some(wall(zero, WallReason::StartIsOnTheOther)),
            _ => None,
        },
        _ => None,
    };
    by_digits.into_iter().chain(filling).collect()
}

/// The symbol that holds all but two cells of the border. `None` if two do, as in a tiny grid.
fn fills_the_border<'a>(roles: &SymbolRoles<'a>) -> Option<SymbolCount<'a>> {
    let SymbolRoles { counts, free, .. } = roles;
    let has_inside = counts.grid.layout.size.shorter_side() > 2;
    let mut filling = free.iter().copied().filter(|found| {
        let may_be_wall =
            symbols::is_zero_or_one(found.symbol) || has_inside && found.symbol != SPACE;
        may_be_wall && found.on_border + 2 >= counts.border_length
    });
    filling.next().filter(|_| filling.next().is_none())
}

/// Whether the symbol that fills the border is the wall. In an open field the floor fills it, so
/// another symbol must be more clearly the floor.
fn border_is_wall(symbol: &str, roles: &SymbolRoles) -> bool {
    let mut others = roles.free.iter().filter(|found| found.symbol != symbol);
    let has_other_floor = others.clone().any(|found| symbols::is_floor(found.symbol));
    if symbols::is_wall(symbol) {
        true
    } else if others.clone().any(|found| symbols::is_wall(found.symbol)) {
        has_other_floor && (symbol == "1" || !symbols::is_floor(symbol))
    } else if symbols::is_zero_or_one(symbol) {
        has_other_floor || !roles.given.costs.is_empty() || others.all(|found| found.count == 1)
    } else {
        has_other_floor || !symbols::is_floor(symbol) && others.any(|found| found.count > 1)
    }
}

fn has_both_markers(SymbolRoles { given, free, .. }: &SymbolRoles) -> bool {
    let is_symbol = |end: &Where| matches!(end, Where::Symbol(_));
    let has = |is_end: fn(&str) -> bool| free.iter().any(|found| is_end(found.symbol));
    (given.start.iter().any(is_symbol) || has(symbols::is_start))
        && (given.goals.iter().any(is_symbol) || has(symbols::is_goal))
}

#[derive(Clone, Default)]
pub struct Markers<'a> {
    /// A marker may come in both upper and lower case.
    pub starts: Vec<&'a str>,
    pub goals: Vec<&'a str>,
    /// A symbol that occurs exactly twice, and is the only marker.
    pub both_ends: Option<&'a str>,
    /// The start and the goal are no usual pair, but the only two symbols left.
    pub is_unusual_pair: bool,
    /// Symbols that mark nothing, and are taken for floor.
    pub extra_floors: Vec<&'a str>,
}

impl<'a> Markers<'a> {
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty() && self.goals.is_empty() && self.both_ends.is_none()
    }

    pub fn note_on_unusual_pair(&self) -> Option<String> {
        let (start, goal) = (names(&self.starts), names(&self.goals));
        let ends = format!("took {start} for the start and {goal} for the goal");
        self.is_unusual_pair.then(|| format!("{ends}; --start and --goal name others"))
    }

    /// The ends that options and markers give. `cell_of` turns a symbol's position in the grid into
    /// its position in the maze.
    pub fn ends(
        &self,
        counts: &SymbolCounts,
        given: &Overrides,
        cell_of: &dyn Fn(Position) -> Position,
    ) -> Result<PartialEnds, ReadError> {
        let holding = |symbol| counts.cells_holding(&[symbol]).map(cell_of);
        // If the two are neighbours, they are more likely one wide door than the two ends.
        if let Some(symbol) = self.both_ends
            && let [start, goal] = Vec::from_iter(holding(symbol))[..]
            && start.manhattan_distance(goal) > 1
        {
            return Ok(PartialEnds { start: Some(start), goals: vec![goal], has_markers: true });
        }
        let named = |symbol| holding(counts.grid.layout.separator.symbol(symbol));
        let mut start = ends::start(given, named)?;
        if start.is_none() {
            let mut starts = counts.cells_holding(&self.starts);
            start = starts.next().map(cell_of);
            if let (Some(first), Some(second)) = (start, starts.next()) {
                let cause = format!("here is a second start; the first is at {first}");
                return Err(counts.grid.error_at(second, cause, SAY_WHICH).into());
            }
        }
        let goals = ends::goals(given, named, counts.cells_holding(&self.goals).map(cell_of))?;
        Ok(PartialEnds { start, goals, has_markers: !self.is_empty() })
    }

    fn of(pair: MarkerPair, left: &[SymbolCount<'a>]) -> Self {
        let symbols = || left.iter().map(|found| found.symbol);
        Markers {
            starts: symbols().filter(|symbol| symbol.eq_ignore_ascii_case(pair.start)).collect(),
            goals: symbols().filter(|symbol| symbol.eq_ignore_ascii_case(pair.goal)).collect(),
            extra_floors: symbols().filter(|symbol| !pair.contains(symbol)).collect(),
            ..Markers::default()
        }
    }
}

/// The error for a symbol that no rule explains.
pub fn unexplained(grid: SymbolGrid, cell: Position, symbol: &str, hint: &str) -> ParseError {
    grid.error_at(cell, format!("can't tell what {} stands for", name(symbol)), hint)
}

/// `left` are the symbols with no role yet, the commonest first. The error is the one among them
/// that can't be explained.
pub fn guess_markers<'a>(
    left: &[SymbolCount<'a>],
    pairs: &[MarkerPair],
    given: &Overrides,
    may_be_floor: &dyn Fn(&SymbolCount) -> bool,
) -> Result<Markers<'a>, SymbolCount<'a>> {
    let cells = |marker: &str| -> usize {
        left.iter().filter(|c| c.symbol.eq_ignore_ascii_case(marker)).map(|c| c.count).sum()
    };
    // `O` is often floor, so it is a goal only beside one `I`. Dots are goals beside Pacman's `P`;
    // without it they may be a route that someone drew in.
    let is_possible = |pair: &MarkerPair| match pair.goal {
        _ if *pair == IN_AND_OUT => cells(pair.start) == 1 && cells(pair.goal) == 1,
        "." => {
            cells(".") <= 1 || cells(pair.start) > 0 || given.markers().any(|m| pair.contains(m))
        }
        _ => true,
    };
    let pairs = pairs.iter().copied().filter(is_possible);
    let outside = |pair: MarkerPair| left.iter().copied().filter(move |c| !pair.contains(c.symbol));

    let Some(best) = pairs.clone().min_by_key(|&pair| outside(pair).count()) else {
        return Ok(Markers::default());
    };
    let Some(rarest_outside) = outside(best).next_back() else {
        return Ok(Markers { both_ends: marks_both_ends(left, given), ..Markers::of(best, left) });
    };
    if let Some(symbol) = marks_both_ends(left, given) {
        return Ok(Markers { both_ends: Some(symbol), ..Markers::default() });
    }
    if !given.names_an_end()
        && let Some([start, goal]) = lone_pair(left).filter(|_| left.len() == 2)
    {
        let (starts, goals) = (vec![start], vec![goal]);
        return Ok(Markers { starts, goals, is_unusual_pair: true, ..Markers::default() });
    }
    if given.names_both_ends() {
        let extra_floors = left.iter().map(|found| found.symbol).collect();
        let unknown = left.iter().copied().rfind(|c| !given.names_everything() && !may_be_floor(c));
        return unknown.map_or(Ok(Markers { extra_floors, ..Markers::default() }), Err);
    }
    // One pair must give every end that the options don't. A symbol outside it that occurs once
    // may be the real goal, but one that repeats is floor.
    let mut complete = pairs.filter(|pair| {
        (given.start.is_some() || cells(pair.start) == 1)
            && (!given.goals.is_empty() || cells(pair.goal) > 0)
    });
    let used = |pair| outside(pair).map(|found| found.symbol).collect::<Vec<_>>();
    let Some(pair) =
        complete.next().filter(|&pair| complete.all(|other| used(other) == used(pair)))
    else {
        return Err(rarest_outside);
    };
    let unknown = outside(pair).rfind(|found| found.count == 1 || !may_be_floor(found));
    unknown.map_or(Ok(Markers::of(pair, left)), Err)
}

/// The start and the goal, if just two of the symbols occur once. The lesser of two numbers starts,
/// and so does a usual start beside a usual goal. `S` starts too, unless the other is also a usual
/// start: in Spanish, `I` is the start and `S` the exit. Otherwise the first in reading order does.
pub fn lone_pair<'a>(found: &[SymbolCount<'a>]) -> Option<[&'a str; 2]> {
    let mut lone: Vec<_> = found.iter().filter(|c| c.count == 1 && c.symbol != SPACE).collect();
    lone.sort_by_key(|found| found.first);
    let [first, second] = lone[..] else { return None };
    let (first, second) = (first.symbol, second.symbol);
    let second_starts = match (first.parse::<i32>(), second.parse::<i32>()) {
        (Ok(first), Ok(second)) => second < first,
        _ if second.eq_ignore_ascii_case("S") => !symbols::is_start(first),
        _ => symbols::is_start(second) && symbols::is_goal(first),
    };
    Some(if second_starts { [second, first] } else { [first, second] })
}

/// The only symbol left, if it occurs twice and so marks both ends. If it is not a usual marker, it
/// must be in the outer wall both times, since it could otherwise be two keys or coins.
fn marks_both_ends<'a>(left: &[SymbolCount<'a>], given: &Overrides) -> Option<&'a str> {
    let [SymbolCount { symbol, count: 2, on_border, .. }] = *left else { return None };
    (!given.names_an_end() && (symbols::is_only_a_marker(symbol) || on_border == 2))
        .then_some(symbol)
}
