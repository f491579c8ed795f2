//! A picture's colours. Each pixel is decoded into one byte, its *value*: six bits of brightness,
//! and two of hue. `Shades` then says which values are wall, and where the red and green ends are.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

use png::{Decoder, DecodingError, InterlaceInfo, Limits, Transformations};

use crate::formats::error::{ParseError, ReadError};
use crate::grid::Size;
use crate::support::memory::{self, OutOfMemory};

const MOST_PIXELS: usize = 400_000_000;
const LONGEST_SIDE: usize = 4_000_000;
/// No picture within the limits needs a longer file.
const MOST_BYTES: u64 = 4 << 30;

/// Wall and floor differ in brightness by more than this.
const LEAST_CONTRAST: u8 = 64;
/// A shade this close to the walls' in brightness is wall too.
const WALL_TOLERANCE: u8 = 48;

const WHITE: u8 = 252;
/// Three colours of this program's pictures have values of their own. These would mean a red that is
/// nearly as bright as white, so no other colour can have them.
const OUR_WALL: u8 = 244 | Hue::Red as u8;
pub const OUR_START: u8 = 248 | Hue::Red as u8;
pub const OUR_GOAL: u8 = 252 | Hue::Red as u8;
pub const WALL_COLOUR: [u8; 3] = [0x2b, 0x30, 0x3b];
pub const START_COLOUR: [u8; 3] = [0x00, 0x72, 0xb2];
pub const GOAL_COLOUR: [u8; 3] = [0xf0, 0xe4, 0x42];

#[derive(Clone, Copy, PartialEq)]
enum Hue {
    /// Also black, white, and any colour that is close to grey.
    Grey,
    Red,
    Green,
    Other,
}

pub struct Pixels {
    pub size: Size,
    /// In reading order.
    pub values: Vec<u8>,
    /// The text that this program stores in a picture that it draws, which gives its geometry.
    pub comment: Option<String>,
}

impl Pixels {
    pub fn decode(input: &mut dyn Read) -> Result<Self, ReadError> {
        let mut decoder = Decoder::new(BufReader::new(NoSeek(input.take(MOST_BYTES))));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_iccp_chunk(true);
        let header = decoder.read_header_info().map_err(damaged)?;
        let size = Size { rows: header.height as usize, columns: header.width as usize };
        if size.cells() > MOST_PIXELS || size.longer_side() > LONGEST_SIDE {
            let cause = format!(
                "the picture is too large: it is {size} pixels, and the limits are 4,000,000 on a \
                 side and 400,000,000 in all"
            );
            return Err(ParseError::new(cause, "save it with fewer pixels to a cell").into());
        }
        // The decoder keeps other chunks, and a few rows of up to eight bytes a pixel.
        let bytes = (8 << 20) + 64 * size.columns;
        memory::require_room(2 * bytes)?;
        decoder.set_limits(Limits { bytes });
        let mut reader = decoder.read_info().map_err(damaged)?;
        let texts = &reader.info().uncompressed_latin1_text;
        let comment = texts.iter().find(|t| t.keyword == "maze-runner").map(|t| t.text.clone());
        let channels = reader.output_color_type().0.samples();

        let (mut values, mut row) = (Vec::new(), Vec::new());
        while let Some(decoded) = reader.next_interlaced_row().map_err(damaged)? {
            row.clear();
            match channels {
                1 => row.extend(decoded.data().iter().map(|grey| grey & !3)),
                2 => add_values(decoded.data(), &mut row, |[y, alpha]| value_of([y; 3], alpha)),
                3 => add_values(decoded.data(), &mut row, |colour| value_of(colour, 255)),
                _ => add_values(decoded.data(), &mut row, |[r, g, b, a]| value_of([r, g, b], a)),
            }
            if let InterlaceInfo::Adam7(pass) = decoded.interlace() {
                if values.is_empty() {
                    values = memory::filled(size.cells(), WHITE)?;
                }
                png::expand_interlaced_row(&mut values, size.columns, &row, pass, 8);
            } else {
                values.try_reserve(row.len()).map_err(OutOfMemory::from)?;
                values.extend_from_slice(&row);
            }
        }
        if values.len() != size.cells() {
            return Err(damaged(DecodingError::IoError(io::ErrorKind::UnexpectedEof.into())));
        }
        Ok(Pixels { size, values, comment })
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.values.chunks_exact(self.size.columns)
    }
}

