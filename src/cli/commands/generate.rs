//! `maze-runner generate`: one maze, or with `--dir` a set of them with their answer keys.

use std::collections::HashSet;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::run_options::needs_a_picture;
use crate::cli::console::{self, Status, UserError};
use crate::cli::lab_option;
use crate::cli::output::{self, Inputs, Output};
use crate::formats::{self, Format, Overrides};
use crate::generate::{self, Algorithm, EndsTouch, LabRequest, Random, Request, Texture};
use crate::grade::{Case, write_answer_key};
use crate::grid::{Maze, Size};
use crate::lab::Lab;
use crate::strategies::{self, StrategyName};
use crate::support::interrupt::Interrupts;
use crate::support::memory::Buffer;
use crate::support::text;
use crate::view::colour::ColourMode;
use crate::view::picture::{Picture, PictureOptions, RunPicture, Still};
use crate::view::report;
use crate::walk::Keep;

const USUAL_SIDE: usize = 15;
/// After this many repeats in a row, we assume that there are no more mazes of this size.
const MOST_REPEATS: usize = 1000;

const EXAMPLES: &str = "Examples:
  maze-runner generate --size 21                            one maze for the rat lab
  maze-runner generate --to rooms --size 30x20 -o m.svg     one to print, and solve with a pencil
  maze-runner generate --count 30 --dir set --pictures svg  a class's set, with answer keys";

