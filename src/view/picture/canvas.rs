//! A rectangle of a picture's pixels, and drawing on it. What falls outside is left out.

use std::ops::Range;

use super::markers::{Layer, Marker, Point, Shape};
use super::palette::{self, Colour};

/// In the whole picture's pixels.
#[derive(Clone, Default)]
pub struct Area {
    pub x: Range<usize>,
    pub y: Range<usize>,
}

impl Area {
    pub fn around(marker: &Marker) -> Self {
        let half = marker.size / 2.0;
        // A cast takes a negative number to 0.
        let span = |middle: f64| (middle - half) as usize..(middle + half).ceil() as usize;
        Area { x: span(marker.centre.x), y: span(marker.centre.y) }
    }

    pub fn within(&self, other: &Area) -> Area {
        let common = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        Area { x: common(&self.x, &other.x), y: common(&self.y, &other.y) }
    }

    /// The index of a pixel in a buffer that holds just this area.
    pub fn index(&self, x: usize, y: usize) -> usize {
        (y - self.y.start) * self.x.len() + x - self.x.start
    }

    pub fn pixels(&self) -> usize {
        self.x.len() * self.y.len()
    }
}

#[derive(Default)]
pub struct Canvas {
    pub area: Area,
    /// Indices into `Palette::table`, row by row.
    pub pixels: Vec<u8>,
}

impl Canvas {
    /// Moves the canvas to another area, all of it floor.
    pub fn reset(&mut self, area: Area) {
        self.pixels.clear();
        self.pixels.resize(area.pixels(), palette::solid(Colour::Floor));
        self.area = area;
    }

    pub fn fill(&mut self, area: &Area, colour: Colour) {
        let Area { x, y } = area.within(&self.area);
        for y in y.filter(|_| !x.is_empty()) {
            let first = self.area.index(x.start, y);
            self.pixels[first..][..x.len()].fill(palette::solid(colour));
        }
    }

    pub fn draw(&mut self, marker: &Marker) {
        let area = Area::around(marker).within(&self.area);
        if area.pixels() == 0 {
            return;
        }
        for Layer { shape, colour } in marker.layers {
            let outline = Outline::of(shape, marker);
            for y in area.y.clone() {
                for x in area.x.clone() {
                    let pixel = &mut self.pixels[self.area.index(x, y)];
                    *pixel = palette::cover(*pixel, *colour, outline.quarters_covered(x, y));
                }
            }
        }
    }
}

/// A shape in the picture's pixels.
enum Outline {
    Disc { centre: Point, radius: f64 },
    Polygon(Vec<Point>),
}

impl Outline {
    fn of(shape: &Shape, marker: &Marker) -> Self {
        match shape {
            Shape::Disc { radius } => {
                Outline::Disc { centre: marker.centre, radius: radius * marker.size }
            }
            Shape::Polygon(corners) => {
                Outline::Polygon(corners.iter().map(|&corner| marker.place(corner)).collect())
            }
        }
    }

    /// Tests four points of the pixel. No two of them share a row or a column.
    fn quarters_covered(&self, x: usize, y: usize) -> u8 {
        let samples = [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]];
        let points = samples.map(|[right, down]| Point { x: x as f64 + right, y: y as f64 + down });
        points.into_iter().map(|point| u8::from(self.contains(point))).sum()
    }

    fn contains(&self, Point { x, y }: Point) -> bool {
        match self {
            Outline::Disc { centre, radius } => (x - centre.x).hypot(y - centre.y) <= *radius,
            Outline::Polygon(corners) => {
                let mut edges = corners.iter().zip(corners.iter().cycle().skip(1));
                edges.all(|(a, b)| (b.x - a.x) * (y - a.y) >= (b.y - a.y) * (x - a.x))
            }
        }
    }
}
