//! How large a maze is drawn: a larger maze gets smaller cells. Lengths are in pixels.

use super::palette::Palette;
use crate::grid::Size;

#[derive(Clone, Copy)]
pub struct Scale {
    pub cell: usize,
    /// The longer side of the whole picture.
    pub side: usize,
    pub palette: Palette,
}

impl Scale {
    pub fn for_still(size: Size) -> Self {
        Scale::fitting(size, (2048 / size.longer_side()).clamp(1, 64))
    }

    /// Smaller, since there are hundreds of frames.
    pub fn for_gif(size: Size) -> Self {
        Scale::fitting(size, (1280 / size.longer_side()).clamp(1, 40))
    }

    fn fitting(size: Size, cell: usize) -> Self {
        let palette = if size.longer_side() > 100 { Palette::Faded } else { Palette::Bold };
        Scale { cell, side: cell * size.longer_side(), palette }
    }

    /// A greater share of the cell in a larger maze, where it would be lost among the walls.
    pub fn route_width(self) -> usize {
        let fifteenths = match self.side / self.cell {
            ..=24 => 3,
            25..=100 => 5,
            _ => 9,
        };
        self.centred((self.cell * fifteenths).div_ceil(15))
    }

    /// Zero where there is no room for it.
    pub fn dead_end_width(self) -> usize {
        if self.cell >= 6 { self.centred((self.cell / 12).max(1)) } else { 0 }
    }

    /// The nearest width that leaves whole pixels on both sides.
    fn centred(self, width: usize) -> usize {
        (width + (self.cell + width) % 2).min(self.cell)
    }
}
