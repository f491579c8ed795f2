//! Writing a lab file from one sample maze and the teacher's own solution.
//!
//! A *draft* is a set of guesses about a lab: a *reading* of the sample (`sample.rs`), a *delivery*
//! of the maze to the program (`delivery.rs`), a form of answer (`printed.rs`), and the promises
//! (`form.rs`). The solution (`solution.rs`) decides between drafts: one is kept only if the
//! solution passes the sample and the whole suite.

mod delivery;
mod draft;
mod form;
mod printed;
mod sample;
mod solution;

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

pub use delivery::take_lab_arguments;
pub use sample::{SampleMaze, UnfitSample};

use super::build::{self, Plan, Recipe, Workspace};
use super::error::GradeError;
use super::pool::scratch_folder;
use super::retry::TimeLimit;
use super::run::Exit;
use crate::lab::{LabName, MazeForm, Rule, RunForm};
use crate::support::interrupt::Interrupts;
use delivery::Delivery;
use draft::{DraftAnswer, LabDraft};
use printed::SolutionOutput;
use sample::SampleReading;
use solution::Solution;

/// A draft with unusual promises is kept if this many others did no better.
const MOST_RIVALS: usize = 8;
/// Only the likeliest readings are tried where each costs runs of the solution.
const FEW_READINGS: usize = 6;
const MOST_QUESTIONS: usize = 3;
/// Only this many replies to one question are followed to the next.
const FEW_DELIVERIES: usize = 4;

/// The teacher's solution, and how to build and run it.
pub struct Teacher<'a> {
    pub folder: &'a Path,
    pub recipe: &'a Recipe,
    pub limit: TimeLimit,
}

pub struct Learnt {
    pub toml: String,
    /// What was learnt and what was not, a sentence each.
    pub notes: Vec<String>,
}

/// The stage at which learning stopped, once the sample was read and the solution built.
#[derive(Debug, thiserror::Error)]
pub enum NothingFits {
    #[error("the solution does not read the maze in any way that we tried")]
    MazeNotRead(Vec<SampleOutput>),
    #[error("the solution reached the time limit of {} s on the sample", .0.as_secs_f64())]
    TimedOut(Duration, Vec<SampleOutput>),
    #[error("we found no answer to the sample in what the solution printed")]
    NoAnswer(Vec<SampleOutput>),
    #[error("the solution solves the sample, but not other mazes of the same form")]
    OtherMazes { toml: String },
}

/// What the solution did with the sample, when it was given that in one way.
#[derive(Debug)]
pub struct SampleOutput {
    pub way: String,
    pub exit: Exit,
    pub text: String,
}

impl Teacher<'_> {
    /// `arguments` holds those of the teacher's command, if it has a `{}`. Fails with
    /// `NothingFits`, or with a `GradeError` if the solution can't be built or started.
    pub fn learn(&self, sample: &SampleMaze, arguments: Option<&[String]>) -> Result<Learnt> {
        let interrupts = Interrupts::defer()?;
        let scratch = scratch_folder()?;
        // The lab only says which names of Java classes are likeliest.
        let lab = LabName::Mouse.lab();
        // In a copy, the solution can write what it likes, and any file can hold the maze.
        let run = RunForm { file: Some(sample.path.clone()), ..LabName::Mouse.lab().run };
        let folder = &build::folder_to_work_in(self.folder, scratch.path(), &run, false)?;
        let workspace = Workspace { folder, scratch: scratch.path(), sandbox: None };
        let plans = self.recipe.plans(folder, &lab)?;
        if let Some(failure) = plans.lacks_main_class {
            return Err(GradeError::NotBuilt(failure).into());
        }
        let learn_from = |plan: &Plan| {
            let solution = Solution::new(plan.build(&workspace)?, folder, sample, self.limit);
            Learner::new(sample, solution, arguments).learn()
        };
        // As in grading, the folder may hold several programs.
        learn_from(&plans.likeliest).or_else(|error| {
            let others = plans.others.iter().take_while(|_| !interrupts.is_pending());
            others.map(learn_from).find_map(Result::ok).ok_or(error)
        })
    }
}

