//! Writing a lab file from one sample maze and the teacher's own solution.
//!
//! A *draft* is a set of guesses about a lab: a *reading* of the sample (`sample.rs`), a *delivery*
//! of the maze to the program (`delivery.rs`, `dialogue.rs`), a form of answer (`printed.rs`), and
//! the promises (`form.rs`). The solution (`solution.rs`) decides between drafts: one is kept only
//! if the solution passes the sample and the suite.

mod delivery;
mod dialogue;
mod draft;
mod form;
mod printed;
mod sample;
mod solution;

use std::collections::VecDeque;
use std::path::Path;

use anyhow::Result;

pub use delivery::take_lab_arguments;
pub use sample::{SampleMaze, UnfitSample};

use super::attempt::count_enter_prompts;
use super::build::{self, Plan, Recipe, Workspace};
use super::error::GradeError;
use super::pool::scratch_folder;
use super::retry::{self, TimeLimit};
use super::run::{Console, Exit};
use super::source;
use crate::lab::{LabName, MazeForm, Rule, RunForm};
use crate::support::interrupt::Interrupts;
use delivery::{Delivery, quoted_files};
use dialogue::Dialogue;
use draft::{DraftAnswer, LabDraft};
use printed::SolutionOutput;
use sample::SampleReading;
use solution::{Solution, WALKERS};

/// A draft with unusual promises is kept if this many others did no better.
const MOST_RIVALS: usize = 8;
/// Only the likeliest readings are tried where each costs runs of the solution.
const FEW_READINGS: usize = 6;
const MOST_REPLIES: usize = 80;
/// A faulty solution must still pass most of the suite.
const MOST_FAULTS: usize = 7;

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
    /// If the solution fails some mazes of the lab: how many, and what is wrong on the first.
    pub fault: Option<String>,
}

/// The stage at which learning stopped, once the sample was read and the solution built.
#[derive(Debug, thiserror::Error)]
pub enum NothingFits {
    #[error("the solution does not read the maze in any way that we tried")]
    MazeNotRead(Vec<SampleOutput>),
    #[error("the solution reached the time limit on the sample")]
    TimedOut(Vec<SampleOutput>),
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
        let above = quoted_files(&source::find(self.folder)).find(|it| it.starts_with("../"));
        let run = RunForm { file: above.or(Some(sample.path.clone())), ..RunForm::default() };
        let folder = &build::folder_to_work_in(self.folder, scratch.path(), &run, false)?;
        let workspace = Workspace { folder, scratch: scratch.path(), sandbox: None };
        let plans = self.recipe.plans(folder, &lab)?;
        if let Some(failure) = plans.lacks_main_class {
            return Err(GradeError::NotBuilt(failure).into());
        }
        let learn_from = |plan: &Plan| {
            let solution = Solution::new(plan.build(&workspace)?, folder, sample, self.limit);
            Learner::new(solution, arguments).learn()
        };
        // As in grading, the folder may hold several programs.
        learn_from(&plans.likeliest).or_else(|error| {
            let others = plans.others.iter().take_while(|_| !interrupts.is_pending());
            others.map(learn_from).find_map(Result::ok).ok_or(error)
        })
    }
}

struct Learner<'a> {
    sample: &'a SampleMaze,
    solution: Solution<'a>,
    /// Those through pipes and without replies. The others are made from them.
    deliveries: Vec<Delivery>,
    /// The deliveries by which the solution has read the maze.
    working: Vec<Delivery>,
    /// The drafts of likely readings under which the solution passed the sample.
    near_misses: Vec<NearMiss<'a>>,
    /// Of the drafts under which it passed the suite, the one with the fewest promises.
    best: Option<LabDraft>,
    /// How many drafts of this delivery were tried after one had passed.
    rivals: usize,
}

struct NearMiss<'a> {
    draft: LabDraft,
    reading: &'a SampleReading,
}

impl<'a> Learner<'a> {
    fn new(mut solution: Solution<'a>, arguments: Option<&[String]>) -> Self {
        let (sample, deliveries) = (solution.sample, solution.deliveries(arguments));
        let (working, near_misses) = Default::default();
        Learner { sample, solution, deliveries, working, near_misses, best: None, rivals: 0 }
    }