/// Make new mazes that the lab's own rule can finish, with answer keys
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The grid, walls included: N or ROWSxCOLUMNS, from 3. With --to rooms, the rooms [default: 15]
    #[arg(long)]
    size: Option<Size>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "rat")]
    to: Format,

    /// Write mazes as this lab does, and keep its promises: rat, mouse or a lab file
    #[arg(long, value_name = "LAB", conflicts_with_all = ["to", "solvable_by"])]
    lab: Option<PathBuf>,

    /// Make mazes that have no route
    #[arg(long, conflicts_with = "solvable_by")]
    unsolvable: bool,

    /// The texture
    #[arg(long, value_name = "NAME", default_value = "backtracker")]
    algorithm: Algorithm,

    /// Open this share of the inner walls that could be opened [default: 0, or a few for a lab file]
    #[arg(long, value_name = "PERCENT", value_parser = parse_percentage)]
    loops: Option<f64>,

    /// The strategy that is sure to finish [default: strict-rat for rat, right-wall for mouse, else bfs]
    #[arg(long, value_name = "STRATEGY", ignore_case = true)]
    solvable_by: Option<StrategyName>,

    /// The same options and seed always give the same maze [default: a random one, told in a note]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write the maze to this new file: a picture if it ends in .svg or .png, else text
    #[arg(short, long, value_name = "FILE", conflicts_with = "dir")]
    output: Option<PathBuf>,

    /// How many different mazes to put in the folder [default: 1]
    #[arg(long, value_name = "K", requires = "dir")]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=1_000_000))]
    count: Option<usize>,

    /// Write maze01.txt and so on there, each with its expected report, maze01.out
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,

    /// With --dir: also draw each maze, unsolved and solved
    #[arg(long, value_name = "KIND", requires = "dir")]
    pictures: Option<Still>,

    /// In a picture: draw lines between the cells, and number the rows and columns
    #[arg(long)]
    grid: bool,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let kind = self.kind()?;
        let seed = match self.seed {
            Some(seed) => seed,
            None => getrandom::u32().ok().context("can't draw a random seed; give --seed")?.into(),
        };
        match &self.dir {
            Some(_) if self.grid && self.pictures.is_none() => {
                bail!(needs_a_picture("--grid").with_hint("add --pictures svg or --pictures png"))
            }
            Some(folder) => self.write_set(&kind, seed, folder)?,
            None => self.write_one(&kind, seed)?,
        }
        if self.seed.is_none() {
            console::note(format!("--seed {seed} makes this again"));
        }
        Ok(Status::Yes)
    }

    fn kind(&self) -> Result<MazeKind> {
        let Some(option) = &self.lab else { return self.request(self.to).map(MazeKind::Format) };
        let lab = lab_option::read(option, &mut Inputs::default())?;
        lab_option::require_an_answer(&lab, "`generate`")?;
        match lab.format {
            Some(format) => self.request(format).map(MazeKind::Format),
            None if self.unsolvable && lab.no_route.is_none() => bail!(UserError::new(
                "the lab file has no words for a maze without a route",
                "add `no_route` to its [answer], or leave out --unsolvable",
            )),
            None => self.kind_for_lab_file(lab),
        }
    }

    fn request(&self, format: Format) -> Result<Request> {
        let size = self.size.unwrap_or(Size::square(USUAL_SIDE));
        check_size(size, format)?;
        let solvable_by = self.solvable_by.or(format.lab_rule()).unwrap_or(StrategyName::Bfs);
        let loops = self.loops.unwrap_or(0.0);
        Ok(Request { size, format, algorithm: self.algorithm, loops, solvable_by })
    }

    /// Refuses options that break what the lab file promises about its mazes.
    fn kind_for_lab_file(&self, lab: Lab) -> Result<MazeKind> {
        let (form, least, most) = (&lab.maze, lab.maze.min_size(), lab.maze.max_size);
        let size = self.size.or(form.size).unwrap_or(Size::square(USUAL_SIDE.max(least).min(most)));
        if let Some(only) = form.size.filter(|&only| only != size) {
            bail!(UserError::new(format!("this lab's mazes are all {only}"), "leave out --size"));
        } else if size.shorter_side() < least || size.longer_side() > most {
            let rule = format!("this lab's mazes have sides from {least} to {most}");
            let hint = "give another --size, or raise `max_size` in the lab file";
            bail!(UserError::new(format!("{rule}, so {size} does not fit"), hint));
        } else if form.is_square && size.rows != size.columns {
            let cause = format!("this lab's mazes are square, and {size} is not");
            bail!(UserError::new(cause, "give --size one number"));
        } else if !form.may_have_loops && self.loops > Some(0.0) {
            bail!(UserError::new("the lab file promises mazes with no loops", "leave out --loops"));
        }
        let texture = match self.loops {
            Some(percent) => Texture::with_share_of_loops(self.algorithm, percent, size, form),
            None => Texture::with_a_few_loops(self.algorithm, size, form),
        };
        Ok(MazeKind::LabFile { lab: Arc::new(lab), size, texture })
    }

    fn generate(&self, kind: &MazeKind, random: &mut Random) -> Result<Maze> {
        let maze = match *kind {
            MazeKind::Format(request) => request.generate(random)?,
            MazeKind::LabFile { ref lab, size, texture } => {
                LabRequest { lab, size, texture }.generate(random)?
            }
        };
        match if self.unsolvable { generate::cut(&maze, random) } else { Ok(maze) } {
            Err(error) if error.is::<EndsTouch>() => {
                bail!(UserError::new(error, "give a larger --size"))
            }
            result => result,
        }
    }

    fn write_one(&self, kind: &MazeKind, seed: u64) -> Result<()> {
        let path = output::file_named(self.output.as_deref());
        let still = output::still_named_by(path)?;
        if self.grid && still.is_none() {
            bail!(needs_a_picture("--grid"));
        }
        let output = path.map(|path| Output::new(path, &Inputs::default())).transpose()?;
        if let Some(path) = output.as_ref().and_then(Output::file_to_be_lost) {
            bail!(already_exists(path));
        }
        let maze = self.generate(kind, &mut Random::from_seed(seed))?;
        let title = format!("A {} maze", kind.size());
        output::write_to(output.as_ref(), |out| match still {
            Some(still) => still.write_maze(&maze, None, self.grid, &title, out),
            None => kind.write(&maze, out),
        })
    }

    /// A folder of different mazes with their answer keys. It is written whole or not at all.
    fn write_set(&self, kind: &MazeKind, seed: u64, folder: &Path) -> Result<()> {
        let count = self.count.unwrap_or(1);
        let mut suffixes = vec![".txt".to_owned(), ".out".to_owned()];
        suffixes.extend(self.pictures.into_iter().flat_map(picture_suffixes));
        for number in 1..=count {
            let mut paths =
                suffixes.iter().map(|suffix| path_in_set(folder, count, number, suffix));
            if let Some(path) = paths.find(|path| path.symlink_metadata().is_ok()) {
                bail!(already_exists(&path));
            }
        }
        let states = self.find_different(kind, count, seed)?;

        let interrupts = Interrupts::defer()?;
        // After `interrupts`, so that the set is removed before Ctrl-C ends the program.
        let mut set = PartialSet::new(folder, count)?;
        let progress = console::progress(count, "writing");
        let lab_rule = kind.unchecked_lab_rule().filter(|_| !self.unsolvable);
        let mut unfinished = Vec::new();
        for (mut random, number) in states.into_iter().zip(1..) {
            let maze = self.generate(kind, &mut random)?;
            if let Some(rule) = lab_rule
                && !strategies::solve(&maze, rule)?.has_reached_a_goal()
            {
                unfinished.push(text::name(path_in_set(folder, count, number, ".txt")));
            }
            self.write_files(kind, maze, number, &mut set)?;
            progress.advance();
            if interrupts.is_pending() {
                bail!("interrupted");
            }
        }
        set.keep();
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

    /// Gives the random state that makes each maze, not the maze, so a set of large ones stays
    /// small. With the same seed, a set of 30 begins with the set of 10.
    fn find_different(&self, kind: &MazeKind, count: usize, seed: u64) -> Result<Vec<Random>> {
        let progress = console::progress(count, "finding");
        let (hasher, mut hashes) = (RandomState::new(), HashSet::new());
        let (mut random, mut states, mut repeats) = (Random::from_seed(seed), Vec::new(), 0);
        while states.len() < count {
            let state = random.clone();
            repeats += 1;
            if hashes.insert(hasher.hash_one(self.generate(kind, &mut random)?)) {
                states.push(state);
                progress.advance();
                repeats = 0;
            } else if repeats == MOST_REPEATS {
                let (size, found) = (kind.size(), text::count(states.len(), "different maze"));
                let limit = format!("size {size} does not allow {count} mazes");
                let cause = format!("{limit}: only {found} of this kind turned up");
                bail!(UserError::new(cause, "give a larger --size or a smaller --count"));
            }
        }
        Ok(states)
    }

    /// One maze of a set, its answer key and its pictures.
    fn write_files(
        &self,
        kind: &MazeKind,
        maze: Maze,
        number: usize,
        set: &mut PartialSet,
    ) -> Result<()> {
        let mut text = Buffer::default();
        kind.write(&maze, &mut text)?;
        set.write(number, ".txt", &|out| out.write_all(&text.0))?;
        let (maze, strategy) = match kind {
            // The report is made from the text, so that it is just what `maze-runner FILE` prints.
            MazeKind::Format(_) => {
                let file = formats::read(&mut &text.0[..], &Overrides::default())?;
                let run =
                    strategies::run(&file.maze, file.format.default_strategy(), Keep::Nothing)?;
                set.write(number, ".out", &|out| {
                    report::write(&file, &run, ColourMode::Plain, out)
                })?;
                (file.maze, run.config)
            }
            MazeKind::LabFile { lab, .. } => {
                let case = Case::new(String::new(), lab, maze)?;
                set.write(number, ".out", &|out| write_answer_key(&case, out))?;
                (case.maze, lab.rule.strategy())
            }
        };

        let Some(still) = self.pictures else { return Ok(()) };
        let ([unsolved, solved], title) = (picture_suffixes(still), format!("Maze {number}"));
        set.write(number, &unsolved, &|out| still.write_maze(&maze, None, self.grid, &title, out))?;
        let title = format!("{title}, by {}", strategy.name);
        let runs = [strategies::run(&maze, strategy, Keep::StepsAndVisits)?];
        set.write(number, &solved, &|out| {
            // What a search visited is no part of the answer, unless there is no route.
            if strategy.name.is_search() && runs[0].summary.has_reached_a_goal() {
                return still.write_maze(&maze, runs.first(), self.grid, &title, out);
            }
            let options = PictureOptions { grid: self.grid, ..PictureOptions::default() };
            let picture = RunPicture::new(Picture::Still(still), &maze, &runs, options);
            picture.map_err(io::Error::other)?.write(&title, out)
        })
    }
}

