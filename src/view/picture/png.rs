//! An indexed PNG, painted and written a row of cells at a time.

use std::io::{self, Write};

use super::canvas::{Area, Canvas};
use super::markers::Markers;
use super::painter;
use crate::support::memory;
use crate::view::scene::Scene;

pub fn write(scene: &Scene, markers: &Markers, out: &mut dyn Write) -> io::Result<()> {
    let whole = markers.scale.whole(scene.maze.size());
    // The compressor takes under a megabyte, the encoder keeps a few rows, and we paint a band.
    memory::require_room((2 << 20) + (4 + markers.scale.cell) * whole.x.end)?;
    let mut encoder = png::Encoder::new(out, whole.x.end as u32, whole.y.end as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(markers.scale.palette.table());
    encoder.set_filter(png::Filter::NoFilter);
    let mut image = encoder.write_header()?;
    let mut pixels = image.stream_writer_with_size(64 << 10)?;
    let mut canvas = Canvas::default();
    for top in whole.y.clone().step_by(markers.scale.cell) {
        let band = Area { x: whole.x.clone(), y: top..top + markers.scale.cell };
        painter::paint(scene, markers, band, &mut canvas);
        pixels.write_all(&canvas.pixels)?;
    }
    pixels.finish()?;
    Ok(image.finish()?)
}
