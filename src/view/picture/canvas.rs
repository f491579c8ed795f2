//! A picture in pixels: a PNG, and the canvas on which it and a GIF's frames are painted.

use std::collections::HashMap;
use std::io::{self, Write};

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster};

use super::page::Page;
use super::palette::{self, Colour, Ground, Palette, Rgb};
use super::panel::Panel;
use super::scale::{Area, Point, Scale};
use super::shapes::{Figure, Layer, Marker, TextLine};
use crate::grid::{Cell, Direction, Position, Sides, ThinWalls};
use crate::support::memory;
use crate::view::replay::{Scene, Traces};

/// A PNG is painted and written this many rows of pixels at a time.
const BAND_HEIGHT: usize = 32;
/// The heights at which the font is drawn best. Any other is scaled from the next above.
const RASTERS: [RasterHeight; 4] =
    [RasterHeight::Size16, RasterHeight::Size20, RasterHeight::Size24, RasterHeight::Size32];

/// There is a scene for each of the page's panels.
pub fn write_png(page: &Page, scenes: &[&Scene], out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = (page.area.x.end, page.area.y.end);
    // The compressor takes under a megabyte, the encoder keeps a few rows, and we paint a band.
    memory::require_room((2 << 20) + (4 + BAND_HEIGHT.min(height)) * width)?;
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(page.palette.table().concat());
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_pixel_dims(page.printed_density().map(|density| {
        let pixels = density.ceil() as u32;
        png::PixelDimensions { xppu: pixels, yppu: pixels, unit: png::Unit::Meter }
    }));
    // `formats/png` needs to know where an unsolved picture's cells are. In a maze with few walls,
    // the pixels alone don't show that.
    if page.panels[0].caption.is_empty() && scenes[0].counts.steps == 0 {
        let Scale { cell, wall, left, .. } = page.panels[0].scale;
        let kind = if wall > 0 { "rooms" } else { "grid" };
        let geometry = format!("{kind} cell={cell} wall={wall} margin={left}");
        encoder.add_text_chunk("maze-runner".to_owned(), geometry)?;
    }
    let mut image = encoder.write_header()?;
    let mut pixels = image.stream_writer_with_size(64 << 10)?;
    let mut canvas = Canvas::new(page.palette);
    for top in (0..height).step_by(BAND_HEIGHT) {
        canvas.reset(Area::new(0, top, width, BAND_HEIGHT).within(&page.area));
        canvas.paint_page(page, scenes);
        pixels.write_all(&canvas.pixels)?;
    }
    pixels.finish()?;
    Ok(image.finish()?)
}

/// A rectangle of the picture's pixels. What is painted outside it is left out.
pub struct Canvas {
    pub area: Area,
    /// Indices into `Palette::table`, row by row.
    pub pixels: Vec<u8>,
    table: Vec<Rgb>,
    /// For each mixture of two colours so far, the nearest in the table.
    nearest: HashMap<Rgb, u8>,
}

impl Canvas {
    pub fn new(palette: Palette) -> Self {
        let (table, nearest) = (palette.table(), HashMap::new());
        Canvas { area: Area::default(), pixels: Vec::new(), table, nearest }
    }

    /// Moves the canvas to another area, all of it white.
    pub fn reset(&mut self, area: Area) {
        self.pixels.clear();
        self.pixels.resize(area.pixels(), Colour::White.index());
        self.area = area;
    }

    /// There is a scene for each of the page's panels.
    pub fn paint_page(&mut self, page: &Page, scenes: &[&Scene]) {
        scenes.iter().zip(&page.panels).for_each(|(scene, panel)| self.paint_panel(scene, panel));
        page.key.iter().for_each(|figure| self.paint(figure));
    }

