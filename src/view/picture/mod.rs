//! A maze, or a run through it, as SVG, PNG or GIF.

mod canvas;
mod gif;
mod markers;
mod painter;
mod palette;
mod png;
mod svg;

use std::io::{self, Write};
use std::path::Path;

use super::replay::Replay;
use super::scene::Scene;
use crate::grid::{Maze, Size};
use crate::strategies::StrategyConfig;
use markers::Markers;
use palette::Palette;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    Still(Still),
    Gif,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Still {
    Svg,
    Png,
}

#[derive(Debug, thiserror::Error)]
#[error("a GIF is at most 65,535 pixels on a side, and this maze is {0}")]
pub struct TooLargeForGif(Size);

impl Picture {
    /// The kind that a file's extension asks for, if it asks for one.
    pub fn named_by(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => Some(Picture::Still(Still::Svg)),
            "png" => Some(Picture::Still(Still::Png)),
            "gif" => Some(Picture::Gif),
            _ => None,
        }
    }

    /// SVG and PNG hold every maze within the limits.
    pub fn check_size(self, size: Size) -> Result<(), TooLargeForGif> {
        let pixels = size.longer_side() * Scale::for_gif(size).cell;
        if self == Picture::Gif && pixels > usize::from(u16::MAX) {
            return Err(TooLargeForGif(size));
        }
        Ok(())
    }

    pub fn write_run(
        self,
        maze: &Maze,
        rule: StrategyConfig,
        title: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut replay = Replay::new(maze, rule)?;
        let Picture::Still(still) = self else { return gif::write(replay, out) };
        replay.wind_to(replay.length)?;
        let markers =
            Markers::of_ending(&replay.scene, &replay.summary, Scale::for_still(maze.size()))?;
        still.write(&replay.scene, &markers, title, out)
    }
}

impl Still {
    pub fn write_unsolved(self, maze: &Maze, title: &str, out: &mut dyn Write) -> io::Result<()> {
        let scale = Scale { palette: Palette::Bold, ..Scale::for_still(maze.size()) };
        let markers = Markers::of_maze(maze, scale);
        self.write(&Scene::new(maze)?, &markers, title, out)
    }

    fn write(
        self,
        scene: &Scene,
        markers: &Markers,
        title: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Still::Svg => svg::write(scene, markers, title, out),
            Still::Png => png::write(scene, markers, out),
        }
    }
}

/// How a maze of some size is drawn: a larger one gets smaller cells. Lengths are in pixels.
#[derive(Clone, Copy)]
struct Scale {
    cell: usize,
    /// The longer side of the whole picture.
    side: usize,
    palette: Palette,
}

impl Scale {
    fn for_still(size: Size) -> Self {
        Scale::fitting(size, (2048 / size.longer_side()).clamp(1, 64))
    }

    /// Smaller, since there are hundreds of frames.
    fn for_gif(size: Size) -> Self {
        Scale::fitting(size, (1280 / size.longer_side()).clamp(1, 40))
    }

    fn fitting(size: Size, cell: usize) -> Self {
        let palette = if size.longer_side() > 100 { Palette::Faded } else { Palette::Bold };
        Scale { cell, side: cell * size.longer_side(), palette }
    }

    /// A greater share of the cell in a larger maze, where it would be lost among the walls.
    fn route_width(self) -> usize {
        let fifteenths = match self.side / self.cell {
            ..=24 => 3,
            25..=100 => 5,
            _ => 9,
        };
        self.centred((self.cell * fifteenths).div_ceil(15))
    }

    /// Zero where there is no room for it.
    fn dead_end_width(self) -> usize {
        if self.cell >= 6 { self.centred((self.cell / 12).max(1)) } else { 0 }
    }

    /// The nearest width that leaves whole pixels on both sides.
    fn centred(self, width: usize) -> usize {
        (width + (self.cell + width) % 2).min(self.cell)
    }
}
