//! Running the teacher's solution: the ways of giving it a maze, and what it printed for each.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result};
use regex::Regex;

use super::draft::{Delivery, DraftAnswer, LabDraft};
use super::printed::{SolutionOutput, VerdictWords};
use super::sample::{CASE_NAME, SampleMaze};
use crate::grade::attempt::Attempt;
use crate::grade::build::UsersCommand;
use crate::grade::case::Case;
use crate::grade::error::GradeError;
use crate::grade::judge::{self, Judgement, ProgramOutput};
use crate::grade::retry::{self, TimeLimit};
use crate::grade::run::{Console, Program, Setup, Timing};
use crate::grade::{source, suite};
use crate::grid::Maze;

/// A right solution may loop for ever on a wrong draft's mazes. Once it has run out of time, it
/// gets only this long, or three times its longest run.
const AFTER_A_HANG: Duration = Duration::from_secs(2);
/// No new draft is tried after this many runs, or after this many that had to be stopped.
const MOST_RUNS: usize = 600;
const MOST_STOPPED: usize = 20;
/// One long output can be judged under thousands of drafts, without another run.
const MOST_JUDGEMENTS: usize = 4000;
const MOST_FILE_NAMES: usize = 8;
/// The options of `java` that take the next word as their value.
const JAVA_OPTIONS: [&str; 6] =
    ["-cp", "-classpath", "--class-path", "-p", "--module-path", "--add-modules"];

/// A relative path in quotes, such as `"./mazes/small.txt"`.
static QUOTED_FILE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"["'](?:\./)?((?:[\w-][\w .-]*/)*[\w-][\w .-]*\.(?i:txt|dat|in|out|csv|ma[a-z]+|mz|lay|text|sol))["']"#)
        .expect("the pattern is valid")
});

static FRESH_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"maze[0-9]{4,}\.txt").expect("the pattern is valid"));

/// The built solution. It runs at most once on each input, however many drafts ask for that.
pub(super) struct Solution<'a> {
    program: Program<'a>,
    folder: &'a Path,
    sample: &'a SampleMaze,
    limit: TimeLimit,
    runs: Vec<KeptRun>,
    judgements: usize,
    /// The mazes of each suite, by the keys that choose them.
    suites: HashMap<String, Vec<Maze>>,
}

struct KeptRun {
    delivery: Delivery,
    maze: Vec<u8>,
    output: Rc<SolutionOutput>,
}

impl<'a> Solution<'a> {
    pub fn new(
        program: Program<'a>,
        folder: &'a Path,
        sample: &'a SampleMaze,
        limit: TimeLimit,
    ) -> Self {
        Solution {
            program,
            folder,
            sample,
            limit,
            runs: Vec::new(),
            judgements: 0,
            suites: HashMap::new(),
        }
    }

    /// The ways in which it may expect its maze, the likeliest first.
    pub fn deliveries(&self, arguments: Option<&[String]>) -> Vec<Delivery> {
        let given = |words: &[&str]| Delivery {
            arguments: words.iter().map(|&it| it.into()).collect(),
            ..Delivery::default()
        };
        // It may put a folder before the name that it is given, as in `"mazes/" + name`.
        let in_its_folder = |delivery: &Delivery| {
            let named = |text: &String| text.replace("{}", self.sample.name());
            self.sample.path.contains('/').then(|| Delivery {
                arguments: delivery.arguments.iter().map(named).collect(),
                stdin: delivery.stdin.as_ref().map(named),
                file: Some(self.sample.path.clone()),
                ..Delivery::default()
            })
        };
        if let Some(words) = arguments {
            let own = Delivery { arguments: words.to_vec(), ..Delivery::default() };
            let other = in_its_folder(&own).filter(|it| self.case_with(it, "").is_ok());
            return [own].into_iter().chain(other).collect();
        }
        let typed = |text: &str| Delivery { stdin: Some(text.to_owned()), ..Delivery::default() };
        let fixed = |name: String| Delivery { file: Some(name), ..Delivery::default() };
        let mut all = vec![given(&["{}"]), typed("{}"), typed("{maze}")];
        let mut names = vec![self.sample.name().to_owned(), self.sample.path.clone()];
        names.dedup();
        let quoted =
            Vec::from_iter(self.quoted_files().into_iter().filter(|it| !names.contains(it)));
        all.extend(names.into_iter().chain(quoted).map(fixed));
        all.extend([given(&["{}"]), typed("{}")].iter().filter_map(in_its_folder));
        let with_answer = |it| Delivery { answer_file: Some("answer.txt".to_owned()), ..it };
        all.extend([given(&["{}", "{answer}"]), typed("{}\n{answer}")].map(with_answer));
        all.retain(|delivery| self.case_with(delivery, "").is_ok());
        all
    }

