//! `grade`'s options for the lab and its mazes.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::mazes;
use crate::cli::output::Inputs;
use crate::cli::wildcards;
use crate::grade::{self, Case};
use crate::lab::{Lab, LabName};

#[derive(clap::Args)]
pub struct SuiteArgs {
    /// Whose rule is right
    #[arg(long, default_value = "rat")]
    lab: LabName,

    /// Your own maze, or a folder's *.txt, in place of the suite. May repeat
    #[arg(long, value_name = "PATH")]
    mazes: Vec<PathBuf>,

    /// Changes the suite's generated mazes, so that they can be kept from students
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl SuiteArgs {
    pub fn lab(&self) -> Arc<Lab> {
        Arc::new(self.lab.lab())
    }

    /// Adds the files that it reads to `inputs`.
    pub fn cases(&self, lab: &Arc<Lab>, inputs: &mut Inputs) -> Result<Vec<Case>> {
        match &self.mazes[..] {
            [] => grade::standard_suite(lab, self.seed),
            paths => mazes::read(lab, &wildcards::expand(paths), inputs),
        }
    }
}
