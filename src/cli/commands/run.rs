//! `maze-runner run`

use std::io::{self, IsTerminal, Write};
use std::iter;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::cli::console;
use crate::cli::dialogue;
use crate::cli::error::UserError;
use crate::cli::input;
use crate::cli::json::Summary;
use crate::cli::output::{self, Output};
use crate::cli::retry::Retry;
use crate::cli::source::Source;
use crate::cli::status::Status;
use crate::formats::{MazeFile, Overrides};
use crate::mouse::Mouse;
use crate::runner::{self, Run};
use crate::strategies::{StrategyConfig, StrategyName};
use crate::support::json::write_json_line;
use crate::support::memory::Buffer;
use crate::support::text::count;
use crate::view::picture::Picture;
use crate::view::report::{self, ColourMode};
use crate::view::route::{Notation, Speller};
use crate::view::watch::{self, Playback};
use crate::walk::Order;
use crate::walk::{Outcome, RunSummary, Step};

/// Run a maze and print where the walker went
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form").args(["quiet", "json", "route"]))]
pub struct Args {
    /// The maze's file, or `-` for standard input. Left out, it is asked for
    file: Option<PathBuf>,

    /// The rule to follow [default: rat for a rat file, right-wall for a mouse file, else bfs]
    #[arg(short, long, value_name = "NAME")]
    strategy: Option<StrategyName>,

    /// The directions that rat, strict-rat and bfs prefer [default: up,left,right,down]
    #[arg(long, value_name = "LIST")]
    order: Option<Order>,

    /// Print the headline alone
    #[arg(short, long)]
    quiet: bool,

    /// Before the report, print the position after each pass of the rule
    #[arg(long, conflicts_with_all = ["json", "route"])]
    trace: bool,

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
        let job = Job { rule: self.rule(&file)?, args: &self, source, file };
        let summary = job.perform()?;
        job.advise(&summary);
        Ok(Status::yes_if(summary.has_reached_a_goal()))
    }

    fn playback(&self) -> Option<Playback> {
        if self.paused { Some(Playback::Paused) } else { self.watch.then_some(Playback::Playing) }
    }

    fn rule(&self, file: &MazeFile) -> Result<StrategyConfig> {
        let name = self.strategy.unwrap_or(StrategyName::default_for(file.format()));
        match self.order {
            None => Ok(name.into()),
            Some(order) if name.takes_an_order() => Ok(StrategyConfig { name, order }),
            Some(_) => bail!(UserError::new(
                format!("--order means nothing to {name}"),
                "leave it out, or choose --strategy rat, strict-rat or bfs",
            )),
        }
    }
}

struct Job<'a> {
    args: &'a Args,
    source: Source,
    file: MazeFile,
    rule: StrategyConfig,
}