/// For the maze unsolved, and solved.
fn picture_suffixes(still: Still) -> [String; 2] {
    [format!(".{still}"), format!("-solved.{still}")]
}

fn check_size(size: Size, format: Format) -> Result<(), UserError> {
    let as_written = if format == Format::Rooms { formats::drawing_size(size) } else { size };
    as_written.within_limits().map_err(|error| UserError::new(error, "give a smaller --size"))?;
    if format == Format::Rooms && size.cells() < 2 {
        let cause = format!("a maze needs two rooms or more, and {size} has fewer");
        Err(UserError::new(cause, "give a --size of 1x2 or more"))
    } else if format != Format::Rooms && size.shorter_side() < 3 {
        let cause = format!("a maze of {size} has no room inside its outer wall");
        Err(UserError::new(cause, "give a --size of 3 or more"))
    } else if format == Format::Rat && size.rows != size.columns {
        let cause = format!("the rat lab's mazes are square, and {size} is not");
        Err(UserError::new(cause, "give --size one number, or choose --to mouse or --to text"))
    } else {
        Ok(())
    }
}

fn parse_percentage(text: &str) -> Result<f64, &'static str> {
    let percentage = text.strip_suffix('%').unwrap_or(text).parse().ok();
    percentage.filter(|share| (0.0..=100.0).contains(share)).ok_or("give a number from 0 to 100")
}

