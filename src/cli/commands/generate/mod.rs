//! `maze-runner generate`

mod for_lab;
mod plan;
mod set;
mod written;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::cli::error::UserError;
use crate::cli::output::{self, Inputs, Output};
use crate::cli::status::Status;
use crate::cli::{console, lab_option};
use crate::formats::Format;
use crate::generate::{Algorithm, Random, Request, RequestError};
use crate::grid::Size;
use crate::strategies::StrategyName;
use crate::view::picture::Still;
use plan::{Kind, Plan, USUAL_SIDE};
use set::MazeSet;

const EXAMPLES: &str = "Examples:
  maze-runner generate --size 21                            one maze for the rat lab
  maze-runner generate --to rooms --size 30x20 -o m.svg     one to print, and solve with a pencil
  maze-runner generate --count 30 --dir set --pictures svg  a class's set, with answer keys";

/// Make new mazes that the lab's own rule can finish, with answer keys
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The grid, walls included: N or ROWSxCOLUMNS, from 3. With --to rooms, the rooms [default: 15]
    #[arg(long, value_parser = parse_size)]
    size: Option<Size>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "rat")]
    to: Format,

    /// Write mazes as this lab does, and keep its promises: rat, mouse or a lab file
    #[arg(long, value_name = "LAB", conflicts_with_all = ["to", "solvable_by"])]
    lab: Option<PathBuf>,

    /// Make mazes that have no route
    #[arg(long, conflicts_with = "solvable_by")]
    unsolvable: bool,

    /// The texture
    #[arg(long, value_name = "NAME", default_value = "backtracker")]
    algorithm: Algorithm,

    /// Open this share of the inner walls that could be opened [default: 0, or a few for a lab file]
    #[arg(long, value_name = "PERCENT", value_parser = parse_percentage)]
    loops: Option<f64>,

    /// The strategy that is sure to finish [default: strict-rat for rat, right-wall for mouse, else bfs]
    #[arg(long, value_name = "STRATEGY", ignore_case = true)]
    solvable_by: Option<StrategyName>,

    /// The same options and seed always give the same maze [default: a random one, told in a note]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write the maze to this new file: a picture if it ends in .svg or .png, else text
    #[arg(short, long, value_name = "FILE", conflicts_with = "dir")]
    output: Option<PathBuf>,

    /// How many different mazes to put in the folder [default: 1]
    #[arg(long, value_name = "K", requires = "dir")]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=1_000_000))]
    count: Option<usize>,

    /// Write maze01.txt and so on there, each with its expected report, maze01.out
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,

    /// With --dir: also draw each maze, unsolved and solved
    #[arg(long, value_name = "KIND", requires = "dir")]
    pictures: Option<Still>,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let plan = Plan { kind: self.kind()?, is_unsolvable: self.unsolvable };
        let seed = match self.seed {
            Some(seed) => seed,
            None => getrandom::u32().ok().context("can't draw a random seed; give --seed")?.into(),
        };
        match &self.dir {
            Some(folder) => {
                let count = self.count.unwrap_or(1);
                MazeSet { plan: &plan, count, folder, pictures: self.pictures }.write(seed)?;
            }
            None => write_one(&plan, seed, output::file_named(self.output.as_deref()))?,
        }
        if self.seed.is_none() {
            console::note(format!("--seed {seed} makes this again"));
        }
        Ok(Status::Yes)
    }

    fn kind(&self) -> Result<Kind> {
        let Some(option) = &self.lab else { return self.request(self.to).map(Kind::Format) };
        let lab = lab_option::read(option, &mut Inputs::default())?;
        match lab.format {
            Some(format) => self.request(format).map(Kind::Format),
            None if self.unsolvable && lab.no_route.is_none() => bail!(UserError::new(
                "the lab file has no words for a maze without a route",
                "add `no_route` to its [answer], or leave out --unsolvable",
            )),
            None => Ok(for_lab::kind(lab, self.size, self.algorithm, self.loops)?),
        }
    }

    fn request(&self, format: Format) -> Result<Request> {
        let request = Request {
            size: self.size.unwrap_or(Size::square(USUAL_SIDE)),
            format,
            algorithm: self.algorithm,
            loops: self.loops.unwrap_or(0.0),
            solvable_by: self.solvable_by.or(format.lab_rule()).unwrap_or(StrategyName::Bfs),
        };
        let Err(error) = request.check() else { return Ok(request) };
        let hint = match error {
            RequestError::TooSmall(_) => "give a --size of 3 or more",
            RequestError::TooFewRooms(_) => "give a --size of 1x2 or more",
            RequestError::TooLarge(_) => "give a smaller --size",
            RequestError::NotSquare(_) => {
                "give --size one number, or choose --to mouse or --to text"
            }
        };
        bail!(UserError::new(error, hint))
    }
}

fn write_one(plan: &Plan, seed: u64, path: Option<&Path>) -> Result<()> {
    let still = output::still_named_by(path)?;
    let output = path.map(|path| Output::new(path, &Inputs::default())).transpose()?;
    if let Some(path) = output.as_ref().and_then(Output::file_to_be_lost) {
        bail!(set::already_exists(path));
    }
    let maze = plan.generate(&mut Random::from_seed(seed))?;
    output::write_to(output.as_ref(), |out| match still {
        Some(still) => still.write_unsolved(&maze, &format!("A {} maze", plan.size()), out),
        None => plan.write(&maze, out),
    })
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |digits: &str| match digits.parse::<usize>() {
        // It is past the limits, which have a message of their own.
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Ok(usize::MAX),
        parsed => parsed.map_err(|_| "give one number, such as 15, or ROWSxCOLUMNS, such as 15x31"),
    };
    Ok(Size { rows: side(rows)?, columns: side(columns)? })
}

fn parse_percentage(text: &str) -> Result<f64, &'static str> {
    let percentage = text.strip_suffix('%').unwrap_or(text).parse().ok();
    percentage.filter(|share| (0.0..=100.0).contains(share)).ok_or("give a number from 0 to 100")
}
