//! The guesses in their order, the maze that they give, and a note on each guess that could have
//! changed the answer.

use super::grid::{SymbolCounts, SymbolGrid, name, names};
use super::layout::{self, UnclearHeader};
use super::moving_ai::{self, MapHeader};
use super::roles::{SAY_WHICH, SymbolRoles, WallGuess, WallReason, unexplained, wall_candidates};
use super::sections::Sections;
use super::separator::Separator;
use crate::formats::ends::MazeEnds;
use crate::formats::error::{Note, ParseError, ReadError, unless_refused};
use crate::formats::options::{Cost, Overrides};
use crate::formats::symbols::{self, SPACE};
use crate::grid::{Cell, Maze};
use crate::strategies::{has_route, shortest};
use crate::support::memory;
use crate::support::text::count;

/// All that a file shows before any symbol has a meaning.
pub struct TextContents<'a> {
    pub sections: &'a Sections,
    pub unclear_header: Option<UnclearHeader>,
    pub is_moving_ai_map: bool,
    pub counts: SymbolCounts<'a>,
}

impl<'a> TextContents<'a> {
    pub fn of(
        sections: &'a Sections,
        map: Option<MapHeader>,
        given: &Overrides,
    ) -> Result<Self, ParseError> {
        let mut grid = match &map {
            Some(map) => map.grid(sections)?,
            None => layout::guess(sections, given, None)?,
        };
        if grid.layout.skips_empty_lines && given.lines.is_none() {
            sections.refuse_equal_blocks()?;
        }
        let unclear_header = layout::read_header(sections, &mut grid)?;
        let counts = SymbolCounts::of(grid)?;
        Ok(TextContents { sections, unclear_header, is_moving_ai_map: map.is_some(), counts })
    }

    /// If this gives a `ParseError`, it can be called again with other options.
    pub fn guess_and_parse(
        &'a self,
        given: &'a Overrides,
    ) -> Result<Interpretation<'a>, ReadError> {
        let roles = SymbolRoles::new(&self.counts, given)?;
        if self.is_moving_ai_map {
            let mut reading = self.read_as(moving_ai::complete(roles)?)?;
            reading.notes.push(Note::new(None, moving_ai::NOTE));
            return Ok(reading);
        }
        let walls = if given.walls.is_empty() { wall_candidates(&roles) } else { Vec::new() };
        let read_with = |wall: Option<&WallGuess<'a>>| {
            let roles = roles.clone().completed(wall.copied())?;
            if let (Some(header), false) = (&self.unclear_header, given.names_both_ends()) {
                return Err(header.error.clone().into());
            }
            let mut reading = self.read_as(roles)?;
            if reading.roles.markers.is_unusual_pair {
                reading.confirm_unusual_pair()?;
            }
            if let Some(&wall) = wall.filter(|wall| wall.reason != WallReason::Usual) {
                reading.confirm_wall(wall)?;
            }
            Ok(reading)
        };
        match read_with(walls.first()) {
            Err(error) if walls.len() > 1 => read_with(walls.get(1)).or(Err(error)),
            result => result,
        }
    }

    fn read_as(&self, mut roles: SymbolRoles<'a>) -> Result<Interpretation<'a>, ReadError> {
        let ends = find_ends(&mut roles)?;
        let maze = parse(&roles, ends, if roles.is_wall(SPACE) { Cell::Wall } else { Cell::Open })?;
        let mut notes = self.sections.notes();
        notes.extend(self.unclear_header.as_ref().map(|header| header.note.clone()));
        notes.extend(notes_on_layout(&roles));
        notes.extend(notes_on_symbols(&roles));
        notes.extend(note_on_padding(&roles, &maze)?);
        Ok(Interpretation { maze, roles, notes })
    }
}

/// The maze that a file gives with one set of options.
pub struct Interpretation<'a> {
    pub maze: Maze,
    pub roles: SymbolRoles<'a>,
    pub notes: Vec<Note>,
}

