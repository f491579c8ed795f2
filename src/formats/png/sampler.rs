//! Choosing the geometry that fits a picture, and reading its walls, gaps and markers with it.

use std::ops::Range;

use super::geometry::{Edges, Geometry};
use super::pixels::{OUR_GOAL, OUR_START, PixelBox, Pixels, Shade, Shades};
use crate::formats::ends::{self, PartialEnds};
use crate::formats::error::{ParseError, ReadError};
use crate::grid::{Cell, Direction, Pose, Position, ThinWalls};
use crate::support::memory::{self, OutOfMemory, TryPush};

pub struct Sampler<'a> {
    pixels: &'a Pixels,
    pub shades: &'a Shades,
    pub geometry: Geometry,
}

impl<'a> Sampler<'a> {
    /// With the first geometry that fits the picture's walls and markers.
    pub fn find(pixels: &'a Pixels, shades: &'a Shades) -> Option<Self> {
        let sampler = |geometry| Sampler { pixels, shades, geometry };
        let declared = Geometry::declared(pixels).filter(|_| shades.is_ours).map(sampler);
        if let Some(declared) = declared.filter(Sampler::fits) {
            return Some(declared);
        }
        let edges = Edges::of(pixels, shades)?;
        let whole = edges.filling(pixels.size);
        if shades.is_ours {
            let geometries = [whole.as_exact_grid(), edges.as_exact_rooms(), edges.as_exact_grid()];
            return geometries.into_iter().flatten().map(sampler).find(Sampler::fits);
        }
        let cropped = Sampler::fitting(&edges, sampler);
        // In an open field, the floor round the outermost walls is no margin.
        let is_framed =
            edges.has_margin_in(pixels.size) && cropped.as_ref().is_some_and(Sampler::is_closed);
        if shades.coloured_ends.is_some() && !is_framed {
            return Sampler::fitting(&whole, sampler).or(cropped);
        }
        cropped
    }

    fn fitting(edges: &Edges, sampler: impl Fn(Geometry) -> Self) -> Option<Self> {
        if let Some(rooms) = edges.as_exact_rooms().map(&sampler).filter(Sampler::fits) {
            return Some(rooms);
        }
        let grid = edges.as_exact_grid().map(&sampler).filter(Sampler::fits);
        if grid.as_ref().is_some_and(Sampler::has_narrow_passages) {
            return grid;
        }
        // Wide passages suggest that the exact grid's cells are only parts of rooms or tiles. And
        // any picture at all fits a grid of one or two pixels to a cell.
        let grid = grid.filter(|grid| grid.geometry.pitch > 2);
        let uneven = edges.as_uneven_grids().map(&sampler).filter_map(Sampler::into_rooms_or_tiles);
        let is_better = |uneven: &Self| grid.is_none() || uneven.inner_bands().any(|l| l.has_wall);
        uneven.filter(Sampler::fits).find(is_better).or(grid)
    }

    /// Settles what the bands of an uneven geometry are. `None` if that is unclear.
    fn into_rooms_or_tiles(mut self) -> Option<Self> {
        let Geometry { rows, columns, pitch, .. } = &self.geometry;
        let size = self.geometry.size();
        let lines: Vec<BandContents> = self.inner_bands().collect();
        let floor = size.positions().filter(|&cell| self.is_floor(cell)).count();
        let has_filled_cells = floor < size.cells();
        let thickness = rows.iter().chain(columns).map(Range::len).max()?;
        let is_clear = if has_filled_cells {
            // A line between tiles runs right across the picture, and is thin.
            lines.iter().all(|line| !(line.has_wall && line.has_opening))
                && thickness <= 2.max(pitch / 3)
                && floor > 2 + size.cells() / 8
                && (*pitch >= 8 || self.has_narrow_passages())
        } else {
            // Shrinking a picture can fade thin walls, or wipe out a whole line of them.
            let is_resized = || {
                let mut inner = rows[1..size.rows].iter().chain(&columns[1..size.columns]);
                inner.any(|band| !band.is_empty() && band.start % pitch != rows[1].start % pitch)
            };
            let may_be_lost = |line: &BandContents| {
                line.has_faint_wall || !line.has_wall && thickness == 1 && is_resized()
            };
            lines.iter().any(|line| line.has_wall && line.has_opening)
                && !lines.iter().any(may_be_lost)
        };
        self.geometry.has_rooms = !has_filled_cells;
        (is_clear && size.longer_side() > 2).then_some(self)
    }

