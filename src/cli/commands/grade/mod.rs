//! `maze-runner grade`. Its options come in three groups, each in a file of its own.

mod program;
mod results;
mod suite;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};

use crate::cli::console::{self, Status, UserError};
use crate::cli::output::{self, Inputs};
use crate::grade::report::GradeCommand;
use crate::grade::report::json::write_gradescope_zero;
use crate::grade::{
    self, ClassWork, GradeError, Graded, Grader, GradingEvent, Missing, Sandbox, Submission,
};
use crate::support::interrupt::Interrupts;
use crate::support::text;
pub use program::ProgramArgs;
use results::{ReportForm, ResultArgs, Subject, is_earlier_result};
use suite::SuiteArgs;

const CLASS_HINT: &str = "give --each your course site's download, or a folder or zip that holds a \
                    folder or zip for each student";
#[rustfmt::skip]
const SOURCE_EXTENSIONS: &[&str] = &[
    "java", "class", "jar", "py", "c", "h", "cc", "cpp", "cxx", "hpp", "cs", "go", "js", "kt", "rb",
    "rs", "sh", "ts",
];

const AFTER_HELP: &str = "Without --sandbox, the programs run with your rights.

Examples:
  maze-runner grade                               the solution in this folder
  maze-runner grade --lab mouse -- node mouse.js  a program in any language
  maze-runner grade --each class.zip -o all.html  a whole class";

