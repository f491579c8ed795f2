//! Running students' programs on a suite of mazes, and saying what each gets wrong.
//!
//! `grade_submission` and `grade_program` below are the whole story,
//! and each step has its own module:
//!
//! | step | module | gives |
//! |---|---|---|
//! | choose the mazes | `suite` | a `Case` for each: a maze with its right answer |
//! | open | `class` | a `Submission`: one student's files, from a course site's download |
//! | build | `build` | a `Program` |
//! | run | `retry`, `run` | an `Attempt`: what the program did on one case |
//! | judge | `judge` | the attempt's `Judgement`: what is wrong with its answer |
//! | diagnose | `diagnose` | why: a sentence for each crash or wrong route, and the named mistakes |
//! | inspect | `inspect` | for Java and Python, the lines at fault |
//! | report | `score`, `report`, `gradebook` | words and marks, from a `Graded` |

mod attempt;
mod build;
mod case;
mod class;
mod diagnose;
mod error;
#[cfg(test)]
mod fuzz;
pub mod gradebook;
mod inspect;
mod judge;
pub mod learn;
mod pool;
mod printed;
pub mod report;
mod results;
mod retry;
mod run;
mod score;
mod source;
mod suite;

use std::num::NonZeroUsize;

pub use build::{Recipe, SourceOptions, UsersCommand};
pub use case::{Case, Unsuitable, write_answer_key};
pub use class::{ClassWork, Submission, read_download};
pub use error::{GradeError, Missing};
pub use pool::{GradingEvent, scratch_folder};
pub use results::Graded;
pub use retry::TimeLimit;
pub use run::{Sandbox, check_sandbox};
pub use score::Scoring;
pub use source::{guess_lab, has_extension, is_clutter, names_in};
pub use suite::{standard_suite, tells_the_rule_apart};

use crate::lab::Lab;
use build::{Plan, Workspace};
use error::BuildFailure;
use pool::Job;
use results::Stage;
use run::Program;

/// What is the same for every submission.
pub struct Grader<'a> {
    pub lab: &'a Lab,
    pub suite: &'a [Case],
    pub recipe: Recipe,
    pub limit: TimeLimit,
    pub jobs: NonZeroUsize,
    pub sandbox: Option<Sandbox>,
    /// Whether to look inside a program that fails.
    pub inspects: bool,
}

impl<'a> Grader<'a> {
    /// The results are in the order given. One program is graded as a class of one.
    pub fn grade_class(
        &self,
        submissions: &'a [Submission],
        tell: &(dyn Fn(GradingEvent) + Sync),
    ) -> Result<Vec<Graded<'a>>, GradeError> {
        let grade = |submission, job: &Job| self.grade_submission(submission, job);
        let class = pool::grade_all(submissions, self.jobs, self.suite.len(), tell, &grade)?;
        match lacked_by_everyone(&class) {
            Some(failure) => Err(GradeError::NotBuilt(failure.clone())),
            None => Ok(class),
        }
    }

    /// Open the submission, grade its best program, and look inside that if it fails.
    fn grade_submission(
        &self,
        submission: &'a Submission,
        job: &Job,
    ) -> Result<Graded<'a>, GradeError> {
        let opened = match submission.open(job.scratch) {
            Ok(opened) => opened,
            Err(why) => return Ok(Graded::not_run(submission, self.suite, Stage::NotOpened(why))),
        };
        let (scratch, sandbox) = (job.scratch, self.sandbox.as_ref());
        let folder =
            &build::folder_to_work_in(&opened.folder, scratch, &self.lab.run, sandbox.is_some())?;
        let workspace = Workspace { folder, scratch, sandbox };

        let Tried { mut graded, program } = self.grade_best_program(submission, &workspace, job)?;
        // For a user's own command, we don't know which files are the program.
        if let Some(program) = program.filter(|_| !graded.files.is_empty()) {
            graded.note = diagnose::forbidden_list(self.lab, program.sources());
            if let Some(failed) = graded.most_telling_failure().filter(|_| self.inspects) {
                (job.tell)(GradingEvent::Inspecting);
                let inspection = inspect::inspect(&program, self.suite, &failed.attempt);
                graded.inspection = inspection.unwrap_or_default();
            }
        }
        Ok(Graded { left_out: opened.left_out, ..graded })
    }

    /// Build one program, run and judge it on each maze, cross-check, and diagnose.
    fn grade_program<'w>(
        &self,
        submission: &'a Submission,
        plan: &Plan,
        workspace: &Workspace<'w>,
        job: &Job,
    ) -> Result<Tried<'a, 'w>, GradeError> {
        let program = plan.build(workspace)?;
        let mut attempts =
            retry::run_suite(&program, self.suite, self.limit, job.timing, &|| job.count_a_maze())?;
        judge::cross_check(attempts.iter_mut().map(|attempt| &mut attempt.judgement));
        let diagnosis = diagnose::diagnose(self.lab, &mut attempts)?;
        let graded = Graded::ran(submission, self.suite, &program, attempts, diagnosis);
        Ok(Tried { graded, program: Some(program) })
    }

    /// A submission may hold several programs, such as `v1/` and `v2/`. The best one counts.
    fn grade_best_program<'w>(
        &self,
        submission: &'a Submission,
        workspace: &Workspace<'w>,
        job: &Job,
    ) -> Result<Tried<'a, 'w>, GradeError> {
        let plans = match self.recipe.plans(workspace.folder, self.lab) {
            Ok(plans) => plans,
            Err(error) => return self.not_built(submission, error),
        };
        if let Some(failure) = plans.lacks_main_class.clone().filter(|_| job.is_only_one) {
            return Err(GradeError::NotBuilt(failure));
        }
        let grade = |plan: &Plan| {
            let tried = self.grade_program(submission, plan, workspace, job);
            let mut tried = tried.or_else(|error| self.not_built(submission, error))?;
            tried.graded.files = plan.file_names();
            job.note(&tried.graded);
            Ok(tried)
        };
        let mut best = grade(&plans.likeliest)?;
        for plan in &plans.others {
            if best.graded.passes() {
                break;
            }
            match grade(plan) {
                Ok(other) if other.graded.is_better_than(&best.graded) => best = other,
                // A stray file in another language does not make that language necessary.
                Ok(_) | Err(GradeError::NoTool { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        best.graded.lacks = plans.lacks_main_class.or(best.graded.lacks);
        Ok(best)
    }

    /// A build's failure is the submission's result. Any other error is passed on.
    fn not_built<'w>(
        &self,
        submission: &'a Submission,
        error: GradeError,
    ) -> Result<Tried<'a, 'w>, GradeError> {
        let GradeError::NotBuilt(failure) = error else { return Err(error) };
        let graded = Graded::not_run(submission, self.suite, Stage::NotBuilt(failure));
        Ok(Tried { graded, program: None })
    }
}

/// One program's results, and the program if it was built.
struct Tried<'a, 'w> {
    graded: Graded<'a>,
    program: Option<Program<'w>>,
}

/// If everybody lacks something, the grader's options are wrong, and nobody should get a zero.
fn lacked_by_everyone<'c>(class: &'c [Graded]) -> Option<&'c BuildFailure> {
    let opened = class.iter().filter(|graded| !matches!(graded.stage, Stage::NotOpened(_)));
    let lacks: Vec<_> = opened.map(|graded| graded.lacks.as_ref()).collect::<Option<_>>()?;
    lacks.into_iter().min_by_key(|lack| lack.missing == Some(Missing::Program))
}
