//! The table that `compare` prints.

use std::io::{self, Write};

use crate::cli::json::RunJson;
use crate::view::colour::{BAD, ColourMode, GOOD};
use crate::walk::{Outcome, RunSummary};

/// The last column measures each run against `best`: by cost if the maze has costs, else by steps.
pub fn write(
    runs: &[RunJson],
    best: &RunSummary,
    colours: ColourMode,
    out: &mut dyn Write,
) -> io::Result<()> {
    let last_columns = if best.cost.is_some() { "     cost  × cheapest" } else { "× shortest" };
    writeln!(out, "strategy    outcome          steps    visited  {last_columns}")?;
    for &RunJson { strategy, outcome, steps, visited, cost, .. } in runs {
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