/// Run a student's program on many mazes and say what it gets wrong
///
/// For the rat lab the maze's name is typed on the program's standard input; for the mouse lab it
/// is the last argument. A `{}` among the arguments takes it instead.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,

    #[command(flatten)]
    suite: SuiteArgs,

    /// Grade a class: your course site's download, or a folder or zip of submissions
    #[arg(long, value_name = "PATH", help_heading = "For a teacher", display_order = 0)]
    each: Option<PathBuf>,

    /// Keep each build and program to its own files, with no TCP (Linux only)
    #[arg(long, help_heading = "For a teacher")]
    sandbox: bool,

    /// Don't look inside a Java or Python program that fails, to find its faulty line
    #[arg(long)]
    no_inspect: bool,

    #[command(flatten)]
    results: ResultArgs,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        self.grade_and_write().inspect_err(|error| self.results.tell_gradescope_of(error))
    }

    fn grade_and_write(&self) -> Result<Status> {
        let ClassWork { submissions, mut notes, .. } = self.class()?;
        let mut inputs = self.inputs();
        let lab = Arc::new(self.suite.lab(&mut inputs, || self.program.guess_lab(&submissions))?);
        self.program.check_against(&lab)?;
        let suite = self.suite.cases(&lab, &mut inputs)?;
        let sandbox = self.sandbox()?;
        let outputs = self.results.open(&submissions, &mut inputs)?;

        let grader = Grader {
            lab: &lab,
            suite: &suite,
            recipe: self.program.recipe()?,
            limit: self.program.time_limit(),
            jobs: self.program.jobs(),
            inspects: !self.no_inspect,
            sandbox,
        };
        let is_for_gradescope = self.results.form() == ReportForm::Gradescope;
        let class = match grade_with_progress(&grader, &submissions) {
            // With one student's work, a misnamed file is the student's mistake and not the teacher's.
            Err(GradeError::NotBuilt(failure))
                if failure.missing == Some(Missing::Program) && is_for_gradescope =>
            {
                let missing = failure.summary;
                console::note(&missing);
                let reason = format!("Nothing was graded: {missing}. Check your files' names.");
                output::write_to(outputs.file.as_ref(), |out| write_gradescope_zero(reason, out))?;
                return Ok(Status::No);
            }
            class => class.map_err(|error| self.program.user_error(error))?,
        };
        // For a submission that fails, its diagnosis says this.
        for graded in class.iter().filter(|graded| graded.passes()) {
            if let (label, Some(reason)) = (graded.submission.label(), graded.left_out_clause()) {
                let note = format!("{label} passed, but some files were left out: {reason}");
                console::note(&note);
                notes.push(note);
            }
        }
        let is_for_students = self.results.feedback.is_some() || is_for_gradescope;
        let command = GradeCommand {
            program: self.program.options(),
            timeout: grader.limit.time,
            is_teachers: self.each.is_some() || is_for_students,
            ..self.suite.command(&lab)
        };
        let class_name =
            self.each.as_ref().map(|path| text::name(path.file_name().unwrap_or(path.as_ref())));
        let subject = Subject { class: &class, class_name, notes: &notes, command };
        self.results.write(&outputs, &subject)?;
        Ok(Status::yes_if(class.iter().all(Graded::passes)))
    }

    fn sandbox(&self) -> Result<Option<Sandbox>> {
        if !self.sandbox {
            if self.each.is_some() && grade::check_sandbox().is_ok() {
                console::hint("these programs run with your rights; add --sandbox to confine them");
            }
            return Ok(None);
        }
        let hint = "grade in a container or a virtual machine, without --sandbox";
        let warnings = grade::check_sandbox().map_err(|cause| UserError::new(cause, hint))?;
        warnings.into_iter().for_each(console::warning);

        let (mut named, here) = (self.program.named_paths(), std::env::current_dir()?);
        let private = [&self.each, &self.results.gradebook, &self.results.feedback];
        let mut private: Vec<PathBuf> = private.into_iter().flatten().cloned().collect();
        match self.each {
            Some(_) => private.push(here),
            // The program's copy may have links into it.
            None => named.push(here),
        }
        let sandbox = Sandbox::new(&named, &private);
        if let Some(link) = self.each.as_ref().and_then(|class| sandbox.link_out_of(class)) {
            let cause = format!("{} is a link to a file outside its submission", text::name(link));
            bail!(UserError::new(cause, "remove it, or put a copy of the file in its place"));
        }
        Ok(Some(sandbox))
    }

    fn class(&self) -> Result<ClassWork> {
        let Some(path) = &self.each else {
            let only = Submission::of_current_folder().context("can't find the current folder")?;
            return Ok(ClassWork { submissions: vec![only], ..ClassWork::default() });
        };
        // The feedback may lie in the class's folder, and is no submission.
        let feedback = self.results.feedback.as_deref();
        let feedback = feedback.filter(|path| path.is_dir() || is_earlier_result(path));
        let mut class = grade::read_download(path, &self.program.command_text(), feedback)
            .map_err(|why| UserError::new(format!("can't read the class: {why}"), CLASS_HINT))?;
        let (name, count) = (text::name(path), class.submissions.len());
        let found = text::count(count, "submission");
        match class.site {
            _ if count == 0 => {}
            Some(site) => console::note(format!("{name} is a {site} download, with {found}")),
            None => console::note(format!("{name} holds {found}, a folder or zip each")),
        }
        if !class.unowned.is_empty() {
            let files = text::list(&class.unowned);
            class.notes.push(format!("not graded, as part of no submission: {files}"));
        }
        class.notes.iter().for_each(console::note);
        if count == 0 {
            bail!(UserError::new(format!("{name} holds no submission"), CLASS_HINT));
        } else if count > 1 && self.results.form() == ReportForm::Gradescope {
            let hint =
                "run it inside that submission without --each, or choose --report json or csv";
            bail!(UserError::new("Gradescope's report holds one submission", hint));
        }
        Ok(class)
    }

    /// The students' files and the command's, which no output may replace.
    fn inputs(&self) -> Inputs {
        let mut inputs = Inputs::default();
        if let Some(class) = &self.each {
            inputs.add_file("the class's download", class);
            inputs.add_folder("a file in the class's folder", class, |it| !is_earlier_result(it));
        } else {
            inputs.add_folder("a file of the program", Path::new("."), |file| {
                grade::has_extension(file, SOURCE_EXTENSIONS)
                    || file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("makefile"))
            });
        }
        for path in self.program.named_paths() {
            inputs.add_file("a file of the program", path);
        }
        inputs
    }
}

fn grade_with_progress<'a>(
    grader: &Grader<'a>,
    submissions: &'a [Submission],
) -> Result<Vec<Graded<'a>>, GradeError> {
    // Dropping this lets a signal end the program, so it outlives the note below.
    let interrupts = Interrupts::defer()?;
    let bar = console::progress(submissions.len() * grader.suite.len(), "grading");
    bar.show();
    let done = AtomicUsize::new(0);
    let class = grader.grade_class(submissions, &|event| match event {
        GradingEvent::MazeDone => bar.advance(),
        GradingEvent::Inspecting if submissions.len() > 1 => {}
        GradingEvent::Inspecting => bar.now_doing("looking for the faulty line"),
        GradingEvent::SubmissionDone => _ = done.fetch_add(1, Ordering::Relaxed),
    });
    drop(bar);
    if interrupts.is_pending() {
        let done = done.into_inner();
        let all = text::count(submissions.len(), "submission");
        console::note(format!("interrupted after {done} of {all}; nothing was written"));
    }
    class
}
