//! The options that several commands share: how a strategy is tuned, and how a run is drawn. An
//! option that would have no effect is refused, so that the user is not left looking for it.

use anyhow::Result;

use crate::cli::console::{self, UserError};
use crate::cli::output::Output;
use crate::grid::Maze;
use crate::strategies::numbers::CellNumber;
use crate::strategies::{Run, StrategyConfig, StrategyName};
use crate::support::{memory, text};
use crate::view::picture::{CantDraw, Picture, PictureOptions, RunPicture};
use crate::walk::Order;

pub const SEARCHES: &str = "dfs, bfs, greedy, dijkstra or astar";

#[derive(clap::Args)]
pub struct Tuning {
    /// The directions that rat, strict-rat, bfs and dfs prefer [default: up,left,right,down]
    #[arg(long, value_name = "LIST")]
    order: Option<Order>,

    /// Make astar take the least g + W × h, for W from 0 to 9. Over 1 it may miss the cheapest route
    /// [default: 1]
    #[arg(long, value_name = "W", value_parser = clap::value_parser!(u8).range(..=9))]
    weight: Option<u8>,
}

impl Tuning {
    /// Fails if an option applies to none of these strategies.
    pub fn check(&self, names: &[StrategyName]) -> Result<(), UserError> {
        if self.order.is_some() && !names.iter().any(|name| name.takes_an_order()) {
            Err(means_nothing("--order", names, "rat, strict-rat, bfs or dfs"))
        } else if self.weight.is_some() && !names.contains(&StrategyName::Astar) {
            Err(means_nothing("--weight", names, "astar"))
        } else {
            Ok(())
        }
    }

    /// The strategy, with the options that apply to it.
    pub fn config(&self, name: StrategyName) -> StrategyConfig {
        let usual = StrategyConfig::from(name);
        let order = self.order.filter(|_| name.takes_an_order()).unwrap_or(usual.order);
        let weight = self.weight.filter(|_| name == StrategyName::Astar).unwrap_or(usual.weight);
        StrategyConfig { name, order, weight }
    }
}

/// `others` are the strategies to which the option does apply.
pub fn means_nothing(option: &str, names: &[StrategyName], others: &str) -> UserError {
    let cause = format!("{option} means nothing to {}", text::list(names));
    UserError::new(cause, format!("leave it out, or choose --strategy {others}"))
}

pub fn needs_a_picture(option: &str) -> UserError {
    let cause = format!("{option} is for a picture, and none was asked for");
    UserError::new(cause, "add -o with a name that ends in .png or .svg")
}

/// `panels` are the strategies that the picture would show.
pub fn check_drawing(
    options: PictureOptions,
    picture: Option<Picture>,
    panels: &[StrategyName],
    is_watched: bool,
) -> Result<(), UserError> {
    let PictureOptions { grid, labels, step, speed } = options;
    let is_unused = |number: &CellNumber| !panels.iter().any(|&name| number.is_used_by(name));
    Err(match (picture, labels.filter(is_unused)) {
        (None, _) if grid => needs_a_picture("--grid"),
        (None, _) if labels.is_some() => needs_a_picture("--labels"),
        (None, _) if step.is_some() => needs_a_picture("--step"),
        (Some(Picture::Gif), _) if step.is_some() => UserError::new(
            "--step asks for a still picture, but -o asks for a GIF",
            "give -o a name that ends in .png or .svg",
        ),
        (None | Some(Picture::Still(_)), _) if speed.is_some() && !is_watched => UserError::new(
            "--speed is for an animation, and none was asked for",
            "add -o with a name that ends in .gif, or --watch for one run",
        ),
        (_, Some(CellNumber::G)) => means_nothing("--labels g", panels, SEARCHES),
        (_, Some(CellNumber::H)) => means_nothing("--labels h", panels, "greedy or astar"),
        (_, Some(CellNumber::F)) => means_nothing("--labels f", panels, "astar"),
        _ => return Ok(()),
    })
}

/// Writes a picture with a panel for each run, and then the notes on it.
pub fn draw(
    kind: Picture,
    maze: &Maze,
    runs: &[Run],
    options: PictureOptions,
    title: &str,
    output: &Output,
) -> Result<()> {
    let picture = RunPicture::new(kind, maze, runs, options).map_err(with_hint)?;
    let (progress, has_small_numbers) = (picture.progress(), picture.has_small_numbers());
    output.write(|out| picture.write(title, out))?;
    if let Some(progress) = progress {
        console::note(format!(
            "the picture shows {progress}; the printed result is for the whole run"
        ));
    }
    if has_small_numbers {
        console::note("the numbers in the cells are too small to read from the back of a room");
        console::hint(match (runs.len(), maze.costs()) {
            (2.., _) => "draw fewer panels: one alone, as with `-s astar`, has the largest cells",
            (_, Some(_)) => "use a smaller maze, or leave out --cost so that a cell has one number",
            (_, None) => "use a smaller maze, or an early --step for numbers with fewer digits",
        });
    }
    Ok(())
}

/// Adds the cure to the reason why a picture can't be drawn.
fn with_hint(error: CantDraw) -> UserError {
    let hint = match error {
        CantDraw::OutOfMemory(_) => memory::HINT,
        CantDraw::TooLargeForGif(_) => "a .png or .svg file can hold it",
        CantDraw::CellsTooSmall(_) => {
            "leave out --labels, use a smaller maze, or in a race choose fewer panels with -s"
        }
    };
    UserError::new(error, hint)
}
