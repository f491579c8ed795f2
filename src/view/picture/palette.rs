//! The colours. The hues follow Okabe and Ito's, which colour-blind readers can tell apart; wall,
//! route, visited cells and floor also differ in lightness, so that a grey print keeps them apart.

use strum::VariantArray;

use crate::view::replay::{Exploration, SHADES};

pub type Rgb = [u8; 3];

/// Floor that costs more than 1 is tinted in this many steps, up to the maze's highest cost.
pub const TINTS: u8 = 4;

/// What is drawn on top of the ground.
#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Colour {
    Wall,
    White,
    Black,
    DeadEnd,
    Route,
    Start,
    Goal,
    Frontier,
    NearStart,
    NearGoal,
    Cost,
    Edge,
}

impl Colour {
    /// Its place in `Palette::table`.
    pub fn index(self) -> u8 {
        self as u8
    }
}

/// The background of a cell of floor.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ground {
    pub state: Exploration,
    /// From 0, for floor that costs 1, to `TINTS`.
    pub tint: u8,
}

impl Ground {
    /// In the order of their indices.
    pub fn all() -> impl Iterator<Item = Ground> {
        let states = (0..Exploration::CODES).map(Exploration::from_code);
        states.flat_map(|state| (0..=TINTS).map(move |tint| Ground { state, tint }))
    }

    /// Its place in `Palette::table`.
    pub fn index(self) -> u8 {
        Colour::VARIANTS.len() as u8 + self.state.code() * (TINTS + 1) + self.tint
    }
}

/// The colours' values in one picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Palette {
    Bold,
    /// Pale walls and stronger shades, since a route is hard to see among small dark cells.
    Faded,
}

/// A GIF's frame has this pixel wherever nothing changed.
pub const TRANSPARENT: u8 = u8::MAX;

impl Palette {
    pub fn colour(self, colour: Colour) -> Rgb {
        match (colour, self) {
            (Colour::Wall, Palette::Bold) => [0x2b, 0x30, 0x3b],
            (Colour::Wall, Palette::Faded) => [0xbc, 0xbf, 0xc6],
            (Colour::White, _) => [0xff, 0xff, 0xff],
            (Colour::Black, _) => [0x00, 0x00, 0x00],
            (Colour::DeadEnd, _) => [0x56, 0xb4, 0xe9],
            (Colour::Route, _) => [0xb0, 0x30, 0x00],
            (Colour::Start, _) => [0x00, 0x72, 0xb2],
            (Colour::Goal, _) => [0xf0, 0xe4, 0x42],
            (Colour::Frontier, _) => [0x00, 0x5c, 0x40],
            (Colour::NearStart, _) => [0x9f, 0xd4, 0xf5],
            (Colour::NearGoal, _) => [0xff, 0xe6, 0x80],
            (Colour::Edge, _) => [0x8a, 0x8f, 0x99],
            (Colour::Cost, _) => [0x5e, 0x3c, 0x08],
        }
    }

    pub fn ground(self, Ground { state, tint }: Ground) -> Rgb {
        let white = self.colour(Colour::White);
        let [first_shade, last_shade] = match self {
            Palette::Bold => [[0xd0, 0xe8, 0xfb], [0x5a, 0xa6, 0xec]],
            Palette::Faded => [[0x9c, 0xd4, 0xfa], [0x2c, 0x7c, 0xe0]],
        };
        let plain = match state {
            Exploration::Untouched => white,
            Exploration::DeadEnd => [0xb4, 0xde, 0xf7],
            Exploration::Frontier if self == Palette::Faded => self.colour(Colour::Frontier),
            Exploration::Frontier => [0xb5, 0xec, 0xc0],
            Exploration::Visited { shade } => mix(first_shade, last_shade, shade, SHADES - 1),
        };
        // The two colours are multiplied, so that a cell shows both its cost and its state.
        let tan = mix(white, [0xe8, 0xc4, 0x88], tint + u8::from(tint > 0), TINTS + 1);
        [0, 1, 2].map(|i| (u16::from(plain[i]) * u16::from(tan[i]) / 255) as u8)
    }

    /// The colour of each of a pixel's 256 values. After the named colours and the grounds come
    /// greys and a coarse range of all colours, for the smooth edges of markers and letters.
    pub fn table(self) -> Vec<Rgb> {
        const LEVELS: [u8; 5] = [0, 64, 128, 192, 255];
        let mut table = Vec::from_iter(Colour::VARIANTS.iter().map(|&colour| self.colour(colour)));
        table.extend(Ground::all().map(|ground| self.ground(ground)));
        table.extend((1..15).map(|grey| [17 * grey; 3]));
        let mixed = |number: usize| [number / 25, number / 5, number].map(|n| LEVELS[n % 5]);
        table.extend((0..125).map(mixed));
        table.resize(usize::from(TRANSPARENT) + 1, self.colour(Colour::White));
        table
    }
}

/// As CSS writes it.
pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// `part` out of `whole` of the way from one colour to the other.
pub fn mix(from: Rgb, to: Rgb, part: u8, whole: u8) -> Rgb {
    let [part, whole] = [part, whole].map(u32::from);
    [0, 1, 2]
        .map(|i| ((u32::from(from[i]) * (whole - part) + u32::from(to[i]) * part) / whole) as u8)
}
