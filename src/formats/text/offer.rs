//! What to tell someone whose file was refused: its symbols, and options that read it.
//!
//! Each set of options is tried before it is offered. One that leaves a route is preferred.

use super::counts::{SymbolCount, SymbolCounts};
use super::guess::Contents;
use super::symbol_grid::SymbolGrid;
use super::{drawing, roles};
use crate::formats::error::{ParseError, ReadError};
use crate::formats::overrides::{Overrides, Where};
use crate::formats::symbols::{self, SPACE};
use crate::grid::Position;
use crate::strategies::has_route;

pub fn add_to(
    error: ParseError,
    contents: &Contents,
    given: &Overrides,
) -> Result<ParseError, ReadError> {
    let hint = format!("the symbols are {}; {}", contents.counts.listed(), error.hint);
    let suggestion = best_options(contents, given)?.map(Box::new);
    Ok(ParseError { suggestion, ..ParseError::new(error.cause, hint).at(error.location) })
}

fn best_options(contents: &Contents, given: &Overrides) -> Result<Option<Overrides>, ReadError> {
    let mut without_route = None;
    for addition in likely_options(contents, given) {
        let options = given.and(&addition);
        // The trial uses the rows as they are, so it can't judge options that would add one.
        if contents.sections.might_gain_a_row(&options) {
            continue;
        }
        match contents.guess_and_parse(&options) {
            Ok((maze, _)) if has_route(&maze)? => return Ok(Some(addition)),
            Ok(_) => _ = without_route.get_or_insert(addition),
            Err(ReadError::Parse(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(without_route)
}

/// Options to add to those given: each likely wall alone, and then with likely ends.
fn likely_options(contents: &Contents, given: &Overrides) -> Vec<Overrides> {
    let mut options = Vec::new();
    for walls in likely_walls(contents, given) {
        let wall_alone = Overrides { walls, ..Overrides::default() };
        options.push(wall_alone.clone());
        for [start, goal] in likely_ends(contents, &given.and(&wall_alone).walls) {
            options.push(Overrides {
                start: given.start.is_none().then_some(start),
                goals: if given.goals.is_empty() { vec![goal] } else { Vec::new() },
                ..wall_alone.clone()
            });
        }
    }
    options
}

/// Each item is the values for `--wall`.
fn likely_walls(contents: &Contents, given: &Overrides) -> Vec<Vec<String>> {
    let counts = &contents.counts;
    if !given.walls.is_empty() {
        return vec![Vec::new()];
    }
    if drawing::has_thin_walls(counts) {
        let lines = drawing::wall_symbols(counts).map(|found| found.symbol.clone());
        let is_separated = contents.grid.layout.separator.is_written();
        return vec![if is_separated { lines.collect() } else { vec![lines.collect()] }];
    }
    let visible = || counts.iter().filter(|found| found.symbol != SPACE);
    let mut walls: Vec<&SymbolCount> = visible().take(3).filter(|found| found.count > 1).collect();
    walls.sort_by_key(|found| WallRank::of(found, counts));
    // Only `0` and `1` go either way. Any other second guess would find its route along the walls.
    let are_digits = walls.iter().take(2).all(|found| symbols::is_zero_or_one(&found.symbol));
    walls.truncate(if are_digits { 2 } else { 1 });
    if walls.is_empty() {
        walls.extend(visible().find(|found| symbols::is_wall(&found.symbol)).or(visible().next()));
    }
    walls.into_iter().map(|found| vec![found.symbol.clone()]).collect()
}

/// How likely a symbol is to be the wall, the likeliest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum WallRank {
    UsualWall,
    FillsTheBorder,
    One,
    Unknown,
    UsualFloor,
}

impl WallRank {
    fn of(found: &SymbolCount, counts: &SymbolCounts) -> Self {
        match found.symbol.as_str() {
            s if symbols::is_wall(s) => WallRank::UsualWall,
            s if symbols::is_floor(s) && !symbols::is_zero_or_one(s) => WallRank::UsualFloor,
            _ if 4 * found.on_border > 3 * counts.border_length => WallRank::FillsTheBorder,
            "1" => WallRank::One,
            _ => WallRank::Unknown,
        }
    }
}

/// Each item is a start and a goal.
fn likely_ends(contents: &Contents, walls: &[String]) -> Vec<[Where; 2]> {
    let mut ends: Vec<[Where; 2]> =
        contents.header.possible_ends().into_iter().map(|ends| ends.map(Where::At)).collect();

    let is_wall = |symbol| contents.grid.layout.separator.is_among(symbol, walls);
    let mut open: Vec<&SymbolCount> =
        contents.counts.iter().filter(|c| !is_wall(&c.symbol)).collect();
    let floor = roles::usual_floor(&open).or_else(|| open.iter().copied().find(|c| c.count > 1));
    let floor = floor.map_or(SPACE, |found| &found.symbol);
    open.retain(|found| found.symbol != floor);
    open.sort_by_key(|found| (found.count, &found.symbol));
    let mut take = |rule: &dyn Fn(&SymbolCount) -> bool| {
        open.iter().position(|found| rule(found)).map(|index| open.remove(index))
    };
    // Numbers are taken in order, the lesser first, since `2` is a goal as often as a start.
    let is_number = |found: &SymbolCount| found.symbol.parse::<i32>().is_ok();
    let start = take(&|found| symbols::is_start(&found.symbol) && !is_number(found));
    let goal = take(&|found| symbols::is_goal(&found.symbol) && !is_number(found));
    let start = start.or_else(|| take(&|found| found.count == 1));
    let goal = goal.or_else(|| take(&|found| found.count == 1));

    let named = |found: &SymbolCount| Where::Symbol(found.symbol.clone());
    let start = start.map(|c| if c.count == 1 { named(c) } else { Where::At(c.first) });
    let [first, last] = first_and_last_floor(contents.grid, floor)
        .map_or([None, None], |ends| ends.map(|at| Some(Where::At(at))));
    if let (Some(start), Some(goal)) = (start.or(first), goal.map(named).or(last)) {
        ends.push([start, goal]);
    }
    ends
}

/// In reading order, padding included; on the border, if two or more are there.
fn first_and_last_floor(grid: SymbolGrid, floor: &str) -> Option<[Position; 2]> {
    let size = grid.layout.size;
    let everywhere = || {
        grid.rows().enumerate().flat_map(|(row, text)| {
            let padded = grid.layout.separator.symbols(text).chain(std::iter::repeat(floor));
            let open = padded.zip(0..size.columns).filter(|&(symbol, _)| symbol == floor);
            open.map(move |(_, column)| Position { row, column })
        })
    };
    let mut on_border = everywhere().filter(|&position| size.is_on_border(position));
    match (on_border.next(), on_border.last()) {
        (Some(first), Some(last)) => Some([first, last]),
        _ => Some([everywhere().next()?, everywhere().last()?]),
    }
}
