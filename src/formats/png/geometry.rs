//! Working out where a picture's cells or rooms are, from the edges of its walls.
//!
//! An *edge* is a row or column of pixels at which some wall begins or ends. A *band* is the strip
//! of pixels between two rows, or two columns, of cells. It holds the thin walls of a maze of
//! rooms, or the lines between tiles; in a plain grid it is empty. Every edge must lie in a band.
//! So each cell is all wall or all floor, and one pixel tells which.

use std::ops::Range;

use super::pixels::{PixelBox, Pixels, Shade, Shades};
use crate::formats::text::rooms::greatest_common_divisor;
use crate::grid::{MAX_SIDE, Position, Size};

/// Below this many pixels to a cell, an error of one pixel could be a whole cell.
const LEAST_UNEVEN_PITCH: f64 = 3.0;

/// Where the cells or rooms are. Lengths are in pixels.
pub struct Geometry {
    /// The band before each row or column, and the one after the last.
    pub rows: Vec<Range<usize>>,
    pub columns: Vec<Range<usize>>,
    /// From one cell or room to the next, rounded.
    pub pitch: usize,
    /// The bands hold walls. Otherwise a wall is a whole cell.
    pub has_rooms: bool,
    /// Every cell has the same size, to the pixel.
    pub is_exact: bool,
}

impl Geometry {
    /// `None` unless whole cells, or rooms with walls this thick, fill the area.
    fn exact(area: PixelBox, pitch: usize, wall: usize) -> Option<Self> {
        let bands = |side: Range<usize>| {
            let inside = side.len().checked_sub(wall)?;
            let starts = (pitch > wall && inside > 0 && inside.is_multiple_of(pitch))
                .then(|| (side.start..=side.end - wall).step_by(pitch))?;
            // One band too many is enough for the maze to be refused as too large.
            Some(starts.take(MAX_SIDE + 2).map(|start| start..start + wall).collect())
        };
        let (rows, columns) = (bands(area.rows)?, bands(area.columns)?);
        Some(Geometry { rows, columns, pitch, has_rooms: wall > 0, is_exact: true })
    }

    /// From our own comment, such as `rooms cell=64 wall=6 margin=48`.
    pub fn declared(pixels: &Pixels) -> Option<Self> {
        let number = |key: &str| {
            let mut words = pixels.comment.as_ref()?.split(' ');
            words.find_map(|word| word.strip_prefix(key)?.parse::<u16>().ok()).map(usize::from)
        };
        let margin = number("margin=")?;
        let inside = |length: usize| margin..length.saturating_sub(margin);
        let area =
            PixelBox { rows: inside(pixels.size.rows), columns: inside(pixels.size.columns) };
        Geometry::exact(area, number("cell=")?, number("wall=")?)
    }

    /// In cells or rooms.
    pub fn size(&self) -> Size {
        Size { rows: self.rows.len() - 1, columns: self.columns.len() - 1 }
    }

    pub fn middle_of(&self, cell: Position) -> Position {
        let middle = |bands: &[Range<usize>], i: usize| bands[i].end.midpoint(bands[i + 1].start);
        Position { row: middle(&self.rows, cell.row), column: middle(&self.columns, cell.column) }
    }

    pub fn contains(&self, Position { row, column }: Position) -> bool {
        let span = |bands: &[Range<usize>]| bands[0].start..bands[bands.len() - 1].end;
        span(&self.rows).contains(&row) && span(&self.columns).contains(&column)
    }

    /// The cell or room that holds this pixel, or else the nearest.
    pub fn cell_at(&self, Position { row, column }: Position) -> Position {
        let index = |bands: &[Range<usize>], pixel| {
            bands[1..bands.len() - 1].partition_point(|band| band.start <= pixel)
        };
        Position { row: index(&self.rows, row), column: index(&self.columns, column) }
    }
}

/// In order. The first and the last of each list are the sides of the maze.
pub struct Edges {
    rows: Vec<usize>,
    columns: Vec<usize>,
}

impl Edges {
    /// `None` if there is no wall.
    pub fn of(pixels: &Pixels, shades: &Shades) -> Option<Self> {
        let width = pixels.size.columns;
        let mut is_edge = vec![false; width + 1];
        let mut rows = Vec::new();
        // Each row has a pixel of floor added at both ends, and a row of floor follows the last.
        let (mut above, mut walls) = (vec![false; width + 2], vec![false; width + 2]);
        let mut previous: &[u8] = &[];
        for (index, row) in pixels.rows().enumerate() {
            if std::mem::replace(&mut previous, row) == row {
                continue;
            }
            for (is_wall, &value) in walls[1..].iter_mut().zip(row) {
                *is_wall = shades.shade(value) != Shade::Floor;
            }
            if walls != above {
                rows.push(index);
                for ((is_edge, left), right) in is_edge.iter_mut().zip(&walls).zip(&walls[1..]) {
                    *is_edge |= left != right;
                }
                std::mem::swap(&mut above, &mut walls);
            }
        }
        if above.contains(&true) {
            rows.push(pixels.size.rows);
        }
        let columns = (0..=width).filter(|&column| is_edge[column]).collect();
        (!rows.is_empty()).then_some(Edges { rows, columns })
    }

    /// For a picture with no margin, whose outer cells may be floor.
    pub fn filling(&self, picture: Size) -> Self {
        let widened = |edges: &[usize], end| {
            let mut edges = [&[0], edges, &[end]].concat();
            edges.dedup();
            edges
        };
        let rows = widened(&self.rows, picture.rows);
        Edges { rows, columns: widened(&self.columns, picture.columns) }
    }

