//! Running the teacher's solution, and judging it under a draft.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use regex::regex;

use super::delivery::{Delivery, MOST_FILE_NAMES};
use super::draft::{DraftAnswer, LabDraft};
use super::printed::{SolutionOutput, VerdictWords};
use super::sample::{CASE_NAME, SampleMaze, SampleReading};
use crate::grade::attempt::Attempt;
use crate::grade::case::Case;
use crate::grade::error::GradeError;
use crate::grade::judge::Problem::{NotShortest, OtherRoute};
use crate::grade::judge::{self, Answer, Judgement, ProgramOutput};
use crate::grade::retry::{self, TimeLimit};
use crate::grade::run::{Console, Exit, Program, Setup, Timing};
use crate::grade::{source, suite};
use crate::grid::Maze;
use crate::lab::{EndPlace, Lab, MazeForm, ProgramInput, Rule};
use crate::strategies::StrategyConfig;
use crate::strategies::StrategyName::{self, LeftWall, Rat, RightWall, StrictRat};
use crate::support::unique;

pub const WALKERS: [StrategyName; 4] = [RightWall, LeftWall, Rat, StrictRat];

/// A right solution may loop for ever on a wrong draft's mazes. Once it has run out of time, it
/// gets only this long, or three times its longest run.
const AFTER_A_HANG: Duration = Duration::from_secs(1);
/// No new draft is tried after this many runs, or after this many that ran out of time.
const MOST_RUNS: usize = 900;
const MOST_TIMED_OUT: usize = 80;
/// One long output can be judged under thousands of drafts, without another run.
const MOST_JUDGEMENTS: usize = 20_000;
const MOST_DELIVERIES: usize = 8;
/// The answer to a sample of this many bytes may not fit into one end of an output.
const LARGE_SAMPLE: usize = 4000;

/// The built solution. It runs at most once on each input, however many drafts ask for that.
pub(super) struct Solution<'a> {
    program: Program<'a>,
    folder: &'a Path,
    pub sample: &'a SampleMaze,
    limit: TimeLimit,
    runs: Vec<KeptRun>,
    /// How many times the sample has been judged.
    judged: usize,
    /// It must pass the suite of each seed below this.
    pub seeds: u64,
    /// On this many mazes of a suite it may give no route, or a broken one.
    pub faults: usize,
    /// The mazes of each suite, by the keys that choose them.
    suites: HashMap<String, Vec<Maze>>,
    /// The mazes that it failed, by the keys that describe them.
    failed: HashMap<String, Vec<Maze>>,
    /// By their keys, since a pattern takes long to compile.
    labs: HashMap<String, Option<Arc<Lab>>>,
}

struct KeptRun {
    delivery: Delivery,
    maze: Vec<u8>,
    input: ProgramInput,
    output: Rc<SolutionOutput>,
}

impl<'a> Solution<'a> {
    pub fn new(
        program: Program<'a>,
        folder: &'a Path,
        sample: &'a SampleMaze,
        limit: TimeLimit,
    ) -> Self {
        let (runs, suites, failed, labs) = Default::default();
        let (judged, seeds, faults) = (0, 1, 0);
        Self { program, folder, sample, limit, runs, judged, seeds, faults, suites, failed, labs }
    }

    /// Those of `Delivery::all` that a lab file can hold, each once.
    pub fn deliveries(&mut self, arguments: Option<&[String]>) -> Vec<Delivery> {
        let mut all = unique(Delivery::all(self.sample, self.program.sources(), arguments));
        all.retain(|it| arguments == Some(&it.arguments) || self.can_deliver(it));
        all
    }

