//! The release binary beside a program on the `pathfinding` crate, each as a whole process that
//! reads a rat maze, solves it and prints it marked. `docs/speed.md` has the figures.
//!
//! `cargo bench` runs it all; `cargo bench -- quick` leaves out the 10001×10001 mazes.

mod mazes;
mod measure;
mod rival;

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use mazes::Kind;
use measure::{Cost, in_turns};

const BINARY: &str = env!("CARGO_BIN_EXE_maze-runner");
const SIDE: usize = 3163;
const LARGE_SIDE: usize = 10_001;
const ROUNDS: usize = 7;
const STRATEGIES: [&str; 4] = ["bfs", "astar", "rat", "right-wall"];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [mode, strategy, file] if mode == "rival" => rival::main(strategy, file),
        // `cargo test --all-targets` starts a benchmark without this flag.
        _ if !arguments.iter().any(|word| word == "--bench") => Ok(()),
        _ => {
            let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
            versus_pathfinding(folder.path())?;
            let is_quick = arguments.iter().any(|word| word == "quick");
            alone(folder.path(), if is_quick { &[SIDE] } else { &[SIDE, LARGE_SIDE] })?;
            versus_cat()
        }
    }
}

fn ours(strategy: &str, file: &Path) -> Command {
    let mut command = Command::new(BINARY);
    command.arg(file).args(["--strategy", strategy]);
    command
}

fn theirs(strategy: &str, file: &Path) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["rival", strategy]).arg(file);
    Ok(command)
}

fn versus_pathfinding(folder: &Path) -> Result<()> {
    println!("{SIDE}×{SIDE}, median of {ROUNDS} runs in turns\n");
    println!(
        "| strategy | maze | steps | ours | `pathfinding` | ratio | our memory | its memory |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for strategy in ["bfs", "astar"] {
        let mut product = 1.0;
        for kind in Kind::ALL {
            let file = kind.file(SIDE, folder)?;
            let steps = measure::droppings(ours(strategy, &file))?;
            let rival_steps = measure::droppings(theirs(strategy, &file)?)?;
            ensure!(steps == rival_steps, "{strategy} on {kind}: {steps} steps, not {rival_steps}");

            let [us, them] = in_turns([ours(strategy, &file), theirs(strategy, &file)?], ROUNDS)?;
            let ratio = them.seconds / us.seconds;
            product *= ratio;
            let times = format!("{:.0} ms | {:.0} ms", us.seconds * 1e3, them.seconds * 1e3);
            let memory = format!("{:.0} MB | {:.0} MB", us.peak_bytes / 1e6, them.peak_bytes / 1e6);
            println!("| `{strategy}` | {kind} | {steps} | {times} | {ratio:.1}× | {memory} |");
        }
        println!("| `{strategy}` | geometric mean | | | | **{:.1}×** | | |", f64::cbrt(product));
    }
    Ok(())
}

fn alone(folder: &Path, sides: &[usize]) -> Result<()> {
    println!("\nMedian of 3 runs; memory is the peak beyond a fixed 4 MB\n");
    println!("| strategy | maze | side | ns a cell | bytes a cell | million steps a second |");
    println!("|---|---|---|---|---|---|");
    for strategy in STRATEGIES {
        for kind in Kind::ALL {
            for &side in sides {
                let file = kind.file(side, folder)?;
                let [Cost { seconds, peak_bytes }] = in_turns([ours(strategy, &file)], 3)?;
                let cells = (side * side) as f64;
                let each =
                    format!("{:.1} | {:.2}", seconds * 1e9 / cells, (peak_bytes - 4e6) / cells);
                let pace = match strategy {
                    "bfs" | "astar" => String::new(),
                    _ => format!("{:.1}", measure::steps(ours(strategy, &file))? / seconds / 1e6),
                };
                println!("| `{strategy}` | {kind} | {side} | {each} | {pace} |");
            }
        }
    }
    Ok(())
}

fn versus_cat() -> Result<()> {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("mazes/maze2.txt");
    let mut cat = Command::new("cat");
    cat.arg(&sample);
    let [us, cat] = in_turns([ours("rat", &sample), cat], 501)?;
    let [us, cat] = [us, cat].map(|cost| cost.seconds * 1e3);
    println!(
        "\nmaze2.txt, median of 501 runs in turns: {us:.2} ms, `cat` {cat:.2} ms, {:.2}×",
        us / cat
    );
    Ok(())
}
