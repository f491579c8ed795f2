//! What is drawn on top of a maze: markers, and lines of text.
//!
//! Each marker has a shape of its own, so that none depends on its colour. Every letter has the
//! same width, so that text is easy to measure.

use super::palette::{Colour, Ground};
use super::scale::{Area, Point};
use crate::grid::Direction;
use Layer::{Disc, Polygon};

/// One thing to draw.
pub enum Figure {
    Ground(Area, Ground),
    Rectangle(Area, Colour),
    Marker(Marker),
    Text(TextLine),
}

#[derive(Clone, Copy)]
pub struct Marker {
    /// From the bottom up, as they lie when the marker faces north.
    pub layers: &'static [Layer],
    pub heading: Direction,
    pub centre: Point,
    /// Its width in pixels.
    pub size: f64,
}

impl Marker {
    pub fn new(layers: &'static [Layer], centre: Point, size: usize) -> Self {
        Marker { layers, heading: Direction::North, centre, size: size as f64 }
    }

    pub fn area(&self) -> Area {
        Area::around(self.centre, self.size)
    }

    /// Where a point of one of its layers falls in the picture.
    pub fn place(&self, [x, y]: [f64; 2]) -> Point {
        let [x, y] = (0..self.heading as usize).fold([x, y], |[x, y], _| [-y, x]);
        Point { x: self.centre.x + x * self.size, y: self.centre.y + y * self.size }
    }
}

/// In a marker's own units: its centre is the origin, and it is one unit across.
pub enum Layer {
    /// With its radius.
    Disc(Colour, f64),
    /// With its corners. It is convex, and they go clockwise on the page.
    Polygon(Colour, &'static [[f64; 2]]),
}

const fn rectangle(left: f64, top: f64, right: f64, bottom: f64) -> [[f64; 2]; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

const fn square(half: f64) -> [[f64; 2]; 4] {
    rectangle(-half, -half, half, half)
}

pub const START: &[Layer] =
    &[Polygon(Colour::White, &square(0.42)), Polygon(Colour::Start, &square(0.35))];
pub const GOAL: &[Layer] = &[
    Polygon(Colour::Black, &[[0.0, -0.48], [0.48, 0.0], [0.0, 0.48], [-0.48, 0.0]]),
    Polygon(Colour::Goal, &[[0.0, -0.39], [0.39, 0.0], [0.0, 0.39], [-0.39, 0.0]]),
];
pub const STOP: &[Layer] = &[
    Disc(Colour::White, 0.34),
    Disc(Colour::Black, 0.29),
    Polygon(Colour::White, &[[-0.18, -0.12], [-0.12, -0.18], [0.18, 0.12], [0.12, 0.18]]),
    Polygon(Colour::White, &[[0.12, -0.18], [0.18, -0.12], [-0.12, 0.18], [-0.18, 0.12]]),
];
pub const WALKER: &[Layer] = &[
    Polygon(Colour::White, &[[0.0, -0.44], [0.36, 0.3], [-0.36, 0.3]]),
    Polygon(Colour::Black, &[[0.0, -0.32], [0.27, 0.24], [-0.27, 0.24]]),
];
pub const ARROWHEAD: &[Layer] =
    &[Polygon(Colour::Route, &[[0.0, -0.25], [0.27, 0.19], [-0.27, 0.19]])];
pub const FRONTIER: &[Layer] = &[Disc(Colour::Frontier, 0.2)];
/// A search's current cell. The start and a goal are drawn over it.
pub const CURRENT: &[Layer] =
    &[Disc(Colour::White, 0.5), Disc(Colour::Black, 0.47), Disc(Colour::White, 0.32)];
/// The same, or the walker's cell, where the ring would hide a label.
pub const CURRENT_FRAME: &[Layer] = &[
    Polygon(Colour::Black, &rectangle(-0.5, -0.5, 0.5, -0.4)),
    Polygon(Colour::Black, &rectangle(-0.5, 0.4, 0.5, 0.5)),
    Polygon(Colour::Black, &rectangle(-0.5, -0.5, -0.4, 0.5)),
    Polygon(Colour::Black, &rectangle(0.4, -0.5, 0.5, 0.5)),
];

// These fill a cell that is too small for a shape.
pub const TINY_START: &[Layer] = &[Polygon(Colour::Start, &square(0.5))];
pub const TINY_GOAL: &[Layer] = &[Polygon(Colour::Goal, &square(0.5))];
pub const TINY_GOAL_ON_START: &[Layer] = &[Polygon(Colour::Goal, &rectangle(-0.5, -0.5, 0.0, 0.0))];
pub const TINY_FRONTIER: &[Layer] = &[Polygon(Colour::Frontier, &square(0.5))];

pub fn digits(number: impl ToString) -> usize {
    number.to_string().len()
}

/// Text of one size.
#[derive(Clone, Copy)]
pub struct Font {
    /// The height of a line, in pixels.
    pub height: usize,
}

impl Font {
    /// No higher than this, but never too small to read. A small font is sharp only at some sizes.
    pub fn up_to(height: usize) -> Self {
        let height = match height {
            ..24 => 20,
            24..32 => 24,
            32..40 => 32,
            _ => height,
        };
        Font { height }
    }

    /// The largest in which that many letters are no wider than this.
    pub fn fitting(letters: usize, width: usize) -> Self {
        Font { height: 16 * width / (7 * letters) }
    }

    pub fn letter_width(self) -> usize {
        (7 * self.height + 8) / 16
    }

    pub fn width_of(self, text: &str) -> usize {
        text.chars().count() * self.letter_width()
    }

    /// A line in black and not bold, with its top left corner at `x`, `y`.
    pub fn line(self, text: impl Into<String>, x: usize, y: usize) -> TextLine {
        TextLine { text: text.into(), x, y, font: self, is_bold: false, colour: Colour::Black }
    }

    pub fn centred(self, text: String, centre: Point) -> TextLine {
        let left = centre.x - self.width_of(&text) as f64 / 2.0;
        self.line(text, left as usize, (centre.y - self.height as f64 / 2.0) as usize)
    }
}

#[derive(Clone)]
pub struct TextLine {
    pub text: String,
    pub x: usize,
    pub y: usize,
    pub font: Font,
    pub is_bold: bool,
    pub colour: Colour,
}

impl TextLine {
    pub fn bold(self) -> Self {
        TextLine { is_bold: true, ..self }
    }

    pub fn area(&self) -> Area {
        Area::new(self.x, self.y, self.font.width_of(&self.text), self.font.height)
    }
}
