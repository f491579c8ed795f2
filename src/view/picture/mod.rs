//! A maze, or a run through it, as SVG, PNG or GIF.

mod canvas;
mod gif;
mod markers;
mod painter;
mod palette;
mod png;
mod scale;
mod svg;

use std::io::{self, Write};
use std::path::Path;

use super::replay::Replay;
use super::scene::Scene;
use crate::grid::{Maze, Size};
use markers::Markers;
use palette::Palette;
use scale::Scale;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    Still(Still),
    Gif,
}

/// A picture that does not move.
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

    pub fn write_run(self, mut replay: Replay, title: &str, out: &mut dyn Write) -> io::Result<()> {
        let Picture::Still(still) = self else { return gif::write(replay, out) };
        replay.seek(replay.length());
        let scale = Scale::for_still(replay.scene.maze.size());
        let markers = Markers::at_end(&replay.scene, &replay.summary, scale);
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
