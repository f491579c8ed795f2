//! A clean PNG picture. It is a grid of cells if walls and passages are equally wide, and a maze of
//! rooms if its walls are thinner.
//!
//! `pixels.rs` decodes it, and says which colours are wall. `geometry.rs` proposes where the cells
//! or rooms are. `sampler.rs` picks the proposal that fits, and reads each cell.

mod geometry;
pub mod pixels;
mod sampler;

use std::io::Read;
use std::iter;

use super::ends::{self, MazeEnds, PartialEnds};
use super::error::{Note, ParseError, ReadError, Survey, unless_refused};
use super::maze_file::{Drawing, MazeFile, Style, Tile};
use super::options::{Format, Overrides};
use super::write::{PITCH, draw};
use crate::grid::{Direction, Position};
use crate::strategies::has_route;
use crate::support::memory;
use crate::support::text::count;
use pixels::{Pixels, Shades};
use sampler::Sampler;

pub fn read(input: &mut dyn Read, given: &Overrides) -> Result<MazeFile, ReadError> {
    refuse_options_for_text(given)?;
    let pixels = Pixels::decode(input)?;
    let dark = Shades::of(&pixels)?;
    let light = dark.swapped();
    let with_dark = Sampler::find(&pixels, &dark);
    // The light colour may be the walls only if it closes the maze in.
    let is_settled = dark.is_ours || with_dark.as_ref().is_some_and(|s| s.geometry.has_rooms);
    let with_light = if is_settled { None } else { Sampler::find(&pixels, &light) };
    let sampler = match (with_dark, with_light.filter(Sampler::is_walled_in)) {
        (Some(dark), Some(light)) => choose_walls(dark, light, given)?,
        (_, Some(sampler)) | (Some(sampler), None) => sampler,
        (None, None) => return Err(no_grid(&dark).into()),
    };
    if given.ask {
        return Err(ReadError::Questions(Box::new(survey(&sampler, given)?)));
    }
    read_maze(&sampler, given)
}

/// A light border may be a margin, or the outer wall. The ends and the route tell which.
fn choose_walls<'a>(
    dark: Sampler<'a>,
    light: Sampler<'a>,
    given: &Overrides,
) -> Result<Sampler<'a>, ReadError> {
    // `None` if the ends are missing or misplaced.
    let is_solved = |sampler| -> Result<Option<bool>, ReadError> {
        let file = unless_refused(read_maze(sampler, given))?;
        Ok(file.map(|file| has_route(&file.maze)).transpose()?)
    };
    // Red and green ends count as floor whichever colour is the wall, so both may give a route. If
    // the light border is closed and lies inside the dark one, the dark one is a margin.
    let may_have_dark_margin = dark.shades.coloured_ends.is_some()
        && light.geometry.size().cells() < dark.geometry.size().cells();
    let has_rooms = light.geometry.has_rooms;
    let chosen = match (is_solved(&dark)?, is_solved(&light)?) {
        (Some(true), Some(true)) if may_have_dark_margin => {
            light.gaps().is_empty().then_some(light)
        }
        (Some(true), _) if dark.is_closed() => Some(dark),
        (_, Some(true)) => Some(light),
        (Some(true), _) => Some(dark),
        (None, None) if dark.is_closed() && !has_rooms => Some(dark),
        (by_dark, by_light) => (has_rooms || by_dark.or(by_light).is_none()).then_some(light),
    };
    let hint = "give a picture of dark walls on a light floor, with no margin";
    Ok(chosen.ok_or(ParseError::new("can't tell whether the walls are dark or light", hint))?)
}