    /// The files that its sources name.
    fn quoted_files(&self) -> Vec<String> {
        let lines = self.program.sources().iter().flat_map(|source| source.text.lines());
        let is_a_comment = |line: &str| line.trim_start().starts_with(['#', '/', '*']);
        let lines = lines.filter(|line| !is_a_comment(line));
        let mut names: Vec<String> = Vec::new();
        for found in lines.flat_map(|line| QUOTED_FILE.captures_iter(line)) {
            if names.len() < MOST_FILE_NAMES && !names.iter().any(|name| *name == found[1]) {
                names.push(found[1].to_owned());
            }
        }
        names
    }

    /// The delivery, the same with each file that the solution then writes, and at a terminal.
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
            .map(|name| FRESH_NAME.replace(&name, "{}").into_owned())
            .filter(|_| delivery.answer_file.is_none());
        let in_file = |name| Delivery { answer_file: Some(name), ..delivery.clone() };
        let at_terminal = Delivery { terminal: Some(retry::TERMINAL), ..delivery.clone() };
        let in_files = names.map(in_file).filter(|it| self.case_with(it, "").is_ok());
        Ok([delivery.clone()].into_iter().chain(in_files).chain([at_terminal]).collect())
    }

    /// The grader's other ways of typing, for a solution that waited for Enter at a terminal.
    pub fn other_consoles(&mut self, delivery: &Delivery) -> Result<Vec<Delivery>> {
        if delivery.terminal != Some(retry::TERMINAL) {
            return Ok(Vec::new());
        }
        let case = self.case_with(delivery, &self.sample.text)?;
        let output = self.output(delivery, &case)?;
        let consoles = retry::other_consoles(&Attempt::new(&case, &output.captured, || &[]));
        let at = |console| Delivery { terminal: Some(console), ..delivery.clone() };
        Ok(consoles.into_iter().map(at).collect())
    }

    pub fn on_sample(&mut self, delivery: &Delivery) -> Result<Rc<SolutionOutput>> {
        self.output(delivery, &self.case_with(delivery, &self.sample.text)?)
    }

    /// Whether it prints something else for an empty file than for the sample. One that opens the
    /// sample by its name would otherwise seem to solve it, however we gave it the maze.
    pub fn reads_the_maze(&mut self, delivery: &Delivery) -> Result<bool> {
        if self.has_run_enough() {
            return Ok(false);
        }
        let on_nothing = self.output(delivery, &self.case_with(delivery, "")?)?;
        Ok(!self.on_sample(delivery)?.is_like(&on_nothing))
    }

    /// What it prints before it has a maze, if something is typed.
    pub fn prompt(&mut self, delivery: &Delivery) -> Result<String> {
        let on_nothing = self.output(delivery, &self.case_with(delivery, "")?)?;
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
        for case in self.suite(&draft, usize::MAX)? {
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
        // Most drafts fail at once, and a whole suite takes a while to make.
        Ok(self.passes_first(draft, 2)? && self.passes_first(draft, usize::MAX)?)
    }

    fn passes_first(&mut self, draft: &LabDraft, count: usize) -> Result<bool> {
        let suite = self.suite(draft, count)?;
        let mut judgements = Vec::new();
        for case in &suite {
            let judgement = self.judge(&draft.delivery, case)?;
            if !judgement.passes() {
                return Ok(false);
            }
            judgements.push(judgement);
        }
        judge::cross_check(&mut judgements);
        Ok(!suite.is_empty() && judgements.iter().all(|judgement| judgement.passes()))
    }

    /// The first `count` cases, or none if the draft is no valid lab.
    fn suite(&mut self, draft: &LabDraft, count: usize) -> Result<Vec<Case>> {
        let Some(lab) = draft.lab() else { return Ok(Vec::new()) };
        let (rule, has_no_route) = (lab.rule, lab.no_route.is_some());
        let is_yes_no = matches!(draft.answer, DraftAnswer::YesNo(_));
        let key = format!("{} {rule:?} {has_no_route} {is_yes_no} {count}", draft.maze_keys());
        if !self.suites.contains_key(&key) {
            let mazes = suite::lab_file_mazes(&lab, 0).take(count).collect::<Result<_>>()?;
            self.suites.insert(key.clone(), mazes);
        }
        let case = |maze: &Maze| Case::new(CASE_NAME.to_owned(), &lab, maze.clone());
        self.suites[&key].iter().map(case).collect()
    }

    pub fn judge<'c>(&mut self, delivery: &Delivery, case: &'c Case) -> Result<Judgement<'c>> {
        self.judgements += 1;
        Ok(judge::judge(case, ProgramOutput::of(&self.output(delivery, case)?.captured)))
    }

    pub fn has_run_enough(&self) -> bool {
        let stopped = self.runs.iter().filter(|run| run.output.captured.exit.was_stopped());
        self.runs.len() >= MOST_RUNS
            || stopped.count() >= MOST_STOPPED
            || self.judgements >= MOST_JUDGEMENTS
    }

    fn output(&mut self, delivery: &Delivery, case: &Case) -> Result<Rc<SolutionOutput>> {
        let is_the_same = |run: &&KeptRun| run.delivery == *delivery && run.maze == case.text;
        if let Some(run) = self.runs.iter().find(is_the_same) {
            return Ok(Rc::clone(&run.output));
        }
        let (stopped, ended): (Vec<_>, Vec<_>) =
            self.runs.iter().map(|run| &run.output.captured).partition(|it| it.exit.was_stopped());
        let mut time = self.limit.time;
        if case.text.is_empty() || !stopped.is_empty() && !self.limit.is_chosen {
            time = ended.iter().map(|it| 3 * it.time).fold(AFTER_A_HANG, Duration::max).min(time);
        }
        let console = delivery.terminal.unwrap_or(Console::Pipe);
        let setup = Setup { console, time, timing: Timing::Shared, path: None };
        let captured = match self.program.run(case, setup) {
            Err(GradeError::NoTerminal) => Default::default(),
            result => result?,
        };
        let output = Rc::new(SolutionOutput::new(captured));
        let (delivery, maze) = (delivery.clone(), case.text.clone());
        self.runs.push(KeptRun { delivery, maze, output: Rc::clone(&output) });
        Ok(output)
    }

    /// A case that only delivers this text. It is not for judging.
    fn case_with(&self, delivery: &Delivery, text: &str) -> Result<Case> {
        let reading = &self.sample.readings[0];
        let draft = LabDraft::new(&reading.form, delivery, &DraftAnswer::default());
        let mut case =
            self.sample.case(&draft, reading).context("no lab file can hold these arguments")?;
        case.text = text.into();
        Ok(case)
    }
}

