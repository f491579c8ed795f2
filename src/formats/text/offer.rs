//! What to tell someone whose file was refused: its symbols, and perhaps options that read it. The
//! same options are the proposed answers to `--ask`.
//!
//! A wrong offer is worse than none. So every option offered has evidence in the file, and
//! together they must reach the goal.

use super::grid::{SymbolCount, SymbolCounts};
use super::guess::{Interpretation, TextContents};
use super::roles::{self, SymbolRoles};
use super::separator::Separator;
use crate::formats::error::{ParseError, ReadError, Survey, unless_refused};
use crate::formats::options::{Overrides, Where};
use crate::formats::symbols::{self, SPACE};
use crate::grid::Position;
use crate::strategies::has_route;
use crate::support::text::Printable;

pub fn add_to(
    error: ParseError,
    contents: &TextContents,
    given: &Overrides,
) -> Result<ParseError, ReadError> {
    if contents.is_moving_ai_map {
        return Ok(error.askable());
    }
    let counts = &contents.counts;
    let mut hint = format!("the symbols are {}; {}", counts.listed(), error.hint);
    if counts.grid.layout.separator == Separator::Doubled && given.cell_width.is_none() {
        hint += ". Every two characters were taken for one cell; --cell-width 1 takes each";
    }
    let costs: Vec<u8> = counts.iter().filter_map(|c| roles::whole_cost(c.symbol)).collect();
    if costs.len() > 3 && given.costs.is_empty() {
        let word = if costs.iter().all(|&cost| cost <= 9) { "digits" } else { "numbers" };
        hint += &format!(". If the {word} are costs, add --cost {word}");
    }
    let suggestion = best_options(contents, given)?;
    let has_positions = |options: &Overrides| matches!(options.start, Some(Where::At(_)));
    if suggestion.as_ref().is_some_and(has_positions) && contents.unclear_header.is_none() {
        hint += ". The first and the last floor cell are only a guess at the ends";
    }
    let (hint, suggestion) = (Printable::new(hint), suggestion.map(Box::new));
    Ok(ParseError { hint, suggestion, ..error.askable() })
}

/// What `--ask` shows and proposes.
pub fn survey(contents: &TextContents, given: &Overrides) -> Result<Survey, ReadError> {
    let (counts, grid) = (&contents.counts, contents.counts.grid);
    let rows = grid.rows().map(|row| grid.layout.separator.symbols(row));
    let mut survey = Survey::of(grid.layout.size, rows);
    survey.listed_symbols = Some(counts.listed());
    if !contents.is_moving_ai_map {
        let padding = (!counts.is_rectangular).then(|| SPACE.to_owned());
        survey.symbols =
            counts.iter().map(|found| found.symbol.to_owned()).chain(padding).collect();
    }
    let named = SymbolRoles::new(counts, given)?;
    let free = &named.free;
    let options = given.and(&best_options(contents, given)?.unwrap_or_default());
    let reading = unless_refused(contents.guess_and_parse(&options))?;
    let Some(Interpretation { maze, roles, .. }) = reading else {
        let lone = |is_end: fn(&str) -> bool| {
            let found = free.iter().find(|found| found.count == 1 && is_end(found.symbol));
            found.map(|found| Where::Symbol(found.symbol.to_owned()))
        };
        let guessed = roles::wall_candidates(&named).first().map(|wall| wall.symbol);
        let no_wall = (!given.costs.is_empty() || free.len() == 1).then(Vec::new);
        let walls = guessed.or_else(|| likely_wall(free, counts)).map(|wall| vec![wall.into()]);
        let (start, goals) = (lone(symbols::is_start), Vec::from_iter(lone(symbols::is_goal)));
        return Ok(Survey { walls: walls.or(no_wall), start, goals, ..survey });
    };
    // A symbol is easier to check than a position.
    let by_symbol = |cells: &[Position]| {
        let found = free.iter().find(|found| Some(&found.first) == cells.first())?;
        let is_marker = found.count == cells.len() && found.symbol != roles.floor;
        is_marker.then(|| Where::Symbol(found.symbol.to_owned()))
    };
    survey.propose(&maze);
    Ok(Survey {
        start: by_symbol(&[maze.start().position]).or(survey.start),
        goals: by_symbol(maze.goals()).map_or(survey.goals, |goal| vec![goal]),
        walls: Some(roles.walls.into_iter().map(String::from).collect()),
        ..survey
    })
}

/// False for a list of edges, two matrices, or a matrix with other data below it.
fn is_one_grid(counts: &SymbolCounts) -> bool {
    let grid = counts.grid;
    grid.layout.size.columns > 2
        && (counts.is_rectangular || counts.has(SPACE) || counts.iter().count() == 1)
        && (grid.first_empty_line().is_none() || grid.layout.size.rows <= 3)
}

