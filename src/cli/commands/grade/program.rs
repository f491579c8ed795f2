//! `grade`'s options for finding, building and running the program.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use crate::cli::console::{self, UserError};
use crate::grade::{
    self, GradeError, Missing, Recipe, SourceOptions, Submission, TimeLimit, UsersCommand,
};
use crate::lab::{Lab, LabName};
use crate::support::interrupt::Interrupts;
use crate::support::{shell, text};

const BUILDING: &str = "Finding and building the program";
const NO_PROGRAM_HINT: &str = "install the program or mend its name. A relative path is sought in \
                               each submission's folder, and a program there needs `./` before it";
const USUAL_TIMEOUT: Duration = Duration::from_secs(10);
/// How many submissions are opened to see which lab a class is doing.
const SUBMISSIONS_SAMPLED: usize = 15;

#[derive(clap::Args)]
pub struct ProgramArgs {
    /// Look only for Java [default: Java, Python, C or C++, whichever the files are]
    #[arg(long, conflicts_with = "program", help_heading = BUILDING)]
    java: bool,

    /// Which Java class to run [default: the best of those that have a `main`]
    #[arg(long, value_name = "CLASS", conflicts_with = "program", help_heading = BUILDING)]
    main: Option<String>,

    /// Your own jars or folders of classes, for every Java program. May repeat
    #[arg(long, value_name = "PATHS", conflicts_with = "program", help_heading = BUILDING)]
    classpath: Vec<OsString>,

    /// A shell command to run once in each submission, before the program
    #[arg(long, value_name = "COMMAND", requires = "program", conflicts_with = "java", help_heading = BUILDING)]
    build: Option<String>,

    /// The time allowed for each maze. After three time-outs the other mazes are skipped [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    timeout: Option<Duration>,

    /// How many submissions to grade at once [default: the number of cores]
    #[arg(short, long, value_name = "N", help_heading = "For a teacher")]
    jobs: Option<NonZeroUsize>,

    /// The program and its arguments [default: found among the files]
    #[arg(last = true)]
    program: Vec<OsString>,
}

impl ProgramArgs {
    pub fn recipe(&self) -> Result<Recipe> {
        if let Some((program, arguments)) = self.program.split_first() {
            let (program, arguments) = (program.clone(), arguments.to_vec());
            let command = UsersCommand { build: self.build.clone(), program, arguments };
            return Ok(Recipe::Command(command));
        }
        let (main_class, class_path) = (self.main.clone(), self.class_path()?);
        Ok(Recipe::Find(SourceOptions { is_java_only: self.java, main_class, class_path }))
    }

    fn libraries(&self) -> impl Iterator<Item = PathBuf> {
        let paths = self.classpath.iter().flat_map(std::env::split_paths);
        paths.filter(|path| !path.as_os_str().is_empty()).flat_map(expand_star)
    }

    /// Each program runs in a folder of its own, so the paths are made absolute.
    fn class_path(&self) -> Result<Vec<PathBuf>> {
        let absolute = |path: PathBuf| {
            if let Err(error) = path.metadata() {
                let hint =
                    "give --classpath a jar, a folder of classes, or \"FOLDER/*\" for its jars";
                bail!(UserError::new(format!("can't read {}: {error}", text::name(&path)), hint));
            }
            Ok(std::path::absolute(path)?)
        };
        self.libraries().map(absolute).collect()
    }

    /// A `{}` in the command replaces the lab's arguments, which a test may need.
    pub fn check_against(&self, lab: &Lab) -> Result<()> {
        let names_the_maze = self.program.iter().any(|word| word.to_string_lossy().contains("{}"));
        let test = lab.tests.iter().find(|test| test.has_own_arguments);
        if let Some(name) = test.filter(|_| names_the_maze).map(|test| &test.name) {
            let cause = format!(
                "the {{}} in your command would replace the arguments of the test `{name}`"
            );
            let hint = "put the arguments with {} in the lab file's [run], and not in the command";
            bail!(UserError::new(cause, hint));
        }
        Ok(())
    }

    pub fn time_limit(&self) -> TimeLimit {
        TimeLimit { time: self.timeout.unwrap_or(USUAL_TIMEOUT), is_chosen: self.timeout.is_some() }
    }