impl Interpretation<'_> {
    /// Notes a guessed wall. One that could just as well be the floor, such as `0`, is refused
    /// unless the maze then has a route and some floor.
    fn confirm_wall(&mut self, WallGuess { symbol, reason }: WallGuess) -> Result<(), ReadError> {
        let Interpretation { maze, roles, notes } = self;
        let (grid, wall) = (roles.counts.grid, name(symbol));
        // A border of `1` needs no note, since `1` is also the wall in most files of `0` and `1`.
        if symbol != "1" || reason != WallReason::FillsTheBorder {
            let text = format!("took {wall} for wall, since it {reason}; --wall names another");
            notes.push(grid.note(text));
        }
        let has_floor = roles.counts.has(roles.floor);
        if has_floor && !symbols::is_floor(symbol) {
            return Ok(());
        }
        let goals_are_floor = !has_floor && roles.terrain.is_none() && maze.goals().len() > 3;
        let problem = match has_route(maze)? {
            false => "there is no route",
            true if goals_are_floor => "most of the floor is goals",
            true => return Ok(()),
        };
        let cause = format!("{wall} {reason}, but if it is the wall here, {problem}");
        Err(grid.error(cause, "name the wall with --wall").into())
    }

    /// Two unknown symbols are the ends only if there is no doubt about the floor. There is none if
    /// it is a space or `.`. Any other floor, such as `o`, must join the two. And it must not fill
    /// all but two cells of the border, since it may then be the wall.
    fn confirm_unusual_pair(&self) -> Result<(), ReadError> {
        let SymbolRoles { counts, floor, markers, .. } = &self.roles;
        if let Some(floor) = counts.iter().find(|found| found.symbol == *floor)
            && ([SPACE, "."].contains(&floor.symbol)
                || floor.on_border + 2 != counts.border_length && has_route(&self.maze)?)
        {
            return Ok(());
        }
        Err(unexplained(counts.grid, self.maze.goals()[0], markers.goals[0], SAY_WHICH).into())
    }
}

fn find_ends(roles: &mut SymbolRoles) -> Result<MazeEnds, ReadError> {
    let grid = roles.counts.grid;
    let is_gap = |symbol: Option<&str>| {
        let is_floor = |symbol: &str| symbol == roles.floor || roles.cost(symbol).is_some();
        symbol.is_none_or(is_floor) && !roles.is_wall(symbol.unwrap_or(SPACE))
    };
    let gaps = grid.border().filter(|&(_, symbol)| is_gap(symbol));
    let gaps = memory::collect(gaps.map(|(pose, _)| pose))?;
    // With a gap or two in the outer wall, a symbol that occurs twice may mean something else.
    if roles.markers.both_ends.is_some() && matches!(gaps.len(), 1 | 2) {
        roles.markers.both_ends = None;
        if roles.markers.is_empty() {
            let cause = "both markers and gaps in the outer wall could be the ends";
            return Err(grid.error(cause, SAY_WHICH).into());
        }
    }
    let known = roles.markers.ends(roles.counts, roles.given, &|position| position)?;
    Ok(known.complete(&gaps, roles.given).map_err(|cause| grid.error(cause, SAY_WHICH))?)
}

/// Makes the maze, and guesses nothing. `padding` is what fills a short row.
fn parse(roles: &SymbolRoles, ends: MazeEnds, padding: Cell) -> Result<Maze, ReadError> {
    let grid = roles.counts.grid;
    // The costs come first, so that the cells can use the memory that their rows leave.
    let mut costs = None;
    if roles.terrain.is_some() {
        let cost = |symbol: &str| roles.cost(symbol).unwrap_or(1);
        let rows = grid.values(cost, cost(SPACE))?;
        memory::require_room(grid.layout.size.cells())?;
        costs = Some(rows.concat());
    }
    let cell = |symbol: &str| if roles.is_wall(symbol) { Cell::Wall } else { Cell::Open };
    Ok(ends.into_maze(grid.values(cell, padding)?)?.with_costs(costs))
}

fn notes_on_layout(roles: &SymbolRoles) -> Vec<Note> {
    let (grid, layout, given) = (roles.counts.grid, roles.counts.grid.layout, roles.given);
    let mut notes = Vec::new();
    if layout.separator == Separator::Doubled && given.cell_width.is_none() {
        notes.push(grid.note("took every two characters for one cell; --cell-width 1 takes each"));
    }
    if layout.indent > 0 && !grid.lines[layout.first_row].text.starts_with([' ', '\t']) {
        let text = "gave this row the indent of the others; --lines takes rows as they stand";
        notes.push(grid.note(text));
    }
    if roles.is_wall(SPACE) && given.lines.is_none() {
        notes.extend(note_on_dropped_margins(grid));
    }
    let Some(empty) = grid.first_empty_line() else { return notes };
    let (first, last) = (grid.lines[layout.first_row].number, grid.lines[layout.last_row].number);
    let above = format!("--lines {first}-{} reads only what is above it", empty.number - 1);
    let skipped = "skipped an empty line between rows";
    // With no markers, the empty line is the way in and out, so the file needs it.
    let is_needed = roles.markers.is_empty() && !given.names_both_ends();
    let text = match layout.skips_empty_lines {
        true if layout.separator.has_visible_empty_rows() || given.lines.is_some() => {
            format!("{skipped}; {above}")
        }
        true => format!("{skipped}; --lines {first}-{last} takes it for floor"),
        false if is_needed || given.lines.is_some() => return notes,
        false => format!("took an empty line for a row of floor; {above}"),
    };
    notes.push(Note::new(empty.number, text));
    notes
}

