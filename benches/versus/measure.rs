//! Timing whole processes.
//!
//! A child's peak memory is at least its parent's, so nothing here holds a large output.

use std::io::{BufRead, BufReader, Read};
use std::process::{ChildStdout, Command, ExitStatus, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub struct Cost {
    pub seconds: f64,
    pub peak_bytes: f64,
}

/// Each command's median. Taking turns spreads a busy moment of the machine over all of them.
pub fn in_turns<const N: usize>(mut commands: [Command; N], rounds: usize) -> Result<[Cost; N]> {
    let mut costs = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (command, costs) in commands.iter_mut().zip(&mut costs) {
            costs.push(cost(command)?);
        }
    }
    Ok(costs.map(|mut costs| {
        costs.sort_by(|one: &Cost, other| one.seconds.total_cmp(&other.seconds));
        costs.swap_remove(rounds / 2)
    }))
}

fn cost(command: &mut Command) -> Result<Cost> {
    let began = Instant::now();
    let used = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    let seconds = began.elapsed().as_secs_f64();
    ensure!(has_answered(used.status), "{command:?}: {}", used.status);
    Ok(Cost { seconds, peak_bytes: used.rusage.maxrss as f64 })
}

/// A wall follower may answer that it is going round in circles.
fn has_answered(status: ExitStatus) -> bool {
    matches!(status.code(), Some(0 | 1))
}

/// The `*`s in a search's report, which are as many as the steps of its route.
pub fn droppings(command: Command) -> Result<usize> {
    reading(command, |output| {
        let in_line = |line: Vec<u8>| line.into_iter().filter(|&byte| byte == b'*').count();
        output.split(b'\n').map(|line| Ok(in_line(line?))).sum()
    })
}

/// The last number of the headline.
pub fn route_cost(command: Command) -> Result<usize> {
    reading(command, |output| {
        let headline = output.lines().next().context("no headline")??;
        let (_, cost) = headline.split_once("cost of ").context("no cost")?;
        Ok(cost.trim_end_matches('.').parse()?)
    })
}

/// From the opening of the JSON, which comes before its long route.
pub fn steps(mut command: Command) -> Result<f64> {
    command.arg("--json");
    reading(command, |output| {
        let mut opening = String::new();
        output.take(4096).read_to_string(&mut opening)?;
        let field = opening.split(',').find_map(|field| field.strip_prefix("\"steps\":"));
        Ok(field.context("no steps")?.parse()?)
    })
}

fn reading<T>(
    mut command: Command,
    read: impl FnOnce(&mut BufReader<ChildStdout>) -> Result<T>,
) -> Result<T> {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut output = BufReader::new(child.stdout.take().context("no stdout")?);
    let result = read(&mut output);
    // The rest is read too, so that the child does not fail on a closed pipe.
    std::io::copy(&mut output, &mut std::io::sink())?;
    ensure!(has_answered(child.wait()?), "{command:?} failed");
    result
}