    fn learn(&mut self) -> Result<Learnt> {
        self.find_deliveries()?;
        let mut draft = self.search()?;
        // Among hundreds of drafts, a wrong one may pass by luck.
        self.solution.seeds = 2;
        if !self.solution.passes_suite(&draft)? {
            self.solution.faults = 0;
            draft = self.search()?;
        }
        self.finish(draft)
    }

    /// Fills `working`. It answers the solution's questions in turn, until that gives a route.
    fn find_deliveries(&mut self) -> Result<()> {
        self.deliveries.clone().iter().try_for_each(|delivery| self.try_delivery(delivery))?;
        let mut dialogue = Dialogue::new(self.deliveries.clone(), self.sample.names());
        for _ in 0..MOST_REPLIES {
            let Some(delivery) = dialogue.next_to_try() else { break };
            let has_given_a_route = self.near_misses.iter().any(|it| it.reading.steps > 3);
            let is_done =
                has_given_a_route && !delivery.tells_an_end() || self.is_done_with(&delivery);
            if is_done || !self.solution.can_deliver(&delivery) {
                continue;
            }
            self.try_delivery(&delivery)?;
            let has_read = self.working.iter().any(|it| it.stdin == delivery.stdin);
            let output = self.solution.on_sample(&delivery.at(Console::TerminalThenWait))?;
            let needs_a_terminal = count_enter_prompts(&output.text) > 0
                || output.has_more_than(&*self.solution.on_sample(&delivery)?);
            if dialogue.hear(&delivery, &output, has_read) && !has_read && needs_a_terminal {
                self.try_delivery(&delivery.at(retry::TERMINAL))?;
            }
        }
        Ok(())
    }

    /// Each form of answer is tried only if those that check more have failed.
    fn search(&mut self) -> Result<LabDraft> {
        let (likely, doubtful) = self.sample.likely_and_doubtful();
        let working = self.solution.quickest(&self.working)?;
        working.iter().try_for_each(|delivery| self.try_routes(delivery, likely))?;
        for delivery in &working {
            if self.best.as_ref().is_none_or(|best| !best.answer.is_a_route()) {
                let prompt = self.solution.prompt(delivery)?;
                self.try_answers(delivery, likely, &|it| printed::lengths(it.after(&prompt)))?;
            }
        }
        let size = likely[0].maze.size();
        let visited = |output: &SolutionOutput| {
            printed::marks(output.answer(), size).map(DraftAnswer::Visited).collect()
        };
        for delivery in &working {
            // In narrow mazes, another search may seem to follow the rat's rule.
            if self.best.as_ref().is_none_or(|best| best.rule != Rule::Any) {
                self.try_answers(delivery, likely, &visited)?;
            }
        }
        if self.best.as_ref().is_none_or(|best| best.maze.size.is_some()) {
            self.try_with_faults()?;
        }
        for reading in likely.iter().take(FEW_READINGS) {
            working.iter().try_for_each(|delivery| self.try_yes_no(delivery, reading))?;
        }
        // Under some doubtful reading, nearly any output seems to hold a short route.
        working.iter().try_for_each(|delivery| self.try_routes(delivery, doubtful))?;
        let Some(draft) = self.best.take() else { return Err(self.failure()?.into()) };
        Ok(draft)
    }

    /// The ends may have been told in the wrong order, and be right only on the diagonal.
    fn is_done_with(&self, delivery: &Delivery) -> bool {
        let is_settled = |best: &LabDraft| best.promises() == 0 || !delivery.tells_an_end();
        self.best.as_ref().is_some_and(is_settled) || self.solution.has_run_enough()
    }

    fn try_delivery(&mut self, delivery: &Delivery) -> Result<()> {
        if self.is_done_with(delivery) {
            return Ok(());
        }
        let mut variants = VecDeque::from(self.solution.variants(delivery)?);
        while let Some(delivery) = variants.pop_front() {
            if self.solution.is_worth_trying(&delivery, &self.working)? {
                // With one more reply it may quit, and each run is then far quicker.
                if !self.solution.on_sample(&delivery)?.captured.exit.was_stopped() {
                    self.try_routes(&delivery, self.sample.likely_and_doubtful().0)?;
                }
                self.working.push(delivery.clone());
            }
            variants.extend(self.solution.other_consoles(&delivery)?);
        }
        Ok(())
    }

