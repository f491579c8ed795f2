//! A rectangle of a picture's pixels, and drawing on it. What falls outside is left out.

use super::area::{Area, Point};
use super::label::Label;
use super::palette::{Colour, Mixer, Palette};
use super::shapes::{Layer, Marker, Shape};

pub struct Canvas {
    pub area: Area,
    /// Indices into `Palette::table`, row by row.
    pub pixels: Vec<u8>,
    mixer: Mixer,
}

impl Canvas {
    pub fn new(palette: Palette) -> Self {
        Canvas { area: Area::default(), pixels: Vec::new(), mixer: Mixer::new(palette) }
    }

    /// Moves the canvas to another area, all of it white.
    pub fn reset(&mut self, area: Area) {
        self.pixels.clear();
        self.pixels.resize(area.pixels(), Colour::White.index());
        self.area = area;
    }

    pub fn fill(&mut self, area: &Area, pixel: u8) {
        let Area { x, y } = area.within(&self.area);
        for y in y.filter(|_| !x.is_empty()) {
            let first = self.area.index(x.start, y);
            self.pixels[first..][..x.len()].fill(pixel);
        }
    }

    pub fn draw(&mut self, marker: &Marker) {
        let area = marker.area().within(&self.area);
        if area.pixels() == 0 {
            return;
        }
        for Layer { shape, colour } in marker.layers {
            let outline = Outline::of(shape, marker);
            self.cover(&area, *colour, |x, y| outline.share_of(x, y));
        }
    }

    pub fn write(&mut self, label: &Label) {
        for letter in label.letters() {
            self.cover(&letter.area, label.colour, |x, y| letter.share_of(x, y));
        }
    }

    /// `share` says how much of each pixel is covered, from 0 to 1.
    fn cover(&mut self, area: &Area, colour: Colour, share: impl Fn(usize, usize) -> f64) {
        let area = area.within(&self.area);
        for y in area.y {
            for x in area.x.clone() {
                let pixel = &mut self.pixels[self.area.index(x, y)];
                *pixel = self.mixer.cover(*pixel, colour, share(x, y));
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
    fn share_of(&self, x: usize, y: usize) -> f64 {
        let samples = [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]];
        let points = samples.map(|[right, down]| Point { x: x as f64 + right, y: y as f64 + down });
        points.into_iter().filter(|&point| self.contains(point)).count() as f64 / 4.0
    }

    fn contains(&self, Point { x, y }: Point) -> bool {
        match self {
            Outline::Disc { centre, radius } => {
                (x - centre.x).powi(2) + (y - centre.y).powi(2) <= radius.powi(2)
            }
            Outline::Polygon(corners) => {
                let mut edges = corners.iter().zip(corners.iter().cycle().skip(1));
                edges.all(|(a, b)| (b.x - a.x) * (y - a.y) >= (b.y - a.y) * (x - a.x))
            }
        }
    }
}