    /// What each inner band holds, where it runs between two cells of floor.
    fn inner_bands(&self) -> impl Iterator<Item = BandContents> {
        let size = self.geometry.size();
        let contents = |side: Direction, cells: &mut dyn Iterator<Item = Position>| {
            let mut found = BandContents::default();
            for cell in cells.filter(|&at| self.is_floor(at) && self.is_floor(at.toward(side))) {
                let is_wall = self.band_shade(cell, side) != Shade::Floor;
                found.has_wall |= is_wall;
                found.has_opening |= !is_wall;
                found.has_faint_wall |= !is_wall && self.is_faint_between(cell, cell.toward(side));
            }
            found
        };
        let across = (1..size.rows).map(move |row| {
            let mut cells = (0..size.columns).map(|column| Position { row, column });
            contents(Direction::North, &mut cells)
        });
        across.chain((1..size.columns).map(move |column| {
            contents(Direction::West, &mut (0..size.rows).map(|row| Position { row, column }))
        }))
    }

    /// Looks along the line from the middle of a cell to the middle of the one above or to its
    /// left.
    fn is_faint_between(&self, cell: Position, earlier: Position) -> bool {
        let (from, to) = (self.geometry.middle_of(earlier), self.geometry.middle_of(cell));
        let row_of = |row| (from.column..=to.column).map(move |column| Position { row, column });
        let mut values = (from.row..=to.row).flat_map(row_of).map(|pixel| self.value_at(pixel));
        let floors = [self.value_at(from), self.value_at(to)];
        values.any(|value| self.shades.is_faint(value, floors))
    }

    /// Whether the middle of every room is floor, and each marker lies in one cell.
    fn fits(&self) -> bool {
        let geometry = &self.geometry;
        let is_in_one_cell = |spot: &PixelBox| {
            let is_small = spot.rows.len().max(spot.columns.len()) <= geometry.pitch * 3 / 2;
            // An arrow may stand outside the maze, at a gap.
            let is_at_a_gap =
                || self.gaps().iter().any(|gap| gap.position == geometry.cell_at(middle(spot)));
            is_small && (geometry.contains(middle(spot)) || is_at_a_gap() && self.is_closed())
        };
        let mut markers = self.our_pixels(OUR_START).chain(self.our_pixels(OUR_GOAL));
        let mut starts = self.our_pixels(OUR_START).map(|pixel| geometry.cell_at(pixel));
        (!geometry.has_rooms || geometry.size().positions().all(|room| self.is_floor(room)))
            && self.shades.coloured_ends.iter().flatten().all(is_in_one_cell)
            && starts.next().is_none_or(|first| starts.all(|cell| cell == first))
            && markers.all(|pixel| geometry.contains(pixel))
    }

    /// Whether most passages are one cell wide.
    fn has_narrow_passages(&self) -> bool {
        let size = self.geometry.size();
        let is_open = |cell| size.contains(cell) && self.is_floor(cell);
        let is_in_open_square = |cell: &Position| {
            let (right, below) = (cell.toward(Direction::East), cell.toward(Direction::South));
            [right, below, right.toward(Direction::South)].into_iter().all(is_open)
        };
        // A sample is enough. The step is a prime, so that it does not follow the maze's pattern.
        let step = if size.cells() > 100_000 { 101 } else { 1 };
        let open =
            (0..size.cells()).step_by(step).map(|i| size.position(i)).filter(|&cell| is_open(cell));
        3 * open.clone().filter(is_in_open_square).count() <= open.count()
    }

    pub fn is_closed(&self) -> bool {
        self.count_unmarked(&self.gaps()) <= 2
    }

