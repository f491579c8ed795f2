//! An animated GIF of one run, or of a race between several. After the first frame, each holds only
//! the pixels that changed.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;

use super::canvas::Canvas;
use super::page::Page;
use super::palette::{self, Palette};
use super::panel::Panel;
use super::scale::Area;
use crate::support::memory::{self, OutOfMemory, TryPush};
use crate::view::replay::Replay;
use crate::walk::Event;

/// A longer run has its steps grouped.
const MOST_FRAMES: usize = 300;
/// The pixels of all frames together. A larger picture gets fewer frames, down to `FEWEST_FRAMES`.
const MOST_PIXELS: usize = 700_000_000;
const FEWEST_FRAMES: usize = 30;
/// With `--speed` the user wants to see each visit, so the limit on frames is this many times higher.
const MORE_AT_A_CHOSEN_SPEED: usize = 10;
/// In hundredths of a second. Browsers slow a frame down if its delay is under the shortest.
const SHORTEST_DELAY: u16 = 2;
const FIRST_DELAY: u16 = 70;
const LAST_DELAY: u16 = 400;
const WHOLE_RUN_TIME: usize = 1500;

/// There is a replay for each of the page's panels. `speed` is in ticks of the clock a second.
pub fn write(
    mut page: Page,
    replays: &mut [Replay],
    speed: Option<f64>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let is_race = replays.len() > 1;
    let ticks = replays.iter().map(|replay| ticks_left(replay, is_race).end).max().unwrap_or(0);
    let most = (MOST_PIXELS / page.area.pixels()).clamp(FEWEST_FRAMES, MOST_FRAMES);
    let time = speed.map(|speed| 100.0 * ticks as f64 / speed);
    let frames = ticks.min(time.map_or(most, |time| {
        (time as usize / usize::from(SHORTEST_DELAY)).clamp(1, MORE_AT_A_CHOSEN_SPEED * most)
    }));
    // Delays are whole numbers, so they differ by one where that keeps the speed exact.
    let delay_before = |frame: usize| match time {
        Some(time) => {
            let start = |frame: usize| (time * frame as f64 / frames.max(1) as f64).round();
            ((start(frame) - start(frame - 1)) as u16).max(SHORTEST_DELAY)
        }
        None => (WHOLE_RUN_TIME / frames.max(1)).min(25) as u16,
    };

    replays.iter_mut().for_each(|replay| replay.seek(0));
    let mut gif = GifWriter::new(page.area.clone(), page.palette, out)?;
    page.update(replays);
    let scenes = Vec::from_iter(replays.iter().map(|replay| &replay.scene));
    gif.repaint(&page.area, &|canvas| canvas.paint_page(&page, &scenes));
    for frame in 1..=frames {
        gif.write_frame(delay_before(frame).max(if frame == 1 { FIRST_DELAY } else { 0 }))?;
        let tick = (ticks as u64 * frame as u64 / frames as u64) as usize;
        for (panel, replay) in page.panels.iter_mut().zip(&mut *replays) {
            for area in advance(panel, replay, is_race, tick)? {
                gif.repaint(&area, &|canvas| canvas.paint_panel(&replay.scene, panel));
            }
        }
    }
    gif.write_frame(delay_before(1).max(LAST_DELAY))?;
    gif.encoder.into_inner().map(drop).map_err(to_io_error)
}

/// Brings one panel up to that tick, and gives the areas that may have changed.
fn advance(
    panel: &mut Panel,
    replay: &mut Replay,
    is_race: bool,
    tick: usize,
) -> Result<Vec<Area>, OutOfMemory> {
    if replay.is_at_end() {
        return Ok(Vec::new());
    }
    let scale = panel.scale;
    let mut changed = Vec::from_iter(panel.moving_parts());
    if tick >= ticks_left(replay, is_race).end {
        replay.seek(replay.length());
        changed.push(panel.area());
    }
    while ticks_left(replay, is_race).start < tick
        && let Some(event) = replay.advance()
    {
        let cells = match event {
            Event::Visit(visit) => scale.square(visit.position).grown(scale.cell),
            Event::Step(step) => {
                let from = scale.square(replay.pose_before.position);
                from.joined(&scale.square(step.pose().position))
            }
        };
        // Only this panel is painted there, so the area must not reach another, or the key.
        changed.try_push(cells.grown(scale.overhang()).within(&panel.area()))?;
    }
    panel.update(replay);
    // The caption is slow to paint, and its area is seldom new.
    for area in panel.moving_parts() {
        if !changed.contains(&area) {
            changed.try_push(area)?;
        }
    }
    Ok(changed)
}

/// From now to the end of the run. One run alone has a tick for each visit and each step. In a race
/// a tick is a new cell, so that the run that visits least finishes first.
fn ticks_left(replay: &Replay, is_race: bool) -> Range<usize> {
    match is_race {
        true => replay.scene.counts.visited..replay.summary.visited,
        false => replay.shown..replay.length(),
    }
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
    compressor: Compressor,
}