fn read_maze(sampler: &Sampler, given: &Overrides) -> Result<MazeFile, ReadError> {
    let size = sampler.geometry.size().within_limits().map_err(ParseError::from)?;
    let maze = if sampler.geometry.has_rooms {
        let walls = sampler.thin_walls()?;
        find_ends(sampler, given)?.into_rooms(walls, size)?
    } else {
        let cells = sampler.cells()?;
        find_ends(sampler, given)?.into_maze(cells)?
    };
    let tone = if sampler.shades.has_light_walls() { "light" } else { "dark" };
    let pitch = count(sampler.geometry.pitch, "pixel");
    let description = format!("{tone} walls, {} of {pitch}", unit(sampler));
    let mut notes = Vec::new();
    if sampler.shades.has_light_walls() {
        let text = "took the light colour for wall, since it closes the maze in; \
                    `convert --to text` shows how the picture was read";
        notes.push(Note::new(None, text));
    }
    let ends = match sampler.shades {
        _ if given.names_both_ends() => None,
        Shades { coloured_ends: Some(_), .. } => Some("red for the start and green for the goal"),
        Shades { is_ours: true, .. } => None,
        _ => (sampler.open_border().len() > 2).then_some("the middle of a wide gap for an end"),
    };
    let text = ends.map(|ends| format!("took {ends}; --start and --goal name others"));
    notes.extend(text.map(|text| Note::new(None, text)));
    let mut file = MazeFile::new(maze, Format::Png, description, notes);
    if sampler.geometry.has_rooms {
        memory::require_room(4 * PITCH * size.cells())?;
        let (lines, start) = (draw(&file.maze).collect(), file.maze.start().position);
        file.style = Style::Rooms(Drawing { lines, pitch: PITCH, start });
    }
    Ok(file)
}

fn find_ends(sampler: &Sampler, given: &Overrides) -> Result<MazeEnds, ReadError> {
    let marked = sampler.markers()?;
    let start = ends::start(given, |_| iter::empty())?.or(marked.start);
    let goals = ends::goals(given, |_| iter::empty(), marked.goals)?;
    let ends = PartialEnds { start, goals, ..marked }.complete(&sampler.gaps(), given);
    ends.map_err(|cause| {
        let (size, unit) = (sampler.geometry.size(), unit(sampler));
        let hint = format!("give --start and --goal, as ROW,COLUMN from 0 in its {size} {unit}");
        ParseError::new(cause, hint).askable().into()
    })
}

fn unit(sampler: &Sampler) -> &'static str {
    if sampler.geometry.has_rooms { "rooms" } else { "cells" }
}

/// Spells the picture as `convert` would, but with no ends.
fn survey(sampler: &Sampler, given: &Overrides) -> Result<Survey, ReadError> {
    let size = sampler.geometry.size().within_limits().map_err(ParseError::from)?;
    let mut survey = if sampler.geometry.has_rooms {
        let start = Position { row: 0, column: 0 }.headed(Direction::North);
        let ends = MazeEnds { start, goals: vec![start.position] };
        let maze = ends.into_rooms(sampler.thin_walls()?, size)?;
        let lines = draw(&maze).map(|line| line.replace('S', " ").into_bytes());
        let rows = lines.map(|line| line.into_iter().map(char::from));
        Survey { pitch: Some(PITCH), ..Survey::of(size, rows) }
    } else {
        let symbol = |cell| Tile::from(cell).symbol(Format::Png);
        Survey::of(size, sampler.cells()?.into_iter().map(|row| row.into_iter().map(symbol)))
    };
    if let Ok(file) = read_maze(sampler, given) {
        survey.propose(&file.maze);
    }
    Ok(survey)
}

fn no_grid(shades: &Shades) -> ParseError {
    let hint = match shades.is_ours {
        true => "draw the maze again, unsolved, with `convert FILE -o NAME.png`",
        false => "give a picture of straight walls at even distances, with nothing else in it",
    };
    ParseError::new("this picture's walls lie on no regular grid", hint)
}

fn refuse_options_for_text(given: &Overrides) -> Result<(), ParseError> {
    let is_for_text = given.format.is_some() || given.lines.is_some() || given.cell_width.is_some();
    if given.markers().next().is_some() || is_for_text || !given.walls.is_empty() {
        let hint = "give only --start and --goal, each as ROW,COLUMN, and --heading";
        return Err(ParseError::new("this is a PNG image, which has no lines or symbols", hint));
    }
    Ok(())
}