/// Where a space is the wall, the user may have counted the blank margins as rows and columns.
fn note_on_dropped_margins(grid: SymbolGrid) -> Option<Note> {
    let layout = grid.layout;
    let above = grid.lines[..layout.first_row].iter().rev().take_while(|line| line.is_blank());
    let (rows, columns) = (above.count(), layout.indent + layout.empty_columns);
    let (first, last) = (grid.lines[layout.first_row - rows].number, grid.lines.last()?.number);
    let text = format!(
        "dropped {} above the maze and {} on its left, so positions count from what is left; \
         --lines {first}-{last} keeps them",
        count(rows, "blank line"),
        count(columns, "blank column"),
    );
    (rows + columns > 0).then(|| grid.note(text))
}

fn notes_on_symbols(roles @ SymbolRoles { counts, given, .. }: &SymbolRoles) -> Vec<Note> {
    let separator = counts.grid.layout.separator;
    let mut texts = Vec::new();
    let unusual = Some(roles.floor).filter(|floor| !symbols::is_floor(floor));
    let floors = [unusual.as_slice(), &roles.markers.extra_floors].concat();
    if !floors.is_empty() && !given.names_everything() {
        let options = "--wall makes a symbol a wall, and --cost gives it a cost";
        texts.push(format!("took {} for floor; {options}", names(&floors)));
    }
    if let Some(symbol) = roles.markers.both_ends {
        let ends = "for the start and the second for the goal; --start and --goal name others";
        texts.push(format!("took the first {} {ends}", name(symbol)));
    }
    texts.extend(roles.markers.note_on_unusual_pair());
    let has_empty_cells = separator.has_visible_empty_rows() && counts.has(SPACE);
    if given.greatest_own_cost().is_some() && has_empty_cells && roles.floor == SPACE {
        texts.push("took an empty cell for floor that costs 1; --wall ' ' makes it a wall".into());
    }
    for cost in &given.costs {
        let is_held = |named| counts.iter().any(|c| separator.names(named, c.symbol));
        match cost {
            Cost::OwnValue { .. } if roles.is_floor("0") => {
                texts.push("took `0` for floor that costs 1; --wall 0 makes it a wall".to_owned());
            }
            Cost::Symbol { symbol, .. } if !is_held(symbol) => {
                texts.push(format!("no cell holds {}, which --cost names", name(symbol)));
            }
            Cost::Symbol { symbol, .. } if roles.is_wall(symbol) => {
                texts.push(format!("{} is a wall, so --cost does not apply to it", name(symbol)));
            }
            _ => {}
        }
    }
    texts.into_iter().map(|text| counts.grid.note(text)).collect()
}

/// Short rows are padded with floor. That is right if they lost trailing spaces. But one row that
/// is too long gives all the others a corridor outside their wall.
fn note_on_padding(roles: &SymbolRoles, maze: &Maze) -> Result<Option<Note>, ReadError> {
    let (counts, grid) = (roles.counts, roles.counts.grid);
    if counts.is_rectangular || roles.is_wall(SPACE) {
        return Ok(None);
    }
    let has_visible_floor = !counts.has(SPACE) && (roles.floor != SPACE || roles.terrain.is_some());
    let mut short_rows = grid.short_rows();
    let Some(first_short) = short_rows.next() else { return Ok(None) };
    if !has_visible_floor && 2 * short_rows.count() < grid.layout.size.rows {
        return Ok(None);
    }
    let ends =
        MazeEnds { start: maze.start(), goals: memory::collect(maze.goals().iter().copied())? };
    let walled = unless_refused(parse(roles, ends, Cell::Wall))?;
    let without_padding = walled.as_ref().map_or(Ok(None), shortest)?;
    let cure = match has_visible_floor {
        true => "add a space to --wall's symbols to pad them with wall",
        false => {
            "if that is outside the maze, make the rows equally long, or choose them with --lines"
        }
    };
    let text = format!("padded the short rows with floor, and the shortest route uses it; {cure}");
    Ok((without_padding != shortest(maze)?).then(|| Note::new(first_short.number, text)))
}