    /// How many of these gaps are not where the ends are coloured.
    fn count_unmarked(&self, gaps: &[Pose]) -> usize {
        let ends: Vec<Position> = self.coloured_cells().collect();
        gaps.iter().filter(|gap| !ends.contains(&gap.position)).count()
    }

    /// Whether the maze has an outer wall with no gaps but its ends. In a grid that wall must be
    /// one cell thick, or it could be a margin.
    pub fn is_walled_in(&self) -> bool {
        let gaps = self.count_unmarked(&self.open_border());
        if self.geometry.has_rooms || gaps > 2 {
            return gaps <= 2;
        }
        let size = self.geometry.size();
        let inside = size.border().map(|pose| pose.position.toward(pose.heading));
        let floor = inside.filter(|&cell| size.contains(cell) && self.is_floor(cell));
        2 * floor.count() > size.border().count()
            && (self.shades.coloured_ends.is_none() || gaps == 0)
    }

    /// The gaps in the outer wall, headed inward: top, left, bottom, right. If there are more than
    /// two, neighbours are one wide gap, and its middle cell stands for it. That does not apply
    /// if over half of the border is open, since then there is no outer wall.
    pub fn gaps(&self) -> Vec<Pose> {
        let (size, open) = (self.geometry.size(), self.open_border());
        if open.len() <= 2 || 2 * open.len() > size.border().count() {
            return open;
        }
        let clockwise = |Position { row, column }| match row == 0 || column == size.columns - 1 {
            true => row + column,
            false => 2 * (size.rows + size.columns) - row - column,
        };
        let touch =
            |&a: &usize, &b: &usize| open[a].position.manhattan_distance(open[b].position) <= 1;
        let mut ring: Vec<usize> = (0..open.len()).collect();
        ring.sort_by_key(|&index| clockwise(open[index].position));
        // One gap may go round the top left corner, where the ring begins.
        let first_gap = ring.chunk_by(touch).next().map_or(0, <[_]>::len);
        ring.rotate_left(first_gap);
        let mut middles: Vec<usize> = ring.chunk_by(touch).map(|gap| gap[gap.len() / 2]).collect();
        middles.sort_unstable();
        middles.into_iter().map(|index| open[index]).collect()
    }

    pub fn open_border(&self) -> Vec<Pose> {
        let size = self.geometry.size();
        let is_open =
            |gap: &Pose| self.band_shade(gap.position, gap.heading.opposite()) == Shade::Floor;
        match self.geometry.has_rooms {
            true => ends::outer_rooms(size).filter(is_open).collect(),
            false => size.border().filter(|gap| self.is_floor(gap.position)).collect(),
        }
    }

    /// The ends that red and green, or the markers of our own pictures, give.
    pub fn markers(&self) -> Result<PartialEnds, OutOfMemory> {
        let cells = |value| self.our_pixels(value).map(|pixel| self.geometry.cell_at(pixel));
        let mut coloured = self.coloured_cells();
        let start = coloured.next().or_else(|| cells(OUR_START).next());
        let mut goals = Vec::from_iter(coloured);
        let mut last_goal_row = memory::filled(self.geometry.size().columns, None)?;
        for cell in cells(OUR_GOAL) {
            if last_goal_row[cell.column].replace(cell.row) != Some(cell.row) {
                goals.try_push(cell)?;
            }
        }
        Ok(PartialEnds { start, goals, has_markers: start.is_some() })
    }

    /// The red cell and then the green, if there are both.
    fn coloured_cells(&self) -> impl Iterator<Item = Position> {
        self.shades.coloured_ends.iter().flatten().map(|spot| self.geometry.cell_at(middle(spot)))
    }

    fn our_pixels(&self, value: u8) -> impl Iterator<Item = Position> {
        let values = if self.shades.is_ours { &self.pixels.values[..] } else { &[] };
        memchr::memchr_iter(value, values).map(|index| self.pixels.size.position(index))
    }

