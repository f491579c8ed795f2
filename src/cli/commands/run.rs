//! `maze-runner run`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::{iter, slice};

use anyhow::{Context, Result, bail};

use super::run_options::{self, Tuning, means_nothing};
use crate::cli::console::{self, Status, UserError};
use crate::cli::file_errors::Retry;
use crate::cli::input;
use crate::cli::json::RunJson;
use crate::cli::output::{self, Inputs, Output};
use crate::cli::source::MazeSource;
use crate::formats::{MazeFile, Overrides};
use crate::grid::Maze;
use crate::mouse::Mouse;
use crate::route::{self, Notation};
use crate::strategies::{self, Run, StrategyConfig, StrategyName};
use crate::support::json::write_json_line;
use crate::support::memory::Buffer;
use crate::support::text::count;
use crate::view::picture::{Picture, PictureOptions};
use crate::view::replay::Replay;
use crate::view::watch::{self, Animation};
use crate::view::{explain, report};
use crate::walk::{Keep, Outcome, RunSummary, Step};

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

    #[command(flatten)]
    tuning: Tuning,

    /// Print the headline alone
    #[arg(short, long)]
    quiet: bool,

    /// Before the report, print the position after each pass of the rule
    #[arg(long, conflicts_with_all = ["json", "route"])]
    trace: bool,

    /// Before the report, print why each pass of the rule did what it did
    #[arg(long, conflicts_with_all = ["json", "route"])]
    explain: bool,

    /// As --explain, and list a search's frontier after each visit, the next cell first
    #[arg(long, conflicts_with_all = ["json", "route"])]
    frontier: bool,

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
    drawing: PictureOptions,

    #[command(flatten)]
    overrides: Overrides,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        if self.is_watched() && !io::stdout().is_terminal() {
            let cause = "--watch needs a terminal, and standard output is none";
            bail!(UserError::new(cause, "to keep the animation in a file, use -o run.gif instead"));
        }
        let (source, file) = match &self.file {
            Some(path) => {
                let source = MazeSource::find(path);
                let file = input::read(&source, &self.overrides, &Retry::AsTyped)?;
                (source, file)
            }
            None => input::ask(&self.overrides)?,
        };
        let config = self.config(&file)?;
        let path = output::file_named(self.output.as_deref());
        let picture = output::picture_named_by(path)?;
        run_options::check_drawing(self.drawing, picture, &[config.name], self.is_watched())?;
        let mut output =
            path.map(|path| Output::new(path, &Inputs::of_maze(&source))).transpose()?;

        let run = strategies::run(&file.maze, config, self.keep(picture))?;
        let (format, summary) = (file.format, run.summary);
        if self.is_watched() {
            let replay = Replay::explained(&file.maze, &run)?;
            let mut animation =
                Animation::new(replay, format, self.drawing.speed, console::colours());
            animation.is_paused = self.paused;
            watch::run(&mut animation).context("can't animate the run")?;
        }
        // A picture takes the file, and any text then goes to stdout.
        if let Some(picture) = picture
            && let Some(output) = output.take()
        {
            let headline = report::headline(format, &summary);
            let title = format!("{}, by {}: {headline}", source.name(), config.name);
            let runs = slice::from_ref(&run);
            run_options::draw(picture, &file.maze, runs, self.drawing, &title, &output)?;
        }
        let colours = output::colours_for(output.as_ref());
        let is_headline_enough = output.is_none() && (self.quiet || picture.is_some());
        let write_headline =
            |colours, out: &mut dyn Write| report::write_headline(format, &summary, colours, out);
        let write_route = |notation, out: &mut dyn Write| {
            route::write(&file.maze, config.name, run.recording.moves(), notation, out)
        };
        output::write_to(output.as_ref(), |out| {
            self.write_passes(&file.maze, &run, out)?;
            match self.route {
                Some(notation) => write_route(notation, out).and_then(|()| writeln!(out)),
                None if self.json => {
                    let mut route = Buffer::default();
                    write_route(Notation::Compass, &mut route)?;
                    let route = str::from_utf8(&route.0).ok();
                    write_json_line(&RunJson::of(&source, &file, &run, route), out)
                }
                None if is_headline_enough => write_headline(colours, out),
                None => report::write(&file, &run, colours, out),
            }
        })?;
        if output.is_some() {
            console::print(|out| write_headline(console::colours(), out))?;
        }
        // The advice may need a search, so free the memory that this run holds.
        drop(run);
        print_advice(&file, config.name, &summary);
        Ok(Status::yes_if(summary.has_reached_a_goal()))
    }

    fn is_watched(&self) -> bool {
        self.watch || self.paused
    }

    fn config(&self, file: &MazeFile) -> Result<StrategyConfig> {
        let name = self.strategy.unwrap_or(match file.maze.costs() {
            Some(_) => StrategyName::Dijkstra,
            None => file.format.default_strategy(),
        });
        self.tuning.check(&[name])?;
        if self.frontier && !name.is_search() {
            bail!(means_nothing("--frontier", &[name], run_options::SEARCHES));
        }
        Ok(self.tuning.config(name))
    }

    /// How much of the run must be recorded for what the user wants to see.
    fn keep(&self, picture: Option<Picture>) -> Keep {
        if self.explain || self.frontier || self.is_watched() {
            Keep::Reasons
        } else if picture.is_some() {
            Keep::StepsAndVisits
        } else if self.trace || self.json || self.route.is_some() {
            Keep::Steps
        } else {
            Keep::Nothing
        }
    }

    /// What `--trace`, `--explain` and `--frontier` print before the result.
    fn write_passes(&self, maze: &Maze, run: &Run, out: &mut dyn Write) -> io::Result<()> {
        if self.trace {
            // A line for each pose, as the mouse lab prints it.
            for pose in iter::once(maze.start()).chain(run.recording.steps().map(Step::pose)) {
                writeln!(out, "{}", Mouse { pose })?;
            }
            writeln!(out)?;
        }
        if self.explain || self.frontier {
            explain::write(Replay::explained(maze, run)?, self.frontier, out)?;
        }
        Ok(())
    }
}

/// The notes and hints after a run that had to back up, or that did not reach a goal.
fn print_advice(file: &MazeFile, strategy: StrategyName, summary: &RunSummary) {
    let could_not_move = summary.outcome == Outcome::Unreachable && summary.steps == 0;
    if strategy == StrategyName::Rat
        && let Some(corner) =
            summary.first_cornered.or(could_not_move.then_some(summary.end.position))
    {
        console::note(format!("the rule alone (-s strict-rat) gets stuck at {corner}"));
    }
    match summary.outcome {
        Outcome::Reached => {}
        Outcome::Unreachable => input::note_the_wall(file),
        Outcome::Stuck | Outcome::Looping => say_whether_a_way_exists(&file.maze, strategy),
    }
}

fn say_whether_a_way_exists(maze: &Maze, strategy: StrategyName) {
    match strategies::shortest(maze) {
        Ok(Some(steps)) => {
            let is_strict = strategy == StrategyName::StrictRat;
            let backing_up = if is_strict { "`-s rat` backs up and gets there, and " } else { "" };
            let steps = count(steps, "step");
            console::hint(format!("a way exists: {backing_up}`-s bfs` finds it in {steps}"));
        }
        Ok(None) => console::hint("no way exists, so no strategy can find one"),
        Err(error) => console::note(format!("can't tell whether a way exists: {error}")),
    }
}
