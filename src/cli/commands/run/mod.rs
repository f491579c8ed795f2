//! `maze-runner run`

mod advice;
mod result;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::cli::error::UserError;
use crate::cli::output::{self, Inputs, Output};
use crate::cli::retry::Retry;
use crate::cli::source::Source;
use crate::cli::status::Status;
use crate::cli::{console, dialogue, input};
use crate::formats::{MazeFile, Overrides};
use crate::strategies::{self, StrategyConfig, StrategyName};
use crate::view::explain;
use crate::view::picture::Picture;
use crate::view::replay::Replay;
use crate::view::report;
use crate::view::route::Notation;
use crate::view::watch::{self, Playback};
use crate::walk::{Keep, Order};
use result::{Form, RunResult};

const EXAMPLES: &str = "Examples:
  maze-runner run maze1.txt --explain            the lab's printout, and why each move was made
  maze-runner run maze2.txt --watch              animate it in the terminal
  maze-runner run maze2.txt -s bfs -o route.png  draw a shortest route";

/// Run a maze and print where the walker went
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form").args(["quiet", "json", "route"]))]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The maze's file, or `-` for standard input. Left out, it is asked for
    file: Option<PathBuf>,

    /// The rule to follow [default: rat for a rat file, right-wall for a mouse file, else bfs;
    /// with --cost, dijkstra]
    #[arg(short, long, value_name = "NAME", ignore_case = true)]
    strategy: Option<StrategyName>,

    /// The directions that rat, strict-rat, bfs and dfs prefer [default: up,left,right,down]
    #[arg(long, value_name = "LIST")]
    order: Option<Order>,

    /// Print the headline alone
    #[arg(short, long)]
    quiet: bool,

    /// Before the report, print the position after each pass of the rule
    #[arg(long, conflicts_with_all = ["json", "route"])]
    trace: bool,

    /// Before the report, print why each pass of the rule did what it did
    #[arg(long, conflicts_with_all = ["json", "route"])]
    explain: bool,

    /// Print only the moves
    #[arg(long, value_name = "NOTATION")]
    route: Option<Notation>,

    /// Print one JSON object in place of the report
    #[arg(long)]
    json: bool,

    /// Animate the run in the terminal, then print the report
    #[arg(long, conflicts_with_all = ["json", "route"])]
    watch: bool,

    /// Start the animation paused; implies --watch
    #[arg(long, conflicts_with_all = ["json", "route"])]
    paused: bool,

    /// Write the result there: a picture if it ends in .svg, .png or .gif, else text
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    overrides: Overrides,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        if self.playback().is_some() && !io::stdout().is_terminal() {
            bail!(UserError::new(
                "--watch needs a terminal, and standard output is none",
                "to keep the animation in a file, use -o run.gif instead",
            ));
        }
        let (source, file) = match &self.file {
            Some(path) => {
                let source = Source::find(path);
                let file = input::read(&source, &self.overrides, &Retry::AsTyped)?;
                (source, file)
            }
            None => dialogue::ask(&self.overrides)?,
        };
        let config = self.config(&file)?;
        let destination = self.destination(&source)?;
        let run = strategies::run(&file.maze, config, self.keep(&destination))?;
        let summary = run.summary;
        self.show(
            RunResult { source: &source, file: &file, strategy: config.name, run },
            destination,
        )?;
        advice::print(&file, config.name, &summary);
        Ok(Status::yes_if(summary.has_reached_a_goal()))
    }

    fn playback(&self) -> Option<Playback> {
        if self.paused { Some(Playback::Paused) } else { self.watch.then_some(Playback::Playing) }
    }

    fn form(&self) -> Form {
        match self.route {
            Some(notation) => Form::Route(notation),
            None if self.json => Form::Json,
            None => Form::Report,
        }
    }

    fn config(&self, file: &MazeFile) -> Result<StrategyConfig> {
        let name = self.strategy.unwrap_or(match file.maze.costs() {
            Some(_) => StrategyName::Dijkstra,
            None => file.format().default_strategy(),
        });
        match self.order {
            None => Ok(name.into()),
            Some(order) if name.takes_an_order() => Ok(StrategyConfig { name, order }),
            Some(_) => bail!(UserError::new(
                format!("--order means nothing to {name}"),
                "leave it out, or choose --strategy rat, strict-rat, bfs or dfs",
            )),
        }
    }

    fn destination(&self, source: &Source) -> Result<Destination> {
        let Some(path) = output::file_named(self.output.as_deref()) else {
            return Ok(Destination::Stdout);
        };
        output::check_extension(path, &["svg", "png", "gif"])?;
        let output = Output::new(path, &Inputs::of_maze(source))?;
        Ok(match Picture::named_by(path) {
            Some(picture) => Destination::Picture(picture, output),
            None => Destination::Text(output),
        })
    }

    fn keep(&self, destination: &Destination) -> Keep {
        if self.explain || self.playback().is_some() {
            Keep::Reasons
        } else if matches!(destination, Destination::Picture(..)) {
            Keep::StepsAndVisits
        } else if self.trace || self.form() != Form::Report {
            Keep::Steps
        } else {
            Keep::Nothing
        }
    }

    fn show(&self, result: RunResult, destination: Destination) -> Result<()> {
        let RunResult { source, file, strategy, run } = &result;
        let replay = || Replay::new(&file.maze, &run.recording, run.summary);
        if let Some(playback) = self.playback() {
            watch::watch(replay()?, file.format(), playback, console::colours())
                .context("can't animate the run")?;
        }
        let write_to = |output: Option<&Output>, form| {
            output::write_to(output, |out| {
                if self.trace {
                    result.write_trace(out)?;
                }
                if self.explain {
                    explain::write(replay()?, out)?;
                }
                result.write(form, output::colours_for(output), out)
            })
        };
        match destination {
            Destination::Stdout if self.quiet => write_to(None, Form::Headline),
            Destination::Stdout => write_to(None, self.form()),
            Destination::Text(output) => {
                write_to(Some(&output), self.form())?;
                console::print(|out| result.write(Form::Headline, console::colours(), out))
            }
            Destination::Picture(picture, output) => {
                let headline = report::headline(file.format(), &run.summary);
                let title = format!("{}, by {strategy}: {headline}", source.name());
                let mut replays = [replay()?];
                picture
                    .check_size(&replays)
                    .map_err(|error| UserError::new(&error, error.hint()))?;
                output.write(|out| picture.write_runs(&mut replays, &title, out))?;
                // The picture replaces the report, but JSON or a route is still wanted.
                write_to(
                    None,
                    if self.form() == Form::Report { Form::Headline } else { self.form() },
                )
            }
        }
    }
}

enum Destination {
    Stdout,
    Text(Output),
    Picture(Picture, Output),
}
