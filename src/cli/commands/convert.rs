//! `maze-runner convert`

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::run_options::needs_a_picture;
use crate::cli::console::{self, Status, UserError};
use crate::cli::file_errors::{self, Retry};
use crate::cli::input;
use crate::cli::output::{self, Inputs, Output};
use crate::cli::source::MazeSource;
use crate::formats::{self, Converted, Format, Overrides};
use crate::grid::Maze;

const EXAMPLES: &str = "Examples:
  maze-runner convert maze1.txt --to mouse    print it as the mouse lab's file
  maze-runner convert maze.png --to text      read a picture, and print it as text
  maze-runner convert maze1.txt -o maze1.svg  draw it, for a handout";

/// Write a maze in another format, or draw it unsolved
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The maze's file, or `-` for standard input
    file: PathBuf,

    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,

    /// Write it there: a picture if the name ends in .svg or .png, else text
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// In a picture: draw lines between the cells, and number the rows and columns
    #[arg(long)]
    grid: bool,

    #[command(flatten)]
    overrides: Overrides,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let path = output::file_named(self.output.as_deref());
        let still = output::still_named_by(path)?;
        match (still, self.to) {
            (Some(still), Some(format)) => bail!(UserError::new(
                format!("--to {format} asks for a text file, but -o asks for a .{still} picture"),
                "leave out --to for a picture, or give -o a name such as maze.txt",
            )),
            (None, _) if self.grid => bail!(needs_a_picture("--grid")),
            (None, None) => bail!(UserError::new(
                "nothing says what to convert to",
                "give --to rat, mouse, text or rooms, or -o with a name that ends in .svg or .png",
            )),
            (Some(_), None) | (None, Some(_)) => {}
        }
        // The maze is left out of the `Inputs`, so that a file can be converted in place.
        let output = path.map(|path| Output::new(path, &Inputs::default())).transpose()?;
        let source = MazeSource::find(&self.file);
        let maze = input::read(&source, &self.overrides, &Retry::AsTyped)?.maze;
        if let Some(still) = still {
            output::write_to(output.as_ref(), |out| {
                still.write_maze(&maze, None, self.grid, &source.name(), out)
            })?;
        } else if let Some(format) = self.to {
            let converted = formats::convert(&maze, format)
                .map_err(|unfit| file_errors::of_conversion(&source, format, &unfit))?;
            output::write_to(output.as_ref(), |out| out.write_all(&converted.text))?;
            note_what_is_lost(&maze, &converted, format);
        }
        Ok(Status::Yes)
    }
}

fn note_what_is_lost(maze: &Maze, converted: &Converted, format: Format) {
    if maze.costs().is_some() {
        console::note("the new file has no costs: all its floor is alike");
    }
    let heading = maze.start().heading;
    if converted.heading != heading {
        console::note(format!(
            "the start faced {heading}, and a {format} file holds no heading: run it with --heading {heading}"
        ));
    }
}
