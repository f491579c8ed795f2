//! The guesses in their order, and the check on their result.

use super::counts::SymbolCounts;
use super::header::Header;
use super::parse::{Guess, parse};
use super::roles::{self, SymbolRoles};
use super::sections::Sections;
use super::symbol_grid::SymbolGrid;
use super::{ends, layout};
use crate::formats::error::{Note, ParseError, ReadError};
use crate::formats::overrides::Overrides;
use crate::formats::symbols;
use crate::grid::Maze;
use crate::strategies::has_route;

/// All that a file shows before any symbol has a meaning.
pub struct Contents<'a> {
    pub sections: &'a Sections,
    pub grid: SymbolGrid<'a>,
    pub header: Header,
    pub counts: SymbolCounts,
    layout_note: Option<Note>,
}

impl<'a> Contents<'a> {
    pub fn of(sections: &'a Sections) -> Result<Self, ParseError> {
        let (layout, layout_note) = layout::guess(&sections.lines, sections.rows.clone())?;
        let mut grid = SymbolGrid { lines: &sections.lines, layout };
        let header = Header::of(sections, grid)?;
        grid.layout.size = header.grid_size;
        Ok(Contents { sections, grid, header, counts: SymbolCounts::of(grid)?, layout_note })
    }

    /// Other options may cure a `ParseError` from here.
    pub fn guess_and_parse(&self, given: &Overrides) -> Result<(Maze, SymbolRoles), ReadError> {
        let guess = self.guess(given)?;
        let roles = guess.roles.clone();
        let maze = parse(self.grid.lines, guess)?;
        // Some courses put floor round the border, so `0` or `1` is wall only if a route is left.
        if given.walls.is_empty()
            && let Some(digit) = roles.walls.iter().find(|wall| symbols::is_zero_or_one(wall))
            && !has_route(&maze)?
        {
            let cause = format!("`{digit}` fills the rim, but if it is the wall there is no route");
            let hint = format!("if it is the wall, say --wall {digit}");
            return Err(self.grid.error(cause, hint).into());
        }
        Ok((maze, roles))
    }

    fn guess(&self, given: &Overrides) -> Result<Guess, ReadError> {
        let roles = roles::guess(self.grid, &self.counts, given)?;
        if !given.names_both_ends() {
            self.header.require_only_a_size()?;
        }
        let markers = roles.markers(self.grid, &self.counts, given)?;
        let (start, goals) = ends::guess(self.grid, &markers, &roles, given)?;
        Ok(Guess { layout: self.grid.layout, roles, start, goals })
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut notes = self.sections.notes();
        notes.extend(self.header.note());
        notes.extend(self.layout_note.clone());
        notes
    }
}