    /// Paints as much of a panel as falls on the canvas.
    pub fn paint_panel(&mut self, scene: &Scene, panel: &Panel) {
        let (scale, area) = (panel.scale, self.area.clone());
        let cells = scale.cells_in(&area);
        for cell in cells.clone() {
            let ground = panel.ground(scene, cell);
            if ground != Ground::default() {
                self.fill(&scale.square(cell), ground.index());
            }
        }
        panel.under_walls().iter().for_each(|figure| self.paint(figure));
        for cell in cells.clone().filter(|&cell| scene.maze[cell] == Cell::Wall) {
            self.fill(&scale.square(cell), Colour::Wall.index());
        }
        panel.grid.iter().for_each(|figure| self.paint(figure));
        if let Some(walls) = scene.maze.thin_walls() {
            let rooms = cells.filter(|&cell| scene.maze[cell] != Cell::Wall);
            rooms.for_each(|room| self.paint_thin_walls(walls, room, scale));
        }
        if scene.counts.frontier > 0 {
            panel.frontier(scene, &area).for_each(|dot| self.draw(&dot));
        }
        // The dead ends and then the route join the middle of a cell to its neighbours.
        let mut paint_lines = |sides: fn(Traces) -> Sides, width: usize, colour: Colour| {
            if width > 0 && scene.counts.steps > 0 {
                for cell in scale.cells_in(&area.grown(scale.overhang())) {
                    for side in sides(scene.traces(cell)).iter() {
                        self.fill(&scale.line(cell, cell.toward(side), width), colour.index());
                    }
                }
            }
        };
        paint_lines(|traces| traces.retraced, scale.dead_end_width(), Colour::DeadEnd);
        paint_lines(Traces::route, scale.route_width(), Colour::Route);
        panel.figures(scene, &area).for_each(|figure| self.paint(&figure));
    }

    fn paint(&mut self, figure: &Figure) {
        match figure {
            Figure::Ground(area, ground) => self.fill(area, ground.index()),
            Figure::Rectangle(area, colour) => self.fill(area, colour.index()),
            Figure::Marker(marker) => self.draw(marker),
            Figure::Text(line) => self.write(line),
        }
    }

    /// A gap in the outer wall keeps its posts, so that the maze's edge can be seen.
    fn paint_thin_walls(&mut self, walls: &ThinWalls, room: Position, scale: Scale) {
        for side in Direction::ALL {
            let wall = scale.thin_wall(room, side);
            if walls.has(room, side) {
                self.fill(&wall, Colour::Wall.index());
            } else if !scale.size.contains(room.toward(side)) {
                for end in [side.left(), side.right()] {
                    self.fill(&wall.within(&scale.thin_wall(room, end)), Colour::Wall.index());
                }
            }
        }
    }

    fn fill(&mut self, area: &Area, pixel: u8) {
        let Area { x, y } = area.within(&self.area);
        for y in y.filter(|_| !x.is_empty()) {
            let first = self.area.index(x.start, y);
            self.pixels[first..][..x.len()].fill(pixel);
        }
    }

    fn draw(&mut self, marker: &Marker) {
        let area = marker.area().within(&self.area);
        if area.pixels() == 0 {
            return;
        }
        for layer in marker.layers {
            match *layer {
                Layer::Disc(colour, radius) => {
                    let (centre, radius) = (marker.centre, radius * marker.size);
                    let contains = |Point { x, y }| {
                        (x - centre.x).powi(2) + (y - centre.y).powi(2) <= radius.powi(2)
                    };
                    self.cover(&area, colour, &|x, y| share_of_shape(x, y, contains));
                }
                Layer::Polygon(colour, corners) => {
                    let corners = Vec::from_iter(corners.iter().map(|&at| marker.place(at)));
                    let contains = |Point { x, y }| {
                        let mut edges = corners.iter().zip(corners.iter().cycle().skip(1));
                        edges.all(|(a, b)| (b.x - a.x) * (y - a.y) >= (b.y - a.y) * (x - a.x))
                    };
                    self.cover(&area, colour, &|x, y| share_of_shape(x, y, contains));
                }
            }
        }
    }