    /// The delivery, and the same with each file that the solution then writes. A file that its
    /// arguments name comes first.
    pub fn variants(&mut self, delivery: &Delivery) -> Result<Vec<Delivery>> {
        let folder = self.folder;
        let dated =
            |path: PathBuf| Some((folder.join(&path).metadata().ok()?.modified().ok()?, path));
        let files = || source::files_below(folder).filter_map(dated);
        let before = HashSet::<_>::from_iter(files());
        self.on_sample(delivery)?;
        let is_text = |path: &PathBuf| fs::read_to_string(folder.join(path)).is_ok();
        let written =
            files().filter(|file| !before.contains(file)).map(|file| file.1).filter(is_text);
        // The solution may run in a subfolder, and names its files from there.
        let name = |path: PathBuf| {
            let parts = Vec::from_iter(path.iter().map(|part| part.to_string_lossy()));
            let last = parts.len() - 1;
            let first = (0..last).find(|&at| self.program.has_folder(&parts[at..last].join("/")));
            parts[first.unwrap_or(last)..].join("/")
        };
        // A name made from the maze's, such as `maze1234.txt.solved`, is another one each time.
        let names = written
            .take(MOST_FILE_NAMES)
            .map(name)
            .map(|name| regex!(r"maze[0-9]{4,}\.txt").replace(&name, "{}").into_owned())
            .filter(|_| delivery.answer_file.is_none());
        let mut all = vec![delivery.clone()];
        for name in Vec::from_iter(names) {
            let at = if delivery.arguments.contains(&name) { 0 } else { all.len() };
            let in_file = Delivery { answer_file: Some(name), ..delivery.clone() };
            if self.can_deliver(&in_file) {
                all.insert(at, in_file);
            }
        }
        Ok(all)
    }

    /// The grader's other ways of typing, for a solution that waited for Enter at a terminal.
    pub fn other_consoles(&mut self, delivery: &Delivery) -> Result<Vec<Delivery>> {
        if delivery.terminal != Some(retry::TERMINAL) {
            return Ok(Vec::new());
        }
        let case = self.case_with(delivery, &self.sample.readings[0])?;
        let output = self.output(delivery, &case)?;
        let consoles = retry::other_consoles(&Attempt::new(&case, &output.captured, || &[]));
        Ok(consoles.into_iter().map(|console| delivery.at(console)).collect())
    }

    pub fn on_sample(&mut self, delivery: &Delivery) -> Result<Rc<SolutionOutput>> {
        self.on_reading(delivery, &self.sample.readings[0])
    }

    /// The reading matters only if the delivery tells the solution an end.
    pub fn on_reading(
        &mut self,
        delivery: &Delivery,
        reading: &SampleReading,
    ) -> Result<Rc<SolutionOutput>> {
        let case = self.case_with(delivery, reading)?;
        self.output(delivery, &case)
    }

    fn on_nothing(&mut self, delivery: &Delivery) -> Result<Rc<SolutionOutput>> {
        let mut case = self.case_with(delivery, &self.sample.readings[0])?;
        case.text.clear();
        self.output(delivery, &case)
    }

    /// Whether it reads the maze, and prints something that it did under none of those `tried`.
    pub fn is_worth_trying(&mut self, delivery: &Delivery, tried: &[Delivery]) -> Result<bool> {
        let output = self.on_sample(delivery)?;
        let has_its_file = |it: &&Delivery| it.answer_file == delivery.answer_file;
        for other in tried.iter().filter(has_its_file).filter(|it| !it.tells_an_end()) {
            if self.on_sample(other)?.is_like(&output) {
                return Ok(false);
            }
        }
        Ok(!output.is_like(&*self.on_nothing(delivery)?))
    }

    /// A few of these, with those first by which it ends. For the others it gets a terminal, where
    /// it waits in place of asking its last question for ever.
    pub fn quickest(&mut self, deliveries: &[Delivery]) -> Result<Vec<Delivery>> {
        let (mut ending, mut others) = (Vec::new(), Vec::new());
        for delivery in deliveries {
            match self.on_sample(delivery)?.captured.exit.was_stopped() {
                true => others.push(delivery.at(delivery.terminal.unwrap_or(retry::TERMINAL))),
                false => ending.push(delivery.clone()),
            }
        }
        Ok(ending.into_iter().chain(others).take(MOST_DELIVERIES).collect())
    }

