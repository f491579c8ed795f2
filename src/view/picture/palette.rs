//! The colours. The hues are Okabe and Ito's, which colour-blind readers can tell apart; wall,
//! route, dead end and floor also differ in lightness, so that a grey print keeps them apart.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    Floor,
    Wall,
    Explored,
    DeadEnd,
    Route,
    Start,
    Goal,
    Walker,
}

impl Colour {
    const ALL: [Colour; 8] = [
        Self::Floor,
        Self::Wall,
        Self::Explored,
        Self::DeadEnd,
        Self::Route,
        Self::Start,
        Self::Goal,
        Self::Walker,
    ];

    fn rgb(self) -> [u8; 3] {
        match self {
            Colour::Floor => [0xff, 0xff, 0xff],
            Colour::Wall => [0x2b, 0x30, 0x3b],
            Colour::Explored => [0xbf, 0xe2, 0xf7],
            Colour::DeadEnd => [0x56, 0xb4, 0xe9],
            Colour::Route => [0xd5, 0x5e, 0x00],
            Colour::Start => [0x00, 0x72, 0xb2],
            Colour::Goal => [0xf0, 0xe4, 0x42],
            Colour::Walker => [0x00, 0x00, 0x00],
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.rgb();
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

// A pixel is an index into a table of every colour laid one, two or three quarters over every
// other. That smooths the markers' edges and still fits an indexed PNG or GIF.
const BLENDS: u8 = 3;
const COLOURS: u8 = Colour::ALL.len() as u8;

/// One past the blends; a GIF's frame has it wherever nothing changed.
pub const TRANSPARENT: u8 = COLOURS * COLOURS * BLENDS;

pub fn solid(colour: Colour) -> u8 {
    index(colour as u8, colour as u8, 1)
}

/// The pixel after that many quarters of it are covered.
pub fn cover(pixel: u8, colour: Colour, quarters: u8) -> u8 {
    let Blend { under, over, quarters: covered } = Blend::at(pixel);
    match quarters {
        0 => pixel,
        1..=BLENDS => index(if covered >= 2 { over } else { under }, colour as u8, quarters),
        _ => solid(colour),
    }
}

/// Red, green and blue for each index, `TRANSPARENT` included.
pub fn table() -> Vec<u8> {
    let blends = (0..TRANSPARENT).map(Blend::at).flat_map(|Blend { under, over, quarters }| {
        let [under, over] = [under, over].map(|colour| Colour::ALL[usize::from(colour)].rgb());
        let weigh = |level: u8, quarters: u8| u16::from(level) * u16::from(quarters);
        [0, 1, 2].map(|i| ((weigh(under[i], 4 - quarters) + weigh(over[i], quarters)) / 4) as u8)
    });
    blends.chain(Colour::Floor.rgb()).collect()
}

struct Blend {
    under: u8,
    over: u8,
    quarters: u8,
}

impl Blend {
    fn at(index: u8) -> Self {
        let pair = index / BLENDS;
        Blend { under: pair / COLOURS, over: pair % COLOURS, quarters: index % BLENDS + 1 }
    }
}

fn index(under: u8, over: u8, quarters: u8) -> u8 {
    (under * COLOURS + over) * BLENDS + quarters - 1
}
