//! `maze-runner grade`

mod mazes;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::cli::console;
use crate::cli::error::UserError;
use crate::cli::output::{self, Output};
use crate::cli::status::Status;
use crate::grade::report::gradescope::{self, Visibility};
use crate::grade::{self, Class, GradeError, Graded, Grader, Recipe, Submission, report};
use crate::lab::LabName;
use crate::support::text;
use crate::view::colour::ColourMode;

/// Run a student's program on many mazes and say what it gets wrong
///
/// For the rat lab the maze's name is typed on the program's standard input; for the mouse lab it
/// is the last argument. A `{}` among the arguments takes it instead.
#[derive(clap::Args)]
#[command(
    override_usage = "maze-runner grade [OPTIONS] --java\n       maze-runner grade [OPTIONS] -- <PROGRAM>..."
)]
#[command(after_help = "This is not a sandbox: the programs run with your rights.")]
#[command(group = clap::ArgGroup::new("solution").args(["java", "program"]).required(true))]
pub struct Args {
    /// Whose rule is right
    #[arg(long, default_value = "rat")]
    lab: LabName,

    /// Compile the .java files below the folder, and run the class with `main`
    #[arg(long)]
    java: bool,

    /// Which class, if several have a `main` [default: Maze or MazeSolver]
    #[arg(long, value_name = "CLASS", conflicts_with = "program")]
    main: Option<String>,

    /// A shell command to run once in each submission first
    #[arg(long, value_name = "COMMAND", conflicts_with = "java")]
    build: Option<String>,

    /// Your own maze, or a folder's *.txt, in place of the suite. May repeat
    #[arg(long, value_name = "PATH")]
    mazes: Vec<PathBuf>,

    /// Changes the suite's generated mazes, so that they can be kept from students
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The time allowed for each maze. After three time-outs the other mazes are skipped
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_timeout)]
    timeout: Duration,

    /// Grade each subfolder as one submission, in a temporary copy
    #[arg(long, value_name = "FOLDER")]
    each: Option<PathBuf>,

    /// How many submissions to grade at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Write a text file there for each submission, to hand back
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,

    /// The form of the result
    #[arg(long, value_name = "FORM", default_value = "text")]
    report: Form,

    /// Write the result there
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Gradescope's total
    #[arg(long, value_name = "N", default_value = "100", value_parser = parse_points)]
    points: f64,

    /// When Gradescope shows each test
    #[arg(long, value_name = "WHEN", default_value = "after_published")]
    visibility: Visibility,

    /// The program and its arguments
    #[arg(last = true)]
    program: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    Text,
    Json,
    Csv,
    Gradescope,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let submissions = self.submissions()?;
        let lab = Arc::new(self.lab.lab());
        let suite = match &self.mazes[..] {
            [] => grade::standard_suite(&lab, self.seed)?,
            paths => mazes::read(&lab, paths)?,
        };
        let feedback = self.feedback_files(&submissions)?;
        let output = output::file_named(self.output.as_deref()).map(Output::new).transpose()?;

        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let jobs = self.jobs.unwrap_or_else(cores);
        let grader =
            Grader { lab: &lab, suite: &suite, recipe: self.recipe(), timeout: self.timeout, jobs };
        let progress = console::progress(submissions.len() * suite.len(), "grading");
        progress.show();
        let class = grader
            .grade(&submissions, &|| progress.advance())
            .map_err(|error| self.user_error(error))?;
        drop(progress);

        let colours = output::colours_for(output.as_ref());
        output::write_to(output.as_ref(), |out| self.write_report(&class, colours, out))?;
        for (graded, file) in class.iter().zip(feedback) {
            file.write(|out| report::write_feedback(graded, out))?;
        }
        Ok(Status::yes_if(class.iter().all(Graded::passes)))
    }

    fn recipe(&self) -> Recipe {
        match self.program.split_first() {
            Some((program, arguments)) => Recipe::Command {
                build: self.build.clone(),
                program: program.clone(),
                arguments: arguments.to_vec(),
            },
            None => Recipe::Java { main_class: self.main.clone() },
        }
    }

    fn submissions(&self) -> Result<Vec<Submission>> {
        let Some(folder) = &self.each else {
            return Ok(vec![
                Submission::in_current_folder().context("can't find the current folder")?,
            ]);
        };
        let name = text::name(folder);
        let hint = "give --each a folder that holds one subfolder for each submission";
        let Class { mut submissions, loose_files } = Class::in_folder(folder)
            .map_err(|error| UserError::new(format!("can't read {name}: {error}"), hint))?;
        let is_feedback = |path: &Path| {
            self.feedback
                .iter()
                .any(|feedback| same_file::is_same_file(path, feedback).unwrap_or(false))
        };
        submissions.retain(|submission| !is_feedback(&submission.folder));
        if !loose_files.is_empty() {
            let files = text::list(loose_files.iter().map(text::name));
            console::note(format!("not graded, since a submission is an unpacked folder: {files}"));
        }
        match submissions.len() {
            0 => bail!(UserError::new(format!("{name} holds no submission"), hint)),
            2.. if self.report == Form::Gradescope => bail!(UserError::new(
                "Gradescope's report holds one submission",
                "run it inside that submission without --each, or choose --report json or csv",
            )),
            _ => Ok(submissions),
        }
    }

    fn feedback_files(&self, submissions: &[Submission]) -> Result<Vec<Output>> {
        let Some(folder) = &self.feedback else { return Ok(Vec::new()) };
        output::make_folder(folder)?;
        let file = |submission: &Submission| {
            let name = Path::new(&submission.name).file_name().unwrap_or("feedback".as_ref());
            Output::new(&folder.join(name).with_added_extension("txt"))
        };
        submissions.iter().map(file).collect()
    }

    fn write_report(
        &self,
        class: &[Graded],
        colours: ColourMode,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match (self.report, class) {
            (Form::Json, _) => report::write_json(class, out),
            (Form::Csv, _) => report::write_csv(class, out),
            (Form::Gradescope, [graded]) => {
                gradescope::write(graded, self.points, self.visibility, out)
            }
            (Form::Text, [graded]) if self.each.is_none() => {
                report::write_submission(graded, colours, out)
            }
            (Form::Text | Form::Gradescope, _) => report::write_class(class, colours, out),
        }
    }

    fn user_error(&self, error: GradeError) -> anyhow::Error {
        let hint = match error {
            GradeError::NoProgram(_) if self.java => {
                "install a JDK, and see that `javac` and `java` are on the PATH"
            }
            GradeError::NoProgram(_) => {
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

fn parse_points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse::<f64>().ok().filter(|points| points.is_finite() && *points >= 0.0);
    points.ok_or("give a number of points, 0 or more")
}
