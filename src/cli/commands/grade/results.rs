//! `grade`'s options for scores and for what is written: a report, a gradebook, feedback.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::cli::console::{self, UserError};
use crate::cli::output::{self, Inputs, Output};
use crate::grade::gradebook::Gradebook;
use crate::grade::report::html::{self, ClassPage};
use crate::grade::report::json::{self, Visibility};
use crate::grade::report::{self, GradeCommand, feedback, review, tables};
use crate::grade::{Graded, Scoring, Submission, has_extension};
use crate::support::text;
use crate::view::colour::ColourMode;

const DEFAULT_POINTS: f64 = 100.0;

#[derive(clap::Args)]
#[command(next_help_heading = "For a teacher: scores and reports")]
pub struct ResultArgs {
    /// The form of the result [default: by the extension of -o, or text]
    #[arg(long, value_name = "FORM")]
    report: Option<ReportForm>,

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
    pub gradebook: Option<PathBuf>,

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
    pub file: Option<Output>,
    gradebook: Option<Gradebook>,
    feedback: Option<Feedback>,
}

enum Feedback {
    /// In the order of the submissions.
    Files(Vec<Output>),
    Zip(Output),
}

/// What was graded.
pub struct Subject<'a> {
    pub class: &'a [Graded<'a>],
    /// `None` for the one program in the current folder.
    pub class_name: Option<String>,
    pub notes: &'a [String],
    pub command: GradeCommand,
}

impl ResultArgs {
    pub fn form(&self) -> ReportForm {
        self.report.unwrap_or(match self.file().filter(|_| self.gradebook.is_none()) {
            Some(file) if has_extension(file, &["csv"]) => ReportForm::Csv,
            Some(file) if has_extension(file, &["json"]) => ReportForm::Json,
            Some(file) if has_extension(file, &["html", "htm"]) => ReportForm::Html,
            _ => ReportForm::Text,
        })
    }

    fn file(&self) -> Option<&Path> {
        output::file_named(self.output.as_deref())
    }

    fn scoring(&self) -> Scoring {
        let points = self.points.unwrap_or(DEFAULT_POINTS);
        let is_asked_for = self.partial || self.points.is_some() || self.gradebook.is_some();
        Scoring { points, is_partial: self.partial, is_asked_for }
    }

    pub fn open(&self, submissions: &[Submission], inputs: &mut Inputs) -> Result<Outputs> {
        self.note_idle_options();
        self.gradebook.iter().for_each(|path| inputs.add_file("the gradebook", path));
        let gradebook = self.read_gradebook(submissions)?;
        let file = self.file().map(|path| self.open_file(path, inputs)).transpose()?;
        let feedback = self.open_feedback(submissions, inputs)?;
        Ok(Outputs { file, gradebook, feedback })
    }

    fn open_file(&self, path: &Path, inputs: &Inputs) -> Result<Output> {
        // Blackboard's export is text, though it is named `.xls`.
        let extensions: &[&str] = match self.form() {
            _ if self.gradebook.is_some() => &["csv", "xls"],
            ReportForm::Html => &["html", "htm"],
            _ if self.report.is_some() => &["csv", "json"],
            _ => &["csv", "json", "html"],
        };
        output::check_extension(path, extensions)?;
        Output::new(path, inputs)
    }

    fn open_feedback(&self, class: &[Submission], inputs: &Inputs) -> Result<Option<Feedback>> {
        let Some(path) = &self.feedback else { return Ok(None) };
        let open = |file: &Path| {
            if self.file().is_some_and(|report| is_same_place(report, file)) {
                let cause = format!("both -o and --feedback would write {}", text::name(file));
                bail!(UserError::new(cause, "give one of them another name"));
            }
            Output::new(file, inputs)
        };
        if has_extension(path, &["zip"]) && !path.is_dir() {
            return Ok(Some(Feedback::Zip(open(path)?)));
        }
        output::make_folder(path)?;
        let files = feedback::file_names(class).into_iter().map(|name| open(&path.join(name)));
        Ok(Some(Feedback::Files(files.collect::<Result<_>>()?)))
    }