    /// The rules under which it passes the sample, `any` first. It judges only both ends of a long
    /// output, since it is asked thousands of times.
    pub fn rules_that_fit(
        &mut self,
        draft: &LabDraft,
        reading: &SampleReading,
    ) -> Result<Vec<Rule>> {
        let Some(case) = self.sample_case(draft, reading).filter(|_| !self.has_run_enough()) else {
            return Ok(Vec::new());
        };
        self.judged += 1;
        let output = self.output(&draft.delivery, &case)?;
        let answer = output.answer().as_bytes();
        let ends =
            ProgramOutput { stdout: answer, answer_file: Some(answer), ..Default::default() };
        let is_large = case.text.len() >= LARGE_SAMPLE;
        let printed = if is_large { ProgramOutput::of(&output.captured) } else { ends };
        let judgement = judge::judge(&case, printed);
        let is_visited = matches!(draft.answer, DraftAnswer::Visited(_));
        let strategies = match &judgement.answer {
            // A backtracker that leaves its marks in dead ends is a rat with some order of moves.
            Some(Answer::Marks(maze)) if maze.other_mark.is_none() && !is_visited => {
                let rats = suite::wrong_strategies(Rule::Strategy(Rat.into()));
                let rats = rats.into_iter().filter(|other| other.name == Rat);
                WALKERS.map(Into::into).into_iter().chain(rats).collect()
            }
            Some(Answer::Length(..)) => Vec::from(WALKERS.map(Into::into)),
            // Any strategy's moves or cells pass as any route.
            _ => Vec::new(),
        };
        let fits = |&strategy: &StrategyConfig| {
            let both = judgement.answer.as_ref().zip(suite::route_of(&case.maze, strategy));
            both.is_some_and(|(answer, path)| answer.describes(&path, &case))
        };
        let strategies = strategies.into_iter().filter(fits).map(Rule::Strategy);
        Ok(judgement.passes().then_some(Rule::Any).into_iter().chain(strategies).collect())
    }

    /// What it prints before it has a maze, if something is typed.
    pub fn prompt(&mut self, delivery: &Delivery) -> Result<String> {
        let on_nothing = self.on_nothing(delivery)?;
        let on_sample = self.on_sample(delivery)?;
        Ok(delivery.stdin.as_ref().map_or("", |_| on_sample.common_start(&on_nothing)).to_owned())
    }

    /// The words by which it tells mazes with a route from those without.
    pub fn verdicts(&mut self, draft: &LabDraft) -> Result<VerdictWords> {
        // Any words will do to get a suite that has both kinds.
        let draft = LabDraft { no_route: Some("none".to_owned()), ..draft.clone() };
        let prompt = self.prompt(&draft.delivery)?;
        let (mut with_route, mut without) = (vec![self.on_sample(&draft.delivery)?], Vec::new());
        let mut words = VerdictWords::default();
        for case in self.suite(&draft, 0, usize::MAX) {
            let output = self.output(&draft.delivery, &case)?;
            if case.has_route() { &mut with_route } else { &mut without }.push(output);
            words = VerdictWords::of(&with_route, &without, &prompt);
            if !without.is_empty() && (words.no.is_empty() || without.len() == 3) {
                break;
            }
        }
        Ok(words)
    }

    /// Replaces the draft with the first of these under which the solution passes, if any.
    pub fn tighten(&mut self, draft: &mut LabDraft, stricter: Vec<LabDraft>) -> Result<()> {
        for other in stricter {
            if self.passes_suite(&other)? {
                *draft = other;
                break;
            }
        }
        Ok(())
    }

