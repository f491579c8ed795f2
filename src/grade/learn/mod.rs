//! Writing a lab file from one sample maze and the teacher's own solution.
//!
//! A *draft* is a set of guesses about a lab: a *reading* of the sample (`sample.rs`), a *delivery*
//! of the maze to the program (`solution.rs`), and a form of answer (`printed.rs`). The solution
//! decides between drafts: one is kept only if the solution passes the sample and the whole suite.

mod draft;
mod printed;
mod sample;
mod solution;

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

pub use sample::{SampleMaze, UnfitSample};
pub use solution::take_lab_arguments;

use super::build::{self, Plan, Recipe, Workspace};
use super::error::GradeError;
use super::pool::scratch_folder;
use super::retry::TimeLimit;
use super::run::Exit;
use crate::lab::{EndPlace, LabName, MazeForm, Rule, RunForm};
use crate::strategies::StrategyName::{LeftWall, Rat, RightWall, StrictRat};
use crate::support::interrupt::Interrupts;
use crate::walk::Order;
use draft::{Delivery, DraftAnswer, LabDraft};
use sample::SampleReading;
use solution::Solution;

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
            Learner { sample, solution, near_miss: None }.learn(arguments)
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
    let [right, left, rat, strict] =
        [RightWall, LeftWall, Rat, StrictRat].map(|name| Rule::Strategy(name.into()));
    [Rule::Shortest, right, left, rat, Rule::Any, strict]
}

/// Half way from one side to `widest`, for an end that could be anywhere.
fn on_any_side(place: EndPlace, widest: EndPlace) -> EndPlace {
    let is_free = widest == EndPlace::Inside && !place.sides().is_empty();
    if is_free { EndPlace::AnySide } else { place }
}

struct Learner<'a> {
    sample: &'a SampleMaze,
    solution: Solution<'a>,
    /// The first draft under which the solution passed the sample.
    near_miss: Option<LabDraft>,
}

