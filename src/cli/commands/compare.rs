//! `maze-runner compare`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use crate::cli::console;
use crate::cli::input;
use crate::cli::json::RunJson;
use crate::cli::retry::Retry;
use crate::cli::source::Source;
use crate::cli::status::Status;
use crate::formats::Overrides;
use crate::strategies;
use crate::strategies::StrategyName;
use crate::support::json::write_json_line;
use crate::view::colour::{BAD, GOOD};
use crate::walk::Outcome;

const EXAMPLES: &str = "Examples:
  maze-runner compare maze2.txt         a row for each strategy
  maze-runner compare maze2.txt --json  the same, for a script";

/// Run every strategy on one maze, and print a table
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The maze's file, or `-` for standard input
    file: PathBuf,

    /// Print a JSON array in place of the table
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    overrides: Overrides,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let source = Source::find(&self.file);
        let file = input::read(&source, &self.overrides, &Retry::AsTyped)?;
        let mut runs = Vec::new();
        for &strategy in StrategyName::value_variants() {
            runs.push(RunJson::of(
                &source,
                &file,
                strategy,
                &strategies::solve(&file.maze, strategy)?,
            ));
        }
        let arrivals = runs.iter().filter(|run| run.outcome == Outcome::Reached);
        let shortest = arrivals.map(|run| run.steps).min();
        console::print(|out| {
            if self.json { write_json_line(&runs, out) } else { write_table(&runs, shortest, out) }
        })?;
        if shortest.is_none() {
            input::note_the_wall(&file);
        }
        Ok(Status::yes_if(shortest.is_some()))
    }
}

fn write_table(runs: &[RunJson], shortest: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "{:10}  {:11}  {:>9}  {:>9}  × shortest",
        "strategy", "outcome", "steps", "visited"
    )?;
    for RunJson { strategy, outcome, steps, visited, .. } in runs {
        let has_arrived = *outcome == Outcome::Reached;
        let multiple = match shortest.filter(|_| has_arrived) {
            Some(0) => "1.00".to_owned(),
            Some(shortest) => format!("{:.2}", *steps as f64 / shortest as f64),
            None => "-".to_owned(),
        };
        let style = console::colours().style(if has_arrived { GOOD } else { BAD });
        writeln!(
            out,
            "{strategy:10}  {style}{outcome:11}{style:#}  {steps:9}  {visited:9}  {multiple:>10}"
        )?;
    }
    Ok(())
}