fn best_options(
    contents: &TextContents,
    given: &Overrides,
) -> Result<Option<Overrides>, ReadError> {
    let counts = &contents.counts;
    if contents.is_moving_ai_map || !is_one_grid(counts) {
        return Ok(None);
    }
    let free: Vec<_> = counts.iter().filter(|found| !given.names_as_marker(found.symbol)).collect();
    let wall = likely_wall(&free, counts).filter(|_| given.walls.is_empty());
    let is_likely = |pair: &[&str; 2]| {
        pair.iter().any(|symbol| symbols::is_only_a_marker(symbol))
            || pair.iter().all(|symbol| symbol.parse::<i32>().is_ok())
    };
    let lone = roles::lone_pair(&free).filter(is_likely);
    let header = contents.unclear_header.as_ref().filter(|_| free.iter().all(|c| c.count > 2));
    // A group lists the ends that one clue could mean: two lone symbols, numbers in the header, or
    // the first and last floor cells. It gives an offer if just one choice works.
    let clues = [
        Vec::from_iter(lone.map(|pair| pair.map(|symbol| Where::Symbol(symbol.to_owned())))),
        header.map_or(Vec::new(), |header| header.possible_ends.clone()),
        outermost_floor(contents, given),
    ];
    let naming = |[start, goal]: [Where; 2]| Overrides {
        start: given.start.is_none().then_some(start),
        goals: Vec::from_iter(given.goals.is_empty().then_some(goal)),
        ..Overrides::default()
    };
    // The first group names no ends, since the wall may be all that is missing.
    let mut groups = vec![vec![Overrides::default()]];
    groups.extend(clues.map(|choices| choices.into_iter().map(naming).collect()));
    for walls in [Vec::new()].into_iter().chain(wall.map(|wall| vec![wall.to_owned()])) {
        for group in &groups {
            let mut working = Vec::new();
            for ends in group {
                let addition = Overrides { walls: walls.clone(), ..ends.clone() };
                if reaches_the_goal(contents, &given.and(&addition))? {
                    working.push(addition);
                }
            }
            if let Some(addition) = working.pop() {
                return Ok(working.is_empty().then_some(addition));
            }
        }
    }
    Ok(None)
}

/// Whether the file has a route with these options. They are not worth offering if they turn a
/// title into a row, or a marker or an unknown symbol into floor.
fn reaches_the_goal(contents: &TextContents, options: &Overrides) -> Result<bool, ReadError> {
    let Some(reading) = unless_refused(contents.guess_and_parse(options))? else {
        return Ok(false);
    };
    let SymbolRoles { floor, markers, .. } = reading.roles;
    let ignores_a_marker = options.markers().count() == 2 && !markers.is_empty();
    Ok(!ignores_a_marker
        && markers.extra_floors.len() <= usize::from(!contents.counts.has(floor))
        && contents.sections.has_same_rows_with(options)
        && has_route(&reading.maze)?)
}

/// The only symbol that repeats, apart from a usual floor; or `1`, inside a border of `0`.
fn likely_wall<'a>(free: &[SymbolCount<'a>], counts: &SymbolCounts) -> Option<&'a str> {
    let repeated: Vec<_> = free.iter().copied().filter(|found| found.count > 1).collect();
    let [first, second] = repeated[..] else { return None };
    if repeated.iter().all(|found| symbols::is_zero_or_one(found.symbol)) {
        let one = if first.symbol == "1" { first } else { second };
        return (one.on_border == 0 && counts.border_length > 8).then_some(one.symbol);
    }
    let floor = roles::usual_floor(&repeated)?.symbol;
    let wall = if floor == first.symbol { second.symbol } else { first.symbol };
    (floor == SPACE && symbols::is_zero_or_one(wall) || !symbols::is_floor(wall)).then_some(wall)
}

/// For a file that says nothing of its ends: the first and the last cell of each symbol that may be
/// the floor. Where `0` and `1` are mixed on the border, or the cells are costs, only the corners.
fn outermost_floor(contents: &TextContents, given: &Overrides) -> Vec<[Where; 2]> {
    let TextContents { counts, unclear_header, .. } = contents;
    let is_plain = |found: SymbolCount| {
        found.count > 2 && !symbols::is_only_a_marker(found.symbol)
            || !given.costs.is_empty() && found.symbol.parse::<f64>().is_ok()
    };
    let has_clue = given.names_an_end() || unclear_header.is_some();
    if has_clue
        || !counts.iter().all(is_plain)
        || given.costs.is_empty() && counts.iter().count() > 2
    {
        return Vec::new();
    }
    let size = counts.grid.layout.size;
    let is_mixed = |found: SymbolCount| {
        symbols::is_zero_or_one(found.symbol) && found.on_border + 2 < counts.border_length
    };
    if !given.costs.is_empty() || given.walls.is_empty() && counts.iter().all(is_mixed) {
        return vec![[0, size.cells() - 1].map(|index| Where::At(size.position(index)))];
    }
    let outermost = |found: SymbolCount| {
        let last = counts.cells_holding(&[found.symbol]).last()?;
        Some([found.first, last].map(Where::At))
    };
    counts.iter().filter_map(outermost).collect()
}
