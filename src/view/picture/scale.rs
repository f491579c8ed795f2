//! How large a maze is drawn, and where its cells fall. Lengths are in pixels, counted from the top
//! left of the whole picture.

use std::ops::Range;

use super::palette::Palette;
use crate::grid::{Direction, Maze, Position, Size};

/// In a smaller cell, one marker's shape can't be told from another's.
const LEAST_CELL_FOR_A_SHAPE: usize = 8;
const LEAST_CELL_FOR_A_COST: usize = 24;

#[derive(Clone, Copy)]
pub struct Scale {
    pub size: Size,
    /// From one cell to the next.
    pub cell: usize,
    /// The thickness of a thin wall, or 0 if the maze has none.
    pub wall: usize,
    /// The maze's top left corner.
    pub left: usize,
    pub top: usize,
    /// The route and the frontier are at least this thick, even if that is more than a cell.
    least_thickness: usize,
    /// With labels, a marker is never larger than its cell, or it would hide the labels beside it.
    pub has_labels: bool,
}

impl Scale {
    /// With cells of that size, or of the least size that can show the maze if that is larger.
    pub fn new(maze: &Maze, cell: usize) -> Self {
        let (cell, wall) = match maze.thin_walls() {
            Some(_) => (cell.max(3), (cell / 10).max(1)),
            None => (cell.max(1), 0),
        };
        let size = maze.size();
        Scale { size, cell, wall, left: 0, top: 0, least_thickness: 0, has_labels: false }
    }

    /// In a very large maze a route has to be wider than its cells to be seen, unless it is so long
    /// that it would then hide everything.
    pub fn for_route_of(self, steps: usize) -> Self {
        let is_short = steps < self.size.cells() / 20;
        let visible = (self.width().max(self.height()) / 330).min(5);
        Scale { least_thickness: if is_short { visible } else { 0 }, ..self }
    }

    pub fn at(self, left: usize, top: usize) -> Self {
        Scale { left, top, ..self }
    }

    pub fn width(self) -> usize {
        self.size.columns * self.cell + self.wall
    }

    pub fn height(self) -> usize {
        self.size.rows * self.cell + self.wall
    }

    pub fn whole(self) -> Area {
        Area::new(self.left, self.top, self.width(), self.height())
    }

    /// The side of a cell, without its thin walls.
    pub fn inside(self) -> usize {
        self.cell - self.wall
    }

    /// A cell, up to the middle of its thin walls. The squares cover the maze with no overlap.
    pub fn square(self, position: Position) -> Area {
        self.in_cell(position, self.wall / 2, self.cell)
    }

    pub fn interior(self, position: Position) -> Area {
        self.in_cell(position, self.wall, self.inside())
    }

    /// It includes the posts at both its ends.
    pub fn thin_wall(self, room: Position, side: Direction) -> Area {
        let mut area = self.in_cell(room, 0, self.cell + self.wall);
        match side {
            Direction::North => area.y.end -= self.cell,
            Direction::South => area.y.start += self.cell,
            Direction::West => area.x.end -= self.cell,
            Direction::East => area.x.start += self.cell,
        }
        area
    }

    /// A line from the middle of one cell to the middle of another in its row or column.
    pub fn line(self, from: Position, to: Position, width: usize) -> Area {
        let end = |position| Area::around(self.interior(position).centre(), width as f64);
        end(from).joined(&end(to))
    }

    fn in_cell(self, Position { row, column }: Position, inset: usize, side: usize) -> Area {
        let [x, y] = [self.left + column * self.cell, self.top + row * self.cell];
        Area::new(x + inset, y + inset, side, side)
    }

    /// The cells whose squares may touch the area, in reading order.
    pub fn cells_in(self, area: &Area) -> impl Iterator<Item = Position> + Clone + use<> {
        let columns = self.lines_in(&area.x, self.left, self.size.columns);
        self.rows_in(area)
            .flat_map(move |row| columns.clone().map(move |column| Position { row, column }))
    }

    pub fn rows_in(self, area: &Area) -> Range<usize> {
        self.lines_in(&area.y, self.top, self.size.rows)
    }