    /// It stops at the first maze that the solution fails.
    pub fn passes_suite(&mut self, draft: &LabDraft) -> Result<bool> {
        // Most drafts fail as an earlier one did, or at once. A whole suite takes a while to make.
        let failed = self.failed.get(&draft.maze_keys()).cloned().unwrap_or_default();
        let mut failed = Vec::from_iter(self.cases(draft, &failed).into_iter().flatten());
        failed.retain(|case| self.kept(&draft.delivery, case).is_some());
        let mut passes = self.passes(draft, &failed)?;
        for (seed, count) in (0..self.seeds).flat_map(|seed| [(seed, 2), (seed, usize::MAX)]) {
            let suite = if passes { self.suite(draft, seed, count) } else { Vec::new() };
            passes = !suite.is_empty() && self.passes(draft, &suite)?;
        }
        Ok(passes)
    }

    /// On a few tiny mazes, or with one length for every route, a length or a yes is right by luck.
    pub fn has_a_varied_suite(&mut self, draft: &LabDraft) -> bool {
        let suite = self.suite(draft, 0, usize::MAX);
        let mazes = HashSet::<_>::from_iter(suite.iter().map(|case| &case.text));
        let lengths = HashSet::<_>::from_iter(suite.iter().map(|case| case.moves.len()));
        let is_a_length = matches!(draft.answer, DraftAnswer::Length { .. });
        let is_varied = 3 * mazes.len() > 2 * suite.len() && (lengths.len() > 1 || !is_a_length);
        is_varied || draft.answer.is_a_route()
    }

    fn passes(&mut self, draft: &LabDraft, suite: &[Case]) -> Result<bool> {
        let mut passed = Vec::new();
        for (index, case) in suite.iter().enumerate() {
            let judgement = self.judge(draft, case)?;
            if judgement.passes() {
                passed.push(judgement);
            } else if index - passed.len() >= self.faults || !may_be_a_fault(&judgement) {
                let failed = self.failed.entry(draft.maze_keys()).or_default();
                failed.extend((!failed.contains(&case.maze)).then(|| case.maze.clone()));
                return Ok(false);
            }
        }
        judge::cross_check(&mut passed);
        Ok(passed.iter().all(Judgement::passes))
    }

    /// Such as "fails 3 of 30 mazes; on the first, the route stops at…".
    pub fn fault(&mut self, draft: &LabDraft) -> Result<Option<String>> {
        let suites = (0..self.seeds).map(|seed| self.suite(draft, seed, usize::MAX));
        let cases = Vec::from_iter(suites.flatten());
        let mut problems = Vec::new();
        for case in &cases {
            problems.extend(self.judge(draft, case)?.problem);
        }
        let (failed, all) = (problems.len(), cases.len());
        Ok(problems.first().map(|it| format!("fails {failed} of {all} mazes; on the first, {it}")))
    }