    fn read_gradebook(&self, class: &[Submission]) -> Result<Option<Gradebook>> {
        let (Some(path), Some(column)) = (&self.gradebook, &self.column) else { return Ok(None) };
        let name = text::name(path);
        let file = std::fs::read(path).map_err(|error| {
            let hint = "give --gradebook the CSV file that your course site exports";
            UserError::new(format!("can't read {name}: {error}"), hint)
        })?;
        let gradebook = Gradebook::read(&file, column, class)
            .map_err(|error| UserError::new(format!("{name}: {}", error.cause), error.hint))?;
        self.warn_if_points_differ(&gradebook);
        Ok(Some(gradebook))
    }

    /// Before grading, when there is time to stop, and again after it.
    fn warn_if_points_differ(&self, Gradebook { heading, points, .. }: &Gradebook) {
        let ours = self.scoring().points;
        if let Some(points) = points.filter(|&points| points != ours) {
            console::warning(format!(
                "{heading} is out of {points}, but the scores are out of {ours}; `--points {points}` would match it"
            ));
        }
    }

    fn note_idle_options(&self) {
        let shows_no_score =
            self.form() == ReportForm::Csv && self.gradebook.is_none() && self.feedback.is_none();
        if self.scoring().is_asked_for && shows_no_score {
            console::note("the csv report has no score; `--report gradebook` has");
        }
        if self.visibility.is_some() && self.form() != ReportForm::Gradescope {
            console::note("--visibility has no effect without `--report gradescope`");
        }
        if self.column.is_some() && self.gradebook.is_none() {
            console::note("--column has no effect without --gradebook");
        }
    }

    /// The lists of what the teacher must check come last, so that they stay on the screen.
    pub fn write(&self, outputs: &Outputs, subject: &Subject) -> Result<()> {
        let (Subject { class, command, .. }, file) = (subject, outputs.file.as_ref());
        let scoring = self.scoring();
        // With a gradebook in `-o`, the report goes to stdout, if that is free.
        if outputs.gradebook.is_none() || file.is_some() {
            let file = file.filter(|_| outputs.gradebook.is_none());
            let colours = output::colours_for(file);
            output::write_to(file, |out| self.report(subject, colours, out))?;
        }
        match &outputs.feedback {
            None => {}
            Some(Feedback::Zip(zip)) => {
                zip.write(|out| feedback::write_zip(class, scoring, command, out))?
            }
            Some(Feedback::Files(files)) => {
                for (graded, file) in class.iter().zip(files) {
                    file.write(|out| feedback::write(graded, scoring, command, out))?;
                }
            }
        }
        if let Some(gradebook) = &outputs.gradebook {
            self.fill(gradebook, class, file)?;
        }
        let has_table_on_stdout =
            self.form() == ReportForm::Text && outputs.gradebook.is_some() == file.is_some();
        if subject.class_name.is_some() && !has_table_on_stdout {
            if file.is_some() {
                console::note(tables::summary(class));
            }
            review::list(class).iter().for_each(console::warning);
        }
        Ok(())
    }

    fn report(
        &self,
        subject: &Subject,
        colours: ColourMode,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (class, scoring) = (subject.class, self.scoring());
        match (self.form(), class) {
            (ReportForm::Json, _) => json::write(class, scoring, out),
            (ReportForm::Csv, _) => tables::write_csv(class, out),
            (ReportForm::Gradebook, _) => tables::write_gradebook(class, scoring, out),
            (ReportForm::Html, _) => {
                let title = subject.class_name.as_deref().unwrap_or("one program");
                ClassPage { title, class, scoring, notes: subject.notes }.write(out)
            }
            (ReportForm::Gradescope, [graded]) => {
                let visibility = self.visibility.unwrap_or(Visibility::AfterPublished);
                json::write_gradescope(graded, scoring, visibility, out)
            }
            (ReportForm::Text, [graded]) if subject.class_name.is_none() => {
                scoring.sentence(graded).iter().try_for_each(|score| writeln!(out, "{score}"))?;
                report::text::write(graded, &subject.command, colours, out)
            }
            (ReportForm::Text | ReportForm::Gradescope, _) => {
                tables::write_text(class, scoring, colours, out)?;
                review::list(class).iter().try_for_each(|list| writeln!(out, "\n{list}"))
            }
        }
    }

