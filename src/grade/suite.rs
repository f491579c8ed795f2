//! The mazes that programs are run on.

use std::sync::Arc;

use anyhow::Result;

use super::case::Case;
use super::lab_file_suite;
use crate::formats::{self, Format, Overrides};
use crate::generate::{Algorithm, Random, Request};
use crate::grid::Maze;
use crate::lab::Lab;

/// A maze is generated again until it starts in the wanted column. About one in fifteen does.
const MOST_TRIES: usize = 10_000;

/// The probes, the lab's own mazes, then mazes generated from the seed.
pub fn standard_suite(lab: &Arc<Lab>, seed: u64) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for sample in lab.probes.iter().chain(lab.samples) {
        let file = formats::read(&mut sample.text.as_bytes(), &Overrides::default())?;
        cases.push(Case::new(sample.name.to_owned(), lab, file.maze)?);
    }
    let generated = match lab.format {
        Some(format) => planned_mazes(lab, format, seed)?,
        None => lab_file_suite::mazes(lab, seed)?,
    };
    for (maze, number) in generated.into_iter().zip(1..) {
        cases.push(Case::new(format!("generated{number:02}.txt"), lab, maze)?);
    }
    Ok(cases)
}

fn planned_mazes(lab: &Lab, format: Format, seed: u64) -> Result<Vec<Maze>> {
    let mut random = Random::from_seed(seed);
    let mut mazes = Vec::new();
    for (index, plan) in lab.generated.iter().enumerate() {
        let request = Request {
            size: plan.size,
            format,
            algorithm: [Algorithm::Kruskal, Algorithm::Wilson, Algorithm::Backtracker][index % 3],
            loops: if index % 2 == 0 { 0.0 } else { 25.0 },
            solvable_by: lab.rule.strategy().name,
        };
        let mut maze = request.generate(&mut random)?;
        for _ in 0..MOST_TRIES {
            if plan.start_column.is_none_or(|column| column == maze.start().position.column) {
                break;
            }
            maze = request.generate(&mut random)?;
        }
        mazes.push(maze);
    }
    Ok(mazes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::LabName;

    #[test]
    fn whatever_the_seed_size_and_start_vary_separately() {
        for seed in 0..40 {
            let suite = standard_suite(&Arc::new(LabName::Rat.lab()), seed).unwrap();
            let samples: Vec<&Case> = suite.iter().filter(|case| case.is_sample()).collect();
            assert_eq!(samples.len(), 3);
            for sample in samples {
                let has_its_size = |case: &Case| case.maze.size() == sample.maze.size();
                let has_its_start = |case: &Case| case.start().column == sample.start().column;
                assert!(suite.iter().any(|case| has_its_size(case) && !has_its_start(case)));
                assert!(suite.iter().any(|case| has_its_start(case) && !has_its_size(case)));
            }
        }
    }
}
