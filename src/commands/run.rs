//! `maze-runner run`

use std::io::{self, IsTerminal, Write};
use std::iter;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::input::Source;
use super::retry::Retry;
use super::summary::Summary;
use super::{Answer, dialogue, note_the_wall};
use crate::console::{self, Refusal};
use crate::grid::format::{MazeFile, Overrides};
use crate::memory::Buffer;
use crate::mouse::Mouse;
use crate::order::Order;
use crate::output::{self, Output, write_json_line};
use crate::report::{self, Ink};
use crate::route::{Notation, Speller};
use crate::rule::{Rule, StrategyName};
use crate::runner::{self, Run};
use crate::step::{Ending, Outcome, Step};
use crate::view::picture::Picture;
use crate::view::watch::{self, Playback};
use crate::words::count;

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
    pub fn execute(self) -> Result<Answer> {
        if self.playback().is_some() && !io::stdout().is_terminal() {
            bail!(Refusal::new(
                "--watch needs a terminal, and standard output is none",
                "to keep the animation in a file, use -o run.gif instead",
            ));
        }
        let (source, file) = match &self.file {
            Some(path) => {
                let source = Source::find(path);
                let file = source.read(&self.overrides, &Retry::AsTyped)?;
                (source, file)
            }
            None => dialogue::ask(&self.overrides)?,
        };
        let job = Job { rule: self.rule(&file)?, args: &self, source, file };
        let ending = job.perform()?;
        job.advise(&ending);
        Ok(Answer::yes_if(ending.has_reached_a_goal()))
    }

    fn playback(&self) -> Option<Playback> {
        if self.paused { Some(Playback::Paused) } else { self.watch.then_some(Playback::Playing) }
    }

    fn rule(&self, file: &MazeFile) -> Result<Rule> {
        let name = self.strategy.unwrap_or(StrategyName::default_for(file.format()));
        match self.order {
            None => Ok(name.into()),
            Some(order) if name.takes_an_order() => Ok(Rule { name, order }),
            Some(_) => bail!(Refusal::new(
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
    rule: Rule,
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
            bail!(Refusal::new(cause, "give -o another name"));
        }
        let Some(picture) = Picture::named_by(path) else {
            return Ok(Destination::Text(Output::new(path)?));
        };
        let fit = picture.check_size(self.file.maze.size());
        fit.map_err(|error| Refusal::new(error, "a .png or .svg file can hold it"))?;
        Ok(Destination::Picture(picture, Output::new(path)?))
    }

    fn perform(&self) -> Result<Ending> {
        let destination = self.destination()?;
        if let Some(playback) = self.args.playback() {
            watch::watch(&self.file, self.rule, playback, console::ink())
                .context("can't animate the run")?;
        }
        let format = self.file.format();
        match destination {
            Destination::Stdout => {
                self.tell(None, if self.args.quiet { Form::Headline } else { self.form() })
            }
            Destination::Text(output) => {
                let ending = self.tell(Some(&output), self.form())?;
                console::print(|out| report::write_headline(format, &ending, console::ink(), out))?;
                Ok(ending)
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
    fn tell(&self, output: Option<&Output>, form: Form) -> Result<Ending> {
        let ink = output::ink_for(output);
        let mut run = Run::new(&self.file.maze, self.rule)?;
        let written = output::deliver(output, |out| self.write(&mut run, form, ink, out));
        // If the run ran out of memory, that is the cause to tell, not the writing that it cut short.
        let ending = run.finish()?;
        written.map(|()| ending)
    }

    /// The form of the result.
    fn form(&self) -> Form {
        match self.args.route {
            Some(notation) => Form::Route(notation),
            None if self.args.json => Form::Json,
            None => Form::Report,
        }
    }

    fn write(&self, run: &mut Run, form: Form, ink: Ink, out: &mut dyn Write) -> io::Result<()> {
        let start = self.file.maze.start();
        if self.args.trace {
            for pose in iter::once(start).chain(run.without_visits().filter_map(Step::pose)) {
                writeln!(out, "{}", Mouse { pose })?;
            }
            writeln!(out)?;
        }
        let speller = |notation| Speller::new(notation, start.heading, self.rule.name);
        match form {
            Form::Report => run.print(&self.file, ink, out),
            Form::Headline => report::write_headline(self.file.format(), &run.finish()?, ink, out),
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

    fn advise(&self, ending: &Ending) {
        let maze = &self.file.maze;
        let is_boxed_in = ending.outcome == Outcome::Unreachable && ending.steps == 0;
        if self.rule.name == StrategyName::Rat
            && let Some(corner) =
                ending.first_cornered.or(is_boxed_in.then_some(ending.end.position))
        {
            console::note(format!("the rule alone (-s strict-rat) gets stuck at {corner}"));
        }
        match ending.outcome {
            Outcome::Reached => {}
            Outcome::Unreachable => note_the_wall(&self.file),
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
