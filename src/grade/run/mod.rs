//! Running a built program on one maze.
//!
//! A `Workspace` is where one submission is built and run. A `Launch` is the command that starts
//! its program, and a `Program` gives that command a maze. What comes back is `Captured`.

mod linux;
pub mod output;
pub(super) mod process;
mod sandbox;
mod terminal;
pub mod trace;

use std::cell::OnceCell;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

pub use output::{Activity, Captured, Enters, Exit};
pub use process::Timing;
use process::{Input, Limits, USUAL_OUTPUT_LIMIT};
use sandbox::Confinement;
pub use sandbox::{Sandbox, check_sandbox, on_path};
use terminal::Then;

use crate::grade::case::Case;
use crate::grade::error::{BuildFailure, GradeError, Missing};
use crate::grade::source::{self, Source};
use crate::support::text;

/// In a command that the user gave, this stands for the name of the maze's file.
const PLACEHOLDER: &str = "{}";
const MAX_OUTPUT_FOR_STEPS: usize = 256 << 20;

#[derive(Clone, Copy)]
pub struct Workspace<'a> {
    /// The submission's folder.
    pub folder: &'a Path,
    /// A temporary folder that outlives the program.
    pub scratch: &'a Path,
    pub sandbox: Option<&'a Sandbox>,
}

impl Workspace<'_> {
    /// Runs a process for the student: a build, the program, or anything that loads its code.
    pub(super) fn run(
        &self,
        mut command: Command,
        input: Input,
        limits: Limits,
    ) -> Result<Captured, GradeError> {
        let confinement = self.sandbox.map(|sandbox| {
            command.env("TMPDIR", self.scratch).env("XDG_CACHE_HOME", self.scratch);
            Confinement { sandbox, own: vec![self.folder.into(), self.scratch.into()] }
        });
        process::run(command, input, limits, confinement)
    }
}

pub struct Program<'a> {
    pub(super) launch: Launch,
    pub(super) workspace: Workspace<'a>,
    pub(super) working_folder: PathBuf,
    sources: OnceCell<Vec<Source>>,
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
    /// At a terminal, nothing is typed after the lab's input.
    TerminalThenWait,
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
        mut launch: Launch,
        workspace: &Workspace<'a>,
        subfolder: &Path,
        sources: Option<Vec<Source>>,
    ) -> Self {
        // Java does not read `TMPDIR`.
        if workspace.sandbox.is_some() && launch.program == Path::new("java") {
            let option = [OsStr::new("-Djava.io.tmpdir="), workspace.scratch.as_os_str()];
            launch.arguments.insert(0, option.into_iter().collect());
        }
        let working_folder = workspace.folder.iter().chain(subfolder).collect();
        let sources = sources.map(OnceCell::from).unwrap_or_default();
        Program { launch, workspace: *workspace, working_folder, sources }
    }

    pub fn sources(&self) -> &[Source] {
        self.sources.get_or_init(|| source::find(self.workspace.folder))
    }

    pub fn has_folder(&self, name: &str) -> bool {
        self.working_folder.join(name).is_dir()
    }

    /// How it is given a maze, such as "we typed its name".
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

    pub fn run(&self, case: &Case, setup: Setup) -> Result<Captured, GradeError> {
        let folder = self.working_folder.as_path();
        let name = case.lab.run.file.clone().unwrap_or_else(|| fresh_name(folder));
        let write = |path: &str| {
            let file = RunFile::reserve(folder, path)?;
            File::create_new(folder.join(path))?.write_all(&case.text).map(|()| file)
        };
        let answer_path = case.answer_file(&name);
        // An answer that was handed in with the program must not count.
        let answer = answer_path.map(|path| RunFile::reserve(folder, &path)).transpose()?;
        let _maze = case.has_file().then(|| write(&name)).transpose()?;
        let _copy = setup.path.map(|path| write(&path.replace("{}", &name))).transpose()?;

        let given = case.input(&name, self.launch.names_the_maze());
        let mut command = self.launch.command(folder, &name);
        command.args(given.arguments);
        let input = input(given.stdin, setup.console, case);
        let limits =
            Limits { time: setup.time, timing: setup.timing, output: output_allowed(case) };
        let mut captured = match self.workspace.run(command, input, limits) {
            Err(GradeError::NoProgram(_)) if self.launch.is_in_submission() => {
                return Err(GradeError::NotBuilt(self.not_there(&self.launch.program)));
            }
            result => result?,
        };

        captured.answer_file = answer.as_ref().and_then(|file| file.read(limits.output));

        // Temporary names would make every report differ.
        let folders = [folder, self.workspace.folder]
            .map(|it| it.canonicalize().into_iter().chain([it.into()]));
        let folders = folders.into_iter().flatten();
        let mut folders: Vec<PathBuf> = folders.filter(|it| it.parent().is_some()).collect();
        folders.dedup();
        for output in [&mut captured.stdout, &mut captured.stderr, &mut captured.stack] {
            if case.lab.run.file.is_none() {
                replace(output, name.as_bytes(), case.file_name().as_bytes());
            }
            folders.iter().for_each(|it| replace(output, it.as_os_str().as_encoded_bytes(), b"."));
        }
        captured.bytes_at_half_time = captured.bytes_at_half_time.min(captured.stdout.len());
        Ok(captured)
    }

    /// The script that the user's command names, if the folder has no such file.
    pub fn missing_script(&self) -> Option<&Path> {
        let is_option = |word: &&OsString| word.as_encoded_bytes().starts_with(b"-");
        let script = Path::new(self.launch.arguments.iter().find(|word| !is_option(word))?);
        let is_missing =
            script.extension().is_some() && !self.workspace.folder.join(script).exists();
        (self.launch.is_users && is_missing).then_some(script)
    }

    pub fn not_there(&self, file: &Path) -> BuildFailure {
        let exists = self.workspace.folder.join(file).exists();
        let reason = if exists { "is not executable" } else { "is not there" };
        BuildFailure::lacking(Missing::Program, &format!("{} {reason}", file.display()))
    }
}

