//! Reading a picture's walls and markers, once its geometry is known.

use super::geometry::Geometry;
use super::pixels::{OUR_GOAL, OUR_START, Pixels};
use super::shades::Shades;
use crate::formats::cells::Cells;
use crate::formats::ends::KnownEnds;
use crate::formats::error::{ParseError, ReadError};
use crate::grid::{Cell, Direction, Position, ThinWalls};
use crate::support::memory::{self, TryPush};

#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub pixels: &'a Pixels,
    pub shades: &'a Shades,
    pub geometry: Geometry,
}

impl Sampler<'_> {
    /// The pixel that far down and to the right of a cell's top left corner.
    fn value(&self, cell: Position, down: usize, right: usize) -> u8 {
        let Geometry { top_left, pitch, .. } = self.geometry;
        let row = top_left.row + cell.row * pitch + down;
        let column = top_left.column + cell.column * pitch + right;
        self.pixels.values[self.pixels.size.index(Position { row, column })]
    }

    fn is_wall(&self, cell: Position, down: usize, right: usize) -> Result<bool, ParseError> {
        let value = self.value(cell, down, right);
        if self.shades.is_another_dark_colour(value) {
            let cause = format!("at {cell} the picture has a dark colour that is not the walls'");
            return Err(ParseError::new(cause, "remove any route or marker that was drawn in"));
        }
        Ok(self.shades.is_dark(value))
    }

    /// Near its corner, a cell is clear of any marker.
    fn is_wall_cell(&self, cell: Position) -> Result<bool, ParseError> {
        self.is_wall(cell, self.geometry.pitch / 8, self.geometry.pitch / 8)
    }

    pub fn cells(&self) -> Result<Vec<Vec<Cell>>, ReadError> {
        let size = self.geometry.size;
        let mut cells = Cells::in_blocks_of(size.columns);
        let mut line = Vec::new();
        for row in 0..size.rows {
            line.clear();
            for column in 0..size.columns {
                let is_wall = self.is_wall_cell(Position { row, column })?;
                line.push(if is_wall { Cell::Wall } else { Cell::Open });
            }
            cells.append(&line)?;
        }
        Ok(cells.take_rows(size.columns)?)
    }

    pub fn thin_walls(&self) -> Result<ThinWalls, ReadError> {
        let Geometry { size, pitch, wall, .. } = self.geometry;
        let (on_wall, in_room) = (wall / 2, (pitch + wall) / 2);
        let mut walls = ThinWalls::none(size)?;
        // One row and one column more, for the bottom wall and the right wall.
        for room in (0..=size.rows)
            .flat_map(|row| (0..=size.columns).map(move |column| Position { row, column }))
        {
            if room.column < size.columns && self.is_wall(room, on_wall, in_room)? {
                walls.add(room, Direction::North);
            }
            if room.row < size.rows && self.is_wall(room, in_room, on_wall)? {
                walls.add(room, Direction::West);
            }
        }
        Ok(walls)
    }

    /// No room may be filled in. And since any picture is a grid of single pixels, tiny cells count
    /// only if the passages are that narrow.
    pub fn looks_like_a_maze(&self) -> bool {
        let Geometry { size, pitch, wall, .. } = self.geometry;
        if wall > 0 {
            let middle = (pitch + wall) / 2;
            return size
                .positions()
                .all(|room| !self.shades.outlines_a_wall(self.value(room, middle, middle)));
        }
        if pitch > 2 || self.shades.is_ours {
            return true;
        }
        let is_open = |cell| size.contains(cell) && !self.shades.is_dark(self.value(cell, 0, 0));
        let is_in_open_square = |cell: &Position| {
            let (right, below) = (cell.toward(Direction::East), cell.toward(Direction::South));
            [right, below, right.toward(Direction::South)].into_iter().all(is_open)
        };
        // A sample is enough. The step is a prime, so that it does not follow the maze's pattern.
        let step = if size.cells() > 1_000_000 { 101 } else { 1 };
        let open =
            (0..size.cells()).step_by(step).map(|i| size.position(i)).filter(|&cell| is_open(cell));
        3 * open.clone().filter(is_in_open_square).count() <= open.count()
    }

    /// The markers of our own pictures. `None` if they don't fit this geometry: the start must lie
    /// within one cell.
    pub fn markers(&self) -> Result<Option<KnownEnds>, ReadError> {
        let mut ends =
            KnownEnds { start: None, goals: Vec::new(), has_markers: self.shades.is_ours };
        let mut last_goal_row = memory::filled(self.geometry.size.columns, None)?;
        for (row, values) in self.pixels.rows().enumerate().filter(|_| self.shades.is_ours) {
            for column in memchr::memchr2_iter(OUR_START, OUR_GOAL, values) {
                let Some(cell) = self.geometry.cell_at(Position { row, column }) else {
                    return Ok(None);
                };
                if values[column] == OUR_START {
                    if *ends.start.get_or_insert(cell) != cell {
                        return Ok(None);
                    }
                } else if last_goal_row[cell.column].replace(cell.row) != Some(cell.row) {
                    ends.goals.try_push(cell)?;
                }
            }
        }
        Ok(Some(ends))
    }
}