    fn try_routes(&mut self, delivery: &Delivery, readings: &'a [SampleReading]) -> Result<()> {
        if self.is_done_with(delivery) {
            return Ok(());
        }
        let size = self.sample.readings[0].maze.size();
        self.try_answers(delivery, readings, &|output| printed::routes(output.answer(), size))
    }

    /// A solution may have a fault that the sample does not show. The lab then makes no promises:
    /// on small or narrow mazes, a solution with a rule of its own is often right by luck.
    fn try_with_faults(&mut self) -> Result<()> {
        self.solution.faults = MOST_FAULTS;
        for NearMiss { draft, reading } in &self.near_misses {
            // A number that no field explains is a likelier cause.
            let is_explained = form::numbers_in(draft.maze.template.text()).is_empty();
            if draft.answer.is_a_route() && draft.rule == Rule::Any && is_explained {
                let draft = draft.widest(&reading.forms)?;
                if !self.solution.has_run_enough() && self.solution.passes_suite(&draft)? {
                    self.best = Some(draft);
                    return Ok(());
                }
            }
        }
        self.solution.faults = 0;
        Ok(())
    }

    fn is_settled(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.promises() == 0 || self.rivals >= MOST_RIVALS)
    }

    fn try_answers(
        &mut self,
        delivery: &Delivery,
        readings: &'a [SampleReading],
        answers_in: &dyn Fn(&SolutionOutput) -> Vec<DraftAnswer>,
    ) -> Result<()> {
        self.rivals = 0;
        let most = if delivery.tells_an_end() { FEW_READINGS } else { usize::MAX };
        for reading in readings.iter().take(most) {
            for answer in &answers_in(&*self.solution.on_reading(delivery, reading)?) {
                if self.is_settled() {
                    return Ok(());
                }
                let draft = LabDraft::new(&reading.forms[0], delivery, answer);
                for rule in self.solution.rules_that_fit(&draft, reading)? {
                    let draft = LabDraft { rule, ..draft.clone() };
                    if reading.is_likely && reading.steps > 1 {
                        self.near_misses.push(NearMiss { draft: draft.clone(), reading });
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
            // The strict rat comes after `any`, since its suite has no maze on which a rat would
            // have to back up: a solution that passes both is no strict rat.
            let [right, left, rat, strict] = WALKERS.map(|name| Rule::Strategy(name.into()));
            let rules = [Rule::Shortest, right, left, rat, Rule::Any, strict];
            let stricter = rules.map(|rule| LabDraft { rule, ..draft.clone() }).into();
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
        let toml = format!("# Written by `maze-runner learn`.\n\n{}", draft.keys());
        Ok(Learnt { toml, notes, fault: self.solution.fault(&draft)? })
    }

    fn failure(&mut self) -> Result<NothingFits> {
        let has_read = !self.working.is_empty();
        // Under some reading or rule, some number is nearly always a right length.
        let is_near = |NearMiss { draft, reading }: &&NearMiss| {
            draft.answer.is_a_route()
                || draft.rule == Rule::Any && reading.maze == self.sample.readings[0].maze
        };
        if let Some(NearMiss { draft, reading }) = self.near_misses.iter().find(is_near) {
            return Ok(NothingFits::OtherMazes { toml: draft.widest(&reading.forms)?.keys() });
        } else if self.sample.may_lack_a_route && has_read {
            return Err(UnfitSample::NoRoute.into());
        }
        let mut outputs = Vec::new();
        for delivery in if has_read { &self.working } else { &self.deliveries } {
            let output = self.solution.on_sample(delivery)?;
            let (exit, text) = (output.captured.exit, output.text.clone() + &output.errors);
            // A run at a terminal is worth showing only if it went better.
            if delivery.terminal.is_none() || exit.is_success() {
                outputs.push(SampleOutput { way: delivery.describe(), exit, text });
            }
        }
        // The other deliveries were wrong, and their errors would hide the cause.
        let timed_out = outputs.iter().map(|it| it.exit).find(|it| matches!(it, Exit::TimedOut(_)));
        Ok(if has_read && outputs.iter().any(|output| output.exit.is_success()) {
            outputs.retain(|output| output.exit.is_success());
            NothingFits::NoAnswer(outputs)
        } else if let Some(first) = timed_out {
            outputs.retain(|output| output.exit == first);
            NothingFits::TimedOut(outputs)
        } else if has_read {
            NothingFits::NoAnswer(outputs)
        } else {
            NothingFits::MazeNotRead(outputs)
        })
    }
}
