//! Running a program on one maze.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::build::{ProgramError, Workspace};
use super::build_failure::{BuildFailure, Missing};
use super::launch::Launch;
use super::maze_file::{MazeFile, fresh_name};
use super::process::{self, Captured, Input, Limits, Then, Timing, USUAL_OUTPUT_LIMIT};
use super::source::{self, Source};
use crate::grade::case::Case;
use crate::grade::error::GradeError;
use crate::support::interrupt::Interrupts;
use crate::support::text;

const MAX_OUTPUT_FOR_STEPS: usize = 256 << 20;

pub struct Program<'a> {
    launch: Launch,
    /// The submission's folder.
    top: PathBuf,
    working_folder: PathBuf,
    sources: OnceCell<Vec<Source>>,
    interrupts: &'a Interrupts,
}

/// How a program gets its input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Console {
    /// The input ends after the lab's.
    Pipe,
    /// Enter is pressed this many times before the lab's input, and after it whenever it's wanted.
    Terminal { enters_first: usize },
    /// At a terminal, the input ends after the lab's.
    TerminalThenEnd,
    /// The lab's input is typed twice, to see if the program first asks for something else.
    TerminalTwice,
}

#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub console: Console,
    pub time: Duration,
    pub timing: Timing,
    /// Where to put a second copy of the maze. `{}` stands for the name of the first.
    pub path: Option<&'a str>,
}

impl<'a> Program<'a> {
    /// `subfolder` is where it runs. Without `sources`, they are sought when an error needs them.
    pub(super) fn new(
        launch: Launch,
        workspace: &Workspace<'a>,
        subfolder: &Path,
        sources: Option<Vec<Source>>,
    ) -> Self {
        Program {
            launch,
            top: workspace.folder.to_owned(),
            working_folder: workspace.folder.iter().chain(subfolder).collect(),
            sources: sources.map(OnceCell::from).unwrap_or_default(),
            interrupts: workspace.interrupts,
        }
    }

    pub fn sources(&self) -> &[Source] {
        self.sources.get_or_init(|| source::find(&self.top))
    }

    pub fn has_folder(&self, name: &str) -> bool {
        self.working_folder.join(name).is_dir()
    }

    /// How it is given a maze, as a clause.
    pub fn describe_input(&self, case: &Case) -> String {
        let marker = "\0";
        let given = case.input(marker, self.launch.names_the_maze());
        if let Some(file) = &case.lab.run.file {
            format!("we put it in {}", text::name(file))
        } else if given.stdin.contains(&0) {
            "we typed its name".to_owned()
        } else if self.launch.names_the_maze() || given.arguments.concat().contains(marker) {
            "we gave its name as an argument".to_owned()
        } else {
            "we typed the maze itself".to_owned()
        }
    }

    pub fn run(&self, case: &Case, setup: Setup) -> Result<Captured, ProgramError> {
        let folder = &self.working_folder;
        let name = case.lab.run.file.clone().unwrap_or_else(|| fresh_name(folder));
        let write =
            |path: &str| MazeFile::write(folder, path.replace("{}", &name).as_ref(), &case.text);
        let _files = (write("{}")?, setup.path.map(write).transpose()?);

        let given = case.input(&name, self.launch.names_the_maze());
        let mut command = self.launch.command(folder, &name);
        command.args(given.arguments);
        let input = input(given.stdin, setup.console, case);
        let limits =
            Limits { time: setup.time, timing: setup.timing, output: output_allowed(case) };
        let mut captured = match process::run(command, input, limits, self.interrupts) {
            Err(GradeError::NoProgram(_)) if self.launch.is_in_submission() => {
                return Err(self.not_there(&self.launch.program).into());
            }
            result => result?,
        };

        // Temporary names would make every report differ.
        let tops = [folder, &self.top].map(|it| it.canonicalize().into_iter().chain([it.clone()]));
        let tops = tops.into_iter().flatten();
        let mut tops: Vec<PathBuf> = tops.filter(|top| top.parent().is_some()).collect();
        tops.dedup();
        for output in [&mut captured.stdout, &mut captured.stderr, &mut captured.stack] {
            if case.lab.run.file.is_none() {
                replace(output, name.as_bytes(), case.name.as_bytes());
            }
            tops.iter().for_each(|top| replace(output, top.as_os_str().as_encoded_bytes(), b"."));
        }
        captured.bytes_at_half_time = captured.bytes_at_half_time.min(captured.stdout.len());
        Ok(captured)
    }

    /// The script that the user's command names, if the folder has no such file.
    pub fn missing_script(&self) -> Option<&Path> {
        let is_option = |word: &&OsString| word.as_encoded_bytes().starts_with(b"-");
        let script = Path::new(self.launch.arguments.iter().find(|word| !is_option(word))?);
        let is_missing = script.extension().is_some() && !self.top.join(script).exists();
        (self.launch.is_users && is_missing).then_some(script)
    }

    pub fn not_there(&self, file: &Path) -> BuildFailure {
        let reason =
            if self.top.join(file).exists() { "is not executable" } else { "is not there" };
        BuildFailure::lacking(Missing::Program, &format!("{} {reason}", file.display()))
    }
}

fn input(text: Vec<u8>, console: Console, case: &Case) -> Input {
    // Enough for a pause at every step and turn of any route.
    let enter = Then::Enter { at_most: 1000 + 16 * case.maze.size().cells() };
    match console {
        Console::Pipe => Input::Pipe(text),
        Console::Terminal { enters_first } => {
            Input::Terminal([vec![b'\n'; enters_first], text].concat(), enter)
        }
        Console::TerminalThenEnd => Input::Terminal(text, Then::EndOfInput),
        Console::TerminalTwice => Input::Terminal(text.repeat(2), enter),
    }
}

fn replace(bytes: &mut Vec<u8>, old: &[u8], new: &[u8]) {
    let (mut replaced, mut done) = (Vec::new(), 0);
    for at in memchr::memmem::find_iter(bytes, old) {
        replaced.extend_from_slice(&bytes[done..at]);
        replaced.extend_from_slice(new);
        done = at + old.len();
    }
    if done > 0 {
        bytes.splice(..done, replaced);
    }
}

/// Room to print the maze, with commas, after every step; or at the least a few times.
fn output_allowed(case: &Case) -> usize {
    let for_steps = case.text.len().saturating_mul(4 * case.moves.len()).min(MAX_OUTPUT_FOR_STEPS);
    USUAL_OUTPUT_LIMIT.max(for_steps).max(8 * case.text.len())
}