/// The rules that are tried, the strictest first. The strict rat comes after `any`, since its suite
/// has no maze on which a rat would have to back up: a solution that passes both is no strict rat.
fn rules() -> [Rule; 6] {
    let [right, left, rat, strict] = solution::WALKERS.map(|name| Rule::Strategy(name.into()));
    [Rule::Shortest, right, left, rat, Rule::Any, strict]
}

struct Learner<'a> {
    sample: &'a SampleMaze,
    solution: Solution<'a>,
    /// Those through pipes and without replies. The others are made from them.
    deliveries: Vec<Delivery>,
    /// The deliveries by which the solution has read the maze.
    working: Vec<Delivery>,
    /// The first draft of a likely reading under which the solution passed the sample.
    near_miss: Option<LabDraft>,
    /// Of the drafts under which it passed the suite, the one with the fewest promises.
    best: Option<LabDraft>,
    /// How many drafts of this delivery were tried after one had passed.
    rivals: usize,
}

impl<'a> Learner<'a> {
    fn new(
        sample: &'a SampleMaze,
        mut solution: Solution<'a>,
        arguments: Option<&[String]>,
    ) -> Self {
        let (deliveries, working) = (solution.deliveries(arguments), Vec::new());
        Learner { sample, solution, deliveries, working, near_miss: None, best: None, rivals: 0 }
    }

    fn learn(&mut self) -> Result<Learnt> {
        let mut draft = self.search()?;
        // Among hundreds of drafts, a wrong one may pass by luck.
        self.solution.seeds = 2;
        if !self.solution.passes_suite(&draft)? {
            draft = self.search()?;
        }
        self.finish(draft)
    }

    fn search(&mut self) -> Result<LabDraft> {
        let plain = self.deliveries.clone();
        let at_terminal = Vec::from_iter(plain.iter().map(Delivery::at_terminal));
        let readings = &self.sample.readings;
        let (likely, doubtful) = readings.split_at(readings.partition_point(|it| it.is_likely));
        self.working.clear();
        self.try_deliveries(&plain, likely)?;
        // A menu prints something else for each line of a typed maze, without reading it.
        let is_named = |it: &&Delivery| it.stdin.as_deref() != Some("{maze}");
        let reading_the_maze = self.working.iter().filter(is_named).cloned().collect();
        self.try_deliveries(&at_terminal, likely)?;
        self.try_replies(reading_the_maze, likely)?;
        self.try_replies(plain, likely)?;
        // Under some doubtful reading, nearly any output seems to hold a short route.
        for delivery in self.working.clone() {
            self.try_routes(&delivery, doubtful)?;
        }
        let Some(draft) = self.best.take() else { return Err(self.failure()?.into()) };
        Ok(draft)
    }

    /// Each round answers one more question, for the deliveries that got further in the last.
    fn try_replies(&mut self, mut asked: Vec<Delivery>, readings: &[SampleReading]) -> Result<()> {
        for _ in 0..MOST_QUESTIONS {
            let (known, mut longer) = (self.working.len(), Vec::new());
            for delivery in asked.iter().filter(|_| self.best.is_none()) {
                longer.extend(delivery.with_replies(&self.solution.on_sample(delivery)?.text));
            }
            self.try_deliveries(&longer, readings)?;
            let further = self.working[known..].iter().filter(|it| !it.tells_an_end());
            asked = further.take(FEW_DELIVERIES).cloned().collect();
        }
        Ok(())
    }

    fn try_routes(&mut self, delivery: &Delivery, readings: &[SampleReading]) -> Result<()> {
        if self.best.is_some() && !delivery.tells_an_end() {
            return Ok(());
        }
        let size = self.sample.readings[0].maze.size();
        self.try_answers(delivery, readings, &|output| printed::routes(output.answer(), size))
    }

