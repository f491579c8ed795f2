//! Talking to the inspector: the Java or Python process that runs copies of the student's program.
//!
//! A request is a list of texts, with U+001F between them and NUL after the last. A reply is one
//! line of JSON. The first four requests are: how the program starts; each source's name and text;
//! the lab's words; the lab's marks. The one reply to them lists each [`CodeSite`]. After that:
//!
//! | request | reply |
//! |---|---|
//! | `edits` | each [`Edit`] |
//! | `run`, the edits' numbers, a limit, a side, the input, each argument | a [`CopyRun`] with no events |
//! | `watch`, and the same | a [`CopyRun`] |
//!
//! The inspector watches that *side* of each table, down and across. It stops a run after that
//! *limit* of statements in which no cell has changed.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::grade::build::{JavaFile, jdk_command};
use crate::grade::case::Case;
use crate::grade::judge::{Judgement, OutputEnd, ProgramOutput, judge};
use crate::grade::run::process::{Input, Limits};
use crate::grade::run::{Launch, Program, Timing};
use crate::grade::source::{self, Language};
use crate::grid::Position;
use crate::lab::{AnswerForm, Lab};

const JAVA_FILES: [(&str, &str); 8] = [
    ("Start.java", include_str!("java/Start.java")),
    ("Inspector.java", include_str!("java/Inspector.java")),
    ("Copy.java", include_str!("java/Copy.java")),
    ("Loader.java", include_str!("java/Loader.java")),
    ("Node.java", include_str!("java/Node.java")),
    ("Edit.java", include_str!("java/Edit.java")),
    ("Edits.java", include_str!("java/Edits.java")),
    ("Probe.java", include_str!("java/Probe.java")),
];
const PYTHON_FILES: [(&str, &str); 2] = [
    ("inspector.py", include_str!("python/inspector.py")),
    ("small_edits.py", include_str!("python/small_edits.py")),
];
/// With the two seconds that it takes to stop a process, these come to less than 20.
const TIME_TO_COMPILE: Duration = Duration::from_secs(3);
const TIME_TO_INSPECT: Duration = Duration::from_secs(14);
/// Only so many of the student's files are copied, and only small ones.
const MAX_FILES: usize = 300;
const MAX_FILE_BYTES: u64 = 256 << 10;
pub const MAZE_FILE: &str = "maze4071.txt";

#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineNumber {
    /// Its index among the program's sources.
    pub file: usize,
    pub line: usize,
}

/// A statement or an expression of the student's.
#[derive(Deserialize)]
pub struct CodeSite {
    pub line: LineNumber,
    pub role: SiteRole,
    /// The expression, or the variable that is set. Empty if its value is not worth showing.
    pub text: String,
}

