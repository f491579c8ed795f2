//! `maze-runner check`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use crate::cli::console::{self, Status, UserError};
use crate::cli::file_errors::Retry;
use crate::cli::input;
use crate::cli::json::MazeJson;
use crate::cli::source::{MazeSource, expand_wildcards};
use crate::formats::{MazeFile, Overrides};
use crate::grid::Position;
use crate::route::{Notation, Route, RouteEnd};
use crate::strategies::{self, StrategyName};
use crate::support::json::write_json_line;
use crate::support::text::{count, short_list};
use crate::walk::{Outcome, RunSummary};

const MOST_GOALS_LISTED: usize = 5;

const EXAMPLES: &str = "Examples:
  maze-runner check maze1.txt                           how it was read, and its shortest route
  maze-runner check mazes/*.txt                         does the lab's rule finish them all?
  maze-runner check maze3.txt --route \"3N 2W 2N 4E 3S\"  is this route right?";

/// Say how each maze was read and whether it is sound, or whether a route is right
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The mazes' files; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Walk this route, such as `2N 3E N`, `up, right` or `5F 2L 2F R F`. It alone then decides the exit code
    #[arg(long, value_name = "TEXT")]
    route: Option<String>,

    /// How the route is written. It matters only if it has nothing but L and R [default: turns]
    #[arg(long, value_name = "NAME", requires = "route")]
    notation: Option<Notation>,

    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    overrides: Overrides,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let route = self.route()?;
        let mut worst = Status::Yes;
        for path in &expand_wildcards(&self.files) {
            let status = match self.check(path, route.as_ref()) {
                Ok(checked) => self.print(&checked)?,
                Err(error) => self.print_error(path, &error)?,
            };
            worst = worst.max(status);
        }
        Ok(worst)
    }

    fn route(&self) -> Result<Option<Route>, UserError> {
        let Some(text) = &self.route else { return Ok(None) };
        let route = match self.notation {
            Some(notation) => Route::parse(text, notation),
            None => Route::parse_any(text),
        };
        let hint = "write a route as `2N 3E N`, as `up, up, right` or as `5F 2L 2F R F`";
        route.map(Some).map_err(|error| UserError::new(format!("in --route, {error}"), hint))
    }

    fn check(&self, path: &Path, route: Option<&Route>) -> Result<CheckedMaze> {
        let source = MazeSource::find(path);
        let file = input::read(&source, &self.overrides, &Retry::DroppingTheOthers(&self.files))?;
        let solve = |name| strategies::solve(&file.maze, name);
        let lab_rule = file.format.lab_rule().map(solve).transpose()?;
        let shortest = strategies::shortest(&file.maze)?;
        let cheapest = file.maze.costs().map(|_| solve(StrategyName::Dijkstra)).transpose()?;
        let route = route.map(|route| route.walk(&file.maze));
        Ok(CheckedMaze { source, file, shortest, cheapest, lab_rule, route })
    }

    fn print(&self, checked: &CheckedMaze) -> Result<Status> {
        console::print(|out| if self.json { checked.write_json(out) } else { checked.write(out) })?;
        if checked.shortest.is_none() {
            input::note_the_wall(&checked.file);
        }
        Ok(Status::yes_if(checked.passes()))
    }

    fn print_error(&self, path: &Path, error: &anyhow::Error) -> Result<Status> {
        #[derive(Serialize)]
        struct BadFileJson<'a> {
            file: &'a str,
            error: String,
        }
        console::error(error);
        if self.json {
            let error = match error.downcast_ref::<UserError>() {
                Some(UserError { cause, hint, .. }) => format!("{cause}; {hint}"),
                None => format!("{error:#}"),
            };
            let file = &path.to_string_lossy();
            console::print(|out| write_json_line(&BadFileJson { file, error }, out))?;
        }
        Ok(Status::Error)
    }
}

/// What was found out about one maze.
struct CheckedMaze {
    source: MazeSource,
    file: MazeFile,
    shortest: Option<usize>,
    /// Only for a maze with costs.
    cheapest: Option<RunSummary>,
    lab_rule: Option<RunSummary>,
    route: Option<RouteEnd>,
}

impl CheckedMaze {
    fn passes(&self) -> bool {
        match self.route {
            Some(end) => matches!(end, RouteEnd::Reached { .. }),
            None => {
                self.shortest.is_some() && self.lab_rule.is_none_or(|run| run.has_reached_a_goal())
            }
        }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let maze = &self.file.maze;
        let (size, goals) = (maze.size(), maze.goals());
        writeln!(out, "{}: {}", self.source.name(), if self.passes() { "ok" } else { "failed" })?;
        let mut line = |label: &str, value: String| writeln!(out, "  {label:9} {value}");
        line("format", self.file.format.to_string())?;
        line("size", format!("{}, {}", count(size.rows, "row"), count(size.columns, "column")))?;
        line("symbols", self.file.description.clone())?;
        line("start", maze.start().to_string())?;
        let goals_listed = short_list(goals.iter(), MOST_GOALS_LISTED);
        line(if goals.len() == 1 { "goal" } else { "goals" }, goals_listed)?;
        let no_way = "none: there is no way to the goal".to_owned();
        line("shortest", self.shortest.map_or(no_way, |steps| count(steps, "step")))?;
        if let Some(cost) = self.shortest.and(self.cheapest).and_then(|run| run.cost) {
            line("cheapest", format!("a cost of {cost}"))?;
        }
        if let (Some(name), Some(summary)) = (self.file.format.lab_rule(), &self.lab_rule) {
            line("lab rule", format!("{name} {}", describe_run(summary)))?;
        }
        self.route.map_or(Ok(()), |end| line("route", describe_route(end)))
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct CheckJson<'a> {
            #[serde(flatten)]
            maze: MazeJson,
            start: Position,
            goals: &'a [Position],
            shortest: Option<usize>,
            lab_rule: Option<Outcome>,
            #[serde(skip_serializing_if = "Option::is_none")]
            route: Option<&'static str>,
        }
        let json = CheckJson {
            maze: MazeJson::of(&self.source, &self.file),
            start: self.file.maze.start().position,
            goals: self.file.maze.goals(),
            shortest: self.shortest,
            lab_rule: self.lab_rule.map(|run| run.outcome),
            route: self.route.map(<&str>::from),
        };
        write_json_line(&json, out)
    }
}

fn describe_run(summary: &RunSummary) -> String {
    match summary.outcome {
        Outcome::Reached => format!("reaches the goal in {}", count(summary.steps, "step")),
        Outcome::Stuck | Outcome::Unreachable => format!("gets stuck at {}", summary.end.position),
        Outcome::Looping => "goes round in circles".to_owned(),
    }
}

fn describe_route(end: RouteEnd) -> String {
    match end {
        RouteEnd::Reached { steps } => format!("ends on a goal after {}", count(steps, "step")),
        RouteEnd::Wall { step, column, from } => format!(
            "move {step} hits a wall, going {} from {} (character {column} of the route)",
            from.heading, from.position
        ),
        RouteEnd::Short { steps, end } => {
            format!("stops short of a goal at {end}, after {}", count(steps, "step"))
        }
    }
}