    /// Writes the filled copy, and says whose scores are not in it.
    fn fill(&self, gradebook: &Gradebook, class: &[Graded], file: Option<&Output>) -> Result<()> {
        let filled = gradebook.fill(class, self.scoring());
        output::write_to(file, |out| out.write_all(&filled.file))?;

        let entered = text::count(filled.marks_entered, "mark");
        console::note(format!("entered {entered} in {}", gradebook.heading));
        self.warn_if_points_differ(gradebook);
        let list = |title: &str, items: &[String]| {
            (!items.is_empty()).then(|| format!("{title}:\n  {}", items.join("\n  ")))
        };
        let other_names = list("matched by id, though the names differ", &filled.other_names);
        let not_entered = list("not entered", &filled.not_entered);
        let unmatched = list("rows matched with no submission", &filled.unmatched_rows);
        other_names.iter().chain(&not_entered).for_each(console::warning);
        unmatched.iter().for_each(console::note);
        Ok(())
    }

    /// Gradescope needs its file even when grading could not start. No check of the inputs has been
    /// made, so this replaces nothing but an earlier result.
    pub fn tell_gradescope_of(&self, error: &anyhow::Error) {
        let is_wanted = self.form() == ReportForm::Gradescope && self.gradebook.is_none();
        let Some(path) = self.file().filter(|_| is_wanted) else { return };
        let Ok(file) = Output::new(path, &Inputs::default()) else { return };
        if file.file_to_be_lost().is_none_or(is_earlier_result) {
            let reason = format!(
                "The grader could not run, so this 0 is not your mark. Please tell your teacher.\n\n{error:#}"
            );
            // The first error is the one to report.
            let _ = file.write(|out| json::write_gradescope_zero(reason, out));
        }
    }
}

fn parse_points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse::<f64>().ok().filter(|points| points.is_finite() && *points >= 0.0);
    points.map(f64::abs).ok_or("give a number of points, 0 or more")
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum ReportForm {
    Text,
    Json,
    Csv,
    Gradebook,
    Html,
    Gradescope,
}

/// Neither file need exist yet.
fn is_same_place(one: &Path, other: &Path) -> bool {
    let folder = |file: &Path| Path::new(".").join(file).parent()?.canonicalize().ok();
    one.file_name() == other.file_name() && folder(one) == folder(other)
}

/// A teacher who keeps the results in the class's folder may grade the class again.
pub fn is_earlier_result(file: &Path) -> bool {
    let Ok(file) = File::open(file) else { return false };
    begins_like_ours(&file).unwrap_or(false) || ends_like_ours(&file).unwrap_or(false)
}

fn begins_like_ours(file: &File) -> io::Result<bool> {
    const BEGINNINGS: [&str; 6] = [
        "name,passed,routes,",
        "\u{feff}student,id,late,score,",
        "{\"submissions\":[",
        "{\"score\":",
        "submission ",
        html::BEGINNING,
    ];
    let mut beginning = Vec::new();
    file.take(1024).read_to_end(&mut beginning)?;
    let text = String::from_utf8_lossy(&beginning);
    // Feedback has a name, perhaps a score, an empty line, and then the result.
    let mut below_the_name = text.lines().skip(1).skip_while(|line| line.starts_with("Score: "));
    let is_feedback = below_the_name.next() == Some("")
        && below_the_name.next().is_some_and(|line| line.starts_with("Passed "));
    Ok(is_feedback || BEGINNINGS.iter().any(|own| text.starts_with(own)))
}

/// A zip ends with its comment.
fn ends_like_ours(mut file: &File) -> io::Result<bool> {
    file.seek(SeekFrom::End(-(feedback::ZIP_COMMENT.len() as i64)))?;
    Ok(io::read_to_string(file)? == feedback::ZIP_COMMENT)
}