/// Removes the lab's arguments from a command that has a `{}`. In `python3 -u solve.py -i {} -v`
/// they begin at `-i`: the first option after the words that name the program.
pub fn take_lab_arguments(command: &mut UsersCommand) -> Option<Vec<String>> {
    let words = &command.arguments;
    let name = words.iter().position(|word| word.to_string_lossy().contains("{}"))?;
    let own = words_naming_the_program(&command.program, &words[..name]);
    let option = words[own..name].iter().position(is_an_option);
    let taken = command.arguments.split_off(option.map_or(name, |at| own + at));
    Some(taken.iter().map(|word| word.to_string_lossy().into_owned()).collect())
}

/// Counts them. The last is a main class, a module, a file, or the `--` of `cargo run --`.
fn words_naming_the_program(program: &OsString, words: &[OsString]) -> usize {
    let launcher = Path::new(program).file_stem().unwrap_or_default().to_string_lossy();
    let follows = |at: usize, options: &[&str]| {
        words[..at].last().is_some_and(|before| options.iter().any(|option| before == option))
    };
    let mut indexes = 0..words.len();
    let last = if launcher == "java" {
        indexes.find(|&at| !is_an_option(&words[at]) && !follows(at, &JAVA_OPTIONS))
    } else {
        let is_a_module = |at| launcher.starts_with("py") && follows(at, &["-m"]);
        indexes.rfind(|&at| words[at] == "--" || is_a_module(at) || Path::new(&words[at]).exists())
    };
    last.map_or(0, |at| at + 1)
}

fn is_an_option(word: &OsString) -> bool {
    word.as_encoded_bytes().starts_with(b"-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_launchers_own_options_stay_with_the_command() {
        for own in [
            "java -Xmx1g -cp lib/a.jar:classes edu.maze.Main",
            "java -jar maze.jar",
            "python3 -u -m maze",
            "python3 -u Cargo.toml",
            "cargo run --release --",
            "./maze solve",
        ] {
            let mut words = own.split(' ').chain(["-i", "{}", "-v"]).map(OsString::from);
            let program = words.next().unwrap();
            let mut command = UsersCommand { build: None, program, arguments: words.collect() };
            assert_eq!(take_lab_arguments(&mut command).unwrap(), ["-i", "{}", "-v"], "{own}");
        }
    }
}