/// The kind of maze that the options ask for.
enum MazeKind {
    Format(Request),
    LabFile { lab: Arc<Lab>, size: Size, texture: Texture },
}

impl MazeKind {
    fn size(&self) -> Size {
        let (MazeKind::Format(Request { size, .. }) | MazeKind::LabFile { size, .. }) = self;
        *size
    }

    /// The lab's rule, if `--solvable-by` names another, so that it may not finish these mazes.
    fn unchecked_lab_rule(&self) -> Option<StrategyName> {
        let MazeKind::Format(request) = self else { return None };
        request.format.lab_rule().filter(|&rule| rule != request.solvable_by)
    }

    fn write(&self, maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
        match self {
            MazeKind::Format(request) => formats::write(maze, request.format, out),
            MazeKind::LabFile { lab, .. } => out.write_all(lab.maze.write(maze).as_bytes()),
        }
    }
}

/// The files and folders of a set so far. Dropping this removes them, unless `keep` was called.
struct PartialSet<'a> {
    folder: &'a Path,
    count: usize,
    files: Vec<PathBuf>,
    /// The innermost first.
    new_folders: Vec<&'a Path>,
}

impl<'a> PartialSet<'a> {
    fn new(folder: &'a Path, count: usize) -> Result<Self> {
        let new_folders = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        let set = PartialSet { folder, count, files: Vec::new(), new_folders };
        output::make_folder(folder).map(|()| set)
    }

    fn write(
        &mut self,
        number: usize,
        suffix: &str,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let path = path_in_set(self.folder, self.count, number, suffix);
        Output::new(&path, &Inputs::default())?.write(write)?;
        self.files.push(path);
        Ok(())
    }

    fn keep(mut self) {
        self.files.clear();
        self.new_folders.clear();
    }
}

impl Drop for PartialSet<'_> {
    fn drop(&mut self) {
        // A failure here is ignored, so that the user sees the error that stopped the set.
        self.files.iter().for_each(|file| _ = fs::remove_file(file));
        self.new_folders.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

/// Numbers get leading zeros, so that `maze02.txt` sorts before `maze10.txt`.
fn path_in_set(folder: &Path, count: usize, number: usize, suffix: &str) -> PathBuf {
    let digits = count.to_string().len().max(2);
    folder.join(format!("maze{number:0digits$}{suffix}"))
}

fn already_exists(path: &Path) -> UserError {
    let cause = format!("{} exists, and `generate` overwrites nothing", text::name(path));
    UserError::new(cause, "remove it, or choose another name")
}
