//! `maze-runner compare`

mod table;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use crate::cli::error::UserError;
use crate::cli::input;
use crate::cli::json::RunJson;
use crate::cli::output::{self, Inputs, Output};
use crate::cli::retry::Retry;
use crate::cli::source::Source;
use crate::cli::status::Status;
use crate::formats::{MazeFile, Overrides};
use crate::grid::Maze;
use crate::strategies::{self, StrategyName};
use crate::support::json::write_json_line;
use crate::support::text;
use crate::view::picture::Picture;
use crate::view::replay::Replay;
use crate::walk::{Keep, Recording, RunSummary};

const EXAMPLES: &str = "Examples:
  maze-runner compare maze2.txt                            a row for each strategy
  maze-runner compare maze2.txt -o race.gif                race the searches side by side
  maze-runner compare maze2.txt -s bfs,astar -o slide.png  draw just these two";

/// Run every strategy on one maze, and print a table or draw a race
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The maze's file, or `-` for standard input
    file: PathBuf,

    /// The table's rows and the race's panels, as in dfs,bfs,astar [default: every row, and a
    /// panel for the lab's rule and each search]
    #[arg(short, long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    strategy: Vec<StrategyName>,

    /// Print a JSON array in place of the table
    #[arg(long)]
    json: bool,

    /// Draw a race there if it ends in .svg, .png or .gif; else write the table there
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    overrides: Overrides,
}

/// One strategy's run. Its recording is empty unless it has a panel in a race.
struct Entrant {
    name: StrategyName,
    summary: RunSummary,
    recording: Recording,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let source = Source::find(&self.file);
        let file = input::read(&source, &self.overrides, &Retry::AsTyped)?;
        let path = output::file_named(self.output.as_deref());
        path.map(|path| output::check_extension(path, &["svg", "png", "gif"])).transpose()?;
        let mut output =
            path.map(|path| Output::new(path, &Inputs::of_maze(&source))).transpose()?;
        let picture = path.and_then(Picture::named_by);
        let panels = if picture.is_some() { self.panels(&file) } else { Vec::new() };

        let mut entrants = Vec::new();
        for name in self.rows() {
            let keep = if panels.contains(&name) { Keep::StepsAndVisits } else { Keep::Nothing };
            let run = strategies::run(&file.maze, name, keep)?;
            entrants.push(Entrant { name, summary: run.summary, recording: run.recording });
        }
        if let Some(picture) = picture
            && let Some(output) = output.take()
        {
            let title = format!("{}, by {}", source.name(), text::list(&panels));
            let find = |&name| entrants.iter().find(|entrant| entrant.name == name);
            draw_race(&file.maze, panels.iter().filter_map(find), picture, &title, &output)?;
        }

        let best = best_run(&file.maze, &entrants)?;
        let json = |entrant: &Entrant| RunJson::of(&source, &file, entrant.name, &entrant.summary);
        let runs: Vec<RunJson> = entrants.iter().map(json).collect();
        output::write_to(output.as_ref(), |out: &mut dyn Write| match self.json {
            true => write_json_line(&runs, out),
            false => table::write(&runs, &best, output::colours_for(output.as_ref()), out),
        })?;
        if !best.has_reached_a_goal() {
            input::note_the_wall(&file);
        }
        Ok(Status::yes_if(best.has_reached_a_goal()))
    }

    /// Each once.
    fn rows(&self) -> Vec<StrategyName> {
        let all = StrategyName::value_variants();
        let mut rows = Vec::new();
        for &name in if self.strategy.is_empty() { all } else { &self.strategy } {
            if !rows.contains(&name) {
                rows.push(name);
            }
        }
        rows
    }

    fn panels(&self, file: &MazeFile) -> Vec<StrategyName> {
        use StrategyName::{Astar, Bfs, Dfs, Dijkstra, Greedy};
        if !self.strategy.is_empty() {
            return self.rows();
        }
        // Without costs, Dijkstra's search is breadth-first search.
        let dijkstra = file.maze.costs().map(|_| Dijkstra);
        let panels =
            [file.format().lab_rule(), Some(Dfs), Some(Bfs), Some(Greedy), dijkstra, Some(Astar)];
        panels.into_iter().flatten().collect()
    }
}

/// A run that found a cheapest route if there is one, even if no such strategy was asked for.
fn best_run(maze: &Maze, entrants: &[Entrant]) -> Result<RunSummary> {
    let best = if maze.costs().is_some() { StrategyName::Dijkstra } else { StrategyName::Bfs };
    match entrants.iter().find(|entrant| entrant.name == best) {
        Some(entrant) => Ok(entrant.summary),
        None => Ok(strategies::solve(maze, best)?),
    }
}

fn draw_race<'a>(
    maze: &Maze,
    entrants: impl Iterator<Item = &'a Entrant>,
    picture: Picture,
    title: &str,
    output: &Output,
) -> Result<()> {
    let replays = entrants.map(|entrant| Replay::new(maze, &entrant.recording, entrant.summary));
    let mut replays: Vec<Replay> = replays.collect::<Result<_, _>>()?;
    picture.check_size(&replays).map_err(|error| UserError::new(&error, error.hint()))?;
    output.write(|out| picture.write_runs(&mut replays, title, out))
}
