//! `grade`'s options for finding, building and running the program.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use crate::cli::error::UserError;
use crate::cli::output::Inputs;
use crate::grade::{GradeError, Recipe};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("solution").args(["java", "program"]).required(true))]
pub struct ProgramArgs {
    /// Compile the .java files below the folder, and run the class with `main`
    #[arg(long)]
    java: bool,

    /// Which class, if several have a `main` [default: Maze or MazeSolver]
    #[arg(long, value_name = "CLASS", conflicts_with = "program")]
    main: Option<String>,

    /// A shell command to run once in each submission first
    #[arg(long, value_name = "COMMAND", conflicts_with = "java")]
    build: Option<String>,

    /// The time allowed for each maze. After three time-outs the other mazes are skipped
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_timeout)]
    pub timeout: Duration,

    /// How many submissions to grade at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// The program and its arguments
    #[arg(last = true)]
    program: Vec<OsString>,
}

impl ProgramArgs {
    pub fn recipe(&self) -> Recipe {
        match self.program.split_first() {
            Some((program, arguments)) => Recipe::Command {
                build: self.build.clone(),
                program: program.clone(),
                arguments: arguments.to_vec(),
            },
            None => Recipe::Java { main_class: self.main.clone() },
        }
    }

    pub fn jobs(&self) -> NonZeroUsize {
        self.jobs
            .unwrap_or_else(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }

    /// Any word of the command, or of the build's command, may name a file that it reads.
    pub fn add_inputs(&self, inputs: &mut Inputs) {
        let build = self.build.as_deref().and_then(shlex::split).unwrap_or_default();
        for word in self.program.iter().map(Path::new).chain(build.iter().map(Path::new)) {
            inputs.add_file("a file of the program", word);
        }
    }

    pub fn user_error(&self, error: GradeError) -> anyhow::Error {
        let hint = match error {
            GradeError::NoProgram(_) if self.java => {
                "install a JDK, and see that `javac` and `java` are on the PATH"
            }
            GradeError::NoProgram(_) | GradeError::NotSubmitted(_) => {
                "install the program or mend its name. A relative path is sought in each submission's \
                 folder, and a program there needs `./` before it"
            }
            GradeError::Io(_) => {
                "see that the temporary folder and the submission's folder can be written"
            }
            GradeError::Interrupted => return error.into(),
            GradeError::Other(error) => return error,
        };
        UserError::new(error, hint).into()
    }
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let timeout = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    timeout.filter(|timeout| !timeout.is_zero()).ok_or("give a number of seconds above 0")
}