    /// A letter that the font lacks leaves a space.
    fn write(&mut self, line: &TextLine) {
        if line.area().within(&self.area).pixels() == 0 {
            return;
        }
        let (width, height) = (line.font.letter_width(), line.font.height);
        let raster = RASTERS.into_iter().find(|raster| raster.val() >= height);
        let weight = if line.is_bold { FontWeight::Bold } else { FontWeight::Regular };
        for (index, letter) in line.text.chars().enumerate() {
            if let Some(glyph) = get_raster(letter, weight, raster.unwrap_or(RasterHeight::Size32))
            {
                let area = Area::new(line.x + index * width, line.y, width, height);
                self.cover(&area, line.colour, &|x, y| share_of_letter(x, y, &glyph, &area));
            }
        }
    }

    /// `share` says how much of the pixel at `x`, `y` is covered, from 0 to 1.
    fn cover(&mut self, area: &Area, colour: Colour, share: &dyn Fn(usize, usize) -> f64) {
        const STEPS: u8 = 16;
        let area = area.within(&self.area);
        for y in area.y {
            for x in area.x.clone() {
                let index = self.area.index(x, y);
                self.pixels[index] = match (share(x, y) * f64::from(STEPS)).round() as u8 {
                    0 => continue,
                    STEPS.. => colour.index(),
                    part => {
                        let rgb = |pixel: u8| self.table[usize::from(pixel)];
                        let (under, over) = (rgb(self.pixels[index]), rgb(colour.index()));
                        self.nearest_to(palette::mix(under, over, part, STEPS))
                    }
                };
            }
        }
    }

    fn nearest_to(&mut self, wanted: Rgb) -> u8 {
        let distance = |&index: &u8| -> u32 {
            let other = self.table[usize::from(index)];
            (0..3).map(|i| u32::from(other[i].abs_diff(wanted[i])).pow(2)).sum()
        };
        // Only a wall has the wall's colour, so that the picture can be read back.
        let others = (0..palette::TRANSPARENT).filter(|&index| index != Colour::Wall.index());
        *self.nearest.entry(wanted).or_insert_with(|| others.min_by_key(distance).unwrap_or(0))
    }
}

/// Tests four points of the pixel. No two of them share a row or a column.
fn share_of_shape(x: usize, y: usize, contains: impl Fn(Point) -> bool) -> f64 {
    let samples = [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]];
    let points = samples.map(|[right, down]| Point { x: x as f64 + right, y: y as f64 + down });
    points.into_iter().filter(|&point| contains(point)).count() as f64 / 4.0
}

/// The glyph is stretched to fill the area.
fn share_of_letter(x: usize, y: usize, glyph: &RasterizedChar, area: &Area) -> f64 {
    let zoom_x = area.x.len() as f64 / glyph.width() as f64;
    let zoom_y = area.y.len() as f64 / glyph.height() as f64;
    let x = ((x - area.x.start) as f64 + 0.5) / zoom_x - 0.5;
    let y = ((y - area.y.start) as f64 + 0.5) / zoom_y - 0.5;
    // A weighted mean of the four pixels of the glyph that are nearest to the point.
    let mut sum = 0.0;
    for row in [y.floor(), y.floor() + 1.0] {
        for column in [x.floor(), x.floor() + 1.0] {
            let is_inside = row >= 0.0 && column >= 0.0;
            let ink = glyph.pixel(column as usize, row as usize).filter(|_| is_inside);
            let weight = (1.0 - (x - column).abs()) * (1.0 - (y - row).abs());
            sum += weight * f64::from(ink.unwrap_or(0)) / 255.0;
        }
    }
    // Enlarging blurs the edges, and more contrast sharpens them again.
    ((sum - 0.45) * zoom_y.max(1.0) + 0.45).clamp(0.0, 1.0)
}