    fn lines_in(self, pixels: &Range<usize>, origin: usize, count: usize) -> Range<usize> {
        let first = pixels.start.saturating_sub(origin + self.wall) / self.cell;
        first..pixels.end.saturating_sub(origin).div_ceil(self.cell).min(count)
    }

    pub fn has_room_for_shapes(self) -> bool {
        self.inside() >= LEAST_CELL_FOR_A_SHAPE
    }

    pub fn has_room_for_costs(self) -> bool {
        self.inside() >= LEAST_CELL_FOR_A_COST
    }

    pub fn palette(self) -> Palette {
        let has_light_walls = self.wall > 0 && self.has_room_for_shapes();
        if self.size.longer_side() > 100 && !has_light_walls {
            Palette::Faded
        } else {
            Palette::Bold
        }
    }

    /// Where cells are small, a marker is larger than its cell, so that it can still be seen.
    pub fn marker_size(self) -> usize {
        let visible = (self.width().max(self.height()) / 30).clamp(18, 56);
        if 2 * visible >= 3 * self.cell && !self.has_labels { visible } else { self.inside() }
    }

    /// In a larger maze the route fills more of its cell, or it would be lost among the walls.
    pub fn route_width(self) -> usize {
        let fifteenths = match self.size.longer_side() {
            ..=24 => 3,
            25..=100 => 5,
            _ => 9,
        };
        self.centred((self.inside() * fifteenths).div_ceil(15).max(self.least_thickness))
    }

    pub fn frontier_size(self) -> usize {
        self.centred(self.inside().max(self.least_thickness + 1))
    }

    /// How far the route or the frontier may reach out of its cell.
    pub fn overhang(self) -> usize {
        (self.route_width().max(self.frontier_size()) - self.inside()).div_ceil(2)
    }

    /// Zero where cells are too small for the line. It is thinner than a thin wall, to look unlike one.
    pub fn dead_end_width(self) -> usize {
        match (self.inside(), self.wall) {
            (6.., 0) => self.centred((self.cell / 12).max(1)),
            (_, 3..) => self.centred(1),
            _ => 0,
        }
    }

    /// The nearest width that leaves whole pixels on both sides.
    fn centred(self, width: usize) -> usize {
        width + (self.inside() + width) % 2
    }
}

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// A rectangle of pixels.
#[derive(Clone, Default, PartialEq)]
pub struct Area {
    pub x: Range<usize>,
    pub y: Range<usize>,
}

impl Area {
    pub fn new(left: usize, top: usize, width: usize, height: usize) -> Self {
        Area { x: left..left + width, y: top..top + height }
    }

    /// The pixels that a square with this centre touches.
    pub fn around(centre: Point, side: f64) -> Self {
        // A cast takes a negative number to 0.
        let span = |at: f64| (at - side / 2.0) as usize..(at + side / 2.0).ceil() as usize;
        Area { x: span(centre.x), y: span(centre.y) }
    }

    pub fn centre(&self) -> Point {
        let middle = |span: &Range<usize>| (span.start + span.end) as f64 / 2.0;
        Point { x: middle(&self.x), y: middle(&self.y) }
    }

    pub fn within(&self, other: &Area) -> Area {
        let common = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        Area { x: common(&self.x, &other.x), y: common(&self.y, &other.y) }
    }

    /// The least area that holds both.
    pub fn joined(&self, other: &Area) -> Area {
        let both = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Area { x: both(&self.x, &other.x), y: both(&self.y, &other.y) }
    }

    pub fn grown(&self, by: usize) -> Area {
        let grow = |span: &Range<usize>| span.start.saturating_sub(by)..span.end + by;
        Area { x: grow(&self.x), y: grow(&self.y) }
    }

    /// The index of a pixel in a buffer that holds just this area.
    pub fn index(&self, x: usize, y: usize) -> usize {
        (y - self.y.start) * self.x.len() + x - self.x.start
    }

    pub fn pixels(&self) -> usize {
        self.x.len() * self.y.len()
    }
}
