//! The guesses in their order, and the check on their result.

use super::counts::{SymbolCounts, name};
use super::header::Header;
use super::moving_ai::MapHeader;
use super::parse::{Guess, parse};
use super::roles::{SAY_WHICH, SymbolRoles};
use super::sections::Sections;
use super::symbol_grid::SymbolGrid;
use super::wall::{self, Reason, Wall};
use super::{layout, marked_ends, notes, separator_guess};
use crate::formats::ends::Ends;
use crate::formats::error::{Note, ParseError, ReadError};
use crate::formats::option_values::{CellWidth, Cost};
use crate::formats::overrides::Overrides;
use crate::formats::symbols::{self, SPACE};
use crate::grid::{Cell, Maze, Pose};
use crate::strategies::has_route;

/// All that a file shows before any symbol has a meaning.
pub struct Contents<'a> {
    pub sections: &'a Sections,
    pub grid: SymbolGrid<'a>,
    pub header: Header,
    pub map: Option<MapHeader>,
    pub counts: SymbolCounts,
}

pub struct Reading {
    pub maze: Maze,
    pub roles: SymbolRoles,
    pub notes: Vec<Note>,
}

impl<'a> Contents<'a> {
    pub fn of(
        sections: &'a Sections,
        map: Option<MapHeader>,
        given: &Overrides,
    ) -> Result<Self, ParseError> {
        // Equal digits side by side are usual in terrain.
        let has_digits = given.costs.iter().any(|cost| matches!(cost, Cost::Digits));
        let cell_width = given.cell_width.or(has_digits.then_some(CellWidth::One));
        let mut grid = match &map {
            Some(map) => map.grid(sections)?,
            None => {
                layout::guess(sections, given, |rows| separator_guess::guess(rows, cell_width))?
            }
        };
        if grid.layout.skips_empty_lines && given.lines.is_none() {
            sections.refuse_several_grids()?;
        }
        let header = Header::of(sections, grid)?;
        grid.layout.size = header.grid_size;
        Ok(Contents { sections, grid, header, map, counts: SymbolCounts::of(grid)? })
    }

    /// Other options may cure a `ParseError` from here.
    pub fn guess_and_parse(&self, given: &Overrides) -> Result<Reading, ReadError> {
        let Contents { grid, counts, .. } = self;
        if let Some(map) = &self.map {
            let mut reading = self.read_as(map.roles(*grid, counts, given)?, given)?;
            reading.notes.push(map.note());
            return Ok(reading);
        }
        let roles = SymbolRoles::given(*grid, counts, given)?;
        let walls = match given.walls.is_empty() {
            true => wall::candidates(&roles.unassigned(counts, given), *grid, counts, given),
            false => Vec::new(),
        };
        match (self.read_with(walls.first().copied(), roles.clone(), given), walls.get(1)) {
            (Err(error), Some(&second)) => {
                self.read_with(Some(second), roles, given).or(Err(error))
            }
            (result, _) => result,
        }
    }

    fn read_with(
        &self,
        wall: Option<Wall>,
        roles: SymbolRoles,
        given: &Overrides,
    ) -> Result<Reading, ReadError> {
        let roles = roles.completed(wall, self.grid, &self.counts, given)?;
        if !given.names_both_ends() {
            self.header.require_only_a_size()?;
        }
        let mut reading = self.read_as(roles, given)?;
        if let Some(wall) = wall {
            self.confirm(wall, &reading)?;
            reading.notes.extend(wall.note().map(|text| self.grid.note(text)));
        }
        Ok(reading)
    }

    /// A wall that could just as well be the floor must leave a route, and some floor.
    fn confirm(&self, wall: Wall, Reading { maze, roles, .. }: &Reading) -> Result<(), ReadError> {
        let has_floor = self.counts.has(&roles.floor);
        if wall.reason == Reason::Usual || has_floor && !symbols::is_floor(wall.symbol) {
            return Ok(());
        }
        let goals_are_floor = !has_floor && roles.terrain.is_none() && maze.goals().len() > 3;
        let problem = match has_route(maze)? {
            false => "there is no route",
            true if goals_are_floor => "most of the floor is goals",
            true => return Ok(()),
        };
        let (symbol, reason) = (name(wall.symbol), wall.reason_in_words());
        let cause = format!("{symbol} {reason}, but if it is the wall here, {problem}");
        Err(self.grid.error(cause, "name the wall with --wall").into())
    }

    fn read_as(&self, mut roles: SymbolRoles, given: &Overrides) -> Result<Reading, ReadError> {
        let ends = self.ends(&mut roles, given)?;
        let padding = if roles.is_wall(SPACE) { Cell::Wall } else { Cell::Open };
        let guess = Guess { layout: self.grid.layout, roles: roles.clone(), padding, ends };
        let maze = parse(self.grid.lines, guess)?;
        let mut notes = self.sections.notes();
        notes.extend(self.header.note());
        notes.extend(notes::on_layout(self.grid, &roles, given));
        notes.extend(notes::on_symbols(self.grid, &self.counts, &roles, given));
        notes.extend(notes::on_padding(self.grid, &self.counts, &roles, &maze)?);
        Ok(Reading { maze, roles, notes })
    }

    fn ends(&self, roles: &mut SymbolRoles, given: &Overrides) -> Result<Ends, ReadError> {
        let grid = self.grid;
        // With a gap or two in the outer wall, a symbol that occurs twice may mean something else.
        if roles.markers.both_ends.is_some() && matches!(self.gaps(roles).take(3).count(), 1 | 2) {
            roles.markers.both_ends = None;
            if roles.markers.is_empty() {
                let cause = "both markers and gaps in the outer wall could be the ends";
                return Err(grid.error(cause, SAY_WHICH).into());
            }
        }
        let known =
            marked_ends::find(grid, &self.counts, &roles.markers, given, |position| position)?;
        Ok(known.complete(self.gaps(roles), given).map_err(|cause| grid.error(cause, SAY_WHICH))?)
    }

    /// The border's cells of floor, headed inward: top, left, bottom, right.
    fn gaps(&self, roles: &SymbolRoles) -> impl Iterator<Item = Pose> {
        let is_gap = |symbol: Option<&str>| {
            let is_floor = |symbol: &str| symbol == roles.floor || roles.cost(symbol).is_some();
            symbol.is_none_or(is_floor) && !roles.is_wall(symbol.unwrap_or(SPACE))
        };
        self.grid.border().filter(move |&(_, symbol)| is_gap(symbol)).map(|(pose, _)| pose)
    }
}
