//! A run that can be wound to any step. No step is stored: winding back runs it again.

use super::scene::Scene;
use crate::grid::Maze;
use crate::runner::Run;
use crate::strategies::StrategyConfig;
use crate::support::memory::OutOfMemory;
use crate::walk::{RunSummary, Step};

pub struct Replay<'a> {
    pub scene: Scene<'a>,
    /// The steps of the whole run, a search's visits among them.
    pub length: usize,
    pub summary: RunSummary,
    /// How many steps the scene shows.
    pub shown: usize,
    pub last_step: Option<Step>,
    rule: StrategyConfig,
    run: Run,
}

impl<'a> Replay<'a> {
    pub fn new(maze: &'a Maze, rule: StrategyConfig) -> Result<Self, OutOfMemory> {
        let mut rehearsal = Run::new(maze, rule)?;
        let length = rehearsal.by_ref().count();
        let summary = rehearsal.finish()?;
        drop(rehearsal);
        let (scene, run) = (Scene::new(maze)?, Run::new(maze, rule)?);
        Ok(Replay { scene, length, summary, shown: 0, last_step: None, rule, run })
    }

    pub fn is_at_end(&self) -> bool {
        self.shown == self.length
    }

    /// Shows one more step, if there is one.
    pub fn advance(&mut self) -> Option<Step> {
        let step = self.run.next()?;
        self.scene.show(step);
        self.shown += 1;
        self.last_step = Some(step);
        Some(step)
    }

    pub fn wind_to(&mut self, steps: usize) -> Result<(), OutOfMemory> {
        if steps < self.shown {
            self.scene = Scene::new(self.scene.maze)?;
            self.run = Run::new(self.scene.maze, self.rule)?;
            (self.shown, self.last_step) = (0, None);
        }
        while self.shown < steps.min(self.length) {
            // The rehearsal had this step, so only a refused allocation can take it away.
            self.advance().ok_or(OutOfMemory)?;
        }
        Ok(())
    }
}
