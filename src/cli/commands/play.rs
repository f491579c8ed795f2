//! `maze-runner play`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::cli::console::{self, Status, UserError};
use crate::cli::file_errors::Retry;
use crate::cli::input;
use crate::cli::source::MazeSource;
use crate::formats::Overrides;
use crate::strategies::{self, Run, StrategyName};
use crate::support::text::count;
use crate::view::replay::{Replay, Scene};
use crate::view::watch::{self, play::Game};
use crate::walk::{Keep, Outcome};

const EXAMPLES: &str = "Examples:
  maze-runner play maze2.txt                      find the way yourself
  maze-runner play maze1.txt -s rat               a quiz on the rat's rule
  maze-runner play mouse-small.txt -s right-wall  a quiz on the mouse's rule";

/// Walk a maze with the arrow keys, or take a quiz on a lab's rule
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The maze's file, or `-` for standard input
    file: PathBuf,

    /// Make it a quiz on this rule: strict-rat, rat, right-wall or left-wall
    #[arg(short, long, value_name = "RULE", ignore_case = true, hide_possible_values = true)]
    strategy: Option<StrategyName>,

    #[command(flatten)]
    overrides: Overrides,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        if let Some(search) = self.strategy.filter(|name| name.is_search()) {
            bail!(UserError::new(
                format!("{search} is a search, which makes no moves for a quiz to ask about"),
                "choose -s rat, strict-rat, right-wall or left-wall, or see the search with --watch",
            ));
        }
        let maze =
            input::read(&MazeSource::find(&self.file), &self.overrides, &Retry::AsTyped)?.maze;
        if !io::stdout().is_terminal() {
            let cause = "`play` needs a terminal, and standard output is none";
            bail!(UserError::new(cause, "run it in a terminal window, without `>` or `|`"));
        }
        let rule =
            self.strategy.map(|name| strategies::run(&maze, name, Keep::Reasons)).transpose()?;
        let replay = rule.as_ref().map(|run| Replay::explained(&maze, run)).transpose()?;
        let mut game = Game::new(Scene::new(&maze, 0)?, replay, console::colours());
        watch::run(&mut game).context("can't show the maze")?;

        let mut lines = vec![describe_walk(&game, rule.as_ref())];
        lines.push(match strategies::shortest(&maze)? {
            Some(steps) => format!("The shortest route has {}.", count(steps, "step")),
            None => "There is no way to the goal.".to_owned(),
        });
        if maze.costs().is_some() && game.has_arrived() {
            let cheapest = strategies::solve(&maze, StrategyName::Dijkstra)?.cost.unwrap_or(0);
            let cost = game.scene.counts.cost;
            lines.push(format!("Your steps cost {cost}. The cheapest route costs {cheapest}."));
        }
        console::print(|out| writeln!(out, "{}", lines.join("\n")))?;
        Ok(Status::yes_if(game.has_arrived()))
    }
}

fn describe_walk(game: &Game, rule: Option<&Run>) -> String {
    let mut steps = count(game.scene.counts.steps, "step");
    if rule.is_some() {
        steps += &format!(", with {}", count(game.wrong_keys, "wrong key"));
    }
    let ending = match rule.filter(|_| game.is_over()).map(|run| run.summary.outcome) {
        _ if game.has_arrived() => return format!("You reached the goal in {steps}."),
        None | Some(Outcome::Reached) => return format!("You stopped after {steps}."),
        Some(Outcome::Stuck) => "Here the rule is stuck",
        Some(Outcome::Looping) => "From here the rule goes round in circles",
        Some(Outcome::Unreachable) => "The rule has now tried every cell that it can reach",
    };
    format!("You followed the rule for {steps}. {ending}.")
}
