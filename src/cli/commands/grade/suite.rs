//! `grade`'s options for the lab and its mazes.

use std::collections::HashSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::cli::console::{self, UserError};
use crate::cli::file_errors::{self, Retry};
use crate::cli::output::{self, Inputs, Output};
use crate::cli::source::{MazeSource, expand_wildcards};
use crate::cli::{input, lab_option};
use crate::formats::{Format, Overrides};
use crate::grade::report::GradeCommand;
use crate::grade::{self, Case, Unsuitable, has_extension, is_clutter};
use crate::grid::Maze;
use crate::lab::{self, Lab, LabName, Rule};
use crate::support::{memory, shell, text};

#[derive(clap::Args)]
pub struct SuiteArgs {
    /// Which lab: rat, mouse, or a lab file [default: rat or mouse, whichever the code is for]
    #[arg(long, value_name = "LAB", display_order = 0)]
    lab: Option<PathBuf>,

    /// Use this maze, or a folder's *.txt, in place of the usual 15. May repeat
    #[arg(long, value_name = "PATH")]
    mazes: Vec<PathBuf>,

    /// Changes the generated mazes, so that they can be kept from students
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "For a teacher")]
    seed: u64,

    /// Also write the mazes there, each with its right answer
    #[arg(long, value_name = "FOLDER")]
    save_mazes: Option<PathBuf>,
}

impl SuiteArgs {
    /// Without `--lab`, it is the lab that `guess` gives, or else the rat lab.
    pub fn lab(&self, inputs: &mut Inputs, guess: impl FnOnce() -> Option<LabName>) -> Result<Lab> {
        Ok(match &self.lab {
            Some(option) => lab_option::read(option, inputs)?,
            None => guess().unwrap_or(LabName::Rat).lab(),
        })
    }

    /// The options that give this suite again.
    pub fn command(&self, lab: &Lab) -> GradeCommand {
        let maze_paths = expand_wildcards(&self.mazes);
        let mut mazes = Vec::from_iter((self.seed != 0).then(|| format!("--seed {}", self.seed)));
        mazes.extend(self.mazes.iter().map(|path| format!("--mazes {}", shell::quote(path))));
        let is_needed = self.lab.is_some() || lab.name != "rat";
        let lab = Vec::from_iter(is_needed.then(|| format!("--lab {}", shell::quote(&lab.name))));
        GradeCommand { lab, mazes, maze_paths, ..GradeCommand::default() }
    }

    /// Adds the files that it reads to `inputs`, and saves the mazes if that was asked for.
    pub fn cases(&self, lab: &Arc<Lab>, inputs: &mut Inputs) -> Result<Vec<Case>> {
        let mut cases = match &self.mazes[..] {
            [] if lab.answers.is_empty() => Vec::new(),
            [] => grade::standard_suite(lab, self.seed)?,
            paths => {
                lab_option::require_an_answer(lab, "--mazes")?;
                let cases = read_mazes(lab, &expand_wildcards(paths), inputs)?;
                warn_if_too_easy(lab, &cases)?;
                cases
            }
        };
        cases.extend(Case::of_tests(lab)?);
        if let Some(folder) = &self.save_mazes {
            save(&cases, folder, inputs)?;
        }
        Ok(cases)
    }
}

/// The teacher's own files as the suite.
fn read_mazes(lab: &Arc<Lab>, paths: &[PathBuf], inputs: &mut Inputs) -> Result<Vec<Case>> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(if path.is_dir() { mazes_in(path)? } else { vec![path.clone()] });
    }
    files.iter().map(|file| case(lab, file, name_among(file, &files), inputs)).collect()
}

fn mazes_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let hint = "give --mazes a maze's file, or a folder of .txt mazes";
    let bad_folder = |why: &str| UserError::new(format!("{}: {why}", text::name(folder)), hint);
    let mut names = grade::names_in(folder).map_err(|error| bad_folder(&error.to_string()))?;
    names.retain(|name| has_extension(name, &["txt"]) && !is_clutter(name));
    if names.is_empty() {
        bail!(bad_folder("it holds no .txt file"));
    }
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

/// The file's own name, unless another has it too.
fn name_among(file: &Path, files: &[PathBuf]) -> String {
    let is_shared =
        files.iter().any(|other| other != file && other.file_name() == file.file_name());
    text::name(file.file_name().filter(|_| !is_shared).unwrap_or(file.as_os_str()))
}

