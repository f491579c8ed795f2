//! `generate --dir`: a folder of mazes with their answer keys, written whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::plan::{Kind, Plan};
use super::written::Written;
use crate::cli::console;
use crate::cli::error::UserError;
use crate::cli::output::{Inputs, Output};
use crate::formats::{self, MazeFile, Overrides};
use crate::generate::{Random, Set, TooFew};
use crate::grade::{Case, answer_key};
use crate::grid::Maze;
use crate::strategies::{self, StrategyConfig};
use crate::support::interrupt::Interrupts;
use crate::support::memory::Buffer;
use crate::support::text;
use crate::view::colour::ColourMode;
use crate::view::picture::{Picture, Still};
use crate::view::replay::Replay;
use crate::view::report;
use crate::walk::Keep;

pub struct MazeSet<'a> {
    pub plan: &'a Plan,
    pub count: usize,
    pub folder: &'a Path,
    pub pictures: Option<Still>,
}

/// One of the files that each maze gets.
#[derive(Clone, Copy)]
enum Part {
    Maze,
    AnswerKey,
    Unsolved(Still),
    Solved(Still),
}

impl MazeSet<'_> {
    pub fn write(&self, seed: u64) -> Result<()> {
        let mut paths = (1..=self.count)
            .flat_map(|number| self.parts().map(move |part| self.path(number, part)));
        if let Some(path) = paths.find(|path| path.symlink_metadata().is_ok()) {
            bail!(already_exists(&path));
        }
        let progress = console::progress(self.count, "finding");
        let generate = |random: &mut Random| self.plan.generate(random);
        let set = match Set::find(generate, self.count, Random::from_seed(seed), || {
            progress.advance()
        }) {
            Err(too_few) if too_few.is::<TooFew>() => bail!(UserError::new(
                format!("size {} does not allow {} mazes: {too_few}", self.plan.size(), self.count),
                "give a larger --size or a smaller --count",
            )),
            found => found?,
        };
        drop(progress);

        let interrupts = Interrupts::defer()?;
        let mut written = Written::default();
        written.make_folder(self.folder)?;
        let progress = console::progress(self.count, "writing");
        let lab_rule = self.plan.rule_in_doubt();
        let mut unfinished = Vec::new();
        for (maze, number) in set.mazes().zip(1..) {
            let maze = maze?;
            self.write_parts(&maze, number, &mut written)?;
            if let Some(rule) = lab_rule
                && !strategies::solve(&maze, rule)?.has_reached_a_goal()
            {
                unfinished.push(text::name(self.path(number, Part::Maze)));
            }
            progress.advance();
            if interrupts.is_pending() {
                bail!("interrupted");
            }
        }
        written.keep();
        drop(progress);
        if let Some(rule) = lab_rule.filter(|_| !unfinished.is_empty()) {
            console::warning(format!(
                "the lab's rule, {rule}, can't finish {}, so a right solution would fail there; \
                 leave out --solvable-by to get mazes that it finishes",
                text::short_list(unfinished.iter(), 3)
            ));
        }
        Ok(())
    }

    fn parts(&self) -> impl Iterator<Item = Part> {
        let pictures = self
            .pictures
            .into_iter()
            .flat_map(|still| [Part::Unsolved(still), Part::Solved(still)]);
        [Part::Maze, Part::AnswerKey].into_iter().chain(pictures)
    }

    /// The numbers are padded alike, so that the names sort.
    fn path(&self, number: usize, part: Part) -> PathBuf {
        let digits = self.count.to_string().len().max(2);
        let suffix = match part {
            Part::Maze => ".txt".to_owned(),
            Part::AnswerKey => ".out".to_owned(),
            Part::Unsolved(still) => format!(".{still}"),
            Part::Solved(still) => format!("-solved.{still}"),
        };
        self.folder.join(format!("maze{number:0digits$}{suffix}"))
    }

    fn write_parts(&self, maze: &Maze, number: usize, written: &mut Written) -> Result<()> {
        let mut text = Buffer::default();
        self.plan.write(maze, &mut text)?;
        let key = self.answer_key(maze, &text.0)?;
        let (maze, strategy) = key.maze_and_strategy();
        for part in self.parts() {
            let path = self.path(number, part);
            Output::new(&path, &Inputs::default())?.write(|out| match part {
                Part::Maze => out.write_all(&text.0),
                Part::AnswerKey => key.write(out),
                Part::Unsolved(still) => still.write_unsolved(maze, &format!("Maze {number}"), out),
                Part::Solved(still) => {
                    let run = strategies::run(maze, strategy, Keep::StepsAndVisits)?;
                    let replay = Replay::new(maze, &run.recording, run.summary)?;
                    let title = format!("Maze {number}, by {}", strategy.name);
                    Picture::Still(still).write_run(replay, &title, out)
                }
            })?;
            written.files.push(path);
        }
        Ok(())
    }

    /// It is made from the file, just as `maze-runner FILE` or the grader would read that.
    fn answer_key(&self, maze: &Maze, mut text: &[u8]) -> Result<AnswerKey> {
        Ok(match &self.plan.kind {
            Kind::Format(_) => AnswerKey::Report(formats::read(&mut text, &Overrides::default())?),
            Kind::LabFile { lab, .. } => {
                AnswerKey::ForLab(Case::new(String::new(), lab, maze.clone())?)
            }
        })
    }
}

enum AnswerKey {
    Report(MazeFile),
    ForLab(Case),
}

impl AnswerKey {
    fn maze_and_strategy(&self) -> (&Maze, StrategyConfig) {
        match self {
            AnswerKey::Report(file) => (&file.maze, file.format().default_strategy().into()),
            AnswerKey::ForLab(case) => (&case.maze, case.lab.rule.strategy()),
        }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            AnswerKey::Report(file) => {
                let run = strategies::run(&file.maze, self.maze_and_strategy().1, Keep::Nothing)?;
                report::write(file, &run, ColourMode::Plain, out)
            }
            AnswerKey::ForLab(case) => answer_key::write(case, out),
        }
    }
}

pub fn already_exists(path: &Path) -> UserError {
    let cause = format!("{} exists, and `generate` overwrites nothing", text::name(path));
    UserError::new(cause, "remove it, or choose another name")
}
