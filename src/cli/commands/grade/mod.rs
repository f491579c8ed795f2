//! `maze-runner grade`

mod inputs;
mod mazes;
mod program;
mod suite;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::cli::console;
use crate::cli::error::UserError;
use crate::cli::output::{self, Inputs, Output};
use crate::cli::status::Status;
use crate::grade::report::gradescope::{self, Visibility};
use crate::grade::{Class, Graded, Grader, Submission, report};
use crate::support::interrupt::Interrupts;
use crate::support::text;
use crate::view::colour::ColourMode;
use program::ProgramArgs;
use suite::SuiteArgs;

const AFTER_HELP: &str = "This is not a sandbox: the programs run with your rights.

Examples:
  maze-runner grade --java                              the Java solution in this folder
  maze-runner grade --lab mouse -- python3 mouse.py     any other program
  maze-runner grade --java --each class --feedback out  a whole class";

/// Run a student's program on many mazes and say what it gets wrong
///
/// For the rat lab the maze's name is typed on the program's standard input; for the mouse lab it
/// is the last argument. A `{}` among the arguments takes it instead.
#[derive(clap::Args)]
#[command(
    override_usage = "maze-runner grade [OPTIONS] --java\n       maze-runner grade [OPTIONS] -- <PROGRAM>..."
)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArgs,

    #[command(flatten)]
    program: ProgramArgs,

    /// Grade each subfolder as one submission, in a temporary copy
    #[arg(long, value_name = "FOLDER")]
    each: Option<PathBuf>,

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
        let mut inputs = Inputs::default();
        inputs::add_submissions(self.each.as_deref(), &mut inputs);
        self.program.add_inputs(&mut inputs);
        let lab = self.suite.lab();
        let suite = self.suite.cases(&lab, &mut inputs)?;
        let output = self.output(&inputs)?;
        let feedback = self.feedback_files(&submissions, &inputs)?;

        let grader = Grader {
            lab: &lab,
            suite: &suite,
            recipe: self.program.recipe(),
            timeout: self.program.timeout,
            jobs: self.program.jobs(),
        };
        let progress = console::progress(submissions.len() * suite.len(), "grading");
        progress.show();
        let interrupts = Interrupts::defer()?;
        let class = grader
            .grade(&submissions, &interrupts, &|| progress.advance(), &|_| {})
            .map_err(|error| self.program.user_error(error))?;
        drop(progress);
        drop(interrupts);

        let colours = output::colours_for(output.as_ref());
        output::write_to(output.as_ref(), |out| self.write_report(&class, colours, out))?;
        for (graded, file) in class.iter().zip(feedback) {
            file.write(|out| report::write_feedback(graded, out))?;
        }
        Ok(Status::yes_if(class.iter().all(Graded::passes)))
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

    fn output(&self, inputs: &Inputs) -> Result<Option<Output>> {
        let Some(path) = output::file_named(self.output.as_deref()) else { return Ok(None) };
        output::check_extension(path, &["csv", "json"])?;
        Output::new(path, inputs).map(Some)
    }

    fn feedback_files(&self, submissions: &[Submission], inputs: &Inputs) -> Result<Vec<Output>> {
        let Some(folder) = &self.feedback else { return Ok(Vec::new()) };
        output::make_folder(folder)?;
        let file = |submission: &Submission| {
            let name = Path::new(&submission.name).file_name().unwrap_or("feedback".as_ref());
            Output::new(&folder.join(name).with_added_extension("txt"), inputs)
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
}

fn parse_points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse::<f64>().ok().filter(|points| points.is_finite() && *points >= 0.0);
    points.ok_or("give a number of points, 0 or more")
}
