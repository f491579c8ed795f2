//! `generate --dir`: a folder of mazes with their answer keys, written whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::cli::console;
use crate::cli::error::UserError;
use crate::cli::output::{self, Inputs, Output};
use crate::formats::{self, Overrides};
use crate::generate::{Random, Request, Set, TooFew};
use crate::grid::Maze;
use crate::strategies;
use crate::support::interrupt::Interrupts;
use crate::support::memory::Buffer;
use crate::support::text;
use crate::view::colour::ColourMode;
use crate::view::picture::{Picture, Still};
use crate::view::replay::Replay;
use crate::view::report;
use crate::walk::Keep;

pub struct MazeSet<'a> {
    pub request: Request,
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
        let set = match Set::find(self.request, self.count, Random::from_seed(seed), || {
            progress.advance()
        }) {
            Err(too_few) if too_few.is::<TooFew>() => bail!(UserError::new(
                format!(
                    "size {} does not allow {} mazes: {too_few}",
                    self.request.size, self.count
                ),
                "give a larger --size or a smaller --count",
            )),
            found => found?,
        };
        drop(progress);

        let interrupts = Interrupts::defer()?;
        let mut written = Written::default();
        written.make_folder(self.folder)?;
        let progress = console::progress(self.count, "writing");
        let lab_rule =
            self.request.format.lab_rule().filter(|&rule| rule != self.request.solvable_by);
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
        formats::write(maze, self.request.format, &mut text)?;
        // The answer key is made from the file, just as `maze-runner FILE` would make it.
        let file = formats::read(&mut &text.0[..], &Overrides::default())?;
        let strategy = file.format().default_strategy();
        let keep = if self.pictures.is_some() { Keep::StepsAndVisits } else { Keep::Nothing };
        let run = strategies::run(&file.maze, strategy, keep)?;
        for part in self.parts() {
            let path = self.path(number, part);
            Output::new(&path, &Inputs::default())?.write(|out| match part {
                Part::Maze => out.write_all(&text.0),
                Part::AnswerKey => report::write(&file, &run, ColourMode::Plain, out),
                Part::Unsolved(still) => {
                    still.write_unsolved(&file.maze, &format!("Maze {number}"), out)
                }
                Part::Solved(still) => {
                    let replay = Replay::new(&file.maze, &run.recording, run.summary)?;
                    Picture::Still(still).write_run(
                        replay,
                        &format!("Maze {number}, by {strategy}"),
                        out,
                    )
                }
            })?;
            written.files.push(path);
        }
        Ok(())
    }
}

pub fn already_exists(path: &Path) -> UserError {
    let cause = format!("{} exists, and `generate` overwrites nothing", text::name(path));
    UserError::new(cause, "remove it, or choose another name")
}

/// What has been made so far. Unless it is kept, it is removed again.
#[derive(Default)]
struct Written {
    files: Vec<PathBuf>,
    /// The innermost first.
    folders: Vec<PathBuf>,
}

impl Written {
    fn make_folder(&mut self, folder: &Path) -> Result<()> {
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        self.folders = missing.map(Path::to_owned).collect();
        output::make_folder(folder)
    }

    fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for Written {
    fn drop(&mut self) {
        // The error that led here is the one to report.
        self.files.iter().for_each(|file| _ = fs::remove_file(file));
        self.folders.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}
