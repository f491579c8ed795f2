//! A maze, or runs through it, as SVG, PNG or GIF.
//!
//! A `Page` says where everything goes. It has a `Panel` for each run, with a *caption* above it,
//! and a *key* at the bottom. A cell's *ground* is its background colour, and a *marker* is a shape
//! that stands on it. A *label* is a cell's g or other number, and the *grid* is the lines between
//! cells with the numbers of the rows and columns. `svg.rs` writes a page as shapes; `canvas.rs`
//! paints it in pixels, for a PNG or for the frames of `gif.rs`.

mod canvas;
mod gif;
mod page;
mod palette;
mod panel;
mod scale;
mod shapes;
pub mod svg;

use std::io::{self, Write};

use super::replay::{Replay, Scene};
use crate::grid::{Maze, Size};
use crate::strategies::Run;
use crate::support::memory::OutOfMemory;
use crate::support::text::list;
use crate::walk::Event;
use page::Page;
pub use page::PictureOptions;

/// On a side. A larger maze is refused before its numbers are worked out, which takes much memory.
const MOST_CELLS_WITH_LABELS: usize = 100;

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
pub enum CantDraw {
    #[error("a GIF is at most 65,535 pixels on a side, too few to show a maze of {0}")]
    TooLargeForGif(Size),
    #[error("the cells of this {0} maze are too small in the picture for its labels to be read")]
    CellsTooSmall(Size),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// A picture of one or more runs that has been laid out, and so is known to be possible.
pub struct RunPicture<'a> {
    kind: Picture,
    page: Page<'a>,
    replays: Vec<Replay<'a>>,
    options: PictureOptions,
}

impl<'a> RunPicture<'a> {
    /// A panel for each run. There must be at least one.
    pub fn new(
        kind: Picture,
        maze: &'a Maze,
        runs: &'a [Run],
        options: PictureOptions,
    ) -> Result<Self, CantDraw> {
        if options.labels.is_some() && maze.size().longer_side() > MOST_CELLS_WITH_LABELS {
            return Err(CantDraw::CellsTooSmall(maze.size()));
        }
        let mut replays = Vec::new();
        for run in runs {
            let mut replay = match options.labels {
                Some(_) => Replay::with_numbers(maze, run)?,
                None => Replay::new(maze, run)?,
            };
            let step = options.step.filter(|&step| step < last_step(&replay, runs.len()));
            replay.seek(step.unwrap_or(replay.length()));
            replays.push(replay);
        }
        let is_gif = kind == Picture::Gif;
        let page =
            Page::of_runs(&replays, options, is_gif).ok_or(CantDraw::CellsTooSmall(maze.size()))?;
        if is_gif && page.area.x.end.max(page.area.y.end) > usize::from(u16::MAX) {
            return Err(CantDraw::TooLargeForGif(maze.size()));
        }
        Ok(RunPicture { kind, page, replays, options })
    }

    /// With `--step`, how far each run has come, such as `step 3 of 12`.
    pub fn progress(&self) -> Option<String> {
        let (step, panels) = (self.options.step?, self.replays.len());
        Some(list(self.replays.iter().map(|replay| {
            let last = last_step(replay, panels);
            let whose =
                if panels > 1 { format!(" for {}", replay.config.name) } else { String::new() };
            format!("step {} of {last}{whose}", step.min(last))
        })))
    }

    /// Whether it has labels, and they or the costs are hard to read from the back of a room.
    pub fn has_small_numbers(&self) -> bool {
        self.options.labels.is_some() && self.page.has_small_numbers(&self.replays)
    }

    pub fn write(self, title: &str, out: &mut dyn Write) -> io::Result<()> {
        let RunPicture { kind, mut page, mut replays, options } = self;
        // A GIF goes back to the first event, so it updates the page itself.
        if kind != Picture::Gif {
            page.update(&replays);
        }
        let scenes: Vec<&Scene> = replays.iter().map(|replay| &replay.scene).collect();
        match kind {
            Picture::Still(Still::Svg) => svg::write(&page, &scenes, title, out),
            Picture::Still(Still::Png) => canvas::write_png(&page, &scenes, out),
            Picture::Gif => gif::write(page, &mut replays, options.speed, out),
        }
    }
}

/// As in a race's GIF, a search in a race shows its route as soon as it has made its last visit.
fn last_step(replay: &Replay, panels: usize) -> usize {
    if panels > 1 && replay.scene.is_search() { replay.summary.visited } else { replay.length() }
}

impl Still {
    /// The maze with no caption or key. A solved one has the line of that run's route, and no more.
    pub fn write_maze(
        self,
        maze: &Maze,
        solution: Option<&Run>,
        has_grid: bool,
        title: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut scene = Scene::new(maze, 0)?;
        let steps = solution.iter().flat_map(|run| run.recording.steps());
        steps.for_each(|step| scene.show(Event::Step(step)));
        let page = Page::of_maze(&scene, has_grid);
        match self {
            Still::Svg => svg::write(&page, &[&scene], title, out),
            Still::Png => canvas::write_png(&page, &[&scene], out),
        }
    }
}
