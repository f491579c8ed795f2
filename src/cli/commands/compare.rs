//! `maze-runner compare`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use super::run_options::{self, Tuning};
use crate::cli::console::{self, Status};
use crate::cli::file_errors::Retry;
use crate::cli::input;
use crate::cli::json::RunJson;
use crate::cli::output::{self, Inputs, Output};
use crate::cli::source::MazeSource;
use crate::formats::{MazeFile, Overrides};
use crate::strategies::{self, StrategyName};
use crate::support::json::write_json_line;
use crate::support::{text, unique};
use crate::view::colour::{BAD, ColourMode, GOOD};
use crate::view::picture::PictureOptions;
use crate::walk::{Keep, Outcome, RunSummary};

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

    #[command(flatten)]
    tuning: Tuning,

    /// Print a JSON array in place of the table
    #[arg(long)]
    json: bool,

    /// Draw a race there if it ends in .svg, .png or .gif; else write the table there
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    drawing: PictureOptions,

    #[command(flatten)]
    overrides: Overrides,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let source = MazeSource::find(&self.file);
        let file = input::read(&source, &self.overrides, &Retry::AsTyped)?;
        let path = output::file_named(self.output.as_deref());
        let picture = output::picture_named_by(path)?;
        let mut output =
            path.map(|path| Output::new(path, &Inputs::of_maze(&source))).transpose()?;
        let panels = if picture.is_some() { self.panels(&file) } else { Vec::new() };

        self.tuning.check(&self.rows())?;
        run_options::check_drawing(self.drawing, picture, &panels, false)?;

        // The table measures each run against a search that finds a cheapest route.
        let best_search =
            if file.maze.costs().is_some() { StrategyName::Dijkstra } else { StrategyName::Bfs };
        let (mut rows, mut drawn, mut best) = (Vec::new(), Vec::new(), None);
        for name in self.rows() {
            let keep = if panels.contains(&name) { Keep::StepsAndVisits } else { Keep::Nothing };
            let run = strategies::run(&file.maze, self.tuning.config(name), keep)?;
            rows.push(RunJson::of(&source, &file, &run, None));
            best = best.or((name == best_search).then_some(run.summary));
            drawn.extend(panels.contains(&name).then_some(run));
        }
        // A picture takes the file, and the table then goes to stdout.
        if let Some(picture) = picture
            && let Some(output) = output.take()
        {
            let names = text::list(&panels);
            let title = format!("{}, by {names}", source.name());
            drawn.sort_by_key(|run| panels.iter().position(|&name| name == run.config.name));
            run_options::draw(picture, &file.maze, &drawn, self.drawing, &title, &output)?;
            if self.strategy.is_empty() {
                let advice = "to draw others, list them, as in `-s rat,dijkstra`";
                console::note(format!("the picture shows only {names}; {advice}"));
            }
        }

        let best = best.map_or_else(|| strategies::solve(&file.maze, best_search), Ok)?;
        output::write_to(output.as_ref(), |out: &mut dyn Write| match self.json {
            true => write_json_line(&rows, out),
            false => write_table(&rows, &best, output::colours_for(output.as_ref()), out),
        })?;
        if !best.has_reached_a_goal() {
            input::note_the_wall(&file);
        }
        Ok(Status::yes_if(best.has_reached_a_goal()))
    }

    /// The strategies that were asked for, without repeats, or else all of them.
    fn rows(&self) -> Vec<StrategyName> {
        let all = StrategyName::value_variants();
        if self.strategy.is_empty() { all.to_vec() } else { unique(self.strategy.clone()) }
    }

    /// The strategies that a picture shows.
    fn panels(&self, file: &MazeFile) -> Vec<StrategyName> {
        use StrategyName::{Astar, Bfs, Dfs, Dijkstra, Greedy};
        if !self.strategy.is_empty() {
            return self.rows();
        }
        // Without costs, Dijkstra's search is breadth-first search.
        let dijkstra = file.maze.costs().map(|_| Dijkstra);
        let panels =
            [file.format.lab_rule(), Some(Dfs), Some(Bfs), Some(Greedy), dijkstra, Some(Astar)];
        panels.into_iter().flatten().collect()
    }
}

/// The last column measures each run against `best`: by cost if the maze has costs, else by steps.
fn write_table(
    rows: &[RunJson],
    best: &RunSummary,
    colours: ColourMode,
    out: &mut dyn Write,
) -> io::Result<()> {
    let last_columns = if best.cost.is_some() { "     cost  × cheapest" } else { "× shortest" };
    writeln!(out, "strategy    outcome          steps    visited  {last_columns}")?;
    for &RunJson { strategy, outcome, steps, visited, cost, .. } in rows {
        let has_arrived = outcome == Outcome::Reached;
        let multiple = match best.cost.unwrap_or(best.steps as u64) {
            _ if !has_arrived => "-".to_owned(),
            0 => "1.00".to_owned(),
            least => format!("{:.2}", cost.unwrap_or(steps as u64) as f64 / least as f64),
        };
        let cost = cost.map(|cost| format!("{cost:9}  ")).unwrap_or_default();
        let style = colours.style(if has_arrived { GOOD } else { BAD });
        write!(out, "{strategy:10}  {style}{outcome:11}{style:#}  ")?;
        writeln!(out, "{steps:9}  {visited:9}  {cost}{multiple:>10}")?;
    }
    Ok(())
}