    fn judge<'c>(&mut self, draft: &LabDraft, case: &'c Case) -> Result<Judgement<'c>> {
        let output = self.output(&draft.delivery, case)?;
        Ok(judge::judge(case, ProgramOutput::of(&output.captured)))
    }

    /// The first `count` cases, or none if the draft is no valid lab or has no such mazes.
    fn suite(&mut self, draft: &LabDraft, seed: u64, count: usize) -> Vec<Case> {
        let Some(lab) = self.lab(draft) else { return Vec::new() };
        let (rule, has_no_route) = (lab.rule, lab.no_route.is_some());
        let is_yes_no = matches!(draft.answer, DraftAnswer::YesNo(_));
        let key =
            format!("{} {rule:?} {has_no_route} {is_yes_no} {seed} {count}", draft.maze_keys());
        let make = || suite::lab_file_mazes(&lab, seed).take(count).collect::<Result<_>>();
        let mazes = self.suites.entry(key).or_insert_with(|| make().unwrap_or_default()).clone();
        Option::from_iter(self.cases(draft, &mazes)).unwrap_or_default()
    }

    fn cases(&mut self, draft: &LabDraft, mazes: &[Maze]) -> Vec<Option<Case>> {
        let lab = self.lab(draft);
        let case = |maze: &Maze| Case::new(CASE_NAME.to_owned(), lab.as_ref()?, maze.clone()).ok();
        mazes.iter().map(case).collect()
    }

    fn lab(&mut self, draft: &LabDraft) -> Option<Arc<Lab>> {
        self.labs.entry(draft.keys()).or_insert_with(|| draft.lab()).clone()
    }

    /// Gives `None` if the draft is no valid lab, or its rule can't finish the sample.
    fn sample_case(&mut self, draft: &LabDraft, reading: &SampleReading) -> Option<Case> {
        // The judge needs only the symbols, so most readings can share one lab.
        let maze = MazeForm {
            wall: draft.maze.wall.clone(),
            floor: draft.maze.floor.clone(),
            start: draft.maze.floor.clone(),
            goal: draft.maze.floor.clone(),
            separator: draft.maze.separator.clone(),
            start_at: EndPlace::North,
            goal_at: EndPlace::South,
            ..MazeForm::default()
        };
        let lab = self.lab(&LabDraft { maze, ..draft.clone() })?;
        let text = self.sample.text.clone().into_bytes();
        Case::with_text(CASE_NAME.to_owned(), &lab, reading.maze.clone(), text).ok()
    }

    pub fn has_run_enough(&self) -> bool {
        let timed_out = |run: &&KeptRun| matches!(run.output.captured.exit, Exit::TimedOut(_));
        self.runs.len() >= MOST_RUNS
            || self.runs.iter().filter(timed_out).count() >= MOST_TIMED_OUT
            || self.judged >= MOST_JUDGEMENTS
    }

    fn kept(&self, delivery: &Delivery, case: &Case) -> Option<Rc<SolutionOutput>> {
        let input = case.input(CASE_NAME, false);
        let is_the_same = |run: &&KeptRun| {
            run.delivery == *delivery && run.maze == case.text && run.input == input
        };
        self.runs.iter().find(is_the_same).map(|run| Rc::clone(&run.output))
    }

    fn output(&mut self, delivery: &Delivery, case: &Case) -> Result<Rc<SolutionOutput>> {
        if let Some(output) = self.kept(delivery, case) {
            return Ok(output);
        }
        let all = || self.runs.iter().map(|run| &run.output.captured);
        let has_hung = all().any(|it| matches!(it.exit, Exit::TimedOut(_)));
        let ended = all().filter(|it| !it.exit.was_stopped());
        let mut time = self.limit.time;
        if case.text.is_empty() || has_hung && !self.limit.is_chosen {
            time = ended.map(|it| 3 * it.time).fold(AFTER_A_HANG, Duration::max).min(time);
        }
        let console = delivery.terminal.unwrap_or(Console::Pipe);
        let setup = Setup { console, time, timing: Timing::Shared, path: None };
        let captured = match self.program.run(case, setup) {
            Err(GradeError::NoTerminal) => Default::default(),
            result => result?,
        };
        let output = Rc::new(SolutionOutput::new(captured));
        let (delivery, maze) = (delivery.clone(), case.text.clone());
        let input = case.input(CASE_NAME, false);
        self.runs.push(KeptRun { delivery, maze, input, output: Rc::clone(&output) });
        Ok(output)
    }

    /// A case that only delivers the sample. It is not for judging.
    fn case_with(&mut self, delivery: &Delivery, reading: &SampleReading) -> Result<Case> {
        let draft = LabDraft::new(&reading.forms[0], delivery, &DraftAnswer::PLAIN);
        self.sample_case(&draft, reading).context("no lab file can hold these arguments")
    }

    pub fn can_deliver(&mut self, delivery: &Delivery) -> bool {
        self.case_with(delivery, &self.sample.readings[0]).is_ok()
    }
}

/// Any other failure shows that the lab asks for something that the solution never meant to do.
fn may_be_a_fault(judgement: &Judgement) -> bool {
    let breaks_the_rule = matches!(judgement.problem, Some(NotShortest { .. } | OtherRoute));
    judgement.case.has_route() && !judgement.has_right_route() && !breaks_the_rule
}