impl CodeSite {
    pub fn starts_a_statement(&self) -> bool {
        matches!(self.role, SiteRole::Statement | SiteRole::Loop)
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum SiteRole {
    Statement,
    /// It is reported at each turn of the loop.
    Loop,
    Set,
    /// The whole condition of an `if` or a loop.
    Test,
    /// Something that is compared, or is true or false.
    Operand,
    Value,
}

/// One small change to the program. Only the inspector knows what it is.
#[derive(Deserialize)]
pub struct Edit {
    /// 0 for the likeliest.
    pub rank: usize,
    /// It can matter only to a run that gets to this site.
    pub site: Option<usize>,
    /// There are none if the edit would change nothing.
    pub lines: BTreeSet<LineNumber>,
    /// It adds a statement beside those lines.
    pub is_beside: bool,
}

#[derive(Deserialize)]
pub struct CopyRun {
    pub ending: RunEnding,
    /// The name of the exception that ended it.
    pub error: String,
    stdout: String,
    stderr: String,
    pub changes: Vec<CellChange>,
    pub events: Vec<SiteVisit>,
    #[serde(skip)]
    answer_file: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum RunEnding {
    Finished,
    Crashed,
    /// It reached its limit, and what it printed was thrown away.
    Stopped,
}

/// A new value in one of the program's tables: its arrays, or lists, of rows.
#[derive(Deserialize)]
pub struct CellChange {
    pub table: usize,
    /// Where the table was first named.
    pub site: usize,
    pub row: usize,
    pub column: usize,
    pub value: String,
    /// How many events came before it.
    pub time: usize,
}

impl CellChange {
    pub fn at(&self) -> Position {
        Position { row: self.row, column: self.column }
    }
}

/// The program got to a site.
#[derive(Deserialize, PartialEq)]
pub struct SiteVisit {
    pub site: usize,
    /// As its language writes it. Empty for a statement, and for an object.
    pub value: String,
}

impl CopyRun {
    pub fn judge<'a>(&self, case: &'a Case) -> Judgement<'a> {
        let has_crashed = self.ending == RunEnding::Crashed;
        let output = ProgramOutput {
            stdout: self.stdout.as_bytes(),
            stderr: self.stderr.as_bytes(),
            answer_file: self.answer_file.as_deref(),
            end: if has_crashed { OutputEnd::Crashed } else { OutputEnd::Exited },
        };
        judge(case, output)
    }
}

/// Every request gives `None` once the inspector has failed, or its time has run out.
pub struct Session {
    site_count: usize,
    /// How often Enter is pressed after the lab's input.
    pub enters: usize,
    requests: PipeWriter,
    replies: BufReader<PipeReader>,
    folder: PathBuf,
}

impl Session {
    /// Starts an inspector in a copy of the program's folder, and ends it after `work`.
    pub fn during<T>(
        program: &Program,
        lab: &Lab,
        work: impl FnOnce(Session, &[CodeSite]) -> Option<T>,
    ) -> Option<T> {
        let workspace = program.workspace;
        let scratch = tempfile::tempdir_in(workspace.scratch).ok()?;
        let (own, copy) = (scratch.path().join("inspection"), scratch.path().join("copy"));
        let folder = copy.join(program.working_folder.strip_prefix(workspace.folder).ok()?);
        [&own, &folder].into_iter().try_for_each(fs::create_dir_all).ok()?;
        copy_small_files(workspace.folder, &copy).ok()?;
        let mut inspector = match program.sources().first()?.language {
            Language::Java => Inspector::for_java(program, &own)?,
            Language::Python => Inspector::for_python(program, &own, &copy)?,
            _ => return None,
        };
        inspector.command.current_dir(&folder);

        let ((input, requests), (replies, output)) = (io::pipe().ok()?, io::pipe().ok()?);
        std::thread::scope(|scope| {
            let pipes = Input::Connected { input, output };
            let run = move || workspace.run(inspector.command, pipes, limits(TIME_TO_INSPECT));
            std::thread::Builder::new().spawn_scoped(scope, run).ok()?;
            let replies = BufReader::new(replies);
            let mut session = Session { site_count: 0, enters: 0, requests, replies, folder };
            let marks = marks_of(lab);
            for request in [inspector.start, inspector.sources, words_of(lab, &marks)] {
                session.send(&request)?;
            }
            let sites: Vec<CodeSite> = session.ask(&marks)?;
            session.site_count = sites.len();
            work(session, &sites)
        })
    }

    /// Ask for them after a watched run, from which Python learns its variables' types.
    pub fn edits(&mut self) -> Option<Vec<Edit>> {
        self.ask(&["edits".to_owned()])
    }

    pub fn run(&mut self, case: &Case, edits: &[usize], limit: usize) -> Option<CopyRun> {
        self.ask_to("run", case, edits, limit)
    }

    pub fn watch(&mut self, case: &Case, edits: &[usize], limit: usize) -> Option<CopyRun> {
        let run = self.ask_to("watch", case, edits, limit)?;
        let sites = run.events.iter().map(|event| event.site);
        let mut sites = sites.chain(run.changes.iter().map(|change| change.site));
        let is_in_time = run.changes.is_sorted_by_key(|change| change.time)
            && run.changes.last().is_none_or(|change| change.time <= run.events.len());
        (is_in_time && sites.all(|site| site < self.site_count)).then_some(run)
    }

    fn ask_to(
        &mut self,
        verb: &str,
        case: &Case,
        edits: &[usize],
        limit: usize,
    ) -> Option<CopyRun> {
        let name = case.lab.run.file.as_deref().unwrap_or(MAZE_FILE);
        let path = self.folder.join(name);
        let answer = case.answer_file(name).map(|it| self.folder.join(it));
        // The last run may have changed the maze, or left an answer.
        for old in answer.iter().chain([&path]) {
            fs::create_dir_all(old.parent()?).ok()?;
            let _ = fs::remove_file(old);
        }
        case.has_file().then(|| fs::write(path, &case.text)).transpose().ok()?;
        let (given, size) = (case.input(name, false), case.maze.size());
        let mut request = vec![
            verb.to_owned(),
            Vec::from_iter(edits.iter().map(usize::to_string)).join(" "),
            limit.to_string(),
            (size.longer_side() + 1).to_string(),
            String::from_utf8_lossy(&given.stdin).into_owned() + &"\n".repeat(self.enters),
        ];
        request.extend(given.arguments);
        let run = self.ask(&request)?;
        Some(CopyRun { answer_file: answer.and_then(|path| fs::read(path).ok()), ..run })
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &[String]) -> Option<T> {
        self.send(request)?;
        let mut line = Vec::new();
        self.replies.read_until(b'\n', &mut line).ok()?;
        serde_json::from_slice(&line).ok()
    }

