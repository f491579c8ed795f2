//! The colours. The hues follow Okabe and Ito's, which colour-blind readers can tell apart; wall,
//! route, dead end and floor also differ in lightness, so that a grey print keeps them apart.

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
}

/// The colours' values in one picture.
#[derive(Clone, Copy)]
pub enum Palette {
    Bold,
    /// Pale walls and a darker route, since a route is hard to see among small dark cells.
    Faded,
}

impl Palette {
    fn rgb(self, colour: Colour) -> [u8; 3] {
        match (colour, self) {
            (Colour::Floor, _) => [0xff, 0xff, 0xff],
            (Colour::Wall, Palette::Bold) => [0x2b, 0x30, 0x3b],
            (Colour::Wall, Palette::Faded) => [0x9a, 0x9f, 0xa8],
            (Colour::Explored, _) => [0xb4, 0xde, 0xf7],
            (Colour::DeadEnd, _) => [0x56, 0xb4, 0xe9],
            (Colour::Route, Palette::Bold) => [0xd5, 0x5e, 0x00],
            (Colour::Route, Palette::Faded) => [0xa8, 0x2e, 0x00],
            (Colour::Start, _) => [0x00, 0x72, 0xb2],
            (Colour::Goal, _) => [0xf0, 0xe4, 0x42],
            (Colour::Walker, _) => [0x00, 0x00, 0x00],
        }
    }

    /// As CSS writes it.
    pub fn hex(self, colour: Colour) -> String {
        let [red, green, blue] = self.rgb(colour);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// Red, green and blue for each pixel value, `TRANSPARENT` included.
    pub fn table(self) -> Vec<u8> {
        let blends = (0..TRANSPARENT).map(Blend::at).flat_map(|Blend { under, over, quarters }| {
            let [under, over] =
                [under, over].map(|colour| self.rgb(Colour::ALL[usize::from(colour)]));
            let weigh = |level: u8, quarters: u8| u16::from(level) * u16::from(quarters);
            [0, 1, 2]
                .map(|i| ((weigh(under[i], 4 - quarters) + weigh(over[i], quarters)) / 4) as u8)
        });
        blends.chain(self.rgb(Colour::Floor)).collect()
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
