//! Writing a GIF. After the first frame, each holds only the pixels that changed.

use std::borrow::Cow;
use std::io::{self, Write};

use super::area::Area;
use super::canvas::Canvas;
use super::palette::{self, Palette};
use crate::support::memory;

pub struct GifWriter<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    whole: Area,
    /// The picture as of the frame being made.
    shown: Vec<u8>,
    /// That frame: transparent but for its changes, which all lie within `changed`.
    changes: Vec<u8>,
    changed: Option<Area>,
    canvas: Canvas,
}

impl<'a> GifWriter<'a> {
    /// The caller has checked that the sides fit in 16 bits.
    pub fn new(whole: Area, palette: Palette, out: &'a mut dyn Write) -> io::Result<Self> {
        let (width, height) = (whole.x.end as u16, whole.y.end as u16);
        let mut encoder = gif::Encoder::new(out, width, height, &palette.table().concat())
            .map_err(to_io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io_error)?;
        let blank = || memory::filled(whole.pixels(), palette::TRANSPARENT);
        let (shown, changes) = (blank()?, blank()?);
        let mut canvas = Canvas::new(palette);
        canvas.pixels = blank()?;
        Ok(GifWriter { encoder, whole, shown, changes, changed: None, canvas })
    }

    /// Paints an area again, and adds what differs to the frame being made.
    pub fn repaint(&mut self, area: &Area, paint: impl FnOnce(&mut Canvas)) {
        let area = area.within(&self.whole);
        if area.pixels() == 0 {
            return;
        }
        self.canvas.reset(area.clone());
        paint(&mut self.canvas);
        for (y, painted) in area.y.clone().zip(self.canvas.pixels.chunks(area.x.len())) {
            let first = self.whole.index(area.x.start, y);
            if self.shown[first..][..painted.len()] == *painted {
                continue;
            }
            for (offset, &pixel) in painted.iter().enumerate() {
                if std::mem::replace(&mut self.shown[first + offset], pixel) != pixel {
                    self.changes[first + offset] = pixel;
                }
            }
            let row = Area { x: area.x.clone(), y: y..y + 1 };
            self.changed = Some(self.changed.as_ref().unwrap_or(&row).joined(&row));
        }
    }

    /// Writes the frame being made, and begins another. `delay` is in hundredths of a second.
    pub fn write_frame(&mut self, delay: u16) -> io::Result<()> {
        let Area { x, y } = self.changed.take().unwrap_or(Area::new(0, 0, 1, 1));
        let mut pixels = memory::with_capacity(x.len() * y.len())?;
        for y in y.clone() {
            let row = &mut self.changes[self.whole.index(x.start, y)..][..x.len()];
            pixels.extend_from_slice(row);
            row.fill(palette::TRANSPARENT);
        }
        // The compressor takes its tables, and an output that may double as it grows.
        memory::require_room((1 << 20) + 2 * pixels.len())?;
        let frame = gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(palette::TRANSPARENT),
            left: x.start as u16,
            top: y.start as u16,
            width: x.len() as u16,
            height: y.len() as u16,
            buffer: Cow::Owned(pixels),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(to_io_error)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(to_io_error)
    }
}

fn to_io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
