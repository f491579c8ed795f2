//! Which pixels are wall.

use super::pixels::{OUR_START, OUR_WALL, Pixels, WALL_COLOUR, WHITE, brightness};
use crate::formats::error::ParseError;

/// Shades this close in brightness count as one colour.
const TOLERANCE: u8 = 32;

pub struct Shades {
    /// This program drew it, so only its exact wall colour shows the shape of the walls.
    pub is_ours: bool,
    /// The brightness of the walls, and the brightness from which a pixel is floor.
    wall: u8,
    threshold: u8,
}

impl Shades {
    /// A clean picture is nearly all of two shades.
    pub fn of(pixels: &Pixels) -> Result<Self, ParseError> {
        let our_wall = brightness(WALL_COLOUR);
        if pixels.values.contains(&OUR_START) {
            return Ok(Shades { is_ours: true, wall: our_wall, threshold: our_wall + TOLERANCE });
        }
        let mut counts = [0_usize; 256];
        pixels.values.iter().for_each(|&value| counts[usize::from(value)] += 1);
        counts[usize::from(our_wall)] += counts[usize::from(OUR_WALL)];
        let count = |shade: &u8| counts[usize::from(*shade)];
        let first = (0..=WHITE).max_by_key(count).unwrap_or(WHITE);
        let others = (0..=WHITE).filter(|shade| shade.abs_diff(first) > 2 * TOLERANCE);
        let Some(second) = others.filter(|shade| count(shade) > 0).max_by_key(count) else {
            let hint = "give a picture of dark walls on a light floor";
            return Err(ParseError::new("this picture is all one shade, so it has no walls", hint));
        };
        let is_near =
            |shade: &u8| shade.abs_diff(first).min(shade.abs_diff(second)) <= TOLERANCE / 4;
        let clean: usize = (0..=WHITE).filter(is_near).map(|shade| count(&shade)).sum();
        if clean < pixels.values.len() / 4 * 3 {
            let cause = "this picture has many shades, like a photograph or a scan";
            return Err(ParseError::new(
                cause,
                "give a clean picture of dark walls on a light floor",
            ));
        }
        Ok(Shades { is_ours: false, wall: first.min(second), threshold: first.midpoint(second) })
    }

    pub fn is_dark(&self, value: u8) -> bool {
        value == OUR_WALL || value < self.threshold
    }

    /// For finding the edges of the walls. Our goal's outline is dark too, but is no wall.
    pub fn outlines_a_wall(&self, value: u8) -> bool {
        (value == OUR_WALL) | (!self.is_ours & (value < self.threshold))
    }

    /// Such as a red line that shows the route: it is dark, but may be no wall.
    pub fn is_another_dark_colour(&self, value: u8) -> bool {
        !self.is_ours && value < self.threshold && value.abs_diff(self.wall) > TOLERANCE
    }
}