    fn is_settled(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.promises() == 0 || self.rivals >= MOST_RIVALS)
    }

    /// Each form of answer is tried only if those that check more have failed.
    fn try_deliveries(&mut self, all: &[Delivery], readings: &[SampleReading]) -> Result<()> {
        let untried = self.working.len();
        for delivery in all {
            self.rivals = 0;
            // The ends may have been told in the wrong order, and be right only on the diagonal.
            if self.is_settled() || self.best.is_some() && !delivery.tells_an_end() {
                break;
            }
            let first = self.working.len();
            let mut variants = VecDeque::from(self.solution.variants(delivery)?);
            while let Some(delivery) = variants.pop_front() {
                if self.solution.is_worth_trying(&delivery, &self.working)? {
                    self.try_routes(&delivery, readings)?;
                    self.working.push(delivery.clone());
                }
                variants.extend(self.solution.other_consoles(&delivery)?);
            }
            for delivery in self.working.clone().split_off(first) {
                if self.best.as_ref().is_none_or(|best| !best.answer.is_a_route()) {
                    let prompt = self.solution.prompt(&delivery)?;
                    let lengths = |output: &SolutionOutput| printed::lengths(output.after(&prompt));
                    self.try_answers(&delivery, readings, &lengths)?;
                }
            }
        }
        for delivery in self.working.clone().split_off(untried) {
            // In narrow mazes, another search may seem to follow the rat's rule.
            if self.best.as_ref().is_none_or(|best| best.rule != Rule::Any) {
                self.rivals = 0;
                let size = readings[0].maze.size();
                let visited = |output: &SolutionOutput| {
                    printed::marks(output.answer(), size).map(DraftAnswer::Visited).collect()
                };
                self.try_answers(&delivery, readings, &visited)?;
            }
            for reading in readings.iter().take(FEW_READINGS) {
                self.try_yes_no(&delivery, reading)?;
            }
        }
        Ok(())
    }

    fn try_answers(
        &mut self,
        delivery: &Delivery,
        readings: &[SampleReading],
        answers_in: &dyn Fn(&SolutionOutput) -> Vec<DraftAnswer>,
    ) -> Result<()> {
        let most = if delivery.tells_an_end() { FEW_READINGS } else { usize::MAX };
        for reading in readings.iter().take(most) {
            for answer in &answers_in(&*self.solution.on_reading(delivery, reading)?) {
                if self.is_settled() {
                    return Ok(());
                }
                let draft = LabDraft::new(&reading.forms[0], delivery, answer);
                for rule in self.solution.rules_that_fit(&draft, reading)? {
                    let draft = LabDraft { rule, ..draft.clone() };
                    if self.near_miss.is_none() && reading.is_likely && reading.steps > 1 {
                        self.near_miss = Some(draft.widest(&reading.forms)?);
                    }
                    if self.try_draft(&draft, reading)? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// Most solutions pass the widest form that makes a lab. For any other, it starts from the
    /// narrowest, and drops the promises one by one while the solution passes. That takes many
    /// runs, so it is done only once. Says whether this draft is now the best.
    fn try_draft(&mut self, draft: &LabDraft, reading: &SampleReading) -> Result<bool> {
        let has_other_rule =
            self.best.as_ref().is_some_and(|best| ![best.rule, Rule::Any].contains(&draft.rule));
        if self.solution.has_run_enough() || self.is_settled() || has_other_rule {
            return Ok(false);
        }
        self.rivals += usize::from(self.best.is_some());
        let with = |form: &MazeForm| LabDraft { maze: form.clone(), ..draft.clone() };
        let widest = draft.widest(&reading.forms)?.maze;
        let mut passes = |form: &MazeForm| self.solution.passes_suite(&with(form));
        for narrow in &reading.forms {
            let MazeForm { template, count_from, .. } = narrow.clone();
            let form = MazeForm { template, count_from, ..widest.clone() };
            let is_better = |best: &LabDraft| with(&form).promises() < best.promises();
            if self.best.as_ref().is_none_or(is_better) && passes(&form)? {
                self.best = Some(with(&form));
                return Ok(true);
            }
        }
        for (first, narrowest) in reading.forms.iter().enumerate() {
            if self.best.is_none() && passes(narrowest)? {
                let widest = with(&form::widest(&reading.forms[first..], &mut passes)?);
                self.best = Some(widest).filter(|it| self.solution.has_a_varied_suite(it));
                return Ok(self.best.is_some());
            }
        }
        Ok(false)
    }

    fn try_yes_no(&mut self, delivery: &Delivery, reading: &SampleReading) -> Result<()> {
        if self.best.is_some() || self.solution.has_run_enough() {
            return Ok(());
        }
        let draft = LabDraft::new(&reading.forms[0], delivery, &DraftAnswer::YesNo("yes".into()));
        let verdicts = self.solution.verdicts(&draft)?;
        for no in verdicts.no.iter().take(2) {
            for yes in verdicts.yes.iter().take(3) {
                let answer = DraftAnswer::YesNo(yes.clone());
                let draft = LabDraft { answer, no_route: Some(no.clone()), ..draft.clone() };
                self.try_draft(&draft, reading)?;
            }
        }
        Ok(())
    }

    /// Asks of students all else that the solution does: its rule, its words and its count.
    fn finish(&mut self, mut draft: LabDraft) -> Result<Learnt> {
        if draft.no_route.is_none() {
            let stricter = rules().map(|rule| LabDraft { rule, ..draft.clone() }).into();
            self.solution.tighten(&mut draft, stricter)?;
            // With one route only, every route is a shortest, and the rule would mean nothing.
            if matches!(draft.rule, Rule::Shortest) && !draft.maze.may_have_loops {
                draft.rule = Rule::Any;
            }
            let words = self.solution.verdicts(&draft)?.no;
            let with = |words| LabDraft { no_route: Some(words), ..draft.clone() };
            let stricter = words.into_iter().map(with).collect();
            self.solution.tighten(&mut draft, stricter)?;
        }
        let output = self.solution.on_sample(&draft.delivery)?;
        if draft.answer.is_a_route() {
            let lengths = printed::lengths(output.after(&self.solution.prompt(&draft.delivery)?));
            let with = |count| LabDraft { count: Some(count), ..draft.clone() };
            let stricter = lengths.into_iter().map(with).collect();
            self.solution.tighten(&mut draft, stricter)?;
        }
        let mut notes = draft.notes();
        notes.extend(printed::unchecked_numbers(&output.text, &draft, self.sample));
        Ok(Learnt { toml: draft.to_toml(), notes })
    }

    fn failure(&mut self) -> Result<NothingFits> {
        let working = &self.working;
        if let Some(draft) = &self.near_miss {
            return Ok(NothingFits::OtherMazes { toml: draft.keys() });
        } else if self.sample.may_lack_a_route && !working.is_empty() {
            return Err(UnfitSample::NoRoute.into());
        }
        let mut outputs = Vec::new();
        for delivery in if working.is_empty() { &self.deliveries } else { working } {
            let output = self.solution.on_sample(delivery)?;
            let (exit, text) = (output.captured.exit, output.text.clone() + &output.errors);
            // A run at a terminal is worth showing only if it went better.
            if delivery.terminal.is_none() || exit.is_success() {
                outputs.push(SampleOutput { way: delivery.describe(), exit, text });
            }
        }
        // The other deliveries were wrong, and their errors would hide the cause.
        let timed_out = |output: &SampleOutput| match output.exit {
            Exit::TimedOut(time) => Some(time),
            _ => None,
        };
        Ok(if !working.is_empty() && outputs.iter().any(|output| output.exit.is_success()) {
            outputs.retain(|output| output.exit.is_success());
            NothingFits::NoAnswer(outputs)
        } else if let Some(time) = outputs.iter().filter_map(timed_out).max() {
            outputs.retain(|output| timed_out(output) == Some(time));
            NothingFits::TimedOut(time, outputs)
        } else if working.is_empty() {
            NothingFits::MazeNotRead(outputs)
        } else {
            NothingFits::NoAnswer(outputs)
        })
    }
}