impl Job<'_> {
    fn destination(&self) -> Result<Destination> {
        let Some(path) = output::file_named(self.args.output.as_deref()) else {
            return Ok(Destination::Stdout);
        };
        if let Source::File(maze) = &self.source
            && path.is_file()
            && same_file::is_same_file(maze, path).unwrap_or(false)
        {
            let cause = format!("the result would replace the maze, {}", self.source.name());
            bail!(UserError::new(cause, "give -o another name"));
        }
        let Some(picture) = Picture::named_by(path) else {
            return Ok(Destination::Text(Output::new(path)?));
        };
        let fit = picture.check_size(self.file.maze.size());
        fit.map_err(|error| UserError::new(error, "a .png or .svg file can hold it"))?;
        Ok(Destination::Picture(picture, Output::new(path)?))
    }

    fn perform(&self) -> Result<RunSummary> {
        let destination = self.destination()?;
        if let Some(playback) = self.args.playback() {
            watch::watch(&self.file, self.rule, playback, console::colours())
                .context("can't animate the run")?;
        }
        let format = self.file.format();
        match destination {
            Destination::Stdout => {
                self.tell(None, if self.args.quiet { Form::Headline } else { self.form() })
            }
            Destination::Text(output) => {
                let summary = self.tell(Some(&output), self.form())?;
                console::print(|out| {
                    report::write_headline(format, &summary, console::colours(), out)
                })?;
                Ok(summary)
            }
            Destination::Picture(picture, output) => {
                let Job { source, file, rule, .. } = self;
                let headline = report::headline(format, &runner::solve(&file.maze, *rule)?);
                let title = format!("{}, by {}: {headline}", source.name(), rule.name);
                output.write(|out| picture.write_run(&file.maze, *rule, &title, out))?;
                // The picture stands for the report, but JSON or a route is still wanted.
                self.tell(
                    None,
                    if self.form() == Form::Report { Form::Headline } else { self.form() },
                )
            }
        }
    }

    /// Makes the run, writing its result to the file or else to stdout.
    fn tell(&self, output: Option<&Output>, form: Form) -> Result<RunSummary> {
        let colours = output::colours_for(output);
        let mut run = Run::new(&self.file.maze, self.rule)?;
        let written = output::write_to(output, |out| self.write(&mut run, form, colours, out));
        // If the run ran out of memory, that is the cause to tell, not the writing that it cut short.
        let summary = run.finish()?;
        written.map(|()| summary)
    }

    /// The form of the result.
    fn form(&self) -> Form {
        match self.args.route {
            Some(notation) => Form::Route(notation),
            None if self.args.json => Form::Json,
            None => Form::Report,
        }
    }

    fn write(
        &self,
        run: &mut Run,
        form: Form,
        colours: ColourMode,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let start = self.file.maze.start();
        if self.args.trace {
            for pose in iter::once(start).chain(run.without_visits().filter_map(Step::pose)) {
                writeln!(out, "{}", Mouse { pose })?;
            }
            writeln!(out)?;
        }
        let speller = |notation| Speller::new(notation, start.heading, self.rule.name);
        match form {
            Form::Report => run.print(&self.file, colours, out),
            Form::Headline => {
                report::write_headline(self.file.format(), &run.finish()?, colours, out)
            }
            Form::Route(notation) => {
                speller(notation).write(run.without_visits(), out)?;
                writeln!(out)
            }
            Form::Json => {
                let mut route = Buffer::default();
                speller(Notation::Compass).write(run.without_visits(), &mut route)?;
                let mut summary =
                    Summary::of(&self.source, &self.file, self.rule.name, &run.finish()?);
                summary.route = str::from_utf8(&route.0).ok();
                write_json_line(&summary, out)
            }
        }
    }

    fn advise(&self, summary: &RunSummary) {
        let maze = &self.file.maze;
        let is_boxed_in = summary.outcome == Outcome::Unreachable && summary.steps == 0;
        if self.rule.name == StrategyName::Rat
            && let Some(corner) =
                summary.first_cornered.or(is_boxed_in.then_some(summary.end.position))
        {
            console::note(format!("the rule alone (-s strict-rat) gets stuck at {corner}"));
        }
        match summary.outcome {
            Outcome::Reached => {}
            Outcome::Unreachable => input::note_the_wall(&self.file),
            Outcome::Stuck | Outcome::Looping => match runner::shortest(maze) {
                Ok(Some(steps)) => {
                    let backing_up = match self.rule.name {
                        StrategyName::StrictRat => "`-s rat` backs up and gets there, and ",
                        _ => "",
                    };
                    let steps = count(steps, "step");
                    console::hint(format!(
                        "a way exists: {backing_up}`-s bfs` finds it in {steps}"
                    ));
                }
                Ok(None) => console::hint("no way exists, so no strategy can find one"),
                Err(error) => console::note(format!("can't tell whether a way exists: {error}")),
            },
        }
    }
}

enum Destination {
    Stdout,
    Text(Output),
    Picture(Picture, Output),
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Report,
    Headline,
    Route(Notation),
    Json,
}