    /// Whether there is floor between the walls and every side of the picture.
    pub fn has_margin_in(&self, picture: Size) -> bool {
        let PixelBox { rows, columns } = self.area();
        rows.start > 0
            && columns.start > 0
            && rows.end < picture.rows
            && columns.end < picture.columns
    }

    fn area(&self) -> PixelBox {
        let span = |edges: &[usize]| edges[0]..edges[edges.len() - 1];
        PixelBox { rows: span(&self.rows), columns: span(&self.columns) }
    }

    fn distances_from_corner(&self) -> impl Iterator<Item = usize> {
        let rows = self.rows.iter().map(|row| row - self.rows[0]);
        rows.chain(self.columns.iter().map(|column| column - self.columns[0]))
    }

    /// Rooms, if every edge lies within a thin band at even distances. The band may have edges
    /// inside it, since some programs leave the corners of thick lines out.
    pub fn as_exact_rooms(&self) -> Option<Geometry> {
        let area = self.area();
        let mut thicknesses = self.rows.iter().skip(1).take(3).map(|row| row - self.rows[0]);
        thicknesses.find_map(|wall| {
            let width = area.columns.len().checked_sub(wall)?;
            let span = greatest_common_divisor(area.rows.len() - wall, width);
            let mut pitches =
                (2 * wall + 1..=span).rev().filter(|&pitch| span.is_multiple_of(pitch));
            let pitch =
                pitches.find(|pitch| self.distances_from_corner().all(|at| at % pitch <= wall))?;
            Geometry::exact(area.clone(), pitch, wall)
        })
    }

    /// The largest cells that fit the edges.
    pub fn as_exact_grid(&self) -> Option<Geometry> {
        let pitch = self.distances_from_corner().fold(0, greatest_common_divisor);
        Geometry::exact(self.area(), pitch, 0)
    }

    /// Each way to group the edges into bands at nearly even distances, the widest bands first. The
    /// edges don't show whether the bands hold walls, so `has_rooms` is left `false`.
    pub fn as_uneven_grids(&self) -> impl Iterator<Item = Geometry> {
        let pairs = self.rows.windows(2).chain(self.columns.windows(2));
        let mut spaces: Vec<usize> = pairs.map(|pair| pair[1] - pair[0]).chain([0]).collect();
        spaces.sort_unstable();
        spaces.dedup();
        spaces.into_iter().take(12).rev().filter_map(|widest_space| {
            let [rows, columns] = [&self.rows, &self.columns].map(|edges| {
                let groups = edges.chunk_by(|a, b| b - a <= widest_space);
                groups.map(|group| group[0]..group[group.len() - 1]).collect::<Vec<_>>()
            });
            let thickness = rows.iter().chain(&columns).map(Range::len).max()?;
            // The side with more bands shows the pitch better. The other side may differ from it,
            // if the picture was stretched.
            let pitch = typical_pitch(if rows.len() > columns.len() { &rows } else { &columns })?;
            let fitted = |bands: &[Range<usize>]| {
                let own = typical_pitch(bands).filter(|own| own.max(pitch) < 1.8 * own.min(pitch));
                let pitches = [own.filter(|_| bands.len() > 5), Some(pitch), own];
                let spaced = |pitch| evenly_spaced(bands, pitch, thickness);
                pitches.into_iter().flatten().find_map(spaced)
            };
            let (rows, columns) = (fitted(&rows)?, fitted(&columns)?);
            let pitch = pitch.round() as usize;
            Some(Geometry { rows, columns, pitch, has_rooms: false, is_exact: false })
        })
    }
}

/// From the middle of one band to the middle of the next.
fn distance(pair: &[Range<usize>]) -> f64 {
    (pair[1].start + pair[1].end - pair[0].start - pair[0].end) as f64 / 2.0
}

/// The mean of the distances that span one cell.
fn typical_pitch(bands: &[Range<usize>]) -> Option<f64> {
    let least = bands.windows(2).map(distance).reduce(f64::min)?;
    let single = bands.windows(2).map(distance).filter(|&length| length < 1.4 * least);
    Some(single.clone().sum::<f64>() / single.count() as f64)
}

/// The bands, with an empty one added wherever no wall has an edge. `None` if one is out of place,
/// or the thickest is nearly as wide as a cell.
fn evenly_spaced(
    bands: &[Range<usize>],
    pitch: f64,
    thickness: usize,
) -> Option<Vec<Range<usize>>> {
    if pitch < LEAST_UNEVEN_PITCH || pitch < 2.0 * thickness as f64 + 1.5 {
        return None;
    }
    let mut all = vec![bands[0].clone()];
    for pair in bands.windows(2) {
        let (length, cells) = (distance(pair), (distance(pair) / pitch).round());
        // If only part of a band shows, its middle may be anywhere in the rest.
        let hidden = 2 * thickness - pair[0].len() - pair[1].len();
        let allowed = 1.0 + pitch / 16.0 + hidden as f64 / 2.0;
        if cells < 1.0 || (length - cells * pitch).abs() > allowed {
            return None;
        }
        let first = pair[0].start.midpoint(pair[0].end);
        let added = (1..cells as usize).map(|i| first + (i as f64 * length / cells) as usize);
        all.extend(added.map(|pixel| pixel..pixel).chain([pair[1].clone()]));
    }
    Some(all)
}
