//! `maze-runner learn`

use std::io::Read;
use std::path::{Component, PathBuf};

use anyhow::{Context, Result, bail};

use super::grade::ProgramArgs;
use crate::cli::console::{self, Status, UserError};
use crate::cli::file_errors::Retry;
use crate::cli::input;
use crate::cli::output::{self, Inputs, Output};
use crate::cli::source::MazeSource;
use crate::formats::{self, Overrides};
use crate::grade::learn::{self, NothingFits, SampleMaze, SampleOutput, UnfitSample};
use crate::grade::{GradeError, Recipe};
use crate::support::text;

const EXAMPLES: &str = "Examples:
  maze-runner learn maze1.txt -o lab.toml                         your solution is in this folder
  maze-runner learn maze1.txt -o lab.toml -- python3 solution.py  or give its command
  maze-runner grade --lab lab.toml --each class.zip               then grade the class";

const BY_HAND: &str = "or write the lab file by hand: docs/labs.md explains how, with examples";
/// A course's sample is small, and each draft of the lab is tried on it.
const LARGEST_SAMPLE: u64 = 4 << 20;
const LINES_SHOWN: usize = 8;

/// Write a lab file for `grade --lab`, from one of your course's mazes and your own solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// One of the course's mazes
    sample: PathBuf,

    /// Write the lab to this new file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    program: ProgramArgs,

    #[command(flatten)]
    overrides: Overrides,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let output = self.output()?;
        let mut recipe = self.program.recipe()?;
        let arguments = match &mut recipe {
            Recipe::Command(command) => learn::take_lab_arguments(command),
            Recipe::Find(_) => None,
        };
        let sample = self.sample(arguments.as_deref().unwrap_or_default())?;
        let folder = std::env::current_dir().context("can't find the current folder")?;
        let teacher =
            learn::Teacher { folder: &folder, recipe: &recipe, limit: self.program.time_limit() };
        let progress = console::progress(0, "trying your solution on mazes");
        progress.show();
        let learnt = teacher.learn(&sample, arguments.as_deref());
        drop(progress);
        let learnt = learnt.map_err(|error| self.user_error(error))?;
        output::write_to(output.as_ref(), |out| out.write_all(learnt.toml.as_bytes()))?;
        learnt.notes.iter().for_each(console::note);
        let Some(fault) = learnt.fault else { return Ok(Status::Yes) };
        console::warning(format!("the lab is written, but your solution {fault}"));
        console::hint("`grade --lab` shows where. Mend it, or add any promise of the handout's");
        Ok(Status::No)
    }

    fn output(&self) -> Result<Option<Output>> {
        let Some(path) = output::file_named(self.output.as_deref()) else { return Ok(None) };
        output::check_extension(path, &["toml"])?;
        let output = Output::new(path, &Inputs::default())?;
        if output.file_to_be_lost().is_some() {
            let cause = format!("{} exists, and `learn` overwrites nothing", text::name(path));
            bail!(UserError::new(cause, "remove it, or choose another name"));
        }
        Ok(Some(output))
    }

    fn sample(&self, arguments: &[String]) -> Result<SampleMaze> {
        let source = MazeSource::find(&self.sample);
        let unfit = |cause: &str| {
            let hint = "give the file of one of the course's small mazes";
            UserError::new(format!("{} {cause}", source.name()), hint)
        };
        if let MazeSource::Stdin = source {
            bail!(unfit("is no file"));
        }
        let read_as_usual = || input::read(&source, &self.overrides, &Retry::AsTyped);
        let mut bytes = Vec::new();
        if let Err(error) =
            source.open().and_then(|it| it.take(LARGEST_SAMPLE).read_to_end(&mut bytes))
        {
            read_as_usual()?;
            bail!(error);
        } else if bytes.len() as u64 == LARGEST_SAMPLE {
            bail!(unfit("is too large for a sample"));
        }
        let path = source.path().strip_prefix(".").unwrap_or(source.path());
        let is_below = path.components().all(|part| matches!(part, Component::Normal(_)));
        let parts = path.iter().skip(if is_below { 0 } else { path.iter().count() - 1 });
        let path = Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/");
        let known = formats::read(&mut &bytes[..], &self.overrides).ok().map(|file| file.maze);
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        SampleMaze::new(path, &text, known.as_ref(), &self.overrides, arguments).or_else(|error| {
            // The usual reader may know the very place that is wrong.
            if !matches!(error, UnfitSample::NoRoute) {
                read_as_usual()?;
            }
            Err(self.user_error(error.into()))
        })
    }

    fn user_error(&self, error: anyhow::Error) -> anyhow::Error {
        let error = match error.downcast::<GradeError>() {
            Ok(error) => return self.program.user_error(error),
            Err(error) if error.is::<UnfitSample>() => {
                let hint = "`check` shows how the sample was read; mend that with --wall, --start \
                            and --goal, or give another sample. Thin walls and diagonal moves \
                            can only be checked by a [[test]]: see docs/labs.md";
                return UserError::new(error, hint).into();
            }
            Err(error) => error,
        };
        let (shown, hint) = match error.downcast_ref() {
            None => return error,
            Some(NothingFits::MazeNotRead(outputs)) => (
                describe(outputs),
                "give its command after --, with {} for the maze's file, and make it ask for nothing \
                 else. If it is only a class or a function, write a driver that calls it",
            ),
            Some(NothingFits::TimedOut(outputs)) => {
                (describe(outputs), "allow more time with --timeout, or give a smaller sample")
            }
            Some(NothingFits::NoAnswer(outputs)) => (
                describe(outputs),
                "make it print a marked maze, moves, cells, a length, or whether there is a route; \
                 name the sample's ends with --start and --goal",
            ),
            Some(NothingFits::OtherMazes { toml }) => (
                format!(
                    ". To see where it fails, save this as lab.toml and run `grade --lab lab.toml`:\n\n{toml}"
                ),
                "it may have a fault that the sample does not show, or move diagonally: then grade \
                 with --mazes, or with a [[test]] for each of your mazes",
            ),
        };
        UserError::new(format!("{error}{shown}"), format!("{hint}; {BY_HAND}")).into()
    }
}

/// How each run ended, and its last lines. Runs that printed the same are shown once.
fn describe(outputs: &[SampleOutput]) -> String {
    let mut shown = String::new();
    for alike in outputs.chunk_by(|one, next| one.text == next.text && one.exit == next.exit) {
        let SampleOutput { way, exit, text } = &alike[0];
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let last = &lines[lines.len().saturating_sub(LINES_SHOWN)..];
        let ways = match alike.len() - 1 {
            0 => way.clone(),
            others => format!("{way} (and in {})", text::count(others, "other way")),
        };
        let printed = if last.is_empty() { "printed nothing" } else { "printed:" };
        shown += &format!("\n{ways}, it {exit} and {printed}");
        shown.extend(last.iter().map(|line| format!("\n  {}", text::clipped(line, 100))));
    }
    shown
}