/// Working out a value is slow, and a drawing has few colours, so this remembers the last two.
fn add_values<const N: usize>(data: &[u8], row: &mut Vec<u8>, value_of: impl Fn([u8; N]) -> u8) {
    let mut last = ([0; N], value_of([0; N]));
    let mut earlier = last;
    row.extend(data.as_chunks().0.iter().map(|&pixel| {
        if pixel != last.0 {
            let value = if pixel == earlier.0 { earlier.1 } else { value_of(pixel) };
            (earlier, last) = (last, (pixel, value));
        }
        last.1
    }));
}

/// A transparent pixel counts as white, and a half transparent one as lighter than its colour.
fn value_of(colour: [u8; 3], opacity: u8) -> u8 {
    match (colour, opacity) {
        (WALL_COLOUR, 255) => OUR_WALL,
        (START_COLOUR, 255) => OUR_START,
        (GOAL_COLOUR, 255) => OUR_GOAL,
        _ => plain_value(colour.map(|part| 255 - u32::from(255 - part) * u32::from(opacity) / 255)),
    }
}

fn plain_value([red, green, blue]: [u32; 3]) -> u8 {
    let hue = if red >= green.max(blue) + 64 && 5 * red >= 12 * green.max(blue) {
        Hue::Red
    } else if green >= red.max(blue) + 40 {
        Hue::Green
    } else if red.max(green).max(blue) >= red.min(green).min(blue) + 96 {
        Hue::Other
    } else {
        Hue::Grey
    };
    ((77 * red + 150 * green + 29 * blue) / 256) as u8 & !3 | hue as u8
}

/// A pixel's value as it would be in a picture that this program did not draw.
fn ordinary(value: u8) -> u8 {
    match value {
        OUR_WALL => plain_value(WALL_COLOUR.map(u32::from)),
        OUR_GOAL => plain_value(GOAL_COLOUR.map(u32::from)),
        _ => value,
    }
}

fn brightness(value: u8) -> u8 {
    ordinary(value) & !3
}

fn hue(value: u8) -> Hue {
    [Hue::Grey, Hue::Red, Hue::Green, Hue::Other][usize::from(ordinary(value) & 3)]
}

fn damaged(error: DecodingError) -> ReadError {
    match error {
        DecodingError::IoError(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
            error.into()
        }
        error => {
            let cause = format!("this PNG image is damaged or cut short ({error})");
            ParseError::new(cause, "save or download it again").into()
        }
    }
}

/// The decoder asks for `Seek`, which a pipe lacks, but never uses it.
struct NoSeek<R>(R);

impl<R: Read> Read for NoSeek<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R> Seek for NoSeek<R> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shade {
    Floor,
    Wall,
    /// Nearer to the wall than to the floor, but another colour, as a red route is.
    Unclear,
}