impl<'a> GifWriter<'a> {
    /// The caller has checked that the sides fit in 16 bits.
    fn new(whole: Area, palette: Palette, out: &'a mut dyn Write) -> io::Result<Self> {
        let (width, height) = (whole.x.end as u16, whole.y.end as u16);
        let mut encoder = gif::Encoder::new(out, width, height, &palette.table().concat())
            .map_err(to_io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io_error)?;
        let blank = || memory::filled(whole.pixels(), palette::TRANSPARENT);
        let (shown, changes) = (blank()?, blank()?);
        let mut canvas = Canvas::new(palette);
        canvas.pixels = blank()?;
        let compressor = Compressor::new()?;
        Ok(GifWriter { encoder, whole, shown, changes, changed: None, canvas, compressor })
    }

    /// Paints an area again, and adds what differs to the frame being made.
    fn repaint(&mut self, area: &Area, paint: &dyn Fn(&mut Canvas)) {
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
    fn write_frame(&mut self, delay: u16) -> io::Result<()> {
        let Area { x, y } = self.changed.take().unwrap_or(Area::new(0, 0, 1, 1));
        let mut pixels = memory::with_capacity(x.len() * y.len())?;
        for y in y.clone() {
            let row = &mut self.changes[self.whole.index(x.start, y)..][..x.len()];
            pixels.extend_from_slice(row);
            row.fill(palette::TRANSPARENT);
        }
        let frame = gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(palette::TRANSPARENT),
            left: x.start as u16,
            top: y.start as u16,
            width: x.len() as u16,
            height: y.len() as u16,
            buffer: Cow::Owned(self.compressor.compress(&pixels)?),
            ..gif::Frame::default()
        };
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(to_io_error)
    }
}

fn to_io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// GIF's compression, LZW: it gives a code to each new string of pixels that it meets, and writes
/// the code of the longest string that it knows.
///
/// The `gif` crate's compressor takes one pixel at a time. Nearly all of a race's frame is
/// transparent, and this one passes a whole run of such pixels at once.
struct Compressor {
    /// At `256 * code + pixel`: the code of that string followed by that pixel, or 0.
    longer: Vec<u16>,
    /// The places in `longer` that are in use.
    used: Vec<usize>,
    /// The codes of 1, 2, 3 and more transparent pixels.
    runs: Vec<u16>,
}

impl Compressor {
    /// The codes below `CLEAR` stand for single pixels.
    const CLEAR: u16 = 256;
    const END: u16 = 257;
    const CODES: usize = 4096;

    fn new() -> Result<Self, OutOfMemory> {
        let longer = memory::filled(256 * Self::CODES, 0)?;
        Ok(Compressor { longer, used: Vec::new(), runs: Vec::new() })
    }

    fn compress(&mut self, mut pixels: &[u8]) -> Result<Vec<u8>, OutOfMemory> {
        // The first byte is the number of bits in a pixel. `pending` holds the `count` bits that
        // don't yet fill a byte.
        let (mut bytes, mut pending, mut count) = (vec![8], 0u32, 0);
        // A code is written lowest bit first, in as many bits as the last code in use needs.
        let mut write = |code: u16, last_code: u16| {
            pending |= u32::from(code) << count;
            count += last_code.ilog2() + 1;
            while count >= 8 {
                bytes.try_push(pending as u8)?;
                (pending, count) = (pending >> 8, count - 8);
            }
            Ok::<(), OutOfMemory>(())
        };
        let mut last_code = self.clear();
        write(Self::CLEAR, last_code)?;
        while !pixels.is_empty() {
            let (code, length) = self.longest_known(pixels);
            write(code, last_code)?;
            last_code += 1;
            pixels = &pixels[length..];
            if usize::from(last_code) == Self::CODES - 1 {
                write(Self::CLEAR, last_code)?;
                last_code = self.clear();
            } else if let Some(&next) = pixels.first() {
                let place = 256 * usize::from(code) + usize::from(next);
                self.longer[place] = last_code;
                self.used.push(place);
                if next == palette::TRANSPARENT && self.runs.last() == Some(&code) {
                    self.runs.push(last_code);
                }
            }
        }
        write(Self::END, last_code)?;
        if count > 0 {
            bytes.try_push(pending as u8)?;
        }
        Ok(bytes)
    }

    /// Forgets every string, and gives the last code that is still in use.
    fn clear(&mut self) -> u16 {
        self.used.drain(..).for_each(|place| self.longer[place] = 0);
        self.runs = vec![palette::TRANSPARENT.into()];
        Self::END
    }

    /// The code and the length of the longest known string with which the pixels begin.
    fn longest_known(&self, pixels: &[u8]) -> (u16, usize) {
        static RUN: [u8; Compressor::CODES] = [palette::TRANSPARENT; Compressor::CODES];
        let run = match pixels.starts_with(&RUN[..self.runs.len()]) {
            true => self.runs.len(),
            false => pixels.iter().take_while(|&&pixel| pixel == palette::TRANSPARENT).count(),
        };
        let (mut code, mut length) =
            if run > 0 { (self.runs[run - 1], run) } else { (pixels[0].into(), 1) };
        while let Some(&next) = pixels.get(length)
            && let longer @ 1.. = self.longer[256 * usize::from(code) + usize::from(next)]
        {
            (code, length) = (longer, length + 1);
        }
        (code, length)
    }
}
