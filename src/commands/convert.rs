//! `maze-runner convert`

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::input::Source;
use super::retry::Retry;
use super::{Answer, refusal, still_named_by};
use crate::console::{self, Refusal};
use crate::grid::Maze;
use crate::grid::format::{self, Format, Overrides};
use crate::output::{self, Output};
use crate::view::picture::Still;

/// Write a maze in another format, or draw it unsolved
#[derive(clap::Args)]
pub struct Args {
    /// The maze's file, or `-` for standard input
    file: PathBuf,

    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,

    /// Write it there: a picture if the name ends in .svg or .png, else text
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    overrides: Overrides,
}

impl Args {
    pub fn execute(self) -> Result<Answer> {
        let path = output::file_named(self.output.as_deref());
        let target = match (still_named_by(path)?, self.to) {
            (Some(still), _) => Target::Picture(still),
            (None, Some(format)) => Target::File(format),
            (None, None) => bail!(Refusal::new(
                "nothing says what to convert to",
                "give --to rat, mouse or text, or -o with a name that ends in .svg or .png",
            )),
        };
        let output = path.map(Output::new).transpose()?;
        let source = Source::at(&self.file);
        let maze = source.read(&self.overrides, &Retry::AsTyped)?.maze;
        match target {
            Target::Picture(still) => {
                output::deliver(output.as_ref(), |out| {
                    still.write_unsolved(&maze, &source.name(), out)
                })?;
            }
            Target::File(format) => {
                let text = format::convert(&maze, format)
                    .map_err(|unfit| refusal::of_fit(&source, format, &unfit))?;
                output::deliver(output.as_ref(), |out| out.write_all(&text))?;
                note_a_lost_heading(&maze, format);
            }
        }
        Ok(Answer::Yes)
    }
}

enum Target {
    Picture(Still),
    File(Format),
}

fn note_a_lost_heading(maze: &Maze, format: Format) {
    if format::loses_heading(maze, format) {
        let heading = maze.start().heading;
        console::note(format!(
            "the start faced {heading}, and a {format} file holds no heading: run it with --heading {heading}"
        ));
    }
}
