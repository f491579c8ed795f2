//! The mazes that programs are run on.

use std::sync::Arc;

use anyhow::Result;

use super::case::Case;
use crate::formats::{self, Overrides};
use crate::generate::{Algorithm, Random, Request};
use crate::lab::Lab;

/// The probes, the lab's own mazes, then mazes generated from the seed.
pub fn standard_suite(lab: &Arc<Lab>, seed: u64) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for sample in lab.probes.iter().chain(lab.samples) {
        let file = formats::read(&mut sample.text.as_bytes(), &Overrides::default())?;
        cases.push(Case::new(sample.name.to_owned(), lab, file.maze)?);
    }
    let mut random = Random::from_seed(seed);
    let algorithms =
        [Algorithm::Kruskal, Algorithm::Wilson, Algorithm::Backtracker].into_iter().cycle();
    for (index, (plan, algorithm)) in lab.generated.iter().zip(algorithms).enumerate() {
        let request = Request {
            size: plan.size,
            format: lab.format,
            algorithm,
            loops: if index % 2 == 0 { 0.0 } else { 25.0 },
            solvable_by: lab.rule,
        };
        let maze = loop {
            let maze = request.generate(&mut random)?;
            if plan.start_column.is_none_or(|column| column == maze.start().position.column) {
                break maze;
            }
        };
        cases.push(Case::new(format!("generated{:02}.txt", index + 1), lab, maze)?);
    }
    Ok(cases)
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
