//! Points and rectangles, in the whole picture's pixels.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Default)]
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