    pub fn jobs(&self) -> NonZeroUsize {
        self.jobs
            .unwrap_or_else(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }

    /// Those that are needed to grade the program again, ready to paste.
    pub fn options(&self) -> Vec<String> {
        let mut options = Vec::from_iter(self.java.then(|| "--java".to_owned()));
        options.extend(self.main.iter().map(|class| format!("--main {}", shell::quote(class))));
        options.extend(self.classpath.iter().map(|it| format!("--classpath {}", shell::quote(it))));
        options.extend(self.build.iter().map(|build| format!("--build {}", shell::quote(build))));
        options.extend(self.program.first().map(|_| "--".to_owned()));
        options.extend(self.program.iter().map(shell::quote));
        options
    }

    /// The program's command and the build's, in one text.
    pub fn command_text(&self) -> String {
        let words = self.program.iter().map(|word| word.to_string_lossy().into());
        words.chain(self.build.clone()).collect::<Vec<String>>().join(" ")
    }

    /// Any word of the command, or of the build's command, may name a file that it reads.
    pub fn named_paths(&self) -> Vec<PathBuf> {
        let build = self.build.as_deref().and_then(shlex::split).unwrap_or_default();
        let words = self.program.iter().cloned().chain(build.into_iter().map(OsString::from));
        let lists = words
            .flat_map(|word| Vec::from_iter(std::env::split_paths(&word).chain([(&word).into()])));
        lists.flat_map(expand_star).chain(self.libraries().flat_map(std::path::absolute)).collect()
    }

    /// `None` unless the submissions are plainly for the mouse lab.
    pub fn guess_lab(&self, submissions: &[Submission]) -> Option<LabName> {
        // The command may run a rat in a language whose files we don't look at.
        let says_munch = |word: &OsString| {
            let is_small =
                Path::new(word).metadata().is_ok_and(|it| it.is_file() && it.len() < 64 << 20);
            is_small
                && std::fs::read(word).is_ok_and(|it| memchr::memmem::find(&it, b"Munch").is_some())
        };
        if !most_are_for_the_mouse_lab(submissions) || self.program.iter().any(says_munch) {
            return None;
        }
        let note = "grading the mouse lab, which the code seems to be for; --lab chooses another";
        console::note(note);
        Some(LabName::Mouse)
    }

    pub fn user_error(&self, error: GradeError) -> anyhow::Error {
        let hint = match error {
            GradeError::NotBuilt(ref failure) => match failure.missing {
                Some(Missing::MainClass) => "mend the name in --main, or leave --main out",
                Some(Missing::BuildTool) => {
                    "install the missing command, or mend its name in --build"
                }
                Some(Missing::Program) if self.program.is_empty() => {
                    "run it in the folder that holds your program. For another language, give the \
                     command: maze-runner grade -- node maze.js"
                }
                Some(Missing::Program) => NO_PROGRAM_HINT,
                None => {
                    let cause = format!("the solution could not be built:\n{}", failure.log);
                    return UserError::new(cause, "mend it, or give its command after --").into();
                }
            },
            GradeError::NoProgram(_) => NO_PROGRAM_HINT,
            GradeError::NoTool { hint, .. } => hint,
            GradeError::Io(_) => {
                "see that the temporary folder and the submission's folder can be written"
            }
            GradeError::Interrupted | GradeError::NoTerminal => return error.into(),
            GradeError::Other(error) => return error,
        };
        UserError::new(error, hint).into()
    }
}

/// As in Java's own class path, `lib/*` means the jars in `lib`.
fn expand_star(path: PathBuf) -> Vec<PathBuf> {
    let folder = Path::new(".").join(path.parent().unwrap_or(&path));
    let names = path.ends_with("*").then(|| grade::names_in(&folder));
    let Some(Ok(names)) = names else { return vec![path] };
    let jars = names.iter().filter(|name| grade::has_extension(name, &["jar"]));
    jars.map(|name| folder.join(name)).collect()
}

fn most_are_for_the_mouse_lab(submissions: &[Submission]) -> bool {
    // So that Ctrl-C leaves no unpacked submission behind.
    let interrupts = Interrupts::defer();
    let sample = submissions.iter().step_by(submissions.len().div_ceil(SUBMISSIONS_SAMPLED).max(1));
    let guess = |submission: &Submission| {
        let scratch = grade::scratch_folder().ok()?;
        grade::guess_lab(&submission.open(scratch.path()).ok()?.folder)
    };
    let sample = sample.take_while(|_| !interrupts.as_ref().is_ok_and(Interrupts::is_pending));
    let labs: Vec<LabName> = sample.filter_map(guess).collect();
    2 * labs.iter().filter(|&&lab| lab == LabName::Mouse).count() > labs.len()
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let timeout = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    timeout.filter(|timeout| !timeout.is_zero()).ok_or("give a number of seconds above 0")
}
