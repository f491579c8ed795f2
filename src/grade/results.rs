//! What grading found. Every report is written from this, and nothing changes it afterwards.

use super::attempt::{Attempt, Verdict};
use super::case::Case;
use super::class::{CantOpen, LeftOut, Submission};
use super::diagnose::{Detail, Diagnosis, Failure};
use super::error::BuildFailure;
use super::inspect::Inspection;
use super::judge::Judgement;
use super::run::Program;
use super::run::trace::QuotedLine;
use crate::lab::{AnswerForm, Mistake};
use crate::support::text::{self, Printable};
use crate::support::unique;

const MARKS_PERCENT: u32 = 20;
const MESSAGE_PERCENT: u32 = 10;

/// One submission's results.
pub struct Graded<'a> {
    pub submission: &'a Submission,
    pub stage: Stage,
    /// One for each maze of the suite.
    pub mazes: Vec<MazeResult<'a>>,
    /// Empty unless the program ran.
    pub diagnosis: Diagnosis,
    /// How the program was given the maze that the reports show, such as "we typed its name".
    pub input: Option<String>,
    /// The source files of the program that was graded. Empty if the user gave a command.
    pub files: Vec<String>,
    /// The student's files that had no part in the mark.
    pub left_out: Vec<LeftOut>,
    pub inspection: Inspection,
    /// Something that the handout forbids, for the teacher to judge.
    pub note: Option<Printable>,
    /// Something that the grader's options name, and this submission does not have.
    pub lacks: Option<BuildFailure>,
}

/// How far a submission got.
pub enum Stage {
    NotOpened(CantOpen),
    NotBuilt(BuildFailure),
    Ran,
}

pub struct MazeResult<'a> {
    pub case: &'a Case,
    pub verdict: Verdict,
    pub has_right_route: bool,
    pub credit: Credit,
    /// `None` unless the program ran on this maze and failed.
    pub failure: Option<Failure<'a>>,
}

impl<'a> Graded<'a> {
    /// The attempts are those on the first mazes of the suite. The other mazes were skipped.
    pub fn ran(
        submission: &'a Submission,
        suite: &'a [Case],
        program: &Program,
        attempts: Vec<Attempt<'a>>,
        diagnosis: Diagnosis,
    ) -> Self {
        let mut graded = Graded::not_run(submission, suite, Stage::Ran);
        graded.lacks = missing_script(program, &attempts);
        graded.input = diagnosis.example.map(|index| program.describe_input(&suite[index]));
        for (maze, attempt) in graded.mazes.iter_mut().zip(attempts) {
            maze.verdict = attempt.verdict();
            maze.has_right_route = attempt.has_right_route();
            maze.credit = Credit::of(&attempt.judgement);
            maze.failure = Failure::of(attempt, &diagnosis.findings);
        }
        Graded { diagnosis, ..graded }
    }

    pub fn not_run(submission: &'a Submission, suite: &'a [Case], stage: Stage) -> Self {
        let not_run = |case| MazeResult {
            case,
            verdict: if let Stage::Ran = stage { Verdict::Skipped } else { Verdict::Build },
            has_right_route: false,
            credit: Credit::default(),
            failure: None,
        };
        Graded {
            submission,
            mazes: suite.iter().map(not_run).collect(),
            diagnosis: Diagnosis::default(),
            input: None,
            files: Vec::new(),
            inspection: Inspection::default(),
            note: None,
            left_out: Vec::new(),
            lacks: match &stage {
                Stage::NotBuilt(failure) if failure.missing.is_some() => Some(failure.clone()),
                _ => None,
            },
            stage,
        }
    }

    pub fn passed(&self) -> usize {
        self.mazes.iter().filter(|maze| maze.verdict == Verdict::Pass).count()
    }

    /// Such as "15 mazes", or "17 mazes and tests".
    pub fn suite_size(&self) -> String {
        let total = self.mazes.len();
        match self.mazes.iter().filter(|maze| maze.case.test().is_some()).count() {
            0 => text::count(total, "maze"),
            tests if tests == total => text::count(total, "test"),
            _ => format!("{total} mazes and tests"),
        }
    }

    /// How many routes were right, whatever the marks and the message.
    pub fn routes(&self) -> usize {
        self.mazes.iter().filter(|maze| maze.has_right_route).count()
    }

    pub fn passes(&self) -> bool {
        self.passed() == self.mazes.len()
    }

    pub fn is_better_than(&self, other: &Graded) -> bool {
        (self.passed(), self.routes()) > (other.passed(), other.routes())
    }

    /// False if a zero could be unfair, because the program may be in an archive that we can't open.
    pub fn has_score(&self) -> bool {
        let has_unopened_archive = self.left_out.iter().any(LeftOut::is_unopened);
        !matches!(self.stage, Stage::NotOpened(_)) && (!has_unopened_archive || self.routes() > 0)
    }

