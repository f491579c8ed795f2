//! A clean PNG picture of dark walls on a light floor. It is a grid of cells if walls and passages
//! are equally wide, and a maze of rooms if its walls are thinner.

mod geometry;
pub mod pixels;
mod sampler;
mod shades;

use std::io::Read;
use std::iter;

use super::ends::{self, KnownEnds};
use super::error::{ParseError, ReadError};
use super::maze_file::MazeFile;
use super::option_values::Where;
use super::overrides::Overrides;
use super::style::Style;
use super::text::rooms::drawing::Drawing;
use crate::grid::{Cell, Maze, Pose};
use crate::support::text::count;
use geometry::{Edges, Geometry};
use pixels::Pixels;
use sampler::Sampler;
use shades::Shades;

pub fn read(input: &mut dyn Read, given: &Overrides) -> Result<MazeFile, ReadError> {
    refuse_options_for_text(given)?;
    let pixels = Pixels::decode(input)?;
    let shades = Shades::of(&pixels)?;
    let (sampler, marked) = find_geometry(&pixels, &shades)?;
    let Geometry { size, pitch, wall, .. } = sampler.geometry;
    size.within_limits().map_err(ParseError::from)?;

    let start = ends::start(given, |_| iter::empty())?.or(marked.start);
    let goals = ends::goals(given, |_| iter::empty(), marked.goals)?;
    let known = KnownEnds { start, goals, ..marked };
    let unit = if wall == 0 { "cells" } else { "rooms" };
    let no_ends = |cause| {
        let hint = format!("give --start and --goal, as ROW,COLUMN from 0 in its {size} {unit}");
        ParseError::new(cause, hint)
    };
    let description = format!("dark walls, {unit} of {}", count(pitch, "pixel"));
    let (maze, rooms) = if wall == 0 {
        let cells = sampler.cells()?;
        let is_open = |gap: &Pose| cells[gap.position.row][gap.position.column] == Cell::Open;
        let ends = known.complete(size.border().filter(is_open), given).map_err(no_ends)?;
        (Maze::new(cells, ends.start, ends.goals).map_err(ParseError::from)?, None)
    } else {
        let walls = sampler.thin_walls()?;
        let ends = known.complete(ends::gaps_in(&walls, size), given).map_err(no_ends)?;
        let maze = ends.into_rooms(walls, size)?;
        let drawing = Drawing::of_maze(&maze)?;
        (maze, Some(drawing))
    };
    Ok(MazeFile { maze, style: Style::Png { description, rooms }, notes: Vec::new() })
}

fn refuse_options_for_text(given: &Overrides) -> Result<(), ParseError> {
    let names_a_symbol =
        given.start.iter().chain(&given.goals).any(|end| matches!(end, Where::Symbol(_)));
    let is_for_text = given.format.is_some() || given.lines.is_some() || given.cell_width.is_some();
    if names_a_symbol || is_for_text || !given.walls.is_empty() {
        let hint = "give only --start and --goal, each as ROW,COLUMN, and --heading";
        return Err(ParseError::new("this is a PNG image, which has no lines or symbols", hint));
    }
    Ok(())
}

/// The first geometry that fits the picture, and its markers.
fn find_geometry<'a>(
    pixels: &'a Pixels,
    shades: &'a Shades,
) -> Result<(Sampler<'a>, KnownEnds), ReadError> {
    let declared = Geometry::declared(pixels).filter(|_| shades.is_ours);
    let inferred = iter::once_with(|| {
        let edges = Edges::of(pixels, shades);
        let whole = edges.as_grid_filling(pixels.size).filter(|_| shades.is_ours);
        [whole, edges.as_rooms(), edges.as_grid()]
    });
    for geometry in declared.into_iter().chain(inferred.flatten().flatten()) {
        let sampler = Sampler { pixels, shades, geometry };
        if sampler.looks_like_a_maze()
            && let Some(markers) = sampler.markers()?
        {
            return Ok((sampler, markers));
        }
    }
    let hint = match shades.is_ours {
        true => "draw the maze again, unsolved, with `convert FILE -o NAME.png`",
        false => {
            "give a picture with sharp, straight walls at even distances, at its original size, \
                  with nothing else in it"
        }
    };
    Err(ParseError::new("this picture's walls lie on no regular grid", hint).into())
}