fn input(mut text: Vec<u8>, console: Console, case: &Case) -> Input {
    // A terminal passes on only whole lines.
    if console != Console::Pipe && text.last().is_some_and(|&last| last != b'\n') {
        text.push(b'\n');
    }
    // Enough for a pause at every step and turn of any route.
    let enter = Then::Enter { at_most: 1000 + 16 * case.maze.size().cells() };
    match console {
        Console::Pipe => Input::Pipe(text),
        Console::Terminal { enters_first } => {
            Input::Terminal([vec![b'\n'; enters_first], text].concat(), enter)
        }
        Console::TerminalThenEnd => Input::Terminal(text, Then::EndOfInput),
        Console::TerminalThenWait => Input::Terminal(text, Then::Enter { at_most: 0 }),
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

/// Enough bytes to print the maze, with commas between its cells, after every step.
fn output_allowed(case: &Case) -> usize {
    let for_steps = case.text.len().saturating_mul(4 * case.moves.len()).min(MAX_OUTPUT_FOR_STEPS);
    USUAL_OUTPUT_LIMIT.max(for_steps).max(8 * case.text.len())
}

#[derive(Default)]
pub(super) struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// The user wrote the arguments, so they may hold a placeholder or name a missing file.
    pub is_users: bool,
}

impl Launch {
    fn names_the_maze(&self) -> bool {
        self.arguments.iter().any(|word| self.fill_in(word, "") != *word)
    }

    /// The program is a path such as `./maze`, and not a name on the PATH.
    fn is_in_submission(&self) -> bool {
        self.program.is_relative() && self.program.components().count() > 1
    }

    fn command(&self, folder: &Path, maze: &str) -> Command {
        // Not every platform looks for a relative path in the child's folder.
        let in_folder = self.is_in_submission().then(|| folder.join(&self.program));
        let mut command = Command::new(in_folder.as_ref().unwrap_or(&self.program));
        command.args(self.arguments.iter().map(|word| self.fill_in(word, maze)));
        command.current_dir(folder).envs(self.environment.iter().cloned());
        command
    }

    fn fill_in(&self, argument: &OsStr, maze: &str) -> OsString {
        let text = argument.to_str().filter(|_| self.is_users);
        text.map_or_else(|| argument.to_owned(), |text| text.replace(PLACEHOLDER, maze).into())
    }
}

/// The maze or the answer in a program's folder, for one run. Dropping it leaves the folder as it was.
#[derive(Default)]
struct RunFile {
    path: Option<PathBuf>,
    /// The folders that were made for it, the outermost first.
    new_folders: Vec<PathBuf>,
    /// Where the student's own file of that name is kept meanwhile.
    moved_to: Option<PathBuf>,
}

impl RunFile {
    /// `None` unless the program made an ordinary file. A link could show a file of the teacher's.
    fn read(&self, most_bytes: usize) -> Option<Vec<u8>> {
        let path = self.path.as_ref()?;
        path.symlink_metadata().ok().filter(|about| about.is_file())?;
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(most_bytes as u64).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    /// Frees the name. It is below `folder`, which must exist.
    fn reserve(folder: &Path, name: &str) -> io::Result<Self> {
        let mut file = RunFile::default();
        let mut path = folder.to_owned();
        for part in Path::new(name).parent().into_iter().flatten() {
            path.push(part);
            if !exists(&path) {
                fs::create_dir(&path)?;
                file.new_folders.push(path.clone());
            }
        }
        let path = folder.join(name);
        if exists(&path) {
            let mut spare_names =
                (1..).map(|number| path.with_added_extension(format!("yours{number}")));
            let to = spare_names.find(|name| !exists(name)).unwrap_or_default();
            fs::rename(&path, &to)?;
            file.moved_to = Some(to);
        }
        file.path = Some(path);
        Ok(file)
    }
}

impl Drop for RunFile {
    /// The program may have removed any of these.
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            let _ = fs::remove_file(path);
            if let Some(moved) = &self.moved_to {
                let _ = fs::rename(moved, path);
            }
        }
        for folder in self.new_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Many programs can't open a path with folders in it, or a long one, or they change its case.
/// The number is random, so that none can recognise the maze by its name.
fn fresh_name(folder: &Path) -> String {
    let numbers = 1000 + getrandom::u32().unwrap_or(0) % 9000..;
    let mut names = numbers.map(|number| format!("maze{number}.txt"));
    names.find(|name| !exists(&folder.join(name))).unwrap_or_default()
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