    /// Names the files that were left out, if any were, each with its reason.
    pub fn left_out_clause(&self) -> Option<String> {
        (!self.left_out.is_empty()).then(|| text::short_list(self.left_out.iter(), 5))
    }

    pub fn build_failure(&self) -> Option<&BuildFailure> {
        if let Stage::NotBuilt(failure) = &self.stage { Some(failure) } else { None }
    }

    pub fn mistakes(&self) -> Vec<Mistake> {
        self.diagnosis.findings.iter().map(|finding| finding.mistake).collect()
    }

    /// On the mazes that the program ran on.
    pub fn failures(&self) -> impl Iterator<Item = &Failure<'a>> {
        self.mazes.iter().filter_map(|maze| maze.failure.as_ref())
    }

    pub fn most_telling_failure(&self) -> Option<&Failure<'a>> {
        self.mazes[self.diagnosis.example?].failure.as_ref()
    }

    /// The details of that failure, unless watching found a clue, which then has them.
    pub fn details(&self) -> &[Detail] {
        let failure = self.most_telling_failure().filter(|_| self.inspection.watched.is_none());
        failure.map_or(&[], |failure| &failure.details)
    }

    /// The student's lines that are quoted for the report's maze, each once.
    pub fn quoted_lines(&self) -> Vec<&QuotedLine> {
        let of_clues = self.inspection.clues().flat_map(|clue| &clue.details);
        unique(self.details().iter().chain(of_clues).filter_map(Detail::line))
    }

    /// What is wrong with the whole submission. `None` if every maze passed.
    pub fn sentence(&self) -> Option<Printable> {
        let mut sentence = self.first_sentence()?;
        if let Some(clue) = &self.inspection.edited {
            let places = clue.details.iter().filter_map(Detail::line).map(QuotedLine::place);
            sentence += &format!(" Look at {}.", text::list(places));
        }
        if let Some(reason) = self.left_out_clause() {
            sentence += &format!(" Some files were left out: {reason}.");
        }
        Some(Printable::new(sentence))
    }

    fn first_sentence(&self) -> Option<String> {
        match &self.stage {
            Stage::NotOpened(reason) => Some(format!("The files could not be opened: {reason}.")),
            Stage::NotBuilt(BuildFailure { summary, .. }) => {
                Some(format!("The program could not be built: {}.", summary.trim_end_matches('.')))
            }
            Stage::Ran => self.diagnosis.sentence.as_ref().map(Printable::to_string),
        }
    }

    /// What is wrong on one of its mazes. `None` on a pass.
    pub fn sentence_for(&self, maze: &MazeResult) -> Option<Printable> {
        match maze.verdict {
            Verdict::Build => self.first_sentence().map(Printable::new),
            Verdict::Skipped => Some(Printable::new("Not run, after three time-outs.")),
            _ => maze.failure.as_ref().map(|failure| failure.sentence.clone()),
        }
    }
}

/// As when `python3 maze.py` finds no `maze.py`: every run gives no answer, and names that file.
fn missing_script(program: &Program, attempts: &[Attempt]) -> Option<BuildFailure> {
    let script = program.missing_script()?;
    let names_it = |line: &Printable| line.contains(&text::name(script));
    let complains = |one: &Attempt| {
        !one.has_answer() && one.behaviour.error_line.as_ref().is_some_and(names_it)
    };
    attempts.iter().all(complains).then(|| program.not_there(script))
}

/// Partial credit: what each part of an answer earned, in percent of the maze's points.
#[derive(Clone, Copy, Default)]
pub struct Credit {
    pub route: u32,
    pub marks: u32,
    pub message: u32,
    /// A fixed test is all or nothing.
    pub test: u32,
}

impl Credit {
    fn of(judgement: &Judgement) -> Self {
        let (case, full) = (judgement.case, Credit::full(judgement.case));
        if judgement.passes() {
            return full;
        }
        // Several answers share the route's part equally. With no route, it is all or nothing.
        let share = || full.route * judgement.right_parts as u32 / case.lab.answers.len() as u32;
        let route = if case.has_route() { share() } else { 0 };
        let marks = if judgement.is_well_marked { full.marks } else { 0 };
        let message = if judgement.has_message { full.message } else { 0 };
        Credit { route, marks, message, test: 0 }
    }

    /// A part that the lab lacks goes to the route. A maze with no route has no marks or message.
    pub fn full(case: &Case) -> Self {
        if case.test().is_some() {
            return Credit { test: 100, ..Credit::default() };
        }
        let is_marked = matches!(case.lab.answer(), AnswerForm::ExactMaze | AnswerForm::Marks(_));
        let marks = if is_marked && case.has_route() { MARKS_PERCENT } else { 0 };
        let message = if case.needs_the_message() { MESSAGE_PERCENT } else { 0 };
        Credit { route: 100 - marks - message, marks, message, test: 0 }
    }
}
