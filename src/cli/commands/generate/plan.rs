//! The kind of maze to make: one in a format of ours, or one for a lab file.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::cli::error::UserError;
use crate::formats;
use crate::generate::{self, EndsTouch, LabRequest, Random, Request, Texture};
use crate::grid::{Maze, Size};
use crate::lab::Lab;
use crate::strategies::StrategyName;

pub const USUAL_SIDE: usize = 15;

pub struct Plan {
    pub kind: Kind,
    pub is_unsolvable: bool,
}

pub enum Kind {
    Format(Request),
    LabFile { lab: Arc<Lab>, size: Size, texture: Texture },
}

impl Plan {
    pub fn size(&self) -> Size {
        match self.kind {
            Kind::Format(Request { size, .. }) | Kind::LabFile { size, .. } => size,
        }
    }

    pub fn generate(&self, random: &mut Random) -> Result<Maze> {
        let maze = match &self.kind {
            Kind::Format(request) => request.generate(random)?,
            &Kind::LabFile { ref lab, size, texture } => {
                LabRequest { lab, size, texture }.generate(random)?
            }
        };
        if !self.is_unsolvable {
            return Ok(maze);
        }
        match generate::cut(&maze, random) {
            Err(error) if error.is::<EndsTouch>() => {
                bail!(UserError::new(error, "give a larger --size"))
            }
            result => result,
        }
    }

    /// A rule that a lab teaches, but that may not finish these mazes.
    pub fn rule_in_doubt(&self) -> Option<StrategyName> {
        match &self.kind {
            Kind::Format(request) if !self.is_unsolvable => {
                request.format.lab_rule().filter(|&rule| rule != request.solvable_by)
            }
            _ => None,
        }
    }

    pub fn write(&self, maze: &Maze, out: &mut dyn Write) -> std::io::Result<()> {
        match &self.kind {
            Kind::Format(request) => formats::write(maze, request.format, out),
            Kind::LabFile { lab, .. } => out.write_all(lab.maze.write(maze).as_bytes()),
        }
    }
}