    fn send(&mut self, request: &[String]) -> Option<()> {
        let is_plain = !request.iter().any(|text| text.contains(['\0', '\u{1f}']));
        is_plain.then(|| self.requests.write_all((request.join("\u{1f}") + "\0").as_bytes()))?.ok()
    }
}

/// An inspector's command, and its first two requests.
struct Inspector {
    command: Command,
    start: Vec<String>,
    sources: Vec<String>,
}

impl Inspector {
    fn for_java(program: &Program, own: &Path) -> Option<Self> {
        let [options @ .., class_path, main_class] = &program.launch.arguments[..] else {
            return None;
        };
        JAVA_FILES.iter().try_for_each(|(name, text)| fs::write(own.join(name), text)).ok()?;
        let mut javac = jdk_command("javac");
        javac.args(["-proc:none", "-cp", ".", "-d", "..", "Start.java"]).current_dir(own);
        program.workspace.run(javac, Input::Pipe(Vec::new()), limits(TIME_TO_COMPILE)).ok()?;

        let mut command = command_of(&program.launch);
        command.arg("-Djava.awt.headless=true").args(options).arg(own.parent()?);
        command.arg("inspection.Start").arg(own);
        let sources = program.sources().iter().map(JavaFile::read).flat_map(|file| {
            let text = file.text_without_unused_test_imports().to_string();
            [format!("{}.java", file.proper_stem()), text]
        });
        let start = vec![main_class.to_str()?.to_owned(), class_path.to_str()?.to_owned()];
        Some(Inspector { command, start, sources: sources.collect() })
    }

    fn for_python(program: &Program, own: &Path, copy: &Path) -> Option<Self> {
        PYTHON_FILES.iter().try_for_each(|(name, text)| fs::write(own.join(name), text)).ok()?;
        let mut command = command_of(&program.launch);
        // Sets then keep their order from one inspection to the next.
        command.arg(own.join("inspector.py")).env("PYTHONHASHSEED", "0");
        let (_, paths) =
            program.launch.environment.iter().find(|(name, _)| *name == "PYTHONPATH")?;
        let in_copy = |path: PathBuf| {
            path.strip_prefix(program.workspace.folder).map_or(path.clone(), |rest| copy.join(rest))
        };
        let paths = std::env::split_paths(paths).map(in_copy);
        command.env("PYTHONPATH", std::env::join_paths(paths).ok()?);
        let sources = program.sources().iter().flat_map(|source| {
            [copy.join(&source.path).to_string_lossy().into_owned(), source.text.clone()]
        });
        let start = program.launch.arguments.iter().map(|word| word.to_string_lossy().into_owned());
        Some(Inspector { command, start: start.collect(), sources: sources.collect() })
    }
}

fn command_of(launch: &Launch) -> Command {
    let mut command = Command::new(&launch.program);
    command.envs(launch.environment.iter().cloned());
    command
}

fn limits(time: Duration) -> Limits {
    Limits { time, timing: Timing::Shared, output: 1 << 20 }
}

fn copy_small_files(from: &Path, to: &Path) -> io::Result<()> {
    let is_small =
        |path: &PathBuf| from.join(path).metadata().is_ok_and(|it| it.len() <= MAX_FILE_BYTES);
    for path in source::files_below(from).filter(is_small).take(MAX_FILES) {
        fs::create_dir_all(to.join(&path).parent().unwrap_or(to))?;
        fs::write(to.join(&path), fs::read(from.join(&path))?)?;
    }
    Ok(())
}

/// What a right program writes in the maze. There is always one, as a request can't be empty.
fn marks_of(lab: &Lab) -> Vec<String> {
    let first = match lab.answer() {
        AnswerForm::Marks(marks) => marks.route.first(),
        _ => lab.symbols.marks.first(),
    };
    [*first.unwrap_or(&'*')].into_iter().chain(lab.symbols.walker).map(String::from).collect()
}

/// The texts that a program may have mistyped.
fn words_of(lab: &Lab, marks: &[String]) -> Vec<String> {
    let symbols = [&lab.maze.wall, &lab.maze.floor, &lab.maze.start, &lab.maze.goal];
    let phrases = lab.message.iter().chain(lab.no_route.as_ref().map(|phrase| &phrase.text));
    let headings =
        ["north", "east", "south", "west"].into_iter().filter(|_| lab.tells_the_heading());
    let words = symbols.into_iter().chain(marks).chain(phrases).map(String::as_str);
    words.chain(headings).chain(["", " ", "\n"]).map(str::to_owned).collect()
}
