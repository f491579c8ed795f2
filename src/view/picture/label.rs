//! A line of text in a picture. Every letter has the same width, so a line is easy to measure.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster};

use super::area::Area;
use super::palette::Colour;

/// The heights at which the font is drawn best. Any other is scaled from the next above.
const RASTERS: [RasterHeight; 4] =
    [RasterHeight::Size16, RasterHeight::Size20, RasterHeight::Size24, RasterHeight::Size32];

/// Text of one size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Font {
    /// Of a line, in pixels.
    pub height: usize,
}

impl Font {
    /// The largest good size that is no higher than this, but never too small to read.
    pub fn up_to(height: usize) -> Self {
        let height = match height {
            ..24 => 20,
            24..32 => 24,
            32..40 => 32,
            _ => height,
        };
        Font { height }
    }

    pub fn letter_width(self) -> usize {
        (7 * self.height + 8) / 16
    }

    pub fn width_of(self, text: &str) -> usize {
        text.chars().count() * self.letter_width()
    }

    /// Black and not bold, with its top left corner there.
    pub fn label(self, text: impl Into<String>, x: usize, y: usize) -> Label {
        let (weight, colour) = (FontWeight::Regular, Colour::Black);
        Label { text: text.into(), x, y, font: self, weight, colour }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Label {
    pub text: String,
    pub x: usize,
    pub y: usize,
    pub font: Font,
    pub weight: FontWeight,
    pub colour: Colour,
}

impl Label {
    pub fn bold(self) -> Self {
        Label { weight: FontWeight::Bold, ..self }
    }

    pub fn is_bold(&self) -> bool {
        self.weight == FontWeight::Bold
    }

    pub fn area(&self) -> Area {
        Area::new(self.x, self.y, self.font.width_of(&self.text), self.font.height)
    }

    /// A letter that the font lacks leaves a space.
    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        let (width, height) = (self.font.letter_width(), self.font.height);
        let raster = RASTERS.into_iter().find(|raster| raster.val() >= height);
        self.text.chars().enumerate().filter_map(move |(index, letter)| {
            let glyph = get_raster(letter, self.weight, raster.unwrap_or(RasterHeight::Size32))?;
            Some(Letter { area: Area::new(self.x + index * width, self.y, width, height), glyph })
        })
    }
}

pub struct Letter {
    pub area: Area,
    glyph: RasterizedChar,
}

impl Letter {
    /// How much of that pixel of the picture the letter covers, from 0 to 1.
    pub fn share_of(&self, x: usize, y: usize) -> f64 {
        let zoom_x = self.area.x.len() as f64 / self.glyph.width() as f64;
        let zoom_y = self.area.y.len() as f64 / self.glyph.height() as f64;
        let x = ((x - self.area.x.start) as f64 + 0.5) / zoom_x - 0.5;
        let y = ((y - self.area.y.start) as f64 + 0.5) / zoom_y - 0.5;
        // Enlarging blurs the edges, and more contrast sharpens them again.
        ((self.sample(x, y) - 0.45) * zoom_y.max(1.0) + 0.45).clamp(0.0, 1.0)
    }

    /// A weighted mean of the four pixels of the glyph that are nearest to the point.
    fn sample(&self, x: f64, y: f64) -> f64 {
        let mut sum = 0.0;
        for row in [y.floor(), y.floor() + 1.0] {
            for column in [x.floor(), x.floor() + 1.0] {
                let is_inside = row >= 0.0 && column >= 0.0;
                let ink = self.glyph.pixel(column as usize, row as usize).filter(|_| is_inside);
                let weight = (1.0 - (x - column).abs()) * (1.0 - (y - row).abs());
                sum += weight * f64::from(ink.unwrap_or(0)) / 255.0;
            }
        }
        sum
    }
}