    pub fn cells(&self) -> Result<Vec<Vec<Cell>>, ReadError> {
        let Geometry { rows, columns, pitch, .. } = &self.geometry;
        // Our own marker covers the middle of its cell, and is outlined in the walls' colour.
        let sampled = |pair: &[Range<usize>]| match self.shades.is_ours {
            true => pair[0].end + pitch / 8,
            false => pair[0].end.midpoint(pair[1].start),
        };
        let across = memory::collect(columns.windows(2).map(sampled))?;
        let mut cells = memory::with_capacity(rows.len())?;
        for (row, down) in rows.windows(2).map(sampled).enumerate() {
            let values = &self.pixels.values[down * self.pixels.size.columns..];
            let mut line = memory::with_capacity(across.len())?;
            for (column, &pixel) in across.iter().enumerate() {
                line.push(match self.shades.shade(values[pixel]) {
                    Shade::Floor => Cell::Open,
                    Shade::Wall => Cell::Wall,
                    Shade::Unclear => return Err(self.unclear(Position { row, column }).into()),
                });
            }
            cells.push(line);
        }
        Ok(cells)
    }

    pub fn thin_walls(&self) -> Result<ThinWalls, ReadError> {
        let size = self.geometry.size();
        let mut walls = ThinWalls::none(size)?;
        let mut add = |room, side| {
            match self.band_shade(room, side) {
                Shade::Floor => {}
                // Resizing blurs a thin wall, so there its shade says nothing.
                Shade::Unclear if self.geometry.is_exact => return Err(self.unclear(room)),
                Shade::Wall | Shade::Unclear => walls.add(room, side),
            }
            Ok(())
        };
        for row in 0..size.rows {
            for room in (0..size.columns).map(|column| Position { row, column }) {
                add(room, Direction::North)?;
                add(room, Direction::West)?;
            }
        }
        ends::outer_rooms(size).try_for_each(|room| add(room.position, room.heading.opposite()))?;
        Ok(walls)
    }

    fn unclear(&self, cell: Position) -> ParseError {
        let tone = if self.shades.has_light_walls() { "light" } else { "dark" };
        let cause = format!("at {cell} the picture has a {tone} colour that is not the walls'");
        ParseError::new(cause, "remove any route or marker that was drawn in")
    }

    fn value_at(&self, pixel: Position) -> u8 {
        self.pixels.values[self.pixels.size.index(pixel)]
    }

    fn shade_at(&self, pixel: Position) -> Shade {
        self.shades.shade(self.value_at(pixel))
    }

    fn is_floor(&self, cell: Position) -> bool {
        self.shade_at(self.geometry.middle_of(cell)) == Shade::Floor
    }

    /// What the band on that side of a cell holds. An empty band at the side of the picture is
    /// wall, since many programs let that side stand for the outer wall.
    #[inline(always)]
    fn band_shade(&self, cell: Position, side: Direction) -> Shade {
        let Geometry { rows, columns, .. } = &self.geometry;
        let (bands, index) = match side {
            Direction::North => (rows, cell.row),
            Direction::South => (rows, cell.row + 1),
            Direction::West => (columns, cell.column),
            Direction::East => (columns, cell.column + 1),
        };
        let is_across = matches!(side, Direction::North | Direction::South);
        let last = if is_across { self.pixels.size.rows } else { self.pixels.size.columns };
        if bands[index].is_empty() && [0, last].contains(&bands[index].start) {
            return Shade::Wall;
        }
        let middle = self.geometry.middle_of(cell);
        let mut found = Shade::Floor;
        for across in bands[index].clone() {
            let pixel = match is_across {
                true => Position { row: across, ..middle },
                false => Position { column: across, ..middle },
            };
            match self.shade_at(pixel) {
                Shade::Wall => return Shade::Wall,
                Shade::Unclear => found = Shade::Unclear,
                Shade::Floor => {}
            }
        }
        found
    }
}

#[derive(Default)]
struct BandContents {
    has_wall: bool,
    has_opening: bool,
    /// Too pale to count as wall, but not the floor either.
    has_faint_wall: bool,
}

fn middle(PixelBox { rows, columns }: &PixelBox) -> Position {
    Position { row: rows.start.midpoint(rows.end), column: columns.start.midpoint(columns.end) }
}
