//! `grade`'s options for scores and for what is written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::feedback::Feedback;
use super::form::Form;
use super::{gradebook, inputs};
use crate::cli::console;
use crate::cli::output::{self, Inputs, Output};
use crate::grade::gradebook::Gradebook;
use crate::grade::report::gradescope::{self, Visibility};
use crate::grade::report::html::Page;
use crate::grade::{Graded, Scoring, Submission, report};
use crate::view::colour::ColourMode;

const DEFAULT_POINTS: f64 = 100.0;

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct ResultArgs {
    /// The form of the result [default: by the extension of -o, or text]
    #[arg(long, value_name = "FORM")]
    report: Option<Form>,

    /// Write the result there
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// What a score is out of [default: 100]
    #[arg(long, value_name = "N", value_parser = parse_points)]
    points: Option<f64>,

    /// Split each maze's points: route 70%, marks 20%, message 10%
    #[arg(long)]
    partial: bool,

    /// Your course site's export. A copy with the scores in it goes to -o
    #[arg(long, value_name = "FILE", requires_all = ["column", "output"])]
    gradebook: Option<PathBuf>,

    /// The gradebook's column to fill: its heading, or a part that no other has
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    /// Write a text file for each submission in that folder, or in a .zip for the site to take back
    #[arg(long, value_name = "PATH")]
    pub feedback: Option<PathBuf>,

    /// When Gradescope shows each test [default: after_published]
    #[arg(long, value_name = "WHEN")]
    visibility: Option<Visibility>,
}

/// Everything that will be written, checked before the slow work.
pub struct Outputs {
    file: Option<Output>,
    gradebook: Option<Gradebook>,
    feedback: Option<Feedback>,
}

/// What was graded.
pub struct Subject<'a> {
    /// `None` for the one program in the current folder.
    pub class_name: Option<String>,
    pub notes: &'a [String],
}

impl ResultArgs {
    pub fn form(&self) -> Form {
        let report_file = self.file().filter(|_| self.gradebook.is_none());
        self.report.unwrap_or_else(|| Form::named_by(report_file))
    }

    fn file(&self) -> Option<&Path> {
        output::file_named(self.output.as_deref())
    }

    fn scoring(&self) -> Scoring {
        Scoring {
            points: self.points.unwrap_or(DEFAULT_POINTS),
            is_partial: self.partial,
            is_asked_for: self.partial || self.points.is_some() || self.gradebook.is_some(),
        }
    }

    pub fn open(&self, submissions: &[Submission], inputs: &mut Inputs) -> Result<Outputs> {
        self.note_idle_options();
        self.gradebook.iter().for_each(|path| inputs.add_file("the gradebook", path));
        let gradebook = (self.gradebook.as_ref().zip(self.column.as_ref()))
            .map(|(path, column)| gradebook::read(path, column, self.scoring()))
            .transpose()?;
        let file = self.file().map(|path| self.open_file(path, inputs)).transpose()?;
        let feedback = (self.feedback.as_ref())
            .map(|path| Feedback::new(path, submissions, self.file(), inputs))
            .transpose()?;
        Ok(Outputs { file, gradebook, feedback })
    }

    fn open_file(&self, path: &Path, inputs: &Inputs) -> Result<Output> {
        // Blackboard's export is text, though it is named `.xls`.
        let extensions: &[&str] = match self.form() {
            _ if self.gradebook.is_some() => &["csv", "xls"],
            Form::Html => &["html", "htm"],
            _ if self.report.is_some() => &["csv", "json"],
            _ => &["csv", "json", "html"],
        };
        output::check_extension(path, extensions)?;
        Output::new(path, inputs)
    }

    fn note_idle_options(&self) {
        let shows_no_score =
            self.form() == Form::Csv && self.gradebook.is_none() && self.feedback.is_none();
        if self.scoring().is_asked_for && shows_no_score {
            console::note("the csv report has no score; `--report gradebook` has");
        }
        if self.visibility.is_some() && self.form() != Form::Gradescope {
            console::note("--visibility has no effect without `--report gradescope`");
        }
        if self.column.is_some() && self.gradebook.is_none() {
            console::note("--column has no effect without --gradebook");
        }
    }

    /// The gradebook comes last, so that its list of who is left out stays on the screen.
    pub fn write(&self, outputs: &Outputs, class: &[Graded], subject: &Subject) -> Result<()> {
        let (file, scoring) = (outputs.file.as_ref(), self.scoring());
        // With a gradebook in `-o`, the report goes to stdout, if that is free.
        if outputs.gradebook.is_none() || file.is_some() {
            let file = file.filter(|_| outputs.gradebook.is_none());
            let colours = output::colours_for(file);
            output::write_to(file, |out| self.write_report(class, subject, colours, out))?;
        }
        outputs.feedback.iter().try_for_each(|feedback| feedback.write(class, scoring))?;
        outputs.gradebook.iter().try_for_each(|book| gradebook::fill(book, class, scoring, file))
    }

    fn write_report(
        &self,
        class: &[Graded],
        subject: &Subject,
        colours: ColourMode,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let scoring = self.scoring();
        match (self.form(), class) {
            (Form::Json, _) => report::json::write(class, scoring, out),
            (Form::Csv, _) => report::csv::write(class, out),
            (Form::Gradebook, _) => report::csv::write_gradebook(class, scoring, out),
            (Form::Html, _) => {
                let title = subject.class_name.as_deref().unwrap_or("one program");
                Page { title, class, scoring, notes: subject.notes }.write(out)
            }
            (Form::Gradescope, [graded]) => {
                let visibility = self.visibility.unwrap_or(Visibility::AfterPublished);
                gradescope::write(graded, scoring, visibility, out)
            }
            (Form::Text, [graded]) if subject.class_name.is_none() => {
                scoring.sentence(graded).iter().try_for_each(|score| writeln!(out, "{score}"))?;
                report::write_submission(graded, colours, out)
            }
            (Form::Text | Form::Gradescope, _) => {
                report::table::write(class, scoring, colours, out)
            }
        }
    }

    /// Gradescope needs its file even when grading could not start. No check of the inputs has been
    /// made, so this replaces nothing but an earlier result.
    pub fn tell_gradescope_of(&self, error: &anyhow::Error) {
        let is_wanted = self.form() == Form::Gradescope && self.gradebook.is_none();
        let Some(path) = self.file().filter(|_| is_wanted) else { return };
        let Ok(file) = Output::new(path, &Inputs::default()) else { return };
        if file.file_to_be_lost().is_none_or(inputs::is_earlier_result) {
            let reason = format!(
                "The grader could not run, so this 0 is not your mark. Please tell your teacher.\n\n{error:#}"
            );
            // The first error is the one to report.
            let _ = file.write(|out| gradescope::write_zero(reason, out));
        }
    }
}

impl Outputs {
    pub fn write_gradescope_zero(&self, reason: String) -> Result<()> {
        output::write_to(self.file.as_ref(), |out| gradescope::write_zero(reason, out))
    }
}

fn parse_points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse::<f64>().ok().filter(|points| points.is_finite() && *points >= 0.0);
    points.map(f64::abs).ok_or("give a number of points, 0 or more")
}