impl Learner<'_> {
    fn learn(&mut self, arguments: Option<&[String]>) -> Result<Learnt> {
        let deliveries = self.solution.deliveries(arguments);
        let mut working = Vec::new();
        for delivery in &deliveries {
            let first = working.len();
            let mut variants = VecDeque::from(self.solution.variants(delivery)?);
            while let Some(delivery) = variants.pop_front() {
                if self.solution.reads_the_maze(&delivery)? {
                    let routes = printed::routes(&self.solution.on_sample(&delivery)?.text);
                    if let Some(draft) = self.best_draft(&delivery, &routes)? {
                        return self.finish(draft);
                    }
                    working.push(delivery.clone());
                }
                variants.extend(self.solution.other_consoles(&delivery)?);
            }
            for delivery in &working[first..] {
                let lengths = self.lengths(delivery)?;
                if let Some(draft) = self.best_draft(delivery, &lengths)? {
                    return self.finish(draft);
                }
            }
        }
        // Nearly every solution says whether there is a route, so this is the last resort.
        for delivery in &working {
            if let Some(draft) = self.yes_no_draft(delivery)? {
                return self.finish(draft);
            }
        }
        Err(self.failure(&deliveries, &working)?.into())
    }

    fn lengths(&mut self, delivery: &Delivery) -> Result<Vec<DraftAnswer>> {
        let prompt = self.solution.prompt(delivery)?;
        let output = self.solution.on_sample(delivery)?;
        Ok(printed::lengths(output.after(&prompt)))
    }

    /// The draft with one of these answers that the solution passes with the fewest promises.
    fn best_draft(
        &mut self,
        delivery: &Delivery,
        answers: &[DraftAnswer],
    ) -> Result<Option<LabDraft>> {
        let mut drafts = Vec::new();
        for reading in &self.sample.readings {
            for answer in answers {
                let draft = LabDraft::new(&reading.form, delivery, answer);
                let fitting = self.rules_that_fit(draft, reading)?;
                drafts.extend(fitting.into_iter().map(|draft| (draft, reading)));
            }
        }
        drafts.sort_by_key(|(draft, _)| !matches!(draft.rule, Rule::Any));
        self.near_miss = self.near_miss.take().or(drafts.first().map(|it| it.0.clone()));
        self.widest_passing(&drafts)
    }

    /// The draft with each rule under which the solution passes the sample.
    fn rules_that_fit(
        &mut self,
        draft: LabDraft,
        reading: &SampleReading,
    ) -> Result<Vec<LabDraft>> {
        let mut rules =
            Vec::from_iter(rules().into_iter().filter(|rule| !matches!(rule, Rule::Shortest)));
        if self.solution.has_run_enough() {
            return Ok(Vec::new());
        }
        let Some(case) = self.sample.case(&draft, reading) else { return Ok(Vec::new()) };
        let judgement = self.solution.judge(&draft.delivery, &case)?;
        if !judgement.has_answer() {
            return Ok(Vec::new());
        } else if !judgement.passes() && matches!(draft.answer, DraftAnswer::Marks(_)) {
            // A backtracker that leaves its marks in dead ends is a rat with some order of moves.
            let orders = Order::all().filter(|&order| order != Order::UP_LEFT_RIGHT_DOWN);
            rules.extend(orders.map(|order| Rule::Strategy(Rat.preferring(order))));
        }
        let mut fitting = Vec::new();
        for draft in rules.into_iter().map(|rule| LabDraft { rule, ..draft.clone() }) {
            if let Some(case) = self.sample.case(&draft, reading)
                && self.solution.judge(&draft.delivery, &case)?.passes()
            {
                fitting.push(draft);
            }
        }
        Ok(fitting)
    }

    /// Tries each draft with no promise that it can do without. Failing that, it starts from all
    /// the promises that the sample keeps, and drops them one by one while the solution passes.
    fn widest_passing(
        &mut self,
        drafts: &[(LabDraft, &SampleReading)],
    ) -> Result<Option<LabDraft>> {
        // A wrong reading fails under every rule, so `any` stands for the others if it fits.
        let is_any = |(draft, _): &&(LabDraft, _)| matches!(draft.rule, Rule::Any);
        let has_any = drafts.iter().any(|it| is_any(&it));
        for (draft, reading) in drafts.iter().filter(|it| is_any(it) || !has_any) {
            let wide = LabDraft { maze: reading.widest(), ..draft.clone() };
            if !self.solution.has_run_enough() && self.solution.passes_suite(&wide)? {
                return Ok(Some(wide));
            }
        }
        let ways_to_widen: [fn(&mut MazeForm, &MazeForm); 7] = [
            |maze, wide| maze.max_size = wide.max_size,
            |maze, wide| maze.is_square = wide.is_square,
            |maze, wide| maze.may_have_loops = wide.may_have_loops,
            |maze, wide| maze.goal_at = on_any_side(maze.goal_at, wide.goal_at),
            |maze, wide| maze.start_at = on_any_side(maze.start_at, wide.start_at),
            |maze, wide| maze.goal_at = wide.goal_at,
            |maze, wide| maze.start_at = wide.start_at,
        ];
        let mut best: Option<(usize, LabDraft)> = None;
        for (draft, reading) in drafts {
            let mut draft = LabDraft { maze: reading.narrowest(), ..draft.clone() };
            if self.solution.has_run_enough() || !self.solution.passes_suite(&draft)? {
                continue;
            }
            let (wide, mut widenings) = (reading.widest(), 0);
            for widen in ways_to_widen {
                let mut wider = draft.clone();
                widen(&mut wider.maze, &wide);
                if self.solution.passes_suite(&wider)? {
                    (draft, widenings) = (wider, widenings + 1);
                }
            }
            // Otherwise the rule may be wrong, or rows may have been taken for columns.
            if draft.maze.may_have_loops && draft.maze.is_square == wide.is_square {
                return Ok(Some(draft));
            } else if best.as_ref().is_none_or(|best| widenings > best.0) {
                best = Some((widenings, draft));
            }
        }
        Ok(best.map(|best| best.1))
    }

    fn yes_no_draft(&mut self, delivery: &Delivery) -> Result<Option<LabDraft>> {
        let (mut drafts, any_yes) = (Vec::new(), DraftAnswer::YesNo("yes".to_owned()));
        for reading in &self.sample.readings {
            let draft = LabDraft::new(&reading.narrowest(), delivery, &any_yes);
            if self.solution.has_run_enough() {
                break;
            }
            let verdicts = self.solution.verdicts(&draft)?;
            for no in verdicts.no.iter().take(2) {
                for yes in verdicts.yes.iter().take(3) {
                    let answer = DraftAnswer::YesNo(yes.clone());
                    let draft = LabDraft { answer, no_route: Some(no.clone()), ..draft.clone() };
                    drafts.push((draft, reading));
                }
            }
        }
        self.widest_passing(&drafts)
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
        if draft.answer.is_a_route() {
            let lengths = self.lengths(&draft.delivery)?;
            let with = |count| LabDraft { count: Some(count), ..draft.clone() };
            let stricter = lengths.into_iter().map(with).collect();
            self.solution.tighten(&mut draft, stricter)?;
        }
        let output = self.solution.on_sample(&draft.delivery)?;
        let mut notes = draft.notes();
        notes.extend(printed::unchecked_numbers(&output.text, &draft, self.sample));
        Ok(Learnt { toml: draft.to_toml(), notes })
    }

    /// `working` holds the deliveries by which the solution read the maze.
    fn failure(&mut self, all: &[Delivery], working: &[Delivery]) -> Result<NothingFits> {
        if let Some(draft) = &self.near_miss {
            return Ok(NothingFits::OtherMazes { toml: draft.keys() });
        } else if self.sample.may_lack_a_route && !working.is_empty() {
            return Err(UnfitSample::NoRoute.into());
        }
        let mut outputs = Vec::new();
        for delivery in if working.is_empty() { all } else { working } {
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
