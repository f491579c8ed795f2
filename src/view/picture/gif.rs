//! A run as an animated GIF. After the first frame, each holds only the pixels that changed.

use std::borrow::Cow;
use std::io::{self, Write};

use super::canvas::{Area, Canvas};
use super::markers::Markers;
use super::scale::Scale;
use super::{painter, palette};
use crate::grid::Size;
use crate::support::memory::{self, TryPush};
use crate::view::replay::Replay;
use crate::view::scene::Scene;

/// A longer run has its steps grouped.
const MOST_FRAMES: usize = 300;
/// In hundredths of a second.
const FIRST_DELAY: u16 = 70;
const LAST_DELAY: u16 = 400;
const WHOLE_RUN_TIME: usize = 1500;

pub fn write(mut replay: Replay, out: &mut dyn Write) -> io::Result<()> {
    let maze = replay.scene.maze;
    let scale = Scale::for_gif(maze.size());
    let mut gif = GifWriter::new(scale, maze.size(), out)?;
    let frames = replay.length().min(MOST_FRAMES);
    let delay = (WHOLE_RUN_TIME / frames.max(1)).min(25) as u16;

    let mut markers = Markers::of_maze(maze, scale);
    markers.show_walker(maze.start());
    gif.repaint_all(&replay.scene, &markers);
    for frame in 1..=frames {
        gif.write_frame(if frame == 1 { FIRST_DELAY } else { delay })?;
        let last_event = (replay.length() as u64 * frame as u64 / frames as u64) as usize;
        let mut touched = Vec::from_iter(markers.topmost.as_ref().map(Area::around));
        touched.push(scale.square(replay.scene.walker.position));
        while replay.shown < last_event
            && let Some(event) = replay.advance()
        {
            touched.try_push(scale.square(event.position()))?;
        }
        markers.show_walker(replay.scene.walker);
        for area in touched.into_iter().chain(markers.topmost.as_ref().map(Area::around)) {
            gif.repaint(&replay.scene, &markers, &area);
        }
    }
    gif.repaint_all(&replay.scene, &Markers::at_end(&replay.scene, &replay.summary, scale));
    gif.write_frame(LAST_DELAY)?;
    gif.encoder.into_inner().map_err(to_io_error)?;
    Ok(())
}

struct GifWriter<'a> {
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
    /// `Picture::check_size` has checked that the sides fit.
    fn new(scale: Scale, size: Size, out: &'a mut dyn Write) -> io::Result<Self> {
        let whole = scale.whole(size);
        let (width, height) = (whole.x.end as u16, whole.y.end as u16);
        let mut encoder =
            gif::Encoder::new(out, width, height, &scale.palette.table()).map_err(to_io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io_error)?;
        let blank = || memory::filled(whole.pixels(), palette::TRANSPARENT);
        let (shown, changes) = (blank()?, blank()?);
        let canvas = Canvas { area: whole.clone(), pixels: blank()? };
        Ok(GifWriter { encoder, whole, shown, changes, changed: None, canvas })
    }

    fn repaint_all(&mut self, scene: &Scene, markers: &Markers) {
        self.repaint(scene, markers, &self.whole.clone())
    }

    /// Paints an area again, and adds what differs to the frame being made.
    fn repaint(&mut self, scene: &Scene, markers: &Markers, area: &Area) {
        let area = area.within(&self.whole);
        painter::paint(scene, markers, area.clone(), &mut self.canvas);
        for y in area.y.clone() {
            for x in area.x.clone() {
                let (pixel, index) = (self.canvas.pixels[area.index(x, y)], self.whole.index(x, y));
                if std::mem::replace(&mut self.shown[index], pixel) != pixel {
                    self.changes[index] = pixel;
                    let changed = self.changed.get_or_insert(Area { x: x..x, y: y..y });
                    changed.x = changed.x.start.min(x)..changed.x.end.max(x + 1);
                    changed.y = changed.y.start.min(y)..changed.y.end.max(y + 1);
                }
            }
        }
    }

    /// Writes the frame being made, and begins another.
    fn write_frame(&mut self, delay: u16) -> io::Result<()> {
        let Area { x, y } = self.changed.take().unwrap_or(Area { x: 0..1, y: 0..1 });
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
}

fn to_io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
