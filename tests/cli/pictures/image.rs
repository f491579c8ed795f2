//! Decoding a picture, and finding the maze in it.

use std::fs::File;
use std::io::BufReader;

use crate::support::Folder;

pub type Rgb = [u8; 3];
pub const FLOOR: Rgb = [0xff, 0xff, 0xff];
pub const WALL: Rgb = [0x2b, 0x30, 0x3b];
pub const EXPLORED: Rgb = [0xb4, 0xde, 0xf7];
pub const DEAD_END: Rgb = [0x56, 0xb4, 0xe9];
pub const FRONTIER: Rgb = [0x00, 0x5c, 0x40];
pub const ROUTE: Rgb = [0xb0, 0x30, 0x00];
pub const START: Rgb = [0x00, 0x72, 0xb2];
pub const GOAL: Rgb = [0xf0, 0xe4, 0x42];
pub const WALKER: Rgb = [0x00, 0x00, 0x00];

#[derive(Clone)]
pub struct Image {
    pub width: usize,
    /// The maze's top left corner, and the pixels to a cell.
    pub left: usize,
    pub top: usize,
    pub cell: usize,
    pixels: Vec<Rgb>,
}

impl Image {
    fn new(width: usize, pixels: Vec<Rgb>) -> Self {
        Image { width, left: 0, top: 0, cell: 1, pixels }
    }

    /// The first maze is found by its top wall, whose two corners have to be there.
    fn find_maze(&mut self, columns: usize) {
        let Some(corner) = self.pixels.iter().position(|&pixel| pixel == WALL) else { return };
        (self.left, self.top) = (corner % self.width, corner / self.width);
        let row = &self.pixels[corner..][..self.width - self.left];
        self.cell = (row.iter().rposition(|&pixel| pixel == WALL).unwrap() + 1) / columns;
    }

    pub fn middle(&self, row: usize, column: usize) -> Rgb {
        self.at(row, column, 0.5, 0.5)
    }

    pub fn at(&self, row: usize, column: usize, down: f64, right: f64) -> Rgb {
        let pixel = |index: usize, share: f64| ((index as f64 + share) * self.cell as f64) as usize;
        self.pixels[(self.top + pixel(row, down)) * self.width + self.left + pixel(column, right)]
    }

    pub fn count(&self, colour: Rgb) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == colour).count()
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Rgb]> {
        self.pixels.chunks(self.width)
    }

    pub fn has_a_white_edge(&self) -> bool {
        let ends = self.rows().flat_map(|row| [row[0], row[self.width - 1]]);
        let [top, bottom] = [self.rows().next(), self.rows().next_back()].map(Option::unwrap);
        ends.chain(top.iter().chain(bottom).copied()).all(|pixel| pixel == FLOOR)
    }
}

pub fn png(folder: &Folder, name: &str, columns: usize) -> Image {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(folder.path(name)).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    let mut image = Image::new(width, bytes.as_chunks().0.to_vec());
    image.find_maze(columns);
    image
}

pub struct Frame {
    /// What a viewer shows once this frame is laid over the earlier ones.
    pub shown: Image,
    pub opaque_pixels: usize,
    pub delay: u16,
}

pub fn gif(folder: &Folder, name: &str, columns: usize) -> impl Iterator<Item = Frame> + use<> {
    let mut decoder = gif::Decoder::new(File::open(folder.path(name)).unwrap()).unwrap();
    let palette: Vec<Rgb> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let width = usize::from(decoder.width());
    let mut shown = Image::new(width, vec![[1, 2, 3]; width * usize::from(decoder.height())]);
    let mut is_first = true;
    std::iter::from_fn(move || {
        let frame = decoder.read_next_frame().unwrap()?;
        let [left, top, frame_width] = [frame.left, frame.top, frame.width].map(usize::from);
        let mut opaque_pixels = 0;
        for (index, &pixel) in frame.buffer.iter().enumerate() {
            if Some(pixel) != frame.transparent {
                let (y, x) = (top + index / frame_width, left + index % frame_width);
                shown.pixels[y * width + x] = palette[usize::from(pixel)];
                opaque_pixels += 1;
            }
        }
        if std::mem::take(&mut is_first) {
            shown.find_maze(columns);
        }
        Some(Frame { shown: shown.clone(), opaque_pixels, delay: frame.delay })
    })
}

/// An SVG's lines of text, in order.
pub fn texts(folder: &Folder, name: &str) -> Vec<String> {
    let text = folder.read(name);
    let svg = roxmltree::Document::parse(&text).unwrap();
    let lines = svg.descendants().filter(|node| node.has_tag_name("text"));
    lines.map(|node| node.text().unwrap().to_owned()).collect()
}

pub fn frame_count(folder: &Folder, name: &str) -> usize {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    options.read_info(File::open(folder.path(name)).unwrap()).unwrap().into_iter().count()
}