/// A rectangle of pixels.
#[derive(Clone)]
pub struct PixelBox {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

pub struct Shades {
    /// This program drew the picture, so only its exact wall colour is wall.
    pub is_ours: bool,
    /// The red spot and the green spot, if there is one of each.
    pub coloured_ends: Option<[PixelBox; 2]>,
    /// The two main values of a pixel.
    wall: u8,
    floor: u8,
    by_value: [Shade; 256],
}

impl Shades {
    /// Takes the darker of the two main colours for wall.
    pub fn of(pixels: &Pixels) -> Result<Self, ParseError> {
        if pixels.values.contains(&OUR_START) {
            let mut by_value = [Shade::Floor; 256];
            by_value[usize::from(OUR_WALL)] = Shade::Wall;
            return Ok(Shades { is_ours: true, coloured_ends: None, wall: 0, floor: 0, by_value });
        }
        let mut counts = [0_usize; 256];
        pixels.values.iter().for_each(|&value| counts[usize::from(value)] += 1);
        let count = |value: &u8| counts[usize::from(*value)];
        let present = || (0..=u8::MAX).filter(|value| count(value) > 0);
        let spot =
            |wanted| present().find(|&v| hue(v) == wanted).and_then(|_| spot(pixels, wanted));
        let coloured_ends = spot(Hue::Red).and_then(|red| Some([red, spot(Hue::Green)?]));

        let is_end = |value| coloured_ends.is_some() && matches!(hue(value), Hue::Red | Hue::Green);
        let contrast = |a, b| brightness(a).abs_diff(brightness(b));
        let others = present().filter(|&value| !is_end(value));
        let first = others.clone().max_by_key(count).unwrap_or(0);
        let contrasting = others.filter(|&value| contrast(value, first) > LEAST_CONTRAST);
        let Some(second) = contrasting.max_by_key(count) else {
            let hint = "give a picture of dark walls on a light floor";
            return Err(ParseError::new("this picture is all one shade, so it has no walls", hint));
        };
        // A drawing is mostly of a few flat colours.
        let is_flat = |value: &u8| {
            contrast(*value, first).min(contrast(*value, second)) <= 8
                || count(value) > pixels.values.len() / 25
        };
        let flat: usize = present().filter(is_flat).map(|value| count(&value)).sum();
        if flat < pixels.values.len() / 3 * 2 {
            let cause = "this picture has many shades, like a photograph or a scan";
            let hint = "give a clean picture of dark walls on a light floor";
            return Err(ParseError::new(cause, hint));
        }
        let mut main = [first, second];
        main.sort_by_key(|&value| brightness(value));
        Ok(Shades::new(main[0], main[1], coloured_ends))
    }

    fn new(wall: u8, floor: u8, coloured_ends: Option<[PixelBox; 2]>) -> Self {
        let shade = |value: u8| {
            let [from_wall, from_floor] =
                [wall, floor].map(|main| brightness(value).abs_diff(brightness(main)));
            // A program that colours the ends often colours the cells that it searched too.
            let is_painted_floor = match hue(value) {
                Hue::Grey => false,
                Hue::Red | Hue::Green => true,
                Hue::Other => hue(wall) == Hue::Grey && from_wall > LEAST_CONTRAST,
            };
            if from_floor <= from_wall || coloured_ends.is_some() && is_painted_floor {
                Shade::Floor
            } else if from_wall <= WALL_TOLERANCE && [hue(wall), Hue::Grey].contains(&hue(value)) {
                Shade::Wall
            } else {
                Shade::Unclear
            }
        };
        let by_value = std::array::from_fn(|value| shade(value as u8));
        Shades { is_ours: false, coloured_ends, wall, floor, by_value }
    }

    /// The same picture, with wall and floor swapped.
    pub fn swapped(&self) -> Self {
        Shades::new(self.floor, self.wall, self.coloured_ends.clone())
    }

    pub fn has_light_walls(&self) -> bool {
        brightness(self.wall) > brightness(self.floor)
    }

    /// Whether a pixel is over a quarter of the way to the wall from the floor around it. `floors`
    /// are the values of the two nearest cells, either of which may be a marker.
    pub fn is_faint(&self, value: u8, floors: [u8; 2]) -> bool {
        let from_wall = |value| brightness(value).abs_diff(brightness(self.wall));
        let floor = floors.into_iter().chain([self.floor]).find(|&floor| hue(floor) == hue(value));
        floor.is_some_and(|floor| from_wall(value) < from_wall(floor) / 4 * 3)
    }

    pub fn shade(&self, value: u8) -> Shade {
        self.by_value[usize::from(value)]
    }
}

/// The area that holds all of a colour. `None` if it is spread out, as walls or a route are.
fn spot(pixels: &Pixels, wanted: Hue) -> Option<PixelBox> {
    let mut spot: Option<PixelBox> = None;
    let is_wanted = |&value: &u8| hue(value) == wanted;
    for (row, values) in pixels.rows().enumerate() {
        let Some(left) = values.iter().position(is_wanted) else { continue };
        let right = values.iter().rposition(is_wanted)? + 1;
        let PixelBox { rows, columns } =
            spot.get_or_insert(PixelBox { rows: row..row, columns: left..right });
        rows.end = row + 1;
        *columns = columns.start.min(left)..columns.end.max(right);
        if rows.len() * columns.len() > pixels.size.cells() / 6 {
            return None;
        }
    }
    spot
}
