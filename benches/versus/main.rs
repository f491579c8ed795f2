//! The release binary beside a program on the `pathfinding` crate, each as a whole process that
//! reads a maze, solves it and prints it marked. `docs/speed.md` has the figures.
//!
//! `cargo bench` runs it all; `cargo bench -- quick` leaves out the 10001×10001 mazes.

mod mazes;
mod measure;
mod rival;

use std::fmt;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use mazes::{Form, Kind};
use measure::{Cost, in_turns};

const BINARY: &str = env!("CARGO_BIN_EXE_maze-runner");
const SIDE: usize = 3163;
const LARGE_SIDE: usize = 10_001;
const ROUNDS: usize = 7;

const SEARCHES: [Job; 5] = [
    Job { strategy: "bfs", form: Form::Rat },
    Job { strategy: "astar", form: Form::Rat },
    Job { strategy: "dfs", form: Form::Rat },
    Job { strategy: "dijkstra", form: Form::Costs },
    Job { strategy: "astar", form: Form::Costs },
];
const WALKERS: [Job; 2] =
    [Job { strategy: "rat", form: Form::Rat }, Job { strategy: "right-wall", form: Form::Rat }];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [mode, strategy, file] if mode == "rival" => rival::main(strategy, file),
        // `cargo test --all-targets` starts a benchmark without this flag.
        _ if !arguments.iter().any(|word| word == "--bench") => Ok(()),
        _ => {
            let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
            versus_pathfinding(folder.path())?;
            text_versus_rat(folder.path())?;
            let is_quick = arguments.iter().any(|word| word == "quick");
            alone(folder.path(), if is_quick { &[SIDE] } else { &[SIDE, LARGE_SIDE] })?;
            versus_cat()
        }
    }
}

/// A strategy, on mazes that are written one way.
#[derive(Clone, Copy, PartialEq)]
struct Job {
    strategy: &'static str,
    form: Form,
}

impl Job {
    fn ours(self, file: &Path) -> Command {
        let mut command = Command::new(BINARY);
        command.arg(file).args(["--strategy", self.strategy]);
        if self.form == Form::Costs {
            command.args(["--cost", "digits"]);
        }
        command
    }

    fn theirs(self, file: &Path) -> Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["rival", self.strategy]).arg(file);
        Ok(command)
    }

    /// The route's cost if the maze has costs, else its steps. Both programs have to find the same.
    fn agreed_length(self, file: &Path) -> Result<usize> {
        let length =
            if self.form == Form::Costs { measure::route_cost } else { measure::droppings };
        let (ours, theirs) = (length(self.ours(file))?, length(self.theirs(file)?)?);
        ensure!(ours == theirs, "{self} on {}: {ours}, not {theirs}", file.display());
        Ok(ours)
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let costs = if self.form == Form::Costs { " with costs" } else { "" };
        write!(f, "`{}`{costs}", self.strategy)
    }
}

fn versus_pathfinding(folder: &Path) -> Result<()> {
    println!("{SIDE}×{SIDE}, median of {ROUNDS} runs in turns\n");
    println!(
        "| strategy | maze | length | ours | `pathfinding` | ratio | our memory | its memory |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for job in SEARCHES {
        let mut product = 1.0;
        for kind in Kind::ALL {
            let file = kind.file(job.form, SIDE, folder)?;
            let length = job.agreed_length(&file)?;
            let [us, them] = in_turns([job.ours(&file), job.theirs(&file)?], ROUNDS)?;
            let ratio = them.seconds / us.seconds;
            product *= ratio;
            let times = format!("{:.0} ms | {:.0} ms", us.seconds * 1e3, them.seconds * 1e3);
            let memory = format!("{:.0} MB | {:.0} MB", us.peak_bytes / 1e6, them.peak_bytes / 1e6);
            println!("| {job} | {kind} | {length} | {times} | {ratio:.1}× | {memory} |");
        }
        println!("| {job} | geometric mean | | | | **{:.1}×** | | |", f64::cbrt(product));
    }
    Ok(())
}

fn text_versus_rat(folder: &Path) -> Result<()> {
    println!("\n`bfs` on the same maze in two formats, median of {ROUNDS} runs in turns\n");
    println!("| maze | as `text` | as `rat` | ratio |");
    println!("|---|---|---|---|");
    for kind in Kind::ALL {
        let bfs = |form| Ok(Job { strategy: "bfs", form }.ours(&kind.file(form, SIDE, folder)?));
        let [text, rat]: [Result<Command>; 2] = [Form::Text, Form::Rat].map(bfs);
        let [text, rat] = in_turns([text?, rat?], ROUNDS)?.map(|cost| cost.seconds * 1e3);
        println!("| {kind} | {text:.0} ms | {rat:.0} ms | {:.1}× |", text / rat);
    }
    Ok(())
}

fn alone(folder: &Path, sides: &[usize]) -> Result<()> {
    println!("\nMedian of 3 runs; memory is the peak beyond a fixed 4 MB\n");
    println!("| strategy | maze | side | ns a cell | bytes a cell | million steps a second |");
    println!("|---|---|---|---|---|---|");
    for job in SEARCHES.into_iter().chain(WALKERS) {
        for kind in Kind::ALL {
            for &side in sides {
                let file = kind.file(job.form, side, folder)?;
                let [Cost { seconds, peak_bytes }] = in_turns([job.ours(&file)], 3)?;
                let cells = (side * side) as f64;
                let each =
                    format!("{:.1} | {:.2}", seconds * 1e9 / cells, (peak_bytes - 4e6) / cells);
                let pace = match WALKERS.contains(&job) {
                    true => format!("{:.1}", measure::steps(job.ours(&file))? / seconds / 1e6),
                    false => String::new(),
                };
                println!("| {job} | {kind} | {side} | {each} | {pace} |");
            }
        }
    }
    Ok(())
}

fn versus_cat() -> Result<()> {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("mazes/maze2.txt");
    let mut cat = Command::new("cat");
    cat.arg(&sample);
    let [us, cat] = in_turns([Job { strategy: "rat", form: Form::Rat }.ours(&sample), cat], 501)?;
    let [us, cat] = [us, cat].map(|cost| cost.seconds * 1e3);
    println!(
        "\nmaze2.txt, median of 501 runs in turns: {us:.2} ms, `cat` {cat:.2} ms, {:.2}×",
        us / cat
    );
    Ok(())
}