/// A file in the lab's own form reaches the program byte for byte. Any other is rewritten.
fn case(lab: &Arc<Lab>, file: &Path, name: String, inputs: &mut Inputs) -> Result<Case> {
    let source = MazeSource::find(file);
    inputs.add_source("one of the mazes", &source);
    if let Some((maze, bytes)) = in_own_form(lab, &source) {
        return Case::with_text(name, lab, maze, bytes)
            .map_err(|error| explain(error, lab, &source));
    }
    let retry = Retry::Converting(lab.format.unwrap_or(Format::Mouse));
    let file = input::read(&source, &Overrides::default(), &retry);
    let maze = file.map_err(|error| without_reading_options(error, lab))?.maze;
    let case = Case::new(name, lab, maze).map_err(|error| explain(error, lab, &source))?;
    let first_line =
        String::from_utf8_lossy(case.text.split(|&byte| byte == b'\n').next().unwrap_or_default());
    console::note(format!(
        "{} is not written as the {} lab writes a maze, so programs get it rewritten, beginning {}. \
         If they expect it as it is, describe your lab in a file: see `maze-runner learn --help`",
        source.name(),
        text::name(&lab.name),
        text::quoted(&first_line),
    ));
    Ok(case)
}

/// The reader's hints name options such as `--wall`, which `grade` does not have.
fn without_reading_options(error: UserError, lab: &Lab) -> UserError {
    let hint = match &error.hint {
        hint if !hint.contains("--") => return error,
        hint if lab.is_built_in() => {
            format!("rewrite it with `maze-runner convert`, and give --mazes the new file. To `convert`, {hint}")
        }
        _ => "write it as the lab file says (--save-mazes shows how), or make it a [[test]] in the lab file".to_owned(),
    };
    error.with_hint(hint)
}

/// Standard input can be read only once, so a maze from there is always rewritten.
fn in_own_form(lab: &Lab, source: &MazeSource) -> Option<(Maze, Vec<u8>)> {
    let length = match source {
        MazeSource::Stdin => return None,
        MazeSource::File(path) => {
            path.metadata().ok().filter(fs::Metadata::is_file)?.len() as usize
        }
        MazeSource::BuiltIn(sample) => sample.text.len(),
    };
    memory::require_room(length.saturating_mul(16)).ok()?;
    let mut bytes = Vec::new();
    source.open().ok()?.read_to_end(&mut bytes).ok()?;
    let maze = lab::read_own_form(lab, str::from_utf8(&bytes).ok()?)?;
    // A maze with a wall on an end has no goal. The handouts allow no such maze.
    (!lab.is_built_in() || !maze.goals().is_empty()).then_some((maze, bytes))
}

fn explain(error: anyhow::Error, lab: &Lab, source: &MazeSource) -> anyhow::Error {
    if let (Some(unfit), Some(format)) = (error.downcast_ref(), lab.format) {
        let hint = "leave it out, or choose another --lab";
        return file_errors::of_conversion(source, format, unfit).with_hint(hint).into();
    }
    let hint = match error.downcast_ref() {
        None => return error,
        Some(Unsuitable::DoesNotFit) => {
            "leave it out; `maze-runner generate --lab` makes mazes that fit"
        }
        Some(Unsuitable::NoRoute) => "leave it out, or add `no_route` to the lab file",
        Some(Unsuitable::RuleFails(_)) => {
            "a right solution would fail on it, so leave it out; \
             `maze-runner generate` makes mazes that the rule finishes"
        }
    };
    UserError::new(format!("{}: {error}", source.name()), hint).into()
}

fn warn_if_too_easy(lab: &Lab, cases: &[Case]) -> Result<()> {
    for case in cases {
        if grade::tells_the_rule_apart(case)? {
            return Ok(());
        }
    }
    let problem = match lab.rule {
        Rule::Strategy(rule) => format!(
            "these mazes can't tell {} from a shortest route, so a program that searches for one passes too",
            rule.name
        ),
        Rule::Shortest => "these mazes can't tell a shortest route from any other".to_owned(),
        _ => return Ok(()),
    };
    let cure = "add one with loops (`generate --loops 25`), or leave out --mazes";
    console::warning(format!("{problem}; {cure}"));
    Ok(())
}

/// A file that is there already is left alone: it is the same, or it may be someone's own.
fn save(cases: &[Case], folder: &Path, inputs: &Inputs) -> Result<()> {
    let mut files = Vec::new();
    let mut names = HashSet::new();
    for (case, number) in cases.iter().zip(1..).filter(|(case, _)| case.has_file()) {
        let own = text::name(Path::new(&case.file_name()).file_name().unwrap_or_default());
        let name = if names.insert(own.clone()) { own } else { format!("{number}-{own}") };
        let mut key = Vec::new();
        grade::write_answer_key(case, &mut key)?;
        files.push((folder.join(&name).with_extension("out"), key));
        files.push((folder.join(name), case.text.clone()));
    }
    files.retain(|(path, content)| fs::read(path).ok().as_ref() != Some(content));
    if let Some((path, _)) = files.iter().find(|(path, _)| path.exists()) {
        let cause = format!("{} exists, and is not this suite's", text::name(path));
        bail!(UserError::new(cause, "give --save-mazes a new folder"));
    }
    output::make_folder(folder)?;
    for (path, content) in files {
        Output::new(&path, inputs)?.write(|out| out.write_all(&content))?;
    }
    let (mazes, folder) = (text::count(cases.len(), "maze"), text::name(folder));
    console::note(format!("saved {mazes} in {folder}, each with a right answer in a .out file"));
    Ok(())
}
