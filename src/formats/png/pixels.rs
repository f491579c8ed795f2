//! Decoding a PNG into one byte a pixel.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use png::{Decoder, DecodingError, InterlaceInfo, Limits, Transformations};

use crate::formats::error::{ParseError, ReadError};
use crate::grid::Size;
use crate::support::memory::{self, OutOfMemory};

const MOST_PIXELS: usize = 400_000_000;
const LONGEST_SIDE: usize = 4_000_000;
/// No picture within the limits needs a longer file.
const MOST_BYTES: u64 = 4 << 30;

/// A pixel is its brightness, up to `WHITE`, or one of three colours of this program's pictures.
pub const WHITE: u8 = 252;
pub const OUR_WALL: u8 = 253;
pub const OUR_START: u8 = 254;
pub const OUR_GOAL: u8 = 255;
pub const WALL_COLOUR: [u8; 3] = [0x2b, 0x30, 0x3b];
pub const START_COLOUR: [u8; 3] = [0x00, 0x72, 0xb2];
pub const GOAL_COLOUR: [u8; 3] = [0xf0, 0xe4, 0x42];

pub struct Pixels {
    pub size: Size,
    /// In reading order.
    pub values: Vec<u8>,
    /// What this program says of a picture that it drew.
    pub comment: Option<String>,
}

impl Pixels {
    pub fn decode(input: &mut dyn Read) -> Result<Self, ReadError> {
        let mut decoder = Decoder::new(BufReader::new(NeverSought(input.take(MOST_BYTES))));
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
            row.extend(decoded.data().chunks_exact(channels).map(value_of));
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

/// What is transparent is laid on white paper.
fn value_of(pixel: &[u8]) -> u8 {
    let (colour, opacity) = match *pixel {
        [grey] => ([grey; 3], 255),
        [grey, alpha] => ([grey; 3], alpha),
        [red, green, blue] => ([red, green, blue], 255),
        [red, green, blue, alpha] => ([red, green, blue], alpha),
        _ => return WHITE,
    };
    match (colour, opacity) {
        (WALL_COLOUR, 255) => OUR_WALL,
        (START_COLOUR, 255) => OUR_START,
        (GOAL_COLOUR, 255) => OUR_GOAL,
        _ => {
            let darkness = u32::from(255 - brightness(colour)) * u32::from(opacity) / 255;
            (255 - darkness as u8).min(WHITE)
        }
    }
}

pub fn brightness(colour: [u8; 3]) -> u8 {
    let [red, green, blue] = colour.map(u32::from);
    ((77 * red + 150 * green + 29 * blue) / 256) as u8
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
struct NeverSought<R>(R);

impl<R: Read> Read for NeverSought<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R> Seek for NeverSought<R> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
